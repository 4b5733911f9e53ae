package sandbox

import (
	"context"
	"errors"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// Result is the outcome of [Run].
type Result struct {
	Exit           Exit
	Stdout, Stderr []byte // together at most Limits.Output
	Wall           time.Duration
	Peak           Usage
	Exceeded       Limit
}

// Run runs a command until its first process ends or it passes a limit, and
// then ends the whole tree. The end of ctx counts as [WallLimit]. A nil stdin is empty.
func Run(ctx context.Context, c Command, stdin *os.File) (Result, error) {
	out := capture{limit: c.Limits.Output}
	defer out.close()
	files := []*os.File{stdin, nil, nil}
	for i := range out.streams {
		r, w, err := os.Pipe()
		if err != nil {
			closeFiles(files[1:]...)
			return Result{}, err
		}
		out.streams[i].file, out.fds[i], files[1+i] = r, unix.PollFd{Fd: int32(r.Fd()), Events: unix.POLLIN}, w
	}
	p, err := Start(c, files)
	closeFiles(files[1:]...)
	if err != nil {
		return Result{}, err
	}
	defer p.Close()

	w := p.Watch(ctx, c.Limits)
	for !w.Exited && w.Exceeded == None && !out.overflowed {
		if err := w.Poll(out.fds[:], SampleInterval); err != nil {
			return Result{}, err
		}
		out.read()
	}
	if out.overflowed {
		w.Exceed(OutputLimit)
	}
	w.Sample()
	p.Close()
	if out.readRest(); out.overflowed {
		w.Exceed(OutputLimit)
	}
	final := p.Usage()
	w.Peak.CPU, w.Peak.Memory = final.CPU, max(w.Peak.Memory, final.Memory)
	return Result{p.Wait(), out.streams[0].data, out.streams[1].data, w.Wall, w.Peak, w.Exceeded}, nil
}

// capture collects stdout and stderr up to a limit on their sum.
type capture struct {
	streams [2]struct {
		file *os.File
		data []byte
	}
	fds          [2]unix.PollFd // -1 after the end, which poll skips
	limit, total Size
	overflowed   bool
	buffer       [32 << 10]byte
}

// read takes from the streams that the last poll found ready.
func (c *capture) read() {
	for i := range c.streams {
		if c.fds[i].Revents == 0 {
			continue
		}
		stream := &c.streams[i]
		n, err := stream.file.Read(c.buffer[:])
		if c.fds[i].Revents = 0; err != nil {
			c.fds[i].Fd = -1
		}
		if c.limit > 0 && c.total+Size(n) > c.limit {
			n, c.overflowed = int(c.limit-c.total), true
		}
		stream.data = append(stream.data, c.buffer[:n]...)
		c.total += Size(n)
	}
}

// readRest takes what is there without waiting.
func (c *capture) readRest() {
	for !c.overflowed {
		if ready, err := unix.Poll(c.fds[:], 0); ready <= 0 && !errors.Is(err, unix.EINTR) {
			return
		}
		c.read()
	}
}

func (c *capture) close() { closeFiles(c.streams[0].file, c.streams[1].file) }
