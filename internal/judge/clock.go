package judge

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"tested/internal/sandbox"
	"tested/internal/suite"
)

// A platform ends everything at the time limit, so testing stops well before
// it, and feedback closes a little later even if a step is stuck.
const (
	testingShare = 0.9
	closingShare = 0.05
	longestClose = 2 * time.Second
	// hangingShare of the limit, spent in one call of an author's code, makes running out of time that code's fault.
	hangingShare = 0.25
	// heartbeat is how often the clock looks at the time. A beat that comes late shows that the judge itself was held up.
	heartbeat = 50 * time.Millisecond
)

var errOutOfTime = errors.New("the time limit has passed")

// clock ends a judgement's context at its time limit, which is known for good only once the suite is read.
// Unless the limit is a platform's, it leaves out the time that a busy machine has cost.
type clock struct {
	started time.Time
	strict  bool

	mu             sync.Mutex
	limit, excused time.Duration
	// covered keeps programs that wait side by side from being excused for the same moment twice.
	covered time.Time
	calls   map[*authorsCall]bool
}

// authorsCall is an author's code at work, since a time on the clock.
type authorsCall struct {
	name  string
	since time.Duration
}

// newClock returns one that ends nothing, which will do for work outside a judgement.
func newClock() *clock {
	now := time.Now()
	return &clock{started: now, covered: now, calls: map[*authorsCall]bool{}}
}

func startClock(ctx context.Context, limit time.Duration, strict bool) (context.Context, *clock, func()) {
	c := newClock()
	c.limit, c.strict = limit, strict
	ctx, cancel := context.WithCancelCause(sandbox.WithExcuse(ctx, c.excuse))
	go func() {
		if c.await(ctx.Done(), 0) {
			cancel(c.blame())
		}
	}()
	return ctx, c, func() { cancel(nil) }
}

// await returns true once no more than margin is left, or false if done is closed first.
func (c *clock) await(done <-chan struct{}, margin time.Duration) bool {
	for left := c.left() - margin; left > 0; left = c.left() - margin {
		due := time.Now().Add(min(left, heartbeat))
		select {
		case <-done:
			return false
		case <-time.After(time.Until(due)):
		}
		c.excuse(time.Since(due) - heartbeat)
	}
	return true
}

// excuse gives back time that has just been spent waiting for a processor.
func (c *clock) excuse(waited time.Duration) {
	if c.strict || waited <= 0 {
		return
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.excused/sandbox.LongestStretch < c.limit {
		c.excused += min(waited, time.Since(c.covered))
		c.covered = time.Now()
	}
}

// attend notes that an author's code is at work, until done is called.
func (c *clock) attend(name string) (done func()) {
	c.mu.Lock()
	defer c.mu.Unlock()
	call := &authorsCall{name, c.spent()}
	c.calls[call] = true
	return func() {
		c.mu.Lock()
		defer c.mu.Unlock()
		delete(c.calls, call)
	}
}

// blame says why time has run out.
func (c *clock) blame() error {
	hanging := c.share(hangingShare)
	c.mu.Lock()
	defer c.mu.Unlock()
	for call := range c.calls {
		if took := c.spent() - call.since; took >= hanging {
			return fmt.Errorf("%s %w: it had taken %v when the time limit passed", call.name, suite.ErrHung, took.Round(100*time.Millisecond))
		}
	}
	return errOutOfTime
}

// set changes the limit, which counts from the start.
func (c *clock) set(limit time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.limit = limit
}

func (c *clock) share(share float64) time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return time.Duration(share * float64(c.limit))
}

func (c *clock) spent() time.Duration { return time.Since(c.started) - c.excused }

// elapsed is the time since the start.
func (c *clock) elapsed() time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.spent()
}

// left is the time until testing stops.
func (c *clock) left() time.Duration {
	testing := c.share(testingShare)
	c.mu.Lock()
	defer c.mu.Unlock()
	return testing - c.spent()
}

// closingTime is how long feedback stays open after testing has stopped.
func (c *clock) closingTime() time.Duration { return min(c.share(closingShare), longestClose) }

// recovery gives work that must also be done for a judgement that was cut short what little time is left.
func (c *clock) recovery(ctx context.Context) (context.Context, context.CancelFunc) {
	if ctx.Err() == nil {
		return ctx, func() {}
	}
	return context.WithTimeout(context.WithoutCancel(ctx), c.closingTime()/2)
}
