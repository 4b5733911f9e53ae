// Package oracle decides whether what a testcase brought about is what the suite expected.
package oracle

import (
	"context"
	"strconv"

	"tested/feedback"
	"tested/internal/judge/checkhost"
	"tested/internal/judge/harness"
	"tested/internal/judge/workspace"
	"tested/internal/lang/diagnostics"
	"tested/internal/lang/render"
	"tested/internal/suite"
	"tested/internal/text/messages"
)

// The names of the channels, as Dodona shows them.
const (
	stdoutChannel    = "stdout"
	stderrChannel    = "stderr"
	returnChannel    = "return"
	exceptionChannel = "exception"
	exitChannel      = "exit code"
	fileChannel      = "file"
)

// Oracles judge the testcases of one judgement. They are safe for concurrent use.
type Oracles struct {
	Generator   *render.Generator
	Diagnostics diagnostics.Reader
	Say         messages.Catalogue
	Resources   workspace.Resources
	// Hints adds a message where a test shows a common slip.
	Hints bool
	// Subtypes lets an exception stand for any type that it derives from.
	Subtypes bool
	// Host runs custom checks, each as a copy of Call with its own details filled in.
	Host *checkhost.Host
	Call checkhost.Call
}

// Observed is what a testcase brought about.
type Observed struct {
	harness.Step
	// Dir is where the submission ran.
	Dir *workspace.Dir
	// ExitCode is minus the signal's number if one ended the program.
	ExitCode int
	// MaxFile is the largest output file that is read, in bytes.
	MaxFile int64
	// Unfinished, unless Correct, is the status of a testcase that was stopped
	// or never begun. Its tests then show what there is, and judge nothing.
	Unfinished feedback.Status
}

// Judge returns a test for each channel that was expected to hold something, or that wrongly does.
// An error means that the exercise or the judge is at fault.
func (o *Oracles) Judge(ctx context.Context, testcase *suite.Testcase, seen Observed) ([]feedback.Test, error) {
	seen.Value = Unfolded(testcase.Return.Value, seen.Value)
	j := &judging{Oracles: o, ctx: ctx, Observed: seen}
	j.files(testcase.Files)
	j.text(stderrChannel, testcase.Stderr, seen.AllStderr(testcase))
	j.exception(testcase.Exception)
	if testcase.Dialogue != nil {
		j.dialogue(testcase)
	} else {
		j.text(stdoutChannel, testcase.Stdout, seen.Stdout)
	}
	j.value(testcase.Return)
	j.exit(testcase.ExitCode)
	j.hint(testcase)
	if j.err != nil {
		return nil, suite.Problemf(testcase.Pos, "%v", j.err)
	}
	return j.tests, nil
}

// judging collects the tests of one testcase, and the first error.
type judging struct {
	*Oracles
	Observed
	ctx   context.Context
	tests []feedback.Test
	err   error
}

func (j *judging) finished() bool { return j.Unfinished == feedback.Correct }

func (j *judging) add(test feedback.Test) {
	if !j.finished() {
		test.Status, test.Summary, test.Messages = j.Unfinished, "", nil
	}
	j.tests = append(j.tests, test)
}

// must returns text, and keeps the first error for Judge to return.
func (j *judging) must(text string, err error) string {
	if j.err == nil {
		j.err = err
	}
	return text
}

func statusOf(correct bool) feedback.Status {
	if correct {
		return feedback.Correct
	}
	return feedback.Wrong
}

func (j *judging) exit(expected *int) {
	if expected == nil || *expected == 0 && (j.ExitCode == 0 || !j.finished()) {
		return
	}
	test := feedback.Test{Channel: exitChannel, Expected: strconv.Itoa(*expected)}
	if j.finished() {
		test.Generated = strconv.Itoa(j.ExitCode)
	}
	if test.Generated != test.Expected {
		test.Status, test.Summary = feedback.Wrong, j.Say.Text("exit.wrong")
	}
	j.add(test)
}
