package sandbox

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

const sampleInterval = 10 * time.Millisecond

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
		out.streams[i].file, out.streams[i].fd, files[1+i] = r, int32(r.Fd()), w
	}
	started := time.Now()
	p, err := Start(c, files)
	closeFiles(files[1:]...)
	if err != nil {
		return Result{}, err
	}
	defer p.Close()

	var result Result
	sample := func() {
		u, peak := p.Usage(), result.Peak
		result.Peak = Usage{u.CPU, max(u.Memory, peak.Memory), max(u.Processes, peak.Processes)}
	}
	for sampled, exited := started, false; !exited && result.Exceeded == None; {
		if _, exited, err = out.read(p.Exited(), sampleInterval); err != nil {
			return Result{}, err
		}
		result.Wall = time.Since(started)
		if exited || time.Since(sampled) >= sampleInterval {
			sample()
			sampled = time.Now()
		}
		result.Exceeded = c.Limits.Exceeded(result.Wall, result.Peak)
		if out.overflowed {
			result.Exceeded = OutputLimit
		} else if !exited && ctx.Err() != nil {
			result.Exceeded = WallLimit
		}
	}
	p.Close()
	sample()
	for more := true; more && !out.overflowed; {
		if more, _, err = out.read(-1, 0); err != nil {
			return Result{}, err
		}
	}
	if out.overflowed && result.Exceeded == None {
		result.Exceeded = OutputLimit
	}
	result.Exit, result.Stdout, result.Stderr = p.Wait(), out.streams[0].data, out.streams[1].data
	return result, nil
}

// capture collects stdout and stderr up to a limit on their sum.
type capture struct {
	streams [2]struct {
		file *os.File
		fd   int32 // -1 after the end, which poll skips
		data []byte
	}
	limit, total Size
	overflowed   bool
	buffer       [32 << 10]byte
}

// read waits for output or for the descriptor exit, and says which came.
func (c *capture) read(exit int, timeout time.Duration) (output, exited bool, err error) {
	fds := []unix.PollFd{
		{Fd: c.streams[0].fd, Events: unix.POLLIN},
		{Fd: c.streams[1].fd, Events: unix.POLLIN},
		{Fd: int32(exit), Events: unix.POLLIN},
	}
	if _, err := unix.Poll(fds, int(timeout.Milliseconds())); errors.Is(err, unix.EINTR) {
		return true, false, nil
	} else if err != nil {
		return false, false, fmt.Errorf("wait for output: %w", err)
	}
	for i := range c.streams {
		if fds[i].Revents == 0 {
			continue
		}
		stream := &c.streams[i]
		n, err := stream.file.Read(c.buffer[:])
		if err != nil {
			stream.fd = -1
		}
		if c.limit > 0 && c.total+Size(n) > c.limit {
			n, c.overflowed = int(c.limit-c.total), true
		}
		stream.data = append(stream.data, c.buffer[:n]...)
		c.total += Size(n)
		output = true
	}
	return output, fds[2].Revents != 0, nil
}

func (c *capture) close() { closeFiles(c.streams[0].file, c.streams[1].file) }
