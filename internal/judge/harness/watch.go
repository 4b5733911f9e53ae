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
	// floodExcerpt is what is kept of each stream that passed the output limit.
	floodExcerpt = 4 << 10
	// reportFactor allows for a value taking more room as a report than as text.
	reportFactor = 4
)

// watch follows a harness through one context. It polls all pipes on one
// goroutine, so that "drained" is certain at the moment of a report.
type watch struct {
	*Runner
	*sandbox.Watch
	ctx context.Context
	// outputLast sets stdout free once it has passed the limit.
	outputLast bool
	// typist is set up to the last testcase with a dialogue.
	typist *typist

	// taken counts the output of the testcases so far.
	taken int
	// partsLeft is how many more parts the reported values may have.
	partsLeft int
	// scanned is how much of the report pipe's data is known to hold no line end.
	scanned int

	garbled error
	failure error
}

func (r *Runner) newWatch(ctx context.Context, limits sandbox.Limits) *watch {
	begin := r.process.Watch
	if r.Reused {
		begin = r.process.WatchFromNow
	}
	return &watch{Runner: r, Watch: begin(ctx, limits), ctx: ctx, partsLeft: mostParts(limits)}
}

func (w *watch) stopped() bool {
	return w.Exceeded != sandbox.None || w.garbled != nil || w.failure != nil
}

// next waits for a report. It returns false once the process has ended or must be stopped.
func (w *watch) next() (report, bool) {
	for !w.stopped() {
		if data := w.report.data; bytes.IndexByte(data[w.scanned:], '\n') < 0 {
			w.scanned = len(data)
		} else if r, size, err := nextReport(data, w.partsLeft); errors.Is(err, errTooManyParts) {
			w.Exceed(sandbox.OutputLimit)
			break
		} else if err != nil {
			w.garbled = err
			break
		} else if size > 0 {
			w.report.data, w.scanned, w.partsLeft = data[size:], 0, r.Value.partsLeft
			return r, true
		}
		if w.Exited {
			break
		}
		if w.wait(w.patience()); len(w.report.data) == 0 && !w.Exited {
			w.attend()
		}
	}
	return report{}, false
}

// wait blocks until a pipe or the process has news, or for at most patience, and holds the limits.
func (w *watch) wait(patience time.Duration) {
	fds := [...]unix.PollFd{
		{Fd: int32(w.stdout.fd), Events: unix.POLLIN},
		{Fd: int32(w.stderr.fd), Events: unix.POLLIN},
		{Fd: int32(w.report.fd), Events: unix.POLLIN},
		{Fd: int32(w.feed.fd), Events: unix.POLLOUT},
	}
	if !w.feed.hasMore() {
		fds[3].Fd = -1
	}
	w.failure = cmp.Or(w.failure, w.Poll(fds[:], patience))
	if err := w.feed.pump(); err != nil {
		w.failure = err
	}
	most := reportFactor * int(w.Limits.Output)
	if w.failure = cmp.Or(w.failure, w.report.drain(most)); w.report.size() > most {
		w.Exceed(sandbox.OutputLimit)
	}
	w.drain()
}

// drain empties stdout and stderr, and reports whether they are within the limit.
func (w *watch) drain() bool {
	room := int(w.Limits.Output) - w.taken
	w.failure = cmp.Or(w.failure, w.stdout.drain(room-w.stderr.size()), w.stderr.drain(room-w.stdout.size()))
	within := w.stdout.size()+w.stderr.size() <= room
	if most := int(w.Limits.FileSize); w.stdout.stored != nil && most > 0 && w.stdout.passed >= most {
		within = false // the kernel refuses the program's next write
	} else if !within && w.outputLast {
		w.stdout.spool, w.stdout.free = io.Discard, true
		return w.drain()
	}
	if !within {
		w.Exceed(sandbox.OutputLimit)
	} else if w.stdout.free {
		w.failure = cmp.Or(w.failure, w.stdout.rewind(int64(w.Limits.Output)))
	}
	return within
}

// finish ends a context whose program is done: children get their grace and
// are then ended, and the streams are read to the end.
func (w *watch) finish(grace time.Duration) {
	stopped := w.stopped()
	if w.Sample(); stopped {
		return
	}
	if w.process.Strays() > 0 {
		w.awaitStrays(grace)
		w.process.KillStrays()
	}
	w.drain()
}

func (w *watch) awaitStrays(grace time.Duration) {
	wall, deadline := w.Wall, time.Now().Add(sandbox.LongestStretch*grace)
	// The program has ended in time; the wait for what it left behind is ours.
	w.Limits.Wall = 0
	for !w.stopped() && w.ctx.Err() == nil && w.Wall-wall < grace && time.Now().Before(deadline) && w.process.Strays() > 0 {
		w.wait(2 * time.Millisecond)
		w.Sample()
	}
	w.Wall = wall
}

// takeStreams moves the output so far into a step.
func (w *watch) takeStreams(step *Step) {
	w.taken += w.stdout.size() + w.stderr.size()
	take := func(in *inlet) string {
		data := in.data
		if w.Exceeded == sandbox.OutputLimit {
			data = data[:min(len(data), floodExcerpt)]
		}
		in.data, in.passed = in.data[:0], 0
		return textio.Newlines(string(data))
	}
	step.Stdout, step.Stderr = take(&w.stdout), take(&w.stderr)
}
