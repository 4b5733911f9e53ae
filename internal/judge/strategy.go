package judge

import (
	"context"
	"errors"
	"os"
	"strings"

	"tested/internal/format/config"
	"tested/internal/judge/harness"
	"tested/internal/lang/build"
	"tested/internal/lang/pack"
	"tested/internal/lang/render"
	"tested/internal/sandbox"
	"tested/internal/suite"
	"tested/internal/suite/expr"
	"tested/internal/text/files"
	"tested/internal/text/textio"
)

// strategy is how a submission runs: through a harness, as a whole program, or not at all.
// It is chosen once, from the suite.
type strategy interface {
	// needs reports whether a step of the main timeline has anything to do.
	needs(kind stepKind) bool
	pack(packs pack.Library, language string) (*pack.Pack, error)
	// read takes the program out of what was handed in.
	read(r sourceReader, g *render.Generator) (build.Program, error)
	// standIn is a testcase to compile with, where the student may see none of the suite's.
	standIn() *suite.Testcase
	// standsAlone reports that none of our code runs with the submission, so that
	// every compile error and every exit code is its own.
	standsAlone() bool
	// adapt changes the command that starts a context.
	adapt(command *sandbox.Command, c *suite.Context)
	// run gives a trial its outcome. If spool is set, that file takes the output.
	run(ctx context.Context, t *trial, spool string) error
}

func strategyFor(s *suite.Suite, options config.Options) strategy {
	switch {
	case s.OpenData || options.OpenData:
		return outputFiles{}
	case s.Programs:
		return wholeProgram{}
	}
	return throughHarness{}
}

// throughHarness compiles the submission together with generated code that calls it.
type throughHarness struct{}

func (throughHarness) needs(stepKind) bool                    { return true }
func (throughHarness) standsAlone() bool                      { return false }
func (throughHarness) adapt(*sandbox.Command, *suite.Context) {}

func (throughHarness) pack(packs pack.Library, language string) (*pack.Pack, error) {
	if language == "" {
		return nil, errors.New(`the configuration has no "programming_language", and the submission no "#!tested LANGUAGE" line`)
	}
	return packs.Load(language)
}

func (throughHarness) read(r sourceReader, g *render.Generator) (build.Program, error) {
	return r.read(g)
}

func (throughHarness) standIn() *suite.Testcase {
	return &suite.Testcase{Return: suite.ValueChannel{Expect: suite.Ignored}, Statement: &expr.Node{
		Kind: expr.Assignment, Type: expr.Text, Target: &expr.Node{Kind: expr.Variable, Name: "unused"}, Value: expr.Scalar(expr.Text, ""),
	}}
}

func (throughHarness) run(ctx context.Context, t *trial, spool string) error {
	text, err := t.resources.Text(stdinOf(t.first()))
	if err != nil {
		return atTestcase(t.first(), err)
	}
	return t.execute(ctx, streams{stdin: strings.NewReader(text), spool: spool})
}

func stdinOf(testcase *suite.Testcase) suite.Content {
	if testcase.Stdin == nil {
		return suite.Content{}
	}
	return testcase.Stdin.Content
}

// wholeProgram starts the submission by itself, as a contest does.
type wholeProgram struct{}

func (wholeProgram) needs(stepKind) bool { return true }
func (wholeProgram) standsAlone() bool   { return true }

func (wholeProgram) pack(packs pack.Library, language string) (*pack.Pack, error) {
	p, err := throughHarness{}.pack(packs, language)
	if err != nil {
		return nil, err
	}
	return p.AsProgram()
}

func (wholeProgram) read(r sourceReader, g *render.Generator) (build.Program, error) {
	return r.read(g, "main", "__main__")
}

func (wholeProgram) standIn() *suite.Testcase {
	return &suite.Testcase{Return: suite.ValueChannel{Expect: suite.Ignored}}
}

func (wholeProgram) adapt(command *sandbox.Command, c *suite.Context) {
	command.Args, command.Limits.DeepStack = append(command.Args, c.Testcases[0].Arguments...), true
}

// run streams the input as it is stored, since it may be of any size.
func (wholeProgram) run(ctx context.Context, t *trial, spool string) error {
	stdin, err := t.resources.Open(stdinOf(t.first()))
	if err != nil {
		return atTestcase(t.first(), err)
	}
	defer stdin.Close()
	return t.execute(ctx, streams{stdin: stdin, spool: spool})
}

// outputFiles takes each context's output from a file that was handed in. There is no code.
type outputFiles struct{ wholeProgram }

func (outputFiles) needs(kind stepKind) bool                      { return kind == always }
func (outputFiles) pack(pack.Library, string) (*pack.Pack, error) { return pack.None(), nil }

func (outputFiles) read(_ sourceReader, g *render.Generator) (build.Program, error) {
	return build.Program{Generator: g}, nil
}

func (outputFiles) run(_ context.Context, t *trial, spool string) error {
	t.outcome = harness.Outcome{Steps: make([]harness.Step, 1)}
	name := t.handedIn.Output(t.name())
	if t.handedIn.Single && len(t.plan.names) == 1 {
		name = t.handedIn.Names[0]
	}
	if t.unsent = name == ""; t.unsent {
		return nil
	}
	file, err := t.handedIn.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	data, err := files.ReadFrom(file, int64(t.limits.Output))
	if files.IsTooLarge(err) {
		t.outcome.Exceeded, data = sandbox.OutputLimit, data[:min(len(data), shownData)]
	} else if err != nil {
		t.outcome.Garbled = err
		return nil
	}
	// The file was saved by a person, and may come with a byte-order mark and CRLF.
	t.outcome.Steps[0].Stdout = textio.File(data)
	if spool == "" {
		return nil
	}
	return os.WriteFile(spool, []byte(t.outcome.Steps[0].Stdout), 0o600)
}
