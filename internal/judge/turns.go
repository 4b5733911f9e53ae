package judge

import (
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"tested/feedback"
	"tested/internal/suite"
	"tested/internal/text/pool"
)

// reservedShare is the part of the time for testing that is divided among the tabs of a suite with points.
// The rest goes to whichever tab needs it, so one slow answer among quick ones still passes.
const reservedShare = 0.5

// A turn is the visible or the secret contexts of a tab with points, or of a whole suite without.
type turn struct {
	contexts []*suite.Context
	// later counts the contexts in the further turns of its kind, and reserve is the time that it leaves to all further turns.
	later   int
	reserve time.Duration
}

// turnsOf divides a suite. left is the time for testing, and built how long it took to get there, which secret contexts take again.
func turnsOf(s *suite.Suite, left, built time.Duration) (visible, secret []turn) {
	parts := []*suite.Group{s.Root()}
	// Each test of a whole program has a limit of its own.
	shared := s.Scored && !s.Programs && len(s.Groups) > 1
	if shared {
		parts = s.Groups
	}
	divide := func(secret bool) (turns []turn) {
		later := 0
		for _, part := range slices.Backward(parts) {
			if own := slices.DeleteFunc(slices.Collect(part.AllContexts()), func(c *suite.Context) bool { return c.Secret != secret }); len(own) > 0 {
				turns, later = append(turns, turn{contexts: own, later: later}), later+len(own)
			}
		}
		slices.Reverse(turns)
		return turns
	}
	visible, secret = divide(false), divide(true)
	if !shared {
		return visible, secret
	}
	all := slices.Concat(visible, secret)
	for at := range all {
		all[at].reserve = time.Duration(reservedShare * float64(left) * float64(len(all)-1-at) / float64(len(all)))
		if at < len(visible) && len(secret) > 0 {
			all[at].reserve += min(built, left/4)
		}
	}
	return all[:len(visible)], all[len(visible):]
}

// A shift is a turn that a crew is working on.
type shift struct {
	crew []*worker
	// time ends when the turn must stop, and done is closed when it has.
	time context.Context
	end  context.CancelCauseFunc
	done chan struct{}
}

// runTurns reports whether every context got its result. A turn that passes its time may yet be right, so one such turn
// goes on beside the next ones, which get a new crew.
func (t *tester) runTurns(ctx context.Context, turns []turn) (whole bool, err error) {
	var unfinished atomic.Int64
	var late *shift
	for at, turn := range turns {
		s := t.begin(ctx, turn, &unfinished)
		if t.overruns(s, turn.reserve) && at < len(turns)-1 && (late == nil || endsWithin(late.done, 0)) {
			t.dismiss(late, 0)
			late, t.crew = s, nil
			if err = t.hire(); err != nil {
				s.end(err)
				break
			}
			continue
		}
		t.await(s, turn.reserve)
	}
	if late != nil {
		t.dismiss(late, turns[len(turns)-1].reserve)
	}
	return unfinished.Load() == 0, err
}

func (t *tester) begin(ctx context.Context, turn turn, unfinished *atomic.Int64) *shift {
	s := &shift{crew: t.crew, done: make(chan struct{})}
	s.time, s.end = context.WithCancelCause(context.Background())
	unfinished.Add(int64(len(turn.contexts)))
	go func() {
		defer close(s.done)
		pool.Run(ctx, len(s.crew), len(turn.contexts), func(worker, at int) {
			if t.take(ctx, s.time, s.crew[worker], turn.contexts[at], turn.later+len(turn.contexts)-at) || ctx.Err() == nil {
				unfinished.Add(-1)
			}
		})
	}()
	return s
}

// overruns waits for a shift, and returns true as soon as no more than the reserve is left.
func (t *tester) overruns(s *shift, reserve time.Duration) bool {
	return reserve > 0 && t.clock.await(s.done, reserve)
}

// await returns when a shift is over, and stops it if it would take from the reserve.
func (t *tester) await(s *shift, reserve time.Duration) {
	if t.overruns(s, reserve) {
		s.end(t.clock.blame())
	}
	<-s.done
}

// dismiss awaits a late shift, if there is one, and removes what its crew has left.
func (t *tester) dismiss(late *shift, reserve time.Duration) {
	if late == nil {
		return
	}
	t.await(late, reserve)
	for _, w := range late.crew {
		w.close()
	}
}

// inItsTurn follows a trial for as long as its turn has time. It returns nil if the judgement, or the need for the trial, ends first.
func (t *tester) inItsTurn(ctx, turn context.Context, trial *trial) (result *feedback.Context) {
	if turn.Err() == nil || ctx.Err() != nil {
		both, end := context.WithCancelCause(ctx)
		defer end(nil)
		defer context.AfterFunc(turn, func() { end(context.Cause(turn)) })()
		result = trial.follow(both)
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
