package judge

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"tested/feedback"
	"tested/internal/format/config"
	"tested/internal/lang/lint"
	"tested/internal/sandbox"
)

// The linter stops well before the tests' deadline, since to be late there would be a verdict.
const (
	lintMarginShare   = 0.1
	longestLintMargin = 2 * time.Second
)

// linting is a linter at work beside the tests.
type linting struct {
	title string
	// alone is closed when the tests are over, and done once findings and err are set.
	alone, done chan struct{}
	findings    []lint.Finding
	err         error
	// lastWait is when the judgement goes on without it.
	lastWait time.Time
}

// startLinter never fails, and nor does collectLinter: a linter's trouble is for staff alone.
func (j *judgement) startLinter(ctx context.Context) error {
	options := j.Options.Language[j.ProgrammingLanguage]
	wanted, isBool := options["linter"].(bool)
	if !isBool {
		wanted = j.Options.Linter
	}
	if !wanted {
		return nil
	}
	linter, err := lint.Load(j.generator.Pack)
	if err != nil {
		j.tellStaff(fmt.Sprintf("The submission was not linted: %v", err))
	}
	if linter == nil {
		return nil
	}
	deadline, _ := ctx.Deadline()
	margin := min(time.Duration(lintMarginShare*float64(j.TimeLimit)), longestLintMargin)
	l := &linting{title: linter.Title, alone: make(chan struct{}), done: make(chan struct{}), lastWait: deadline.Add(-margin / 2)}
	job := lint.Job{
		Generator: j.generator, Source: j.source, Sources: j.seed.Matching(linter.Sources),
		Options: options, Resources: j.resources,
		Dir: filepath.Join(j.scratch, "lint"), Shared: j.baseLimits(), Alone: l.alone,
		Policy: sandbox.Policy{Off: j.Options.Sandbox == config.SandboxOff, Hidden: append(j.private(), j.Workdir)},
	}
	j.linting = l
	go func() {
		defer close(l.done)
		ctx, cancel := context.WithDeadline(ctx, deadline.Add(-margin))
		defer cancel()
		l.err = guarded(func() (err error) {
			l.findings, err = linter.Lint(ctx, job)
			return err
		})
	}()
	return nil
}

func (j *judgement) collectLinter(context.Context) error {
	l := j.linting
	if l == nil {
		return nil
	}
	close(l.alone)
	findings, err := l.wait()
	var compiled []feedback.Annotation
	j.record.whileOpen(func() { compiled = slices.Clone(j.record.result.Annotations) })
	// Some linters give up on code that does not compile, which staff cannot help.
	_, gaveUp := errors.AsType[*lint.FailedError](err)
	if err != nil && (!gaveUp || !slices.ContainsFunc(compiled, func(a feedback.Annotation) bool { return a.Severity == "error" })) {
		j.tellStaff(fmt.Sprintf("%s did not lint the submission: %v", l.title, err))
	}
	j.record.note(feedback.Correct, nil, lint.Select(findings, compiled))
	return nil
}

func (l *linting) wait() ([]lint.Finding, error) {
	select {
	case <-l.done:
	case <-time.After(time.Until(l.lastWait)):
	}
	// After tests that ran out of time, both were ready.
	select {
	case <-l.done:
		return l.findings, l.err
	default:
		return nil, errors.New("it did not end in time")
	}
}

func (j *judgement) tellStaff(text string) {
	j.record.note(feedback.Correct, []feedback.Message{forStaff(text)}, nil)
}
