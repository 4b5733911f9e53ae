package judge

import (
	"context"
	"errors"
	"sync/atomic"
	"time"
)

// A platform ends everything at the time limit, so testing stops well before
// it, and feedback closes a little later even if a step is stuck.
const (
	testingShare = 0.9
	closingShare = 0.05
	longestClose = 2 * time.Second
)

var errOutOfTime = errors.New("the time limit has passed")

// clock ends a judgement's context at its time limit, which is known for good only once the suite is read.
type clock struct {
	started time.Time
	limit   atomic.Int64
	timer   *time.Timer
}

func startClock(ctx context.Context, limit time.Duration) (context.Context, *clock, func()) {
	ctx, cancel := context.WithCancelCause(ctx)
	c := &clock{started: time.Now(), timer: time.AfterFunc(limit, func() { cancel(errOutOfTime) })}
	c.set(limit)
	return ctx, c, func() {
		c.timer.Stop()
		cancel(nil)
	}
}

// set changes the limit, which counts from the start.
func (c *clock) set(limit time.Duration) {
	c.limit.Store(int64(limit))
	c.timer.Reset(c.left())
}

func (c *clock) share(share float64) time.Duration {
	return time.Duration(share * float64(c.limit.Load()))
}

// left is the time until testing stops.
func (c *clock) left() time.Duration { return c.share(testingShare) - time.Since(c.started) }

// closingTime is how long feedback stays open after testing has stopped.
func (c *clock) closingTime() time.Duration { return min(c.share(closingShare), longestClose) }

// recovery gives work that must also be done for a judgement that was cut short what little time is left.
func (c *clock) recovery(ctx context.Context) (context.Context, context.CancelFunc) {
	if ctx.Err() == nil {
		return ctx, func() {}
	}
	return context.WithTimeout(context.WithoutCancel(ctx), c.closingTime()/2)
}
