package sandbox

import (
	"context"
	"runtime"
	"sync"
	"time"
)

// longestStretch is the most by which a busy machine multiplies a limit on wall
// time. It also ends a program that has lowered its own priority to keep waiting.
const longestStretch = 25

// fairTime is how long work would have taken on a machine with nothing else to do.
// Threads that only wait for each other are not excused: they keep every processor busy.
func fairTime(elapsed, waited, cpu time.Duration) time.Duration {
	return min(max(elapsed-waited, cpu/time.Duration(runtime.NumCPU())), elapsed)
}

// allowance is a context whose deadline moves back when watched trees wait for a processor.
type allowance struct {
	context.Context

	mu               sync.Mutex
	deadline, latest time.Time
	// covered keeps trees that wait side by side from being excused for the same moment twice.
	covered time.Time
}

type allowanceKey struct{}

// WithAllowance is [context.WithTimeoutCause], except that the time for which
// the trees that are watched under it wait for a processor does not count.
func WithAllowance(parent context.Context, limit time.Duration, cause error) (context.Context, context.CancelFunc) {
	ctx, cancel := context.WithCancelCause(parent)
	now := time.Now()
	a := &allowance{Context: ctx, deadline: now.Add(limit), latest: now.Add(max(longestStretch*limit, limit)), covered: now}
	go func() {
		for left := limit; left > 0 && ctx.Err() == nil; {
			select {
			case <-ctx.Done():
			case <-time.After(left):
			}
			a.mu.Lock()
			left = time.Until(a.deadline)
			a.mu.Unlock()
		}
		cancel(cause)
	}()
	return a, func() { cancel(nil) }
}

// Unexcused returns a context for work in the background, whose waiting moves no deadline.
func Unexcused(ctx context.Context) context.Context {
	return context.WithValue(ctx, allowanceKey{}, nil)
}

func (a *allowance) Value(key any) any {
	if key == (allowanceKey{}) {
		return a
	}
	return a.Context.Value(key)
}

// Deadline returns the deadline as it now stands.
func (a *allowance) Deadline() (time.Time, bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if outer, ok := a.Context.Deadline(); ok && outer.Before(a.deadline) {
		return outer, true
	}
	return a.deadline, true
}

// excuse gives back time that has just been spent waiting.
func excuse(ctx context.Context, waited time.Duration) {
	a, ok := ctx.Value(allowanceKey{}).(*allowance)
	if !ok || waited <= 0 {
		return
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	now := time.Now()
	waited = min(waited, now.Sub(a.covered), a.latest.Sub(a.deadline))
	a.covered, a.deadline = now, a.deadline.Add(waited)
}
