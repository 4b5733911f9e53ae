// Package jsonsuite reads the advanced JSON format, which programs generate suites in.
//
// The format spells out the model: nothing is inherited but limits, text is
// exact, and a statement is a tree of objects and not code to parse. Older
// spellings of keys are read beside the present ones.
package jsonsuite

import (
	"slices"

	"tested/internal/format/document"
	"tested/internal/suite"
	"tested/internal/suite/expr"
)

// Parse reads the text of the named file. The error joins every *suite.Problem found.
func Parse(file, source string) (*suite.Suite, error) {
	r := reader{document.NewReader(file, source)}
	var s *suite.Suite
	if !r.Failed() {
		if root := Tree(r.Reader, source); root != nil {
			s = r.suite(root)
		}
	}
	return r.Finish(s)
}

type reader struct{ *document.Reader }

func strict(name string, keys ...string) document.Shape {
	return document.Shape{Name: name, Keys: keys}
}

func lenient(name string, keys ...string) document.Shape {
	return document.Shape{Name: name, Keys: keys, Lenient: true}
}

var (
	rootShape     = strict("a suite", "tabs", "namespace", "time_limit", "memory_limit")
	tabShape      = lenient("a tab", "name", "contexts", "runs", "hidden", "permission", "time_limit", "memory_limit")
	runShape      = lenient("a run", "run", "contexts")
	contextShape  = lenient("a context", "testcases", "before", "after", "description", "link_files", "time_limit", "memory_limit")
	testcaseShape = lenient("a testcase", "input", "output", "description", "input_files", "link_files", "line_comment", "essential")
	mainShape     = strict("a run of the program", "stdin", "arguments", "main_call")
	literalsShape = strict("code by language", "literals", "type")
)

// object is Map, and takes the keys that are null for absent.
func (r reader) object(n *document.Node, shape document.Shape) bool {
	if !r.Map(n, shape) {
		return false
	}
	n.Pairs = slices.DeleteFunc(n.Pairs, func(pair document.Pair) bool { return pair.Value.Kind == document.Null })
	return true
}

func (r reader) suite(n *document.Node) *suite.Suite {
	if !r.object(n, rootShape) {
		return nil
	}
	limits := r.Limits(n, suite.Limits{})
	s := &suite.Suite{
		Namespace: r.Namespace(n.Get("namespace")),
		Groups:    document.Each(r.Reader, n.Get("tabs"), func(n *document.Node) *suite.Group { return r.tab(n, limits) }),
	}
	if len(s.Groups) == 0 {
		r.Warnf(n, "the suite has no tabs, so it tests nothing")
	}
	return s
}

func (r reader) tab(n *document.Node, limits suite.Limits) *suite.Group {
	if !r.object(n, tabShape) {
		return nil
	}
	limits = r.Limits(n, limits)
	tab := r.Tab(n, r.Need(n, tabShape, "name"))
	r.Exclude(n, "contexts", "runs")
	if runs := n.Get("runs"); runs != nil {
		tab.Contexts = slices.Concat(document.Each(r.Reader, runs, func(n *document.Node) []*suite.Context { return r.run(n, limits) })...)
		if len(tab.Contexts) == 0 && runs.Kind == document.List {
			r.Errorf(runs, "these runs hold no context, want at least one")
		}
		return tab
	}
	tab.Contexts = document.Some(r.Reader, r.Need(n, tabShape, "contexts"), "context",
		func(n *document.Node) *suite.Context { return r.context(n, limits) })
	return tab
}

// run reads the older grouping of contexts, in which a run of the program stands apart.
func (r reader) run(n *document.Node, limits suite.Limits) (contexts []*suite.Context) {
	if !r.object(n, runShape) {
		return nil
	}
	if main := n.Get("run"); main != nil {
		if called := main.Get("input").Get("main_call"); called == nil || called.Truthy() {
			contexts = append(contexts, &suite.Context{Pos: r.Pos(main), Limits: limits, Testcases: []*suite.Testcase{r.testcase(main)}})
		}
	}
	return append(contexts, document.Each(r.Reader, n.Get("contexts"), func(n *document.Node) *suite.Context { return r.context(n, limits) })...)
}

func (r reader) context(n *document.Node, limits suite.Limits) *suite.Context {
	if !r.object(n, contextShape) {
		return nil
	}
	code := func(n *document.Node) suite.Content { return r.file(n).Content }
	return &suite.Context{
		Pos:         r.Pos(n),
		Description: r.Text(n.Get("description")),
		Before:      document.ByLanguage(r.Reader, n.Get("before"), code),
		After:       document.ByLanguage(r.Reader, n.Get("after"), code),
		Limits:      r.Limits(n, limits),
		Testcases:   document.Some(r.Reader, r.Need(n, contextShape, "testcases"), "testcase", r.testcase),
	}
}

func (r reader) testcase(n *document.Node) *suite.Testcase {
	if !r.object(n, testcaseShape) {
		return nil
	}
	t := &suite.Testcase{
		Pos:         r.Pos(n),
		Description: r.Message(n.Get("description")),
		Comment:     r.Text(n.Get("line_comment")),
		Links:       document.Each(r.Reader, n.Get("link_files"), r.Link),
	}
	r.Exclude(n, "input_files", "link_files")
	t.InputFiles = document.Each(r.Reader, n.Get("input_files"), func(n *document.Node) suite.File {
		file := r.placedFile(n)
		if url := n.Get("content").Get("display_override"); url != nil {
			t.Links = append(t.Links, suite.Link{Name: file.Path, URL: r.Text(url)})
		} else {
			t.Links = append(t.Links, document.MediaLinks(file)...)
		}
		return file
	})
	returns := r.input(t, r.Need(n, testcaseShape, "input"))
	r.output(t, n.Get("output"))
	if !returns {
		if result := n.Get("output").Key("result"); t.Return.Expect == suite.Checked && t.Statement != nil {
			r.Errorf(result, "an assignment returns nothing")
		} else if t.Return.Expect == suite.Checked {
			r.Warnf(result, `"result" is ignored without an expression`)
		}
		t.Return = suite.ValueChannel{Expect: suite.Ignored}
	}
	return t
}

// input reads what a testcase does, and reports whether that can return a value.
func (r reader) input(t *suite.Testcase, n *document.Node) (returns bool) {
	switch {
	case n == nil:
		return true
	case n.Kind == document.Map && len(n.Pairs) == 0:
		// Existing suites use this to only load the submission.
		t.Statement = expr.Scalar(expr.Nothing, "")
		return true
	case n.Get("literals") != nil:
		r.object(n, literalsShape)
		t.Code = document.ForSomeLanguage(r.Reader, r.Need(n, literalsShape, "literals"), r.Text)
		return r.Choice(n.Get("type"), "expression", "statement") != "statement"
	case n.Kind != document.Map || n.Get("type", "expression", "variable", "property", "name", "data") != nil:
		t.Statement = r.Bounded(n, r.statement(n))
		return t.Statement == nil || t.Statement.Kind != expr.Assignment
	}
	r.object(n, mainShape)
	if called := n.Get("main_call"); called != nil && !called.Truthy() {
		r.Mismatch(called, "true")
	}
	t.Arguments = document.Each(r.Reader, n.Get("arguments"), r.Data)
	if stdin := n.Get("stdin"); stdin != nil && !stdin.IsWord("none") {
		t.Stdin = new(r.file(stdin))
	}
	return false
}
