package sandbox

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"golang.org/x/sys/unix"
)

// SampleInterval is how often a tree's usage is held against its limits.
const SampleInterval = 10 * time.Millisecond

// A Watch holds limits on a tree for one stretch of its work: all of a
// program's run, or one request to a runtime that serves many. Its owner calls
// [Watch.Poll] in a loop, and sees to its own descriptors in between.
type Watch struct {
	Limits Limits
	// Peer, if set, is a tree that this one talks with. Its waiting for a processor is this one's too.
	Peer *Process
	// Wall is the time so far, less what the tree has waited for a processor.
	Wall time.Duration
	// Peak has the CPU time of this stretch, and the most memory and processes seen.
	Peak Usage
	// Exited is set once the first process has ended.
	Exited bool
	// Exceeded is the first limit that was passed. The end of the context counts as [WallLimit].
	Exceeded Limit

	ctx              context.Context
	process          *Process
	before, last     Usage
	started, sampled time.Time
	// excused is the time that the machine kept the tree waiting.
	excused time.Duration
}

// Watch starts the first stretch of a tree, which counts from its start.
func (p *Process) Watch(ctx context.Context, limits Limits) *Watch {
	now := time.Now()
	return &Watch{Limits: limits, ctx: ctx, process: p, started: now, sampled: now}
}

// WatchFromNow starts a stretch that leaves out what the tree has used so far.
func (p *Process) WatchFromNow(ctx context.Context, limits Limits) *Watch {
	w := p.Watch(ctx, limits)
	w.before = p.Usage()
	w.last = w.before
	return w
}

// Poll waits for one of fds or for the first process to end, for at most patience, and holds the limits.
// What the process wrote before it ended can be read once Exited is set.
func (w *Watch) Poll(fds []unix.PollFd, patience time.Duration) error {
	var room [8]unix.PollFd
	all := append(room[:0], fds...)
	if !w.Exited {
		all = append(all, unix.PollFd{Fd: int32(w.process.Exited()), Events: unix.POLLIN})
	}
	if _, err := unix.Poll(all, int(patience.Milliseconds())); err != nil && !errors.Is(err, unix.EINTR) {
		return fmt.Errorf("wait for a program: %w", err)
	}
	copy(fds, all)
	w.Exited = w.Exited || all[len(fds)].Revents != 0
	if !w.Exited && time.Since(w.sampled) >= SampleInterval {
		w.Sample()
		if w.ctx.Err() != nil {
			w.Exceed(WallLimit)
		}
	}
	return nil
}

// Sample brings the figures up to date, and holds the limits.
func (w *Watch) Sample() {
	usage, now := w.process.Usage(), time.Now()
	if w.Peer != nil {
		usage.Waited += w.Peer.Usage().Waited
	}
	gap, used := now.Sub(w.sampled), usage.CPU-w.last.CPU
	// If we were kept from looking, the tree may have been waiting for us.
	w.excused += max(usage.Waited-w.last.Waited, gap-2*SampleInterval-used, 0)
	w.last, w.sampled = usage, now
	usage.CPU -= w.before.CPU

	elapsed := now.Sub(w.started)
	w.excused = min(w.excused, elapsed)
	wall := max(w.Wall, fairTime(elapsed, w.excused, usage.CPU))
	Excuse(w.ctx, gap-(wall-w.Wall))
	w.Wall = wall
	w.Peak = Usage{CPU: usage.CPU, Memory: max(w.Peak.Memory, usage.Memory), Processes: max(w.Peak.Processes, usage.Processes)}
	w.Exceed(w.Limits.Exceeded(w.Wall, usage))
	if w.Limits.Wall > 0 && elapsed/LongestStretch > w.Limits.Wall {
		w.Exceed(WallLimit)
	}
}

// Exceed notes a limit that was passed, unless another was before.
func (w *Watch) Exceed(limit Limit) {
	if w.Exceeded == None {
		w.Exceeded = limit
	}
}

// LongestStretch is the most by which a busy machine multiplies a limit on wall
// time. It also ends a program that has lowered its own priority to keep waiting.
const LongestStretch = 25

// fairTime is how long work would have taken on a machine with nothing else to do.
// Threads that only wait for each other are not excused: they keep every processor busy.
func fairTime(elapsed, waited, cpu time.Duration) time.Duration {
	return min(max(elapsed-waited, cpu/time.Duration(runtime.NumCPU())), elapsed)
}

type excuseKey struct{}

// WithExcuse returns a context under which each watch tells excuse of the time that it has just left out.
func WithExcuse(ctx context.Context, excuse func(time.Duration)) context.Context {
	return context.WithValue(ctx, excuseKey{}, excuse)
}

// Excuse tells the function of [WithExcuse], if ctx has one, of time that is not to count.
func Excuse(ctx context.Context, waited time.Duration) {
	if excuse, ok := ctx.Value(excuseKey{}).(func(time.Duration)); ok {
		excuse(waited)
	}
}
