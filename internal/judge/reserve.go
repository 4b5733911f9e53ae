package judge

import (
	"context"
	"errors"
	"slices"
	"time"

	"tested/feedback"
	"tested/internal/suite"
)

// reservedShare is the part of the time for testing that is divided among the tabs of a suite with points.
// The rest goes to whichever tab needs it, so one slow answer among quick ones still passes.
const reservedShare = 0.5

// reserves returns, for each context, the time that it must leave to the tabs that run after its own.
// left is the time for testing, and built how long it took to get there, which secret contexts take again.
func reserves(s *suite.Suite, left, built time.Duration) map[*suite.Context]time.Duration {
	// Each test of a whole program has a limit of its own.
	if !s.Scored || s.Programs || len(s.Groups) < 2 {
		return nil
	}
	var turns [][]*suite.Context
	for _, secret := range []bool{false, true} {
		for _, tab := range s.Groups {
			if turn := slices.DeleteFunc(slices.Collect(tab.AllContexts()), func(c *suite.Context) bool { return c.Secret != secret }); len(turn) > 0 {
				turns = append(turns, turn)
			}
		}
	}
	reserved := map[*suite.Context]time.Duration{}
	for at, turn := range turns {
		reserve := time.Duration(reservedShare * float64(left) * float64(len(turns)-1-at) / float64(len(turns)))
		if !turn[0].Secret && turns[len(turns)-1][0].Secret {
			reserve += min(built, left/4)
		}
		for _, c := range turn {
			reserved[c] = reserve
		}
	}
	return reserved
}

// leaving returns a context that runs out of time once only reserve is left.
func (c *clock) leaving(ctx context.Context, reserve time.Duration) (context.Context, func()) {
	if reserve == 0 {
		return ctx, func() {}
	}
	ctx, cancel := context.WithCancelCause(ctx)
	if c.left() <= reserve {
		cancel(errOutOfTime)
	}
	go func() {
		if c.await(ctx.Done(), reserve) {
			cancel(c.blame())
		}
	}()
	return ctx, func() { cancel(nil) }
}

// inItsTurn follows a trial for as long as its tab has time. It returns nil if the judgement, or the need for the trial, ends first.
func (t *tester) inItsTurn(ctx context.Context, trial *trial) (result *feedback.Context) {
	turn, end := t.clock.leaving(ctx, t.reserved[trial.context])
	defer end()
	if turn.Err() == nil || ctx.Err() != nil {
		result = trial.follow(turn)
	}
	if result != nil || ctx.Err() != nil {
		return result
	}
	if cause := context.Cause(turn); errors.Is(cause, errOutOfTime) {
		t.record.note(feedback.TimeLimitExceeded, nil, nil)
	} else {
		t.record.fail(cause)
	}
	return t.notRun(trial.context, feedback.Wrong, t.say.Text("skip.time"))
}
