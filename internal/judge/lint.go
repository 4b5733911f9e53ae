package judge

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"tested/feedback"
	"tested/internal/lang/build"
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
	cancel      context.CancelFunc
	findings    []lint.Finding
	err         error
	// uncached are the cache entries that it had to do without, which builder can make.
	uncached []build.Entry
	builder  build.Builder
	// With half of margin left on the clock, the judgement goes on without it.
	clock  *clock
	margin time.Duration
}

// startLinting returns nil if no linter is wanted, or none can be had.
func startLinting(ctx context.Context, en *entrant, record *recorder) *linting {
	language, options := en.generator.Pack, en.setting.Options
	name, wanted := en.plan.options.LinterFor(language.Name)
	if !wanted {
		return nil
	}
	linter, err := lint.Load(language, name)
	if err != nil {
		record.tellStaff(lint.FailureNote("The pack's linter", err))
	} else if name != "" && (linter == nil || !strings.EqualFold(linter.Name, name)) {
		record.tellStaff(fmt.Sprint(language.CheckLinterName(name)))
	}
	if linter == nil {
		return nil
	}
	margin := min(en.clock.share(lintMarginShare), longestLintMargin)
	l := &linting{title: linter.Title, alone: make(chan struct{}), done: make(chan struct{}), clock: en.clock, margin: margin}
	job := lint.Job{
		Generator: en.generator, Source: en.program.Main(), Sources: en.seed.Matching(linter.Sources),
		Options: options, Resources: en.resources,
		Dir: filepath.Join(en.scratch, "lint"), Slot: en.slot, Shared: en.builder.Limits, Alone: l.alone,
		Policy: sandbox.Policy{Off: en.policy.Off, Hidden: en.policy.Hidden}, Residents: en.engine.residents,
	}
	// Beside the tests it waits for them, which must not give them more time.
	ctx, l.cancel = context.WithCancel(sandbox.WithExcuse(ctx, func(waited time.Duration) {
		select {
		case <-l.alone:
			en.clock.excuse(waited)
		default:
		}
	}))
	go func() {
		defer l.cancel()
		en.clock.await(l.done, margin)
	}()
	builder, ofPack := en.builder, en.setting.Cached
	go func() {
		defer close(l.done)
		l.err = guarded(func() (err error) {
			if job.Tools, err = linter.Find(ctx); err != nil {
				return err
			}
			l.builder = builder.ForLinter(linter.Linter, job.Tools)
			if job.Cached, l.uncached, err = l.builder.Cached(en.engine.cache, false); err != nil {
				return err
			}
			maps.Copy(job.Cached, ofPack)
			l.findings, err = linter.Lint(ctx, job)
			return err
		})
	}()
	return l
}

func (l *linting) collect(record *recorder) {
	close(l.alone)
	var findings []lint.Finding
	err := errors.New("it did not end in time")
	if l.clock.await(l.done, l.margin/2); endsWithin(l.done, 0) {
		findings, err = l.findings, l.err
	}
	compiled := record.annotations()
	// Some linters give up on code that does not compile, which staff cannot help.
	_, gaveUp := errors.AsType[*lint.FailedError](err)
	if err != nil && (!gaveUp || !slices.ContainsFunc(compiled, func(a feedback.Annotation) bool { return a.Severity == "error" })) {
		record.tellStaff(lint.FailureNote(l.title, err))
	}
	record.note(feedback.Correct, nil, lint.Select(findings, compiled))
}

func (l *linting) stop() {
	l.cancel()
	<-l.done
}
