package judge

import (
	"context"
	"syscall"

	"tested/feedback"
	"tested/internal/dsl"
	"tested/internal/excerpt"
	"tested/internal/harness"
	"tested/internal/oracle"
	"tested/internal/sandbox"
)

const (
	// keptText is the most that a result holds of a submission's text, beyond the size of what was expected.
	keptText = 32 << 10
	// keptSuiteText is the most that it holds of a suite's text.
	keptSuiteText = 1 << 20
)

// assess turns what happened in a context into its result.
func (w *worker) assess(ctx context.Context, c *dsl.Context, outcome harness.Outcome, limits sandbox.Limits) (*feedback.Context, error) {
	result, err := w.describe(c)
	if err != nil {
		return nil, err
	}
	result.WallTime, result.CPUTime, result.PeakMemory = outcome.Wall, outcome.Usage.CPU, int64(outcome.Usage.Memory)
	for i, testcase := range c.Testcases {
		into := &result.Testcases[i]
		seen := oracle.Observed{Dir: w.dir, MaxFile: int64(limits.Output), ExitCode: outcome.Exit.Code}
		if signal := outcome.Exit.Signal; signal != 0 {
			seen.ExitCode = -int(signal)
		}
		switch last := len(outcome.Steps) - 1; {
		case i < last:
			seen.Step = outcome.Steps[i]
		case i == last:
			seen.Step = outcome.Steps[i]
			w.explainEnd(into, testcase, &seen, outcome, limits)
		default:
			seen.Unfinished = feedback.Wrong
			markNotRun(into, feedback.Wrong, w.say.Text("run.ended"))
		}
		if w.ranOutOfMemory(testcase, seen) {
			into.Status, into.Messages = feedback.MemoryLimitExceeded, []feedback.Message{{Text: w.say.Text("limit.memory")}}
		}
		if w.Observe != nil {
			w.Observe(testcase, seen)
		}
		if err := w.addTests(ctx, into, testcase, seen); err != nil {
			return nil, err
		}
		if into.Status != feedback.Correct {
			into.Messages = append(into.Messages, w.missingAtRunTime(testcase, seen.Step)...)
		}
		result.Status = max(result.Status, into.Status)
	}
	return result, nil
}

// explainEnd tells the testcase that was running why the context ended, if it did so abnormally.
func (j *judgement) explainEnd(into *feedback.Testcase, testcase *dsl.Testcase, seen *oracle.Observed, outcome harness.Outcome, limits sandbox.Limits) {
	limit, signal := outcome.Exceeded, outcome.Exit.Signal
	switch {
	case limit != sandbox.None:
	case signal == syscall.SIGXFSZ:
		limit = sandbox.OutputLimit
	case signal == syscall.SIGKILL && outcome.Usage.Memory > limits.Memory/2:
		// The container's own limit struck between two of our looks.
		limit = sandbox.MemoryLimit
	}
	var text string
	switch {
	case limit != sandbox.None:
		var key string
		into.Status, key = limitOutcome(limit)
		text, seen.Unfinished = j.say.Text(key), into.Status
	case outcome.Garbled != nil:
		into.Status, seen.Unfinished, text = feedback.RuntimeError, feedback.RuntimeError, j.say.Text("run.garbled")
		into.Messages = append(into.Messages, forStaff(outcome.Garbled.Error()))
	case signal != 0 && (testcase.ExitCode == nil || *testcase.ExitCode != seen.ExitCode):
		name := sandbox.SignalName(signal)
		key := "signal." + name
		if !j.say.Has(key) {
			key = "signal.other"
		}
		into.Status, text = feedback.RuntimeError, j.say.Text(key, "signal", name)
	default:
		return
	}
	into.Messages = append(into.Messages, feedback.Message{Text: text})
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

// ranOutOfMemory recognises a runtime that noticed the limit before we did.
func (j *judgement) ranOutOfMemory(testcase *dsl.Testcase, seen oracle.Observed) bool {
	pattern := j.generator.Pack.Diagnostics.OutOfMemory
	if seen.Exception != nil && testcase.Exception.Expect == dsl.Empty {
		return pattern.Regexp().MatchString(seen.Exception.Type + ": " + seen.Exception.Message)
	}
	return seen.ExitCode != 0 && seen.Stderr != "" && testcase.Stderr.Expect == dsl.Empty &&
		pattern.Regexp().MatchString(excerpt.Head(seen.Stderr, keptText))
}

// missingAtRunTime names what a language without a compiler found missing.
func (j *judgement) missingAtRunTime(testcase *dsl.Testcase, step harness.Step) []feedback.Message {
	complaint := excerpt.Head(step.Stderr, keptText)
	if step.Exception != nil {
		complaint += "\n" + excerpt.Head(step.Exception.Message, keptText)
	}
	if complaint == "" {
		return nil
	}
	return j.missingMessages(j.usedBy(testcase, j.diagnostics.Missing(complaint)))
}

func (j *judgement) addTests(ctx context.Context, into *feedback.Testcase, testcase *dsl.Testcase, seen oracle.Observed) (err error) {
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

// notRun is the result of a context that was never begun. It shows what it can.
func (j *judgement) notRun(c *dsl.Context, status feedback.Status) *feedback.Context {
	result := &feedback.Context{Description: c.Description, Testcases: make([]feedback.Testcase, len(c.Testcases))}
	err := guarded(func() error {
		described, err := j.describe(c)
		if err != nil {
			return err
		}
		result = described
		for i, testcase := range c.Testcases {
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
		markNotRun(&result.Testcases[i], status, j.say.Text("run.skipped"))
	}
	result.Status = status
	return result
}
