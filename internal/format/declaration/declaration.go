// Package declaration reads Dockingjudge's checker declarations: one JSON
// object with scored groups of cases for a whole program.
package declaration

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"tested/internal/format/document"
	"tested/internal/format/jsonsuite"
	"tested/internal/suite"
)

const defaultCompileTime = 5 * time.Second

// Recognises reports whether a text is a declaration, by a top-level key that no other format has.
// It reads no further than that key, so that one with an error further on is still recognised.
func Recognises(source string) bool {
	if !strings.Contains(source, `"groups"`) && !strings.Contains(source, `"mem_limit_mb"`) {
		return false
	}
	decoder := json.NewDecoder(strings.NewReader(source))
	if start, err := decoder.Token(); err != nil || start != json.Delim('{') {
		return false
	}
	for {
		key, err := decoder.Token()
		if key == "groups" || key == "mem_limit_mb" {
			return true
		}
		if err != nil || key == "tabs" || decoder.Decode(&json.RawMessage{}) != nil {
			return false
		}
	}
}

// The original ignores unknown keys, so here they are warnings.
func shape(name string, keys ...string) document.Shape {
	return document.Shape{Name: name, Keys: keys, Lenient: true}
}

var (
	rootShape = shape("a declaration",
		"groups", "precompile", "time_limit", "mem_limit_mb", "compile_timeout", "place_files", "public_cases", "envs")
	groupShape   = shape("a group", "name", "points", "cases", "depends_on", "scoring_rule")
	caseShape    = shape("a case", "stdin", "validators", "files_in", "files_out", "time_limit", "mem_limit_mb")
	exampleShape = shape("a public case", "in", "out")
)

type reader struct{ *document.Reader }

// Parse reads the text of the named file. The error joins every *suite.Problem found.
func Parse(file, source string) (*suite.Suite, error) {
	r := reader{document.NewReader(file, source)}
	if r.Failed() {
		return r.Finish(nil)
	}
	root := jsonsuite.Tree(r.Reader, source)
	if !r.object(root, rootShape) {
		return r.Finish(nil)
	}
	r.Need(root, rootShape, "time_limit")
	r.Need(root, rootShape, "mem_limit_mb")
	limits, groups := r.limits(root, suite.Limits{}), r.Need(root, rootShape, "groups")
	s := &suite.Suite{
		Namespace: "main", Programs: true, SharedDirectory: true, Grading: suite.Grading{Verdict: suite.FirstError},
		SourceChecks: document.Each(r.Reader, root.Get("precompile"), r.SourceCheck),
		CompileTime:  cmp.Or(r.seconds(root.Get("compile_timeout")), defaultCompileTime),
		Placed:       map[string][]suite.File{suite.AnyFile: r.files(root.Get("place_files"))},
		Env:          r.Env(root.Get("envs"), nil),
		Notes:        document.Each(r.Reader, root.Get("public_cases"), r.example),
	}
	seen := map[string]bool{}
	s.Groups = document.Some(r.Reader, groups, "group", func(n *document.Node) *suite.Group {
		group := r.group(n, limits)
		if seen[group.Name] {
			r.Errorf(n, "more than one group is called %q", group.Name)
		}
		seen[group.Name] = true
		return group
	})
	if groups.Is(document.List) {
		r.Scores(s, groups.Items, "scoring_rule")
	}
	return r.Finish(s)
}

// object is Map, and takes the keys that are null for absent.
func (r reader) object(n *document.Node, shape document.Shape) bool {
	if !r.Map(n, shape) {
		return false
	}
	n.Pairs = slices.DeleteFunc(n.Pairs, func(pair document.Pair) bool { return pair.Value.Kind == document.Null })
	return true
}

func (r reader) amount(n *document.Node) float64 {
	if n == nil {
		return 0
	}
	amount, err := strconv.ParseFloat(n.Text, 64)
	if err != nil || !(amount >= 0 && amount <= 1e6) {
		r.Mismatch(n, "a number from 0 to 1000000")
		return 0
	}
	return amount
}

func (r reader) seconds(n *document.Node) time.Duration {
	return time.Duration(r.amount(n) * float64(time.Second))
}

// limits takes 0 for absent, as the original does.
func (r reader) limits(n *document.Node, inherited suite.Limits) suite.Limits {
	wall := cmp.Or(r.seconds(n.Get("time_limit")), inherited.Time)
	// Only the clock counts, so threads may use all the processors that there could be.
	const mostProcessors = 1024
	return suite.Limits{
		Time: wall, CPU: wall * mostProcessors,
		Memory: cmp.Or(int64(r.amount(n.Get("mem_limit_mb"))*(1<<20)), inherited.Memory),
	}
}

func (r reader) files(n *document.Node) []suite.File {
	if n == nil {
		return nil
	}
	if n.Kind != document.Map {
		r.Mismatch(n, "a map from paths to text")
	}
	var files []suite.File
	for _, pair := range n.Pairs {
		files = append(files, suite.File{Path: r.Path(pair.Key), Content: suite.Content{Text: r.Text(pair.Value)}})
	}
	return files
}

func (r reader) example(n *document.Node) suite.Message {
	if !r.object(n, exampleShape) {
		return suite.Message{}
	}
	in, out := strings.TrimSuffix(r.Text(n.Get("in")), "\n"), strings.TrimSuffix(r.Text(n.Get("out")), "\n")
	return suite.Message{Format: "code", Text: fmt.Sprintf("stdin:\n%s\nstdout:\n%s", in, out)}
}

func (r reader) group(n *document.Node, limits suite.Limits) *suite.Group {
	if !r.object(n, groupShape) {
		return &suite.Group{}
	}
	r.Int(r.Need(n, groupShape, "points")) // this format has only whole points
	group := &suite.Group{Pos: r.Pos(n), Name: r.Text(r.Need(n, groupShape, "name")), Grading: suite.Grading{Verdict: suite.FirstError}}
	group.Contexts = document.Some(r.Reader, r.Need(n, groupShape, "cases"), "case", func(n *document.Node) *suite.Context {
		return r.context(n, limits)
	})
	return group
}

func (r reader) context(n *document.Node, limits suite.Limits) *suite.Context {
	testcase := &suite.Testcase{}
	context := &suite.Context{Testcases: []*suite.Testcase{testcase}}
	if !r.object(n, caseShape) {
		return context
	}
	context.Pos, context.Limits = r.Pos(n), r.limits(n, limits)
	check := validator{
		outputs:     document.Each(r.Reader, n.Get("files_out"), r.Path),
		comparisons: document.Each(r.Reader, r.Need(n, caseShape, "validators"), r.comparison),
	}
	*testcase = suite.Testcase{
		Pos: context.Pos, Stdin: &suite.File{Content: suite.Content{Text: r.Text(r.Need(n, caseShape, "stdin"))}},
		InputFiles: r.files(n.Get("files_in")), Outputs: check.outputs, Validator: check,
	}
	if at := slices.IndexFunc(check.comparisons, func(c comparison) bool { return c.file == "" }); at >= 0 {
		testcase.Stdout.Text = check.comparisons[at].expected
	}
	return context
}
