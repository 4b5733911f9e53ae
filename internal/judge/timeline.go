package judge

import (
	"cmp"
	"context"
	"math"
	"slices"
	"time"

	"tested/internal/suite"
)

// step is one stage of a pipeline, at a time that orders it among the other steps and the hooks.
type step[State any] struct {
	time int
	name string
	kind stepKind
	run  func(State, context.Context) error
}

// stepKind says for which submissions a step has anything to do.
type stepKind int

const (
	always stepKind = iota
	forCode
)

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
	{firstTime, "check the directories", always, (*judgement).checkDirectories},
	{10, "open the resources", always, (*judgement).openResources},
	{loadTime, "load the suite", always, (*judgement).loadSuite},
	{20, "load the language", always, (*judgement).loadLanguage},
	{25, "read the submission", always, (*judgement).readSubmission},
	{30, "set up the sandbox", always, (*judgement).setUpSandbox},
	{35, "find the toolchain", forCode, (*judgement).findToolchain},
	{37, "look in the cache", forCode, (*judgement).findCached},
	{40, "set up the oracles", always, (*judgement).setUpOracles},
	{42, "start the linter", forCode, (*judgement).startLinter},
	{45, "generate the harness", forCode, (*judgement).generateHarness},
	{50, "compile", forCode, (*judgement).compile},
	{60, "run the tests", always, (*judgement).runTests},
	{75, "collect the linter", forCode, (*judgement).collectLinter},
	{80, "clean up", always, (*judgement).cleanUp},
}

var testTimeline = []step[*trial]{
	{10, "lay out the files", always, (*trial).layOut},
	{runTime, "run the submission", always, (*trial).run},
	{40, "judge the outcome", always, (*trial).judge},
	{60, "keep the output", always, (*trial).keepOutput},
	{80, "clean up", always, (*trial).cleanUp},
}

// pipeline is the state that goes through a timeline.
type pipeline interface {
	needs(stepKind) bool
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
		if state.needs(s.kind) {
			attempt(s.time, s.name, func() error { return s.run(state, ctx) })
		}
	}
	runHooks(math.MaxInt)
}

// hookQueue holds hooks in the order in which they run.
type hookQueue []suite.Hook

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

// Timelines lists what the main pipeline and that of each test would run for a suite.
func (spec Spec) Timelines(s *suite.Suite) (main, test []Step) {
	hooks, how := slices.Concat(spec.Hooks, s.Hooks), strategyFor(s, spec.Options)
	main, test = listing(timeline, how, hooks, false), listing(testTimeline, how, hooks, true)
	if at := slices.IndexFunc(test, func(s Step) bool { return s.Hook == nil && s.Time == runTime }); !how.needs(forCode) {
		test[at].Name = "take the file that was handed in"
	}
	return main, test
}

// MayGenerateSuite reports whether one of the hooks runs before the suite is read.
func MayGenerateSuite(hooks []suite.Hook) bool {
	return slices.ContainsFunc(hooks, func(hook suite.Hook) bool { return !hook.PerTest && hook.Time < loadTime })
}

func listing[State any](steps []step[State], how strategy, hooks []suite.Hook, perTest bool) []Step {
	var all []Step
	for _, s := range steps {
		if how.needs(s.kind) {
			all = append(all, Step{Time: s.time, Name: s.name})
		}
	}
	var queue hookQueue
	queue.add(hooks, perTest)
	for _, hook := range queue {
		all = append(all, Step{hook.Time, hook.Name, &hook})
	}
	slices.SortStableFunc(all, func(a, b Step) int { return cmp.Compare(a.Time, b.Time) })
	return all
}
