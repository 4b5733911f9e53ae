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
	"time"

	"tested/feedback"
	"tested/internal/cache"
	"tested/internal/config"
	"tested/internal/diagnostics"
	"tested/internal/dsl"
	"tested/internal/generator"
	"tested/internal/messages"
	"tested/internal/oracle"
	"tested/internal/pack"
	"tested/internal/toolchain"
	"tested/internal/workspace"
)

// Job is one submission to judge.
type Job struct {
	config.Config
	// Suite spares reading TestSuite, if it is set and serves the job's languages.
	Suite *dsl.Suite
	Packs pack.Library
	// Files is the folder with the exercise's files, if Workdir does not hold them already.
	Files string
	// CheckDir is the current directory of custom checks; by default, ours.
	CheckDir string
	// Private lists further paths that the submission must not read.
	Private []string
	// Cache is the default one if nil.
	Cache *cache.Store
	// Observe, if set, is told what each testcase brought about, from any goroutine.
	Observe func(*dsl.Testcase, oracle.Observed)
	// Listener and Log may be nil.
	Listener feedback.Listener
	Log      *slog.Logger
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
	// cleanUps undo what steps have started, last first.
	cleanUps []func()

	source      string
	generator   *generator.Generator
	diagnostics diagnostics.Reader
	toolchain   *toolchain.Toolchain
	setting     generator.Setting
	resources   workspace.Resources
	oracles     *oracle.Oracles
	// scratch is our folder in the workdir.
	scratch string
	seed    *workspace.Seed
	// sources holds the paths of the exercise's files that join the compilation, by name.
	sources map[string]string
	workers []*worker
	// uncached are the cache entries that this judgement had to do without.
	uncached []cacheEntry
	// units holds the harness, or the failure to build one, for each top-level group.
	units     map[*dsl.Group]*unit
	unitCount int
	linting   *linting
}

// Run judges a submission. Whatever goes wrong ends up in the result, which is always whole.
func Run(ctx context.Context, job Job) *feedback.Judgement {
	if job.Log == nil {
		job.Log = slog.New(slog.DiscardHandler)
	}
	if job.Cache == nil {
		job.Cache = new(cache.Default())
	}
	j := &judgement{Job: job, say: messages.For(job.NaturalLanguage), units: map[*dsl.Group]*unit{}}
	j.record = newRecorder(job.Listener)
	ctx, cancel := context.WithTimeoutCause(ctx, time.Duration(testingShare*float64(job.TimeLimit)), errOutOfTime)
	defer cancel()

	done := make(chan struct{})
	go func() {
		defer close(done)
		j.runTimeline(ctx)
	}()
	select {
	case <-done:
		defer j.fillCache(ctx)
	case <-ctx.Done():
		select {
		case <-done:
		case <-time.After(min(time.Duration(closingShare*float64(job.TimeLimit)), longestClose)):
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
	status   feedback.Status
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
