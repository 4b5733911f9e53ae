package judge

import (
	"cmp"
	"context"
	"slices"
	"time"

	"tested/internal/suite"
)

// step is one stage of a pipeline, at a time that orders it among the other steps and the hooks.
type step[State any] struct {
	time int
	name string
	run  func(State, context.Context) error
}

const (
	// firstTime is when TDIR becomes known, before which no hook can run.
	firstTime = 5
	// loadTime is when the suite, and so its hooks, become known.
	loadTime = 15
	// recoveryTime is where a pipeline goes on after a failure.
	recoveryTime = 70
	// runTime is when a test's pipeline runs the submission.
	runTime = 30
)

var timeline = []step[*judgement]{
	{firstTime, "check the directories", (*judgement).checkDirectories},
	{10, "open the resources", (*judgement).openResources},
	{loadTime, "load the suite", (*judgement).loadSuite},
	{20, "load the language", (*judgement).loadLanguage},
	{25, "read the submission", (*judgement).readSubmission},
	{30, "set up the sandbox", (*judgement).setUpSandbox},
	{35, "find the toolchain", (*judgement).findToolchain},
	{37, "look in the cache", (*judgement).findCached},
	{40, "set up the oracles", (*judgement).setUpOracles},
	{42, "start the linter", (*judgement).startLinter},
	{45, "generate the harness", (*judgement).generateHarness},
	{50, "compile", (*judgement).compile},
	{60, "run the tests", (*judgement).runTests},
	{75, "collect the linter", (*judgement).collectLinter},
	{80, "clean up", (*judgement).cleanUp},
}

// onlyForCode holds the times of the steps that find nothing to do for open data.
var onlyForCode = []int{20, 35, 37, 42, 45, 50, 75}

var testTimeline = []step[*trial]{
	{10, "lay out the files", (*trial).layOut},
	{runTime, "run the submission", (*trial).run},
	{40, "judge the outcome", (*trial).judge},
	{60, "keep the output", (*trial).keepOutput},
	{80, "clean up", (*trial).cleanUp},
}

// pipeline is the state that goes through a timeline.
type pipeline interface {
	// nextHook takes the first hook that is still to run, if its time is before this one.
	nextHook(before int) (suite.Hook, bool)
	runHook(context.Context, suite.Hook) error
	// ended is told of each step and hook, with its error.
	ended(ctx context.Context, time int, name string, took time.Duration, err error)
}

// follow takes state through its steps and hooks. After a failure, only those from recoveryTime on still run.
func follow[State pipeline](ctx context.Context, state State, steps []step[State]) {
	failed := false
	attempt := func(at int, name string, run func() error) {
		if failed && at < recoveryTime {
			return
		}
		started := time.Now()
		err := guarded(run)
		state.ended(ctx, at, name, time.Since(started), err)
		failed = failed || err != nil
	}
	runHooks := func(before int) {
		for hook, ok := state.nextHook(before); ok; hook, ok = state.nextHook(before) {
			attempt(hook.Time, hook.Name, func() error { return state.runHook(ctx, hook) })
		}
	}
	for _, s := range steps {
		runHooks(s.time)
		attempt(s.time, s.name, func() error { return s.run(state, ctx) })
	}
	runHooks(1<<31 - 1)
}

// hookQueue holds hooks in the order in which they run.
type hookQueue []suite.Hook

func (j *judgement) addHooks(hooks []suite.Hook) {
	j.add(hooks, false)
	j.testHooks.add(hooks, true)
}

func (q *hookQueue) add(hooks []suite.Hook, perTest bool) {
	for _, hook := range hooks {
		if hook.PerTest == perTest {
			if !perTest {
				hook.Time = max(hook.Time, firstTime)
			}
			*q = append(*q, hook)
		}
	}
	slices.SortStableFunc(*q, func(a, b suite.Hook) int { return cmp.Compare(a.Time, b.Time) })
}

func (q *hookQueue) nextHook(before int) (hook suite.Hook, ok bool) {
	if ok = len(*q) > 0 && (*q)[0].Time < before; ok {
		hook, *q = (*q)[0], (*q)[1:]
	}
	return hook, ok
}

// Step is a step or hook, as a listing shows it.
type Step struct {
	Time int
	Name string
	// Hook is nil for a step of the judge's own.
	Hook *suite.Hook
}

// Timelines lists what the main pipeline and that of each test would run, given the hooks.
func Timelines(hooks []suite.Hook, openData bool) (main, test []Step) {
	main, test = listing(timeline, hooks, false), listing(testTimeline, hooks, true)
	if !openData {
		return main, test
	}
	for i, s := range test {
		if s.Hook == nil && s.Time == runTime {
			test[i].Name = "take the file that was handed in"
		}
	}
	return slices.DeleteFunc(main, func(s Step) bool { return s.Hook == nil && slices.Contains(onlyForCode, s.Time) }), test
}

// MayGenerateSuite reports whether one of the hooks runs before the suite is read.
func MayGenerateSuite(hooks []suite.Hook) bool {
	return slices.ContainsFunc(hooks, func(hook suite.Hook) bool { return !hook.PerTest && hook.Time < loadTime })
}

func listing[State any](steps []step[State], hooks []suite.Hook, perTest bool) []Step {
	var all []Step
	for _, s := range steps {
		all = append(all, Step{Time: s.time, Name: s.name})
	}
	var queue hookQueue
	queue.add(hooks, perTest)
	for _, hook := range queue {
		all = append(all, Step{hook.Time, hook.Name, &hook})
	}
	slices.SortStableFunc(all, func(a, b Step) int { return cmp.Compare(a.Time, b.Time) })
	return all
}

func (j *judgement) ended(ctx context.Context, at int, name string, took time.Duration, err error) {
	if err == nil {
		j.Log.Info(name, "at", at, "took", took)
		return
	}
	if ctx.Err() != nil && at < recoveryTime {
		err = context.Cause(ctx)
	}
	j.Log.Info(name, "at", at, "took", took, "failed", err)
	j.fail(err)
}

func (j *judgement) atCleanUp(undo func()) { j.cleanUps = append(j.cleanUps, undo) }

func (j *judgement) cleanUp(context.Context) error {
	for _, undo := range slices.Backward(j.cleanUps) {
		undo()
	}
	return nil
}
