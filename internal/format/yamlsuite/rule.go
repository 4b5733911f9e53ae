package yamlsuite

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"tested/internal/format/document"
	"tested/internal/suite"
)

var demands = []string{"require", "forbid", "require_calls", "forbid_calls", "forbid_imports"}

// withRulesAndUnitTests adds those of the tab n to its other contexts, before or after them as they are written.
func (r reader) withRulesAndUnitTests(n *document.Node, s scope, others []*suite.Context) (all []*suite.Context) {
	alone := func(at *document.Node, testcase suite.Testcase) *suite.Context {
		testcase.Pos, testcase.Return.Expect = r.Pos(at), suite.Ignored
		return &suite.Context{Pos: testcase.Pos, Limits: s.limits, Env: s.env, Secret: s.secret, Testcases: []*suite.Testcase{&testcase}}
	}
	for _, pair := range n.Pairs {
		switch pair.Key.Text {
		case "rules":
			all = append(all, document.Some(r.Reader, n.Get("rules"), "rule", func(n *document.Node) *suite.Context {
				context := alone(n, suite.Testcase{Rule: r.rule(n)})
				context.Worth = r.Worth(n)
				return context
			})...)
		case "unit_tests":
			files := document.ForSomeLanguage(r.Reader, pair.Value, r.testFiles)
			all = append(all, alone(pair.Value, suite.Testcase{UnitTest: &suite.UnitTest{Files: files}}))
		case "contexts", "cases", "testcases", "scripts":
			all, others = append(all, others...), nil
		}
	}
	return all
}

func (r reader) rule(n *document.Node) *suite.Rule {
	if !r.Map(n, ruleShape) || r.Need(n, ruleShape, demands...) == nil {
		return &suite.Rule{}
	}
	at := slices.IndexFunc(demands, func(key string) bool { return n.Get(key) != nil })
	for _, other := range demands[at+1:] {
		r.Exclude(n, demands[at], other)
	}
	verb, noun, hasNames := strings.Cut(demands[at], "_")
	rule := &suite.Rule{Required: verb == "require", Subject: suite.Subject(noun), In: r.ruleName(n.Get("in")), Message: r.Text(n.Get("message"))}
	switch value := n.Get(demands[at]); {
	case !hasNames:
		rule.Subject = suite.Subject(r.Choice(value, string(suite.Recursion), string(suite.Loops)))
	case value.Is(document.List):
		rule.Names = document.Some(r.Reader, value, "name", r.ruleName)
	default:
		rule.Names = []string{r.ruleName(value)}
	}
	return rule
}

// ruleName refuses what could never match, since a rule that forbids it would hold for everyone.
func (r reader) ruleName(n *document.Node) string {
	name := r.Text(n)
	isStray := func(char rune) bool { return unicode.IsSpace(char) || strings.ContainsRune("(),*<>", char) }
	if n.Is(document.Text) && (name == "" || strings.HasSuffix(name, ".") || strings.ContainsFunc(name, isStray)) {
		r.Mismatch(n, `one name without brackets or wildcards, such as "sorted" or "math.sqrt"`)
	}
	return name
}

func (r reader) testFiles(n *document.Node) (paths []string) {
	if n.Is(document.List) && len(n.Items) == 0 {
		r.Errorf(n, "got an empty list, want at least one file")
	}
	for _, item := range document.OneOrMore(n) {
		file := r.Path(item)
		if slices.ContainsFunc(paths, func(other string) bool { return path.Base(other) == path.Base(file) }) {
			r.Errorf(item, "this tab already has a file of tests called %q", path.Base(file))
		}
		paths = append(paths, file)
	}
	return paths
}
