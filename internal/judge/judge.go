// Package judge is the engine. It takes a suite and a submission through the
// steps of a timeline (load, generate, compile, run, clean up), and knows no
// suite format and no language by name.
package judge

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"runtime/debug"
	"sync"
	"time"

	"tested/feedback"
	"tested/internal/format/config"
	"tested/internal/judge/oracle"
	"tested/internal/judge/submission"
	"tested/internal/judge/workspace"
	"tested/internal/lang/cache"
	"tested/internal/lang/diagnostics"
	"tested/internal/lang/pack"
	"tested/internal/lang/render"
	"tested/internal/lang/toolchain"
	"tested/internal/suite"
	"tested/internal/text/messages"
)

// Job is one submission to judge.
type Job struct {
	config.Config
	// Suite spares reading TestSuite, if it is set and serves the job's languages.
	Suite *suite.Suite
	// Narrow, if set, takes from a suite that the judgement reads itself what is not to run.
	Narrow func(*suite.Suite) error
	Packs  pack.Library
	// Files is the folder with the exercise's files, if Workdir does not hold them already.
	Files string
	// CheckDir is the current directory of custom checks; by default, ours.
	CheckDir string
	// Private lists further paths that the submission must not read.
	Private []string
	// SourceName is the name that the student gave Source, if that was copied. In a folder, it names the main file.
	SourceName string
	// Results is the folder that hooks know as TDIR. If it is set, each context's output is kept there.
	Results string
	// Variables, as NAME=value, are for the suite's reader and for hooks.
	Variables []string
	// Toolbox may be shared with other judgements of the same exercise.
	Toolbox *Toolbox
	// Observe, if set, is told what each testcase brought about, from any goroutine.
	Observe func(*suite.Testcase, oracle.Observed)
	// Local says that no platform ends us at the time limit, so that filling the cache may go past it.
	Local bool
	// Cache is the default one if nil.
	Cache *cache.Store
	// Listener and Log may be nil.
	Listener feedback.Listener
	Log      *slog.Logger

	// nested is set for a judgement within another, which leaves the cache to that one.
	nested bool
}

// The platform ends everything at the time limit, so testing stops well before
// it, and feedback closes a little later even if a step is stuck.
const (
	testingShare = 0.9
	closingShare = 0.05
	longestClose = 2 * time.Second
)

var errOutOfTime = errors.New("the time limit has passed")

// judgement is the state that the steps of one job share.
type judgement struct {
	Job
	say    messages.Catalogue
	record *recorder
	// runNested is Run, which the timeline cannot name, as Run names the timeline.
	runNested func(context.Context, Job) *feedback.Judgement
	// cleanUps undo what steps have started, last first.
	cleanUps []func()

	// hookQueue holds the main pipeline's hooks that are still to run.
	hookQueue
	testHooks    hookQueue
	keepsResults bool
	names        map[*suite.Context]string

	handedIn *submission.Submission
	// source is the submission's main file, and extras are the others that go with it, by path.
	source string
	extras map[string]string

	generator   *render.Generator
	diagnostics diagnostics.Reader
	toolchain   *toolchain.Toolchain
	setting     render.Setting
	resources   workspace.Resources
	oracles     *oracle.Oracles
	linting     *linting
	// scratch is our folder in the workdir.
	scratch string
	seed    *workspace.Seed
	// sources holds the paths of the exercise's files that join the compilation, by name.
	sources map[string]string
	// uncached are the cache entries that this judgement had to do without.
	uncached []cacheEntry

	// first is the harness for all visible contexts; units holds the one that each context got.
	first     *unit
	units     map[*suite.Context]*unit
	unitCount int
	workers   []*worker
	// shared holds a *shared for each key that contexts have.
	shared sync.Map
}

// Run judges a submission. Whatever goes wrong ends up in the result, which is always whole.
func Run(ctx context.Context, job Job) *feedback.Judgement {
	if job.Log == nil {
		job.Log = slog.New(slog.DiscardHandler)
	}
	if job.Cache == nil {
		job.Cache = new(cache.Default())
	}
	j := &judgement{Job: job, say: messages.For(job.NaturalLanguage), units: map[*suite.Context]*unit{}, runNested: Run}
	j.addHooks(job.Hooks)
	j.record = newRecorder(job.Listener)
	unhurried := ctx
	ctx, cancel := context.WithTimeoutCause(ctx, time.Duration(testingShare*float64(job.TimeLimit)), errOutOfTime)
	defer cancel()
	if !job.Local {
		unhurried = ctx
	}

	done := make(chan struct{})
	go func() {
		defer close(done)
		follow(ctx, j, timeline)
	}()
	select {
	case <-done:
		defer j.fillCache(unhurried)
	case <-ctx.Done():
		select {
		case <-done:
		case <-time.After(j.closingTime()):
			j.fail(context.Cause(ctx))
		}
	}
	return j.record.close()
}

// Refuse closes a judgement that could not begin, such as one with a broken configuration.
func Refuse(job Job, err error) *feedback.Judgement {
	j := &judgement{Job: job, say: messages.For(job.NaturalLanguage), record: newRecorder(job.Listener)}
	j.fail(err)
	return j.record.close()
}

// fail records why the judgement cannot go on.
func (j *judgement) fail(err error) {
	status, list := j.explain(err)
	j.record.note(status, list, nil)
	if refused, ok := errors.AsType[*refusal](err); ok && refused.verdict != "" {
		j.record.whileOpen(func() { j.record.refused = refused.verdict })
	}
}

func (j *judgement) explain(err error) (feedback.Status, []feedback.Message) {
	if refused, ok := errors.AsType[*refusal](err); ok {
		return refused.status, refused.messages
	}
	switch {
	case errors.Is(err, errOutOfTime):
		return feedback.TimeLimitExceeded, nil
	case errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		return feedback.InternalError, []feedback.Message{{Text: j.say.Text("judge.interrupted")}}
	}
	return feedback.InternalError, []feedback.Message{{Text: j.say.Text("judge.failed")}, forStaff(err.Error())}
}

// refusal is an error that has its own status and words for the student.
type refusal struct {
	status feedback.Status
	// verdict is set where it is not the status's usual one.
	verdict  feedback.Verdict
	messages []feedback.Message
}

func (r *refusal) Error() string { return r.status.String() }

func forStaff(text string) feedback.Message {
	return feedback.Message{Text: text, Format: "code", Permission: "staff"}
}

// guarded turns a panic into an error, so that feedback still closes.
func guarded(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the judge has a bug: %v\n%s", cause, debug.Stack())
		}
	}()
	return work()
}
