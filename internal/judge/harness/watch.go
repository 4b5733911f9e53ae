package harness

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"time"

	"golang.org/x/sys/unix"

	"tested/internal/sandbox"
	"tested/internal/text/textio"
)

const (
	// sampleEvery is how often the process tree's usage is held against the limits.
	sampleEvery = 10 * time.Millisecond
	// floodExcerpt is what is kept of each stream that passed the output limit.
	floodExcerpt = 4 << 10
	// reportFactor allows for a value taking more room as a report than as text.
	reportFactor = 4
)

// watch follows a harness through one context. It polls all pipes on one
// goroutine, so that "drained" is certain at the moment of a report.
type watch struct {
	*Runner
	ctx    context.Context
	limits sandbox.Limits
	// outputLast sets stdout free once it has passed the limit.
	outputLast bool

	started, sampled time.Time
	cpuBefore        time.Duration
	// taken counts the output of the testcases so far.
	taken int
	// partsLeft is how many more parts the reported values may have.
	partsLeft int
	// scanned is how much of the report pipe's data is known to hold no line end.
	scanned int

	wall     time.Duration
	usage    sandbox.Usage
	exited   bool
	exceeded sandbox.Limit
	garbled  error
	failure  error
}

func (r *Runner) newWatch(ctx context.Context, limits sandbox.Limits) *watch {
	w := &watch{Runner: r, ctx: ctx, limits: limits, partsLeft: mostParts(limits), started: time.Now()}
	w.sampled = w.started
	if r.Reused {
		w.cpuBefore = r.process.Usage().CPU
	}
	return w
}

func (w *watch) stopped() bool {
	return w.exceeded != sandbox.None || w.garbled != nil || w.failure != nil
}

// next waits for a report. It returns false once the process has ended or must be stopped.
func (w *watch) next() (report, bool) {
	for !w.stopped() {
		if data := w.report.data; bytes.IndexByte(data[w.scanned:], '\n') < 0 {
			w.scanned = len(data)
		} else if r, size, err := nextReport(data, w.partsLeft); errors.Is(err, errTooManyParts) {
			w.exceed(sandbox.OutputLimit)
			break
		} else if err != nil {
			w.garbled = err
			break
		} else if size > 0 {
			w.report.data, w.scanned, w.partsLeft = data[size:], 0, r.Value.partsLeft
			return r, true
		}
		if w.exited {
			break
		}
		w.wait(sampleEvery)
	}
	return report{}, false
}

// wait blocks until a pipe or the process has news, or for at most patience, and holds the limits.
func (w *watch) wait(patience time.Duration) {
	const exitSlot = 4
	fds := [...]unix.PollFd{
		{Fd: int32(w.stdout.fd), Events: unix.POLLIN},
		{Fd: int32(w.stderr.fd), Events: unix.POLLIN},
		{Fd: int32(w.report.fd), Events: unix.POLLIN},
		{Fd: int32(w.feed.fd), Events: unix.POLLOUT},
		exitSlot: {Fd: int32(w.process.Exited()), Events: unix.POLLIN},
	}
	if w.exited {
		fds[exitSlot].Fd = -1
	}
	if _, err := unix.Poll(fds[:], int(patience.Milliseconds())); err != nil && !errors.Is(err, unix.EINTR) {
		w.failure = err
	}
	// The exit is noted first, so that what was written before it is read below.
	w.exited = w.exited || fds[exitSlot].Revents != 0
	if err := w.feed.pump(); err != nil {
		w.failure = err
	}
	most := reportFactor * int(w.limits.Output)
	if w.failure = cmp.Or(w.failure, w.report.drain(most)); w.report.size() > most {
		w.exceed(sandbox.OutputLimit)
	}
	w.drain()
	if !w.exited && time.Since(w.sampled) >= sampleEvery {
		w.sample()
		if w.ctx.Err() != nil {
			w.exceed(sandbox.WallLimit)
		}
	}
}

func (w *watch) exceed(limit sandbox.Limit) {
	if w.exceeded == sandbox.None {
		w.exceeded = limit
	}
}

// drain empties stdout and stderr, and reports whether they are within the limit.
func (w *watch) drain() bool {
	room := int(w.limits.Output) - w.taken
	w.failure = cmp.Or(w.failure, w.stdout.drain(room-w.stderr.size()), w.stderr.drain(room-w.stdout.size()))
	within := w.stdout.size()+w.stderr.size() <= room
	if most := int(w.limits.FileSize); w.stdout.stored != nil && most > 0 && w.stdout.passed >= most {
		within = false // the kernel refuses the program's next write
	} else if !within && w.outputLast {
		w.stdout.spool, w.stdout.free = io.Discard, true
		return w.drain()
	}
	if !within {
		w.exceed(sandbox.OutputLimit)
	}
	return within
}

func (w *watch) sample() {
	now := w.process.Usage()
	now.CPU -= w.cpuBefore
	w.sampled = time.Now()
	w.wall = w.sampled.Sub(w.started)
	w.usage = sandbox.Usage{CPU: now.CPU, Memory: max(w.usage.Memory, now.Memory), Processes: max(w.usage.Processes, now.Processes)}
	w.exceed(w.limits.Exceeded(w.wall, now))
}

// finish ends a context whose program is done: children get their grace and
// are then ended, and the streams are read to the end.
func (w *watch) finish(grace time.Duration) {
	if w.stopped() {
		w.wall = time.Since(w.started)
		return
	}
	w.sample()
	if w.process.Strays() > 0 {
		w.awaitStrays(grace)
		w.process.KillStrays()
	}
	w.drain()
}

func (w *watch) awaitStrays(grace time.Duration) {
	wall, deadline := w.wall, time.Now().Add(grace)
	// The program has ended in time; the wait for what it left behind is ours.
	w.limits.Wall = 0
	for !w.stopped() && w.ctx.Err() == nil && time.Now().Before(deadline) && w.process.Strays() > 0 {
		w.wait(2 * time.Millisecond)
		w.sample()
	}
	w.wall = wall
}

// takeStreams moves the output so far into a step.
func (w *watch) takeStreams(step *Step) {
	w.taken += w.stdout.size() + w.stderr.size()
	take := func(in *inlet) string {
		data := in.data
		if w.exceeded == sandbox.OutputLimit {
			data = data[:min(len(data), floodExcerpt)]
		}
		in.data, in.passed = in.data[:0], 0
		return textio.Newlines(string(data))
	}
	step.Stdout, step.Stderr = take(&w.stdout), take(&w.stderr)
}
