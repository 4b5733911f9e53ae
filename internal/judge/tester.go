package judge

import (
	"context"
	"errors"
	"runtime"
	"sync"

	"tested/feedback"
	"tested/internal/suite"
	"tested/internal/text/memo"
)

// memoryPerWorker keeps parallel contexts from starving each other within one limit.
const memoryPerWorker = 128 << 20

// tester takes the submission through the whole suite, and gives the results to the recorder.
type tester struct {
	*entrant
	record *recorder
	// first is the harness for all visible contexts, and units holds the one that each context got.
	first *unit
	units map[*suite.Context]*unit
	crew  []*worker
	// outside holds, by context, the sentences that blame code outside the submission's functions.
	outside sync.Map
	// byKey holds the result of the contexts that share a key, of which one is run.
	byKey memo.Map[string, *feedback.Context]
}

func newTester(en *entrant, record *recorder) *tester {
	return &tester{entrant: en, record: record, units: map[*suite.Context]*unit{}}
}

// workers returns how many contexts run side by side.
func (p *plan) workers() int {
	if !p.options.Parallel {
		return 1
	}
	return max(min(runtime.GOMAXPROCS(0), int(p.limits.memory/memoryPerWorker)), 1)
}

// hire makes the workers, if there are none yet.
func (t *tester) hire() error {
	for len(t.crew) < t.plan.workers() {
		w, err := t.newWorker()
		if err != nil {
			return err
		}
		t.crew = append(t.crew, w)
	}
	return nil
}

// runTests compiles and runs the secret contexts only when the others are over,
// whose code can then neither find them nor be left anything by them.
func (t *tester) runTests(ctx context.Context) error {
	if err := t.hire(); err != nil {
		return err
	}
	defer t.tellOutside()
	visibleTurns, secretTurns := turnsOf(t.plan.suite, t.clock.left(), t.clock.elapsed())
	if err := t.buildUnitTests(ctx, false); err != nil {
		return err
	}
	if err := t.runAll(ctx, visibleTurns, false); err != nil {
		return err
	}
	if secret := partsOf(t.plan.suite, true); len(secret) > 0 && t.first != nil {
		if err := t.buildAndSettle(ctx, secret); err != nil {
			return err
		}
	}
	if err := t.buildUnitTests(ctx, true); err != nil {
		return err
	}
	return t.runAll(ctx, secretTurns, true)
}

// runAll leaves no process, and no file for a later context to find.
func (t *tester) runAll(ctx context.Context, turns []turn, secret bool) error {
	whole, err := t.runTurns(ctx, turns)
	for _, w := range t.crew {
		w.stopRunner()
		w.mustRenew = true
		if !secret && t.slot.Crowded() {
			_ = w.wipe() // to make room for the next compilation; laying out the next context tells of a failure
		}
	}
	if err == nil && !whole {
		return context.Cause(ctx)
	}
	return err
}

var errSkipped = errors.New("the context is skipped")

// take sees to one context, of which left (itself included) are still to do. It reports whether that gave a result.
func (t *tester) take(ctx, turn context.Context, w *worker, c *suite.Context, left int) bool {
	ctx, abandon := context.WithCancelCause(ctx)
	defer abandon(nil)
	if !t.record.claim(c, func() { abandon(errSkipped) }) {
		return true
	}
	var result *feedback.Context
	try := func() (*feedback.Context, error) {
		attempt := w.newTrial(c, t.units[c], left)
		if result = t.inItsTurn(ctx, turn, attempt); result == nil {
			return nil, errSkipped
		}
		t.record.note(feedback.Correct, nil, attempt.annotations)
		if sentences := attempt.blamedOutside(); sentences != nil {
			t.outside.Store(c, sentences)
		}
		return result, nil
	}
	switch u := t.units[c]; {
	case u != nil && u.failure != nil:
		result = t.notRun(c, feedback.CompilationError, "")
	case c.Key == "":
		_, _ = try()
	default:
		if shared, err := t.byKey.Get(ctx, c.Key, try); err == nil && result == nil {
			result = t.redescribed(c, shared)
		}
	}
	if result != nil {
		t.record.context(c, t.capped(c, result))
	}
	return result != nil
}
