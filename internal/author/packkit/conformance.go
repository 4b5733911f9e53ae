// Package packkit serves the authors of language packs: it makes a skeleton,
// and holds a pack to the conformance suite.
//
// That suite names no language. A pack brings the other half in conformance/:
// a solution with the functions that docs/pack-kit.md lists, and a submission
// that does not compile. What a pack does not declare is left out.
//
// A pack's corpus/ holds ordinary programs. Each is run by hand and judged, and the two must agree.
package packkit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"tested/feedback"
	"tested/internal/format/config"
	"tested/internal/judge"
	"tested/internal/lang/pack"
	"tested/internal/lang/render"
	"tested/internal/lang/toolchain"
	"tested/internal/suite"
	"tested/internal/suite/expr"
	"tested/internal/text/files"
	"tested/internal/text/messages"
)

const (
	// mistakeMark stands on the line of the broken submission that the compiler must point at.
	mistakeMark = "mistake here"
	// timeLimit is generous, as speed is not what is tested.
	timeLimit = 5 * time.Minute
)

// Trial tries one pack.
type Trial struct {
	Generator *render.Generator
	engine    *judge.Engine
	// dir takes a folder for each judgement.
	dir string
}

// NewTrial loads a pack, to try it in dir.
func NewTrial(engine *judge.Engine, name, dir string) (*Trial, error) {
	p, err := engine.Packs.Load(name)
	if err != nil {
		return nil, err
	}
	g, err := render.New(p, "submission")
	return &Trial{Generator: g, engine: engine, dir: dir}, err
}

// submission returns the file in conformance/ with this stem, from the last pack in a chain of extends that has one.
func (t *Trial) submission(stem string) (pack.File, error) {
	files, err := t.Generator.Pack.Files("conformance")
	if err != nil {
		return pack.File{}, err
	}
	for _, file := range slices.Backward(files) {
		if strings.HasPrefix(file.Name, stem+".") {
			return file, nil
		}
	}
	return pack.File{}, fmt.Errorf("the pack %q has no file conformance/%s.*; docs/pack-kit.md says what it must hold", t.Generator.Pack.Name, stem)
}

// Judge judges one of the pack's submissions, such as "solution", in a folder with this name.
func (t *Trial) Judge(ctx context.Context, folder, stem string, s *suite.Suite) (*feedback.Judgement, error) {
	file, err := t.submission(stem)
	if err != nil {
		return nil, err
	}
	return t.judge(ctx, folder, handIn{source: file.Text}, s)
}

// handIn is a submission with the exercise's files, by path, and its conventions if those are not the default.
type handIn struct {
	source      string
	files       map[string]string
	conventions string
}

func (t *Trial) judge(ctx context.Context, folder string, handed handIn, s *suite.Suite) (*feedback.Judgement, error) {
	root := filepath.Join(t.dir, folder)
	job := judge.Spec{Config: config.Default(), Suite: s}
	job.ProgrammingLanguage, job.TimeLimit = t.Generator.Pack.Name, timeLimit
	job.Source, job.Resources, job.Workdir = filepath.Join(root, "source"), filepath.Join(root, "resources"), filepath.Join(root, "workdir")
	// A harness for each of some fifty tabs would take minutes.
	job.Options.Linter, job.Options.AllowFallback = false, false
	job.Options.Conventions = cmp.Or(handed.conventions, job.Options.Conventions)
	err := errors.Join(files.Write(root, "source", handed.source), os.MkdirAll(job.Resources, 0o755), writeFiles(job.Workdir, handed.files))
	if err != nil {
		return nil, err
	}
	x := t.engine.Prepare(job)
	defer x.Close()
	return x.Judge(ctx, judge.Submission{Source: job.Source, Workdir: job.Workdir}), ctx.Err()
}

// Conformance runs the suite. An error means that it could not be run.
func (t *Trial) Conformance(ctx context.Context) (Table, error) {
	_, err := toolchain.Find(ctx, t.Generator.Pack)
	_, noSolution := t.submission("solution")
	broken, noBroken := t.submission("broken")
	if err := errors.Join(err, noSolution, noBroken); err != nil {
		return nil, err
	}
	before, _, marked := strings.Cut(broken.Text, mistakeMark)
	if !marked {
		return nil, fmt.Errorf("%s: no line holds the words %q", broken.Shown, mistakeMark)
	}
	table, err := t.solutionRows(ctx)
	if err != nil {
		return nil, err
	}
	mistake, err := t.mistakeRow(ctx, strings.Count(before, "\n")+1)
	if err != nil {
		return nil, err
	}
	table = append(table, mistake)
	for _, try := range []func(context.Context) (Row, error){t.missingRow, t.rulesRow, t.unitTestsRow} {
		row, err := try(ctx)
		if err != nil {
			return nil, err
		}
		table = append(table, row)
	}
	return table, nil
}

func (t *Trial) solutionRows(ctx context.Context) (Table, error) {
	solution, err := t.submission("solution")
	if err != nil {
		return nil, err
	}
	s, rows := suiteFor(t.Generator, solution.Text)
	result, err := t.Judge(ctx, "solution", "solution", s)
	if err != nil {
		return nil, err
	}
	whole := &feedback.Judgement{Status: result.Status, Messages: result.Messages, Annotations: result.Annotations}
	if result.Status == feedback.CompilationError || result.Status == feedback.InternalError && len(result.Messages) > 0 {
		return append(Table{failed("compiles", result.Status.String(), whole)}, rows...), nil
	}
	for _, group := range result.Groups {
		row := &rows[slices.IndexFunc(rows, func(r Row) bool { return r.Name == group.Name })]
		if row.Outcome = Passed; group.Status != feedback.Correct {
			*row = failed(group.Name, group.Status.String(), &feedback.Judgement{Groups: []*feedback.Group{group}})
		}
	}
	return append(Table{{Name: "compiles", Outcome: Passed}}, rows...), nil
}

func suiteOf(context *suite.Context) *suite.Suite {
	return &suite.Suite{Groups: []*suite.Group{{Name: "conformance", Contexts: []*suite.Context{context}}}}
}

func (t *Trial) mistakeRow(ctx context.Context, line int) (Row, error) {
	const name = "compile error"
	result, err := t.Judge(ctx, "broken", "broken", suiteOf(&suite.Context{Testcases: []*suite.Testcase{{}}}))
	if err != nil {
		return Row{}, err
	}
	switch text := studentText(result); {
	case result.Status != feedback.CompilationError:
		return failed(name, fmt.Sprintf("got %s, want %s", result.Status, feedback.CompilationError), result), nil
	case !slices.ContainsFunc(result.Annotations, func(a feedback.Annotation) bool { return a.Line == line }):
		return failed(name, fmt.Sprintf("no annotation on line %d; see diagnostics.message", line), result), nil
	case strings.Contains(text, t.dir):
		return failed(name, "the message shows the judge's paths; see diagnostics.hide", result), nil
	}
	return Row{Name: name, Outcome: Passed}, nil
}

func (t *Trial) missingRow(ctx context.Context) (Row, error) {
	const name, slip, meant = "missing function", "echo_texts", "echo_text"
	call := Echo(slip, expr.Scalar(expr.Text, "a"))
	if reason := Unsupported(t.Generator, call); reason != "" {
		return Row{Name: name, Outcome: LeftOut, Note: reason}, nil
	}
	result, err := t.Judge(ctx, "missing", "solution", suiteOf(call))
	if err != nil {
		return Row{}, err
	}
	say, spelt := messages.For("en"), t.Generator.Pack.Naming.Function.Apply
	switch text := studentText(result); {
	case !strings.Contains(text, say.Text("name.missing", "name", spelt(slip))):
		return failed(name, spelt(slip)+" is not named as missing; see diagnostics.missing", result), nil
	case !strings.Contains(text, say.Text("name.nearest", "nearest", spelt(meant))):
		return failed(name, spelt(meant)+" is not suggested; see syntax.definitions", result), nil
	}
	return Row{Name: name, Outcome: Passed}, nil
}

// studentText joins the messages that a student sees outside the tests.
func studentText(result *feedback.Judgement) string {
	list := slices.Clone(result.Messages)
	for _, group := range result.Groups {
		list = append(list, group.Messages...)
		for _, context := range group.Contexts {
			for _, testcase := range context.Testcases {
				list = append(list, testcase.Messages...)
			}
		}
	}
	var text strings.Builder
	for _, message := range list {
		if feedback.ForStudent(message.Permission) {
			text.WriteString(message.Text + "\n")
		}
	}
	return text.String()
}
