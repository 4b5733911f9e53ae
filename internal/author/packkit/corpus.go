package packkit

import (
	"encoding/json"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"tested/internal/format/config"
	"tested/internal/format/document"
	"tested/internal/format/yamlsuite"
	"tested/internal/lang/pack"
	"tested/internal/suite"
	"tested/internal/suite/expr"
)

const corpusFolder, recipeName = "corpus", "plain.yaml"

// corpus is a pack's ordinary programs. It holds no expected output, as a plain run gives that.
type corpus struct {
	recipe   recipe
	programs []*program
}

// recipe holds the commands with which a person builds and runs a file by hand.
type recipe struct {
	pos     suite.Position
	compile []string
	run     string
}

// program is what a student hands in, with the inputs to try it on.
type program struct {
	pos suite.Position
	// name starts with the stem of its file and a slash.
	name string
	// right is set for a wrong program, and is the one whose results are expected.
	source, right string
	file          string
	files         map[string]string
	conventions   string
	runs          []*suite.Testcase
	calls         []*suite.Testcase
	driver        string
}

var (
	recipeShape  = document.Shape{Name: "a map with the plain commands", Keys: []string{"compile", "run"}}
	programShape = document.Shape{
		Name: "a program", Keys: []string{"name", "source", "right", "file", "files", "conventions", "runs", "calls", "driver"},
	}
	runShape  = document.Shape{Name: "a run", Keys: []string{"stdin", "arguments"}}
	callShape = document.Shape{Name: "a call", Keys: []string{"expression", "statement"}}
)

// readCorpus returns a corpus without programs if the pack has none.
func readCorpus(p *pack.Pack) (*corpus, error) {
	all, err := p.FilesInOwnLanguage(corpusFolder)
	if err != nil {
		return nil, err
	}
	files := map[string]pack.File{}
	for _, file := range all {
		files[file.Name] = file
	}
	c := &corpus{}
	var problems []error
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if path.Ext(name) != ".yaml" {
			continue
		}
		r := corpusReader{document.NewReader(files[name].Shown, files[name].Text)}
		switch root := yamlsuite.Document(r.Reader, files[name].Text); {
		case root == nil:
		case name == recipeName:
			c.recipe = r.recipe(root)
		default:
			c.programs = append(c.programs, r.programs(root, strings.TrimSuffix(name, ".yaml"))...)
		}
		_, err := r.Finish(&suite.Suite{})
		problems = append(problems, err)
	}
	if err := errors.Join(problems...); err != nil {
		return nil, err
	}
	if len(c.programs) > 0 && c.recipe.run == "" {
		return nil, suite.Problemf(c.programs[0].pos, "no %s/%s says how to run this program", corpusFolder, recipeName)
	}
	return c, nil
}

type corpusReader struct{ *document.Reader }

func (r corpusReader) recipe(n *document.Node) recipe {
	if !r.Map(n, recipeShape) {
		return recipe{}
	}
	return recipe{
		pos:     r.Pos(n),
		compile: document.Each(r.Reader, n.Get("compile"), r.Text),
		run:     r.Text(r.Need(n, recipeShape, "run")),
	}
}

func (r corpusReader) programs(list *document.Node, topic string) []*program {
	taken := map[string]bool{}
	return document.Each(r.Reader, list, func(n *document.Node) *program {
		if !r.Map(n, programShape) {
			return nil
		}
		p := r.program(n, topic)
		if taken[p.name] {
			r.Errorf(n, "an earlier program is also named %q", p.name)
		}
		taken[p.name] = true
		return p
	})
}

func (r corpusReader) program(n *document.Node, topic string) *program {
	p := &program{
		pos:         r.Pos(n),
		name:        topic + "/" + r.Text(r.Need(n, programShape, "name")),
		source:      r.Text(r.Need(n, programShape, "source")),
		right:       r.Text(n.Get("right")),
		files:       r.files(n.Get("files")),
		conventions: r.Choice(n.Get("conventions"), config.TestedConventions, config.NativeConventions),
		runs:        document.Some(r.Reader, n.Get("runs"), "run", r.run),
	}
	r.Need(n, programShape, "runs", "calls")
	if file := n.Get("file"); file != nil {
		p.file = r.Path(file)
	}
	if calls := n.Get("calls"); calls != nil {
		p.calls, p.driver = r.calls(calls), r.Text(r.Need(n, programShape, "driver"))
	} else if driver := n.Key("driver"); driver != nil {
		r.Errorf(driver, `a driver needs "calls"`)
	}
	return p
}

func (r corpusReader) files(n *document.Node) map[string]string {
	if n == nil {
		return nil
	}
	if !n.Is(document.Map) {
		r.Mismatch(n, "a map from paths to texts")
	}
	files := map[string]string{}
	for _, pair := range n.Pairs {
		files[r.Path(pair.Key)] = r.Text(pair.Value)
	}
	return files
}

func (r corpusReader) run(n *document.Node) *suite.Testcase {
	if !r.Map(n, runShape) {
		return nil
	}
	return &suite.Testcase{
		Pos:       r.Pos(n),
		Stdin:     &suite.File{Content: suite.Content{Text: r.Text(n.Get("stdin"))}},
		Arguments: document.Each(r.Reader, n.Get("arguments"), r.Text),
	}
}

// calls leaves the testcases to the reader of suites, so that they mean what they do in a teacher's suite.
func (r corpusReader) calls(list *document.Node) []*suite.Testcase {
	written := document.Some(r.Reader, list, "call", r.call)
	if r.Failed() {
		return nil
	}
	type object = map[string]any
	text := must(json.Marshal([]object{{"tab": "calls", "contexts": []object{{"testcases": written}}}}))
	s, err := yamlsuite.Parse("calls", string(text))
	if problem, ok := errors.AsType[*suite.Problem](err); ok {
		err = errors.New(problem.Message)
	}
	if err != nil {
		r.Errorf(list, "%v", err)
		return nil
	}
	testcases := s.Groups[0].Contexts[0].Testcases
	for i, testcase := range testcases {
		testcase.Pos = r.Pos(list.Items[i])
		testcase.Return = suite.ValueChannel{Expect: suite.Ignored}
		if _, isExpression := written[i]["expression"]; isExpression {
			testcase.Return.Expect = suite.Checked
		}
	}
	return testcases
}

func (r corpusReader) call(n *document.Node) map[string]string {
	if !r.Map(n, callShape) {
		return nil
	}
	r.Exclude(n, "expression", "statement")
	code := r.Need(n, callShape, callShape.Keys...)
	if code == nil {
		return nil
	}
	if _, _, err := expr.Parse(r.Text(code)); err != nil {
		r.CodeError(code, err)
	}
	return map[string]string{n.Pairs[0].Key.Text: code.Text}
}
