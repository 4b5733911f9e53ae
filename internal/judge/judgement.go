package judge

import (
	"cmp"
	"context"
	"log/slog"
	"slices"
	"sync"
	"time"

	"tested/feedback"
	"tested/internal/judge/oracle"
	"tested/internal/suite"
	"tested/internal/text/messages"
)

// longestLinger is how long Judge waits, once feedback has closed, for a step that ignores its context.
const longestLinger = 10 * time.Second

// Submission is what is handed in for one judgement. Only Source and Workdir are needed.
type Submission struct {
	// Source is a file, folder or zip.
	Source string
	// Name is what the student called Source, if that was copied. In a folder, it names the main file.
	Name string
	// Language and NaturalLanguage take the place of the exercise's.
	Language, NaturalLanguage string

	// Workdir takes the generated code.
	Workdir string
	// CheckDir is the current directory of custom checks; by default, ours.
	CheckDir string
	// Results is the folder that hooks know as TDIR. If it is set, each context's output is kept there.
	Results string
	// Private lists further paths that the submission must not read.
	Private []string

	Listener feedback.Listener
	// Observe is told what each testcase brought about, from any goroutine.
	Observe func(*suite.Testcase, oracle.Observed)
	// Log takes the place of the engine's.
	Log *slog.Logger
}

// judgement goes through the main timeline. Its steps, in steps.go, make its parts one by one.
type judgement struct {
	site
	exercise   *Exercise
	submission Submission
	record     *recorder
	// hookQueue holds the main timeline's hooks that are still to run.
	hookQueue
	// cleanUps undo what steps have started, last first.
	cleanUps []func()

	entrant *entrant
	tester  *tester
	linting *linting
}

// Judge judges a submission. Whatever goes wrong ends up in the result, which is always whole.
func (x *Exercise) Judge(ctx context.Context, s Submission) *feedback.Judgement {
	languages := x.variant(s).Languages
	s.Language, s.NaturalLanguage = languages.Programming, languages.Natural
	ctx, clock, stop := startClock(ctx, x.ownLimits().time, x.spec.Platform)
	defer stop()
	say := messages.For(s.NaturalLanguage)
	j := &judgement{
		site:     site{engine: x.engine, clock: clock, say: say, naturalLanguage: s.NaturalLanguage, log: cmp.Or(s.Log, x.engine.log)},
		exercise: x, submission: s, record: newRecorder(s.Listener, say),
	}
	j.add(x.spec.Hooks, false)

	done := make(chan struct{})
	go func() {
		defer close(done)
		var ahead sync.WaitGroup
		defer ahead.Wait()
		ahead.Go(func() { x.engine.loadAhead(s.Language, say) })
		follow(ctx, j, timeline)
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
	if !endsWithin(done, clock.closingTime()) {
		j.record.fail(context.Cause(ctx))
	}
	result := j.record.close()
	if endsWithin(done, 0) || !x.spec.Platform && endsWithin(done, longestLinger) {
		j.finish()
	} else {
		go func() { <-done; j.closeSlot() }()
	}
	return result
}

func endsWithin(done <-chan struct{}, patience time.Duration) bool {
	select {
	case <-done:
	case <-time.After(patience):
	}
	select {
	case <-done:
		return true
	default:
		return false
	}
}

// finish lets go of what the recorder needed until it closed.
func (j *judgement) finish() {
	j.closeSlot()
	if j.resources.Root != nil {
		_ = j.resources.Root.Close()
	}
	if j.entrant != nil {
		j.engine.fillCache(j.entrant.builder, j.entrant.uncached)
	}
	if l := j.linting; l != nil && endsWithin(l.done, 0) {
		j.engine.fillCache(l.builder, l.uncached)
	}
}

func (j *judgement) closeSlot() {
	if j.slot == nil {
		return
	}
	if err := j.slot.Close(); err != nil {
		j.log.Warn("the slot was not removed", "error", err)
	}
}

// Refuse closes a judgement that could not begin, such as one with a broken configuration.
func Refuse(s Submission, err error) *feedback.Judgement {
	record := newRecorder(s.Listener, messages.For(s.NaturalLanguage))
	record.fail(err)
	return record.close()
}

func (j *judgement) needs(kind stepKind) bool { return j.plan == nil || j.plan.strategy.needs(kind) }

func (j *judgement) ended(ctx context.Context, at int, name string, took time.Duration, err error) {
	if err == nil {
		j.log.Info(name, "at", at, "took", took)
		return
	}
	if ctx.Err() != nil && at < recoveryTime {
		err = context.Cause(ctx)
	}
	j.log.Info(name, "at", at, "took", took, "failed", err)
	j.record.fail(err)
}

func (j *judgement) runHook(ctx context.Context, hook suite.Hook) error {
	status := j.record.statusSoFar()
	if hook.OnSuccess && status >= feedback.CompilationError {
		return nil
	}
	said, err := j.authors().opening(harnessDir(j.scratch(), 1)).callHook(ctx, hook, map[string]string{"STATUS": status.String()})
	j.record.note(feedback.Correct, said, nil)
	return err
}

func (j *judgement) atCleanUp(undo func()) { j.cleanUps = append(j.cleanUps, undo) }

func (j *judgement) cleanUp(context.Context) error {
	for _, undo := range slices.Backward(j.cleanUps) {
		undo()
	}
	return nil
}
