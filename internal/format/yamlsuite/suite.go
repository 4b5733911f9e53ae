// Package yamlsuite reads the YAML format that teachers write suites in.
//
// It first resolves YAML itself (scalars by the rules of version 1.1, tags,
// aliases and merges) into a document tree, and writes out that tree's variants,
// translations and tables. It then walks from the root to the testcases, handing
// down a scope with all that a level inherits, so that the model holds no inheritance.
package yamlsuite

import (
	"runtime"
	"slices"

	"go.yaml.in/yaml/v3"

	"tested/internal/format/document"
	"tested/internal/suite"
	"tested/internal/suite/expr"
)

// Parse is ParseFor without a preference for any language.
func Parse(file, source string) (*suite.Suite, error) {
	return ParseFor(file, source, suite.Languages{})
}

// ParseFor reads the text of the named file, with its variants for the given
// languages. The error joins every *suite.Problem found.
func ParseFor(file, source string, languages suite.Languages) (*suite.Suite, error) {
	r := document.NewReader(file, source)
	if r.Failed() {
		return r.Finish(nil)
	}
	// Nearly all that is allocated here stays in use, so collecting while the heap grows is
	// wasted work. Untouched, this block takes no memory, yet it puts the next collection off.
	const heapPerByte, mostBallast = 24, 48 << 20
	defer runtime.KeepAlive(make([]byte, min(heapPerByte*len(source), mostBallast)))
	b := builder{Reader: r, anchors: map[*yaml.Node]*anchor{}}
	root := b.parse(source)
	if root == nil {
		return r.Finish(nil)
	}
	e := &expander{
		Reader: r, Variants: suite.Variants{Chosen: languages}, budget: b.budget, tagged: b.tagged,
		code: map[*document.Node]*names{}, doubted: map[doubt]bool{},
	}
	if root = e.root(root); r.Failed() {
		return r.Finish(nil)
	}
	s := reader{Reader: r, expansion: e}.suite(root)
	if s != nil && (e.Natural != nil || e.Programming != nil) {
		s.Variants = e.Variants
	}
	return r.Finish(s)
}

type reader struct {
	*document.Reader
	expansion *expander
	// inCode is set while a table's value is read for a place in an expression, where it may be any code.
	inCode bool
}

// scope is what a level inherits from those above it.
type scope struct {
	// language is that of every expression and statement, or "" for the suite's own syntax.
	language                                 string
	limits                                   suite.Limits
	links                                    []suite.Link
	env                                      map[string]string
	secret, example                          bool
	stdout, stderr, file, outputFiles, value document.Options
}

// enter returns the scope inside the root, tab or context n.
func (r reader) enter(n *document.Node, s scope) scope {
	s.limits, s.env = r.Limits(n, s.limits), r.Env(n.Get("env"), s.env)
	return r.inherit(n, s)
}

// inherit adds the secrecy, links and options of n, which a testcase may have too.
func (r reader) inherit(n *document.Node, s scope) scope {
	s.secret = s.secret || r.Bool(n.Get("secret"))
	if files := n.Get("files"); files != nil && !r.Spent() {
		s.links = mergeLinks(s.links, document.Each(r.Reader, files, r.Link))
		r.Spend(files, len(s.links))
	}
	if config := n.Get("config"); r.Map(config, configShape) {
		s.stdout = r.Options(config.Get("stdout"), document.TextOptionsShape, s.stdout)
		s.stderr = r.Options(config.Get("stderr"), document.TextOptionsShape, s.stderr)
		s.value = r.Options(config.Get("return"), document.ValueOptionsShape, s.value)
		s.file = r.Options(config.Get("file"), document.FileOptionsShape, s.file)
		s.outputFiles = r.Options(config.Get("file"), document.FileOptionsShape, s.outputFiles)
		s.outputFiles = r.Options(config.Get("output_files"), document.FileOptionsShape, s.outputFiles)
	}
	return s
}

// mergeLinks lets a link replace an earlier one of the same name.
func mergeLinks(inherited, own []suite.Link) (links []suite.Link) {
	places := map[string]int{}
	for _, link := range slices.Concat(inherited, own) {
		if place, ok := places[link.Name]; ok {
			links[place] = link
		} else {
			places[link.Name] = len(links)
			links = append(links, link)
		}
	}
	return slices.Clip(links)
}

func (r reader) suite(root *document.Node) *suite.Suite {
	defaults := document.DefaultOptions()
	s := scope{stdout: defaults, stderr: defaults, file: defaults, outputFiles: defaults}
	tabs := root
	switch root.Kind {
	case document.List:
	case document.Map:
		r.Map(root, rootShape)
		s = r.enter(root, s)
		if language := r.Language(root.Get("language")); language != "tested" {
			s.language = language
		}
		r.Exclude(root, "tabs", "units")
		if tabs = root.Get("tabs", "units"); tabs == nil && root.Get("tab", "unit") != nil {
			r.Errorf(root, `got one tab, want a list of tabs; start it with "- "`)
		} else if tabs == nil {
			r.Need(root, rootShape, "tabs")
		}
	default:
		r.Mismatch(root, "a list of tabs")
		return nil
	}
	whole := &suite.Suite{
		Namespace: r.Namespace(root.Get("namespace")), Env: s.env,
		SourceChecks: document.Each(r.Reader, root.Get("precompile"), r.SourceCheck),
		Hooks:        document.Each(r.Reader, root.Get("hooks"), r.Hook),
	}
	whole.Groups = document.Some(r.Reader, tabs, "tab", func(n *document.Node) *suite.Group { return r.tab(n, s) })
	if tabs != nil && !r.Failed() {
		r.Scores(whole, tabs.Items, "scoring")
	}
	return whole
}

// choose returns the first of keys that n has, and warns of the others.
func (r reader) choose(n *document.Node, keys ...string) string {
	for i, key := range keys {
		if n.Get(key) != nil {
			r.Unused(n, `beside "`+key+`"`, keys[i+1:]...)
			return key
		}
	}
	return ""
}

func (r reader) tab(n *document.Node, s scope) *suite.Group {
	if !r.Map(n, tabShape) {
		return nil
	}
	s = r.enter(n, s)
	name := n.Get(r.choose(n, "unit", "tab"))
	if name == nil {
		r.Need(n, tabShape, "tab")
	}
	tab := r.Tab(n, name)
	for _, pair := range [][2]string{{"contexts", "testcases"}, {"cases", "scripts"}} {
		if other := n.Get(pair[1]); other != nil && len(other.Items) > 0 {
			r.Exclude(n, pair[0], pair[1])
		}
	}
	switch key := r.choose(n, "contexts", "cases", "testcases", "scripts"); key {
	case "contexts", "cases":
		tab.Contexts = document.Some(r.Reader, n.Get(key), "context", func(n *document.Node) *suite.Context { return r.context(n, s) })
	case "testcases", "scripts":
		for i, testcase := range r.testcases(n, key, s) {
			written := n.Get(key).Items[i]
			tab.Contexts = append(tab.Contexts, &suite.Context{
				Worth: r.Worth(written), Secret: s.secret || r.Bool(written.Get("secret")),
				Pos: testcase.Pos, Limits: s.limits, Env: s.env, Testcases: []*suite.Testcase{testcase},
			})
		}
	default:
		if n.Get("rules", "unit_tests") != nil {
			break
		}
		if n.Get("unit") != nil {
			r.Need(n, tabShape, "cases", "scripts")
		} else {
			r.Need(n, tabShape, "contexts", "testcases")
		}
	}
	tab.Contexts = r.withRulesAndUnitTests(n, s, tab.Contexts)
	return tab
}

func (r reader) context(n *document.Node, s scope) *suite.Context {
	if !r.Map(n, contextShape) {
		return nil
	}
	s = r.enter(n, s)
	s.example = r.example(n, s)
	context := &suite.Context{Pos: r.Pos(n), Description: r.Text(n.Get("context")), Limits: s.limits, Env: s.env, Secret: s.secret}
	if key := r.choose(n, "script", "testcases"); key != "" {
		context.Worth, context.Testcases = r.Worth(n), r.testcases(n, key, s)
		for _, testcase := range n.Get(key).Items {
			if testcase.Get("points") != nil {
				r.Errorf(testcase.Key("points"), "a context passes or fails as a whole, so put the points on the context")
			}
			if testcase.Get("secret") != nil {
				r.Errorf(testcase.Key("secret"), `a context is secret as a whole, so put "secret" on the context`)
			}
		}
		var variables expr.Scope
		for _, testcase := range context.Testcases {
			variables.Resolve(testcase.Statement)
		}
	} else {
		r.Need(n, contextShape, "testcases", "script")
	}
	return context
}

func (r reader) testcases(parent *document.Node, key string, s scope) []*suite.Testcase {
	shape := scriptShape
	if key == "testcases" {
		shape = testcaseShape
	}
	return document.Some(r.Reader, parent.Get(key), "testcase", func(n *document.Node) *suite.Testcase {
		if !r.Map(n, shape) {
			return &suite.Testcase{}
		}
		return r.testcase(n, r.inherit(n, s))
	})
}
