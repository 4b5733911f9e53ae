package judge

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"

	"tested/feedback"
	"tested/internal/sandbox"
	"tested/internal/suite"
	"tested/internal/text/excerpt"
	"tested/internal/text/files"
)

// shownData is how much is shown of a whole program's input and output, which may be of any size.
const shownData = 2 << 10

// validation examines a context by having its validator rule on the files of a run.
type validation struct{ *trial }

func (t validation) outputFile() string             { return filepath.Join(t.exchange, "output") }
func (t validation) scratchDir() string             { return filepath.Join(t.exchange, "scratch") }
func (t validation) output() (io.ReadCloser, error) { return os.Open(t.outputFile()) }
func (t validation) close()                         { _ = files.Remove(t.exchange) }

// run is put off for an interactive testcase, whose validator starts the submission.
func (t validation) run(ctx context.Context) error {
	err := errors.Join(files.Remove(t.exchange), os.MkdirAll(t.scratchDir(), 0o700), os.WriteFile(t.outputFile(), nil, 0o600))
	if err != nil || t.first().Interactive && t.built != nil {
		return err
	}
	err = t.plan.strategy.run(ctx, t.trial, t.outputFile())
	t.countAllOutput()
	return err
}

// countAllOutput holds a run that ended well to a limit on all that it wrote.
func (t validation) countAllOutput() {
	if limits := t.context.Limits; limits.OutputInAll && !t.endedBadly() && t.outcome.Printed+t.written() > limits.Output {
		t.outcome.Exceeded = sandbox.OutputLimit
	}
}

// written is the size of the files that the submission has made or changed.
func (t validation) written() int64 {
	if t.plan.suite.ReadOnly {
		return 0
	}
	return t.dir.Written()
}

// judge asks the validator only about a run that ended well.
func (t validation) judge(ctx context.Context, result *feedback.Context) error {
	testcase, into := t.first(), &result.Testcases[0]
	var ruling suite.Ruling
	if !t.endedBadly() {
		exchange, err := t.newExchange()
		if err == nil {
			ruling, err = testcase.Validator.Validate(ctx, exchange)
		}
		if err != nil {
			return atTestcase(testcase, err)
		}
	}
	if t.endedBadly() || !ruling.Accepted {
		annotate(result, testcase)
	}
	if t.endedBadly() && (!ruling.Overrides || ruling.Accepted) {
		t.explainEnd(into, testcase)
		if stderr := t.outcome.Steps[len(t.outcome.Steps)-1].Stderr; stderr != "" {
			into.Messages = append(into.Messages, feedback.Message{Text: t.oracles.Diagnostics.Trace(stderr), Format: feedback.FormatTrace})
		}
		return t.showOutput(into, nil)
	}
	worth := worthOf(t.context)
	switch {
	case ruling.Accepted && ruling.Score == nil:
	case ruling.Accepted && ruling.Share:
		result.Grade = feedback.Grade{Verdict: feedback.OK, Score: *ruling.Score, MaxScore: 1}
	case ruling.Accepted:
		result.Verdict, result.Score = feedback.OK, suite.RoundScore(*ruling.Score)
	case ruling.Malformed:
		into.Status, result.Verdict, result.Score = feedback.Wrong, feedback.PE, *cmp.Or(ruling.Score, &worth.Rejected)
	case ruling.Score != nil:
		into.Status, result.Verdict, result.Score = feedback.Wrong, feedback.WA, suite.RoundScore(*ruling.Score)
	default:
		into.Status = feedback.Wrong
	}
	if result.Summary = excerpt.Head(ruling.Message, keptText); result.Summary != "" {
		into.Messages = append(into.Messages, feedback.Message{Text: result.Summary})
	}
	if ruling.MissingFile != "" {
		into.Tests = append(into.Tests, feedback.Test{Channel: ruling.MissingFile, Status: feedback.Wrong, Summary: t.say.Text("file.missing")})
	}
	if ruling.StaffMessage != "" {
		into.Messages = append(into.Messages, forStaff(excerpt.Head(ruling.StaffMessage, keptText)))
	}
	return t.showOutput(into, ruling.Comparisons)
}

// annotate adds what the author has to say of a testcase that failed.
func annotate(into *feedback.Context, testcase *suite.Testcase) {
	if hint := testcase.Hint; hint.Text != "" {
		into.Messages = append(into.Messages, feedback.Message{Text: hint.Text, Format: hint.Format})
	}
	if testcase.Purpose != "" {
		into.Messages = append(into.Messages, feedback.Message{Text: testcase.Purpose, Permission: "staff"})
	}
}

func (t validation) showOutput(into *feedback.Testcase, comparisons []suite.Comparison) error {
	for _, c := range comparisons {
		test := feedback.Test{Channel: c.Channel}
		if !c.Same {
			test.Status = feedback.Wrong
		}
		test.Expected, test.Generated, _ = excerpt.Pair(c.Expected, c.Generated, keptText)
		into.Tests = append(into.Tests, test)
	}
	if comparisons != nil || t.first().Interactive {
		return nil
	}
	answer, err := t.resources.Head(cmp.Or(t.first().ShownAnswer, t.first().Stdout.Content), shownData)
	into.Tests = append(into.Tests, feedback.Test{
		Channel: "stdout", Status: min(into.Status, feedback.Wrong), Expected: answer, Generated: excerpt.Head(t.outcome.Steps[0].Stdout, shownData),
	})
	return atTestcase(t.first(), err)
}

func (t validation) newExchange() (suite.Exchange, error) {
	x := suite.Exchange{
		Output: t.outputFile(), Scratch: t.scratchDir(), Results: t.authors.results, Dir: t.dir.Root, MaxFile: int64(t.limits.Output),
		Sources: t.program.Files, Interact: t.interact, Rerun: t.rerun,
		Run: func(ctx context.Context, command suite.Command) (suite.Finished, error) {
			return t.authors.run(ctx, command, t.variables())
		},
	}
	var inputErr, answerErr error
	x.Input, inputErr = t.asFile(stdinOf(t.first()), "input")
	x.Answer, answerErr = t.asFile(t.first().Stdout.Content, "answer")
	return x, errors.Join(inputErr, answerErr)
}

// asFile returns the path of content, which gets a file of this name if it has none.
func (t validation) asFile(content suite.Content, name string) (string, error) {
	if content.Source != "" {
		return t.resources.Path(content.Source)
	}
	path := filepath.Join(t.exchange, name)
	return path, os.WriteFile(path, []byte(content.Text), 0o600)
}

// rerun starts from clean folders, so that one pass can tell the next nothing.
func (t validation) rerun(ctx context.Context, input string) (bool, error) {
	stdin, err := os.Open(input)
	if err != nil {
		return false, err
	}
	defer stdin.Close()
	if err := t.forget(ctx); err != nil {
		return false, err
	}
	err = t.executePass(ctx, streams{stdin: stdin})
	return err == nil && !t.endedBadly(), err
}

// executePass keeps the time of the slowest pass, since each has the limit to itself.
func (t validation) executePass(ctx context.Context, s streams) error {
	earlier := t.outcome
	s.spool = t.outputFile()
	err := t.execute(ctx, s)
	t.countAllOutput()
	t.outcome.Wall, t.outcome.Usage.CPU = max(t.outcome.Wall, earlier.Wall), max(t.outcome.Usage.CPU, earlier.Usage.CPU)
	return err
}

func (t validation) forget(ctx context.Context) error {
	if t.outcome.Steps == nil {
		return nil
	}
	return t.startOver()
}
