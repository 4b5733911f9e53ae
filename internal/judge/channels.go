package judge

import (
	"context"
	"io"
	"path"
	"strings"
	"syscall"

	"tested/feedback"
	"tested/internal/judge/oracle"
	"tested/internal/sandbox"
	"tested/internal/suite"
	"tested/internal/text/excerpt"
)

const (
	// keptText is the most that a result holds of a submission's text, beyond the size of what was expected.
	keptText = 32 << 10
	// keptSuiteText is the most that it holds of a suite's text.
	keptSuiteText = 1 << 20
)

// channels examines a context by having an oracle judge each channel of each testcase.
type channels struct{ *trial }

func (t channels) run(ctx context.Context) error { return t.plan.strategy.run(ctx, t.trial, "") }
func (channels) close()                          {}

func (t channels) output() (io.ReadCloser, error) {
	var parts []io.Reader
	for _, step := range t.outcome.Steps {
		for _, written := range step.BeforeInputs {
			parts = append(parts, strings.NewReader(written.Stdout))
		}
		parts = append(parts, strings.NewReader(step.Stdout))
	}
	return io.NopCloser(io.MultiReader(parts...)), nil
}

func (t channels) judge(ctx context.Context, result *feedback.Context) error {
	for i, testcase := range t.context.Testcases {
		into := &result.Testcases[i]
		seen := oracle.Observed{Dir: t.dir, MaxFile: int64(t.limits.Output), ExitCode: exitCode(t.outcome.Exit)}
		switch last := len(t.outcome.Steps) - 1; {
		case i < last:
			seen.Step = t.outcome.Steps[i]
		case i == last:
			seen.Step = t.outcome.Steps[i]
			if t.explainEnd(into, testcase) {
				seen.Unfinished = into.Status
			}
		default:
			seen.Unfinished = feedback.Wrong
			markNotRun(into, feedback.Wrong, t.say.Text("run.ended"))
		}
		if e := seen.Exception; e != nil && testcase.Exception.Expect == suite.Empty && t.meansOutOfMemory(e.Type+": "+e.Message) {
			into.Status, into.Messages = feedback.MemoryLimitExceeded, []feedback.Message{{Text: t.say.Text("limit.memory")}}
		}
		if t.observe != nil {
			t.observe(testcase, seen)
		}
		if err := t.addTests(ctx, into, testcase, seen); err != nil {
			return err
		}
		if into.Status != feedback.Correct && !into.NotRun {
			into.Messages = append(into.Messages, t.advice(testcase, seen.Step)...)
		}
	}
	return nil
}

// explainEnd tells the testcase that was running why the context ended, if it did
// so abnormally. It reports whether the testcase was cut short, leaving nothing to judge.
func (t *trial) explainEnd(into *feedback.Testcase, testcase *suite.Testcase) (cutShort bool) {
	o := t.outcome
	limit, signal, code, stderr := o.Exceeded, o.Exit.Signal, exitCode(o.Exit), o.Steps[len(o.Steps)-1].Stderr
	unexpected := code != 0 && (testcase.ExitCode == nil || *testcase.ExitCode != code)
	switch {
	case limit != sandbox.None:
	case signal == syscall.SIGXFSZ:
		limit = sandbox.OutputLimit
	// The container's own limit may strike between two of our looks, or the runtime's before either.
	case signal == syscall.SIGKILL && o.Usage.Memory > t.limits.Memory/2,
		unexpected && testcase.Stderr.Expect != suite.Checked && t.meansOutOfMemory(stderr):
		limit = sandbox.MemoryLimit
	}
	var text string
	switch {
	case t.unsent:
		into.Status, text = feedback.Wrong, t.say.Text("output.missing", "name", path.Base(t.name())+".out")
	case limit != sandbox.None:
		var key string
		into.Status, key = limitOutcome(limit)
		text = t.say.Text(key)
	case o.Garbled != nil:
		into.Status, text = feedback.RuntimeError, t.say.Text("run.garbled")
		into.Messages = append(into.Messages, forStaff(o.Garbled.Error()))
	case unexpected && signal != 0:
		name := sandbox.SignalName(signal)
		key := "signal." + name
		if !t.say.Has(key) {
			key = "signal.other"
		}
		into.Status, text = feedback.RuntimeError, t.say.Text(key, "signal", name)
	case unexpected && t.plan.strategy.standsAlone():
		into.Status, text = feedback.RuntimeError, t.say.Text("run.exit", "code", code)
	default:
		return false
	}
	into.Messages = append(into.Messages, feedback.Message{Text: text})
	if into.Status == feedback.RuntimeError {
		into.Messages = append(into.Messages, t.warningMessages(t.built)...)
	}
	return t.unsent || limit != sandbox.None || o.Garbled != nil
}

func (n narrator) meansOutOfMemory(complaint string) bool {
	return complaint != "" && n.generator.Pack.Diagnostics.OutOfMemory.Regexp().MatchString(excerpt.Head(complaint, keptText))
}

func (n narrator) addTests(ctx context.Context, into *feedback.Testcase, testcase *suite.Testcase, seen oracle.Observed) (err error) {
	into.Tests, err = n.oracles.Judge(ctx, testcase, seen)
	for i := range into.Tests {
		test := &into.Tests[i]
		into.Status = max(into.Status, test.Status)
		for m := range test.Messages {
			test.Messages[m].Text = excerpt.Head(test.Messages[m].Text, keptText)
		}
		var cut bool
		size := min(len(test.Expected), keptSuiteText) + keptText
		if test.Expected, test.Generated, cut = excerpt.Pair(test.Expected, test.Generated, size); cut {
			test.Messages = append(test.Messages, feedback.Message{Text: n.say.Text("feedback.cut")})
		}
	}
	return err
}
