package judge

import (
	"cmp"
	"context"
	"path"
	"syscall"

	"tested/feedback"
	"tested/internal/judge/harness"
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

// assess has the oracles judge each testcase.
func (t *trial) assess(ctx context.Context, result *feedback.Context) error {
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
		if t.Observe != nil {
			t.Observe(testcase, seen)
		}
		if err := t.addTests(ctx, into, testcase, seen); err != nil {
			return err
		}
		if into.Status != feedback.Correct {
			into.Messages = append(into.Messages, t.missingAtRunTime(testcase, seen.Step)...)
			if !into.NotRun {
				into.Messages = append(into.Messages, t.habitHints(complaintOf(seen.Step))...)
			}
			if hint := testcase.Hint; hint.Text != "" && !into.NotRun {
				into.Messages = append(into.Messages, feedback.Message{Text: hint.Text, Format: hint.Format})
			}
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
		into.Status, text = feedback.Wrong, t.say.Text("output.missing", "name", path.Base(t.names[t.context])+".out")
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
	case unexpected && t.Suite.Programs:
		into.Status, text = feedback.RuntimeError, t.say.Text("run.exit", "code", code)
	default:
		return false
	}
	into.Messages = append(into.Messages, feedback.Message{Text: text})
	if into.Status == feedback.RuntimeError && t.built != nil {
		if warnings := t.diagnostics.Warnings(t.built.output); warnings != "" {
			into.Messages = append(into.Messages, feedback.Message{Text: t.say.Text("compile.warned")}, feedback.Message{Text: warnings, Format: feedback.FormatTrace})
		}
	}
	if testcase.Validator != nil && stderr != "" {
		into.Messages = append(into.Messages, feedback.Message{Text: t.diagnostics.Trace(stderr), Format: feedback.FormatTrace})
	}
	return t.unsent || limit != sandbox.None || o.Garbled != nil
}

// limitOutcome gives the status for passing a limit, and the key of its message.
func limitOutcome(limit sandbox.Limit) (feedback.Status, string) {
	switch limit {
	case sandbox.MemoryLimit:
		return feedback.MemoryLimitExceeded, "limit.memory"
	case sandbox.OutputLimit:
		return feedback.OutputLimitExceeded, "limit.output"
	case sandbox.ProcessLimit:
		return feedback.RuntimeError, "limit.processes"
	default:
		return feedback.TimeLimitExceeded, "limit.time"
	}
}

func (j *judgement) meansOutOfMemory(complaint string) bool {
	return complaint != "" && j.generator.Pack.Diagnostics.OutOfMemory.Regexp().MatchString(excerpt.Head(complaint, keptText))
}

// missingAtRunTime names what a language without a compiler found missing.
func (j *judgement) missingAtRunTime(testcase *suite.Testcase, step harness.Step) []feedback.Message {
	complaint := excerpt.Head(step.Stderr, keptText)
	if step.Exception != nil {
		complaint += "\n" + excerpt.Head(step.Exception.Message, keptText)
	}
	if complaint == "" {
		return nil
	}
	return j.missingMessages(j.usedBy(testcase, j.diagnostics.Missing(complaint)))
}

func (j *judgement) addTests(ctx context.Context, into *feedback.Testcase, testcase *suite.Testcase, seen oracle.Observed) (err error) {
	into.Tests, err = j.oracles.Judge(ctx, testcase, seen)
	for i := range into.Tests {
		test := &into.Tests[i]
		into.Status = max(into.Status, test.Status)
		for m := range test.Messages {
			test.Messages[m].Text = excerpt.Head(test.Messages[m].Text, keptText)
		}
		var cut bool
		size := min(len(test.Expected), keptSuiteText) + keptText
		if test.Expected, test.Generated, cut = excerpt.Pair(test.Expected, test.Generated, size); cut {
			test.Messages = append(test.Messages, feedback.Message{Text: j.say.Text("feedback.cut")})
		}
	}
	return err
}

func markNotRun(testcase *feedback.Testcase, status feedback.Status, why string) {
	testcase.NotRun, testcase.Status = true, status
	testcase.Messages = append(testcase.Messages, feedback.Message{Text: why})
}

// notRun is the result of a context that was never begun. It shows what it can, and why if that is given.
func (j *judgement) notRun(c *suite.Context, status feedback.Status, why string) *feedback.Context {
	result := &feedback.Context{Description: c.Description, Testcases: make([]feedback.Testcase, len(c.Testcases))}
	err := guarded(func() error {
		described, err := j.describe(c)
		if err != nil {
			return err
		}
		result = described
		for i, testcase := range c.Testcases {
			if testcase.Validator != nil {
				continue
			}
			if err := j.addTests(context.Background(), &result.Testcases[i], testcase, oracle.Observed{Unfinished: feedback.Wrong}); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		j.Log.Info("a context that was not run cannot be shown in full", "cause", err)
	}
	for i := range result.Testcases {
		markNotRun(&result.Testcases[i], status, cmp.Or(why, j.say.Text("run.skipped")))
	}
	result.Status = status
	return result
}

func complaintOf(step harness.Step) string {
	complaint := excerpt.Head(step.Stderr, keptText)
	if e := step.Exception; e != nil {
		complaint += "\n" + e.Type + ": " + excerpt.Head(e.Message, keptText)
	}
	return complaint
}

func (j *judgement) habitHints(failure string) (list []feedback.Message) {
	if j.setting.Native || !j.Options.Hints || j.Suite.Programs || len(j.diagnostics.Rules.Habits) == 0 {
		return nil
	}
	for _, hint := range j.diagnostics.HabitHints(j.setting.Source.Code(), failure, j.NaturalLanguage) {
		list = append(list, feedback.Message{Text: hint})
	}
	return list
}
