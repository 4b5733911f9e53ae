package judge

import (
	"context"
	"slices"
	"time"
)

// step is one stage of a judgement, at a time that orders it among the others.
type step struct {
	time int
	name string
	run  func(*judgement, context.Context) error
}

// recoveryTime is where the timeline goes on after a failure.
const recoveryTime = 70

var timeline = []step{
	{15, "open the resources", (*judgement).openResources},
	{25, "read the submission", (*judgement).readSubmission},
	{26, "load the suite", (*judgement).loadSuite},
	{27, "load the language", (*judgement).loadLanguage},
	{30, "set up the sandbox", (*judgement).setUpSandbox},
	{35, "find the toolchain", (*judgement).findToolchain},
	{37, "look in the cache", (*judgement).findCached},
	{40, "set up the oracles", (*judgement).setUpOracles},
	{45, "start the linter", (*judgement).startLinter},
	{50, "compile", (*judgement).compile},
	{60, "run the tests", (*judgement).runTests},
	{80, "clean up", (*judgement).cleanUp},
	{85, "collect the linter", (*judgement).collectLinter},
}

func (j *judgement) runTimeline(ctx context.Context) {
	failed := false
	for _, s := range timeline {
		if failed && s.time < recoveryTime {
			continue
		}
		started := time.Now()
		err := guarded(func() error { return s.run(j, ctx) })
		j.Log.Info(s.name, "at", s.time, "took", time.Since(started))
		if err != nil {
			if ctx.Err() != nil {
				err = context.Cause(ctx)
			}
			j.Log.Info("failed", "step", s.name, "cause", err)
			j.fail(err)
			failed = true
		}
	}
}

func (j *judgement) atCleanUp(undo func()) { j.cleanUps = append(j.cleanUps, undo) }

func (j *judgement) cleanUp(context.Context) error {
	for _, undo := range slices.Backward(j.cleanUps) {
		undo()
	}
	return nil
}
