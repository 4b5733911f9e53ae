package harness

import (
	"errors"
	"io"
	"os"

	"golang.org/x/sys/unix"

	"tested/internal/sandbox"
)

// lastingStdin returns the descriptor that a reused runtime keeps for all its contexts.
func (r *Runner) lastingStdin() (_ *os.File, err error) {
	r.feed.close()
	if !r.PipedStdin {
		r.inputFile, err = sandbox.NamelessFile()
		return r.inputFile, err
	}
	if r.input, err = newLastingPipe(); err != nil {
		return nil, err
	}
	return r.input.reader, nil
}

// refill gives a reused runtime the input of its next context.
func (r *Runner) refill(input io.Reader) (err error) {
	if !r.PipedStdin {
		return sandbox.Refill(r.inputFile, input)
	}
	r.feed.close()
	if r.feed.end, err = r.input.renew(); err != nil {
		return err
	}
	return r.feed.begin(input)
}

// lastingPipe is the stdin of a reused runtime. The runtime keeps one reading
// end for life, and each context gets a new writing end, whose closing ends its input.
type lastingPipe struct {
	reader *os.File
	// path opens the pipe again.
	path string
}

// renew empties the pipe, undoes what a context may have set on it, and returns a new writing end.
func (p *lastingPipe) renew() (end, error) {
	if err := errors.Join(p.reader.Chmod(0o600), unix.SetNonblock(int(p.reader.Fd()), false)); err != nil {
		return end{fd: -1}, err
	}
	fd, err := unix.Open(p.path, unix.O_RDWR|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return end{fd: -1}, &os.PathError{Op: "open", Path: p.path, Err: err}
	}
	var unread [chunkSize / 4]byte
	for taken := 0; taken < mostAtOnce; {
		n, _ := unix.Read(fd, unread[:])
		if n <= 0 {
			break
		}
		taken += n
	}
	return end{file: os.NewFile(uintptr(fd), "stdin"), fd: fd}, nil
}

// outlet streams a reader into a pipe, as fast as the harness takes it.
type outlet struct {
	end
	source  io.Reader
	buffer  []byte
	pending []byte
	// typed keeps the pipe open without a source, for what is made pending later.
	typed bool
}

// begin writes as much of a new source as the pipe can be made to hold. A program
// that does not wait for its input thus finds it all there, and the end after it.
func (out *outlet) begin(source io.Reader) error {
	if out.source, out.pending = source, nil; out.typed {
		return nil
	} else if source == nil {
		out.close()
	}
	if err := out.pump(); err != nil || out.fd < 0 {
		return err
	}
	enlarge(out.fd)
	return out.pump()
}

func (out *outlet) hasMore() bool { return out.fd >= 0 && (!out.typed || len(out.pending) > 0) }

// pump writes what the pipe has room for, and closes it at the end of the source.
func (out *outlet) pump() error {
	for out.hasMore() {
		if len(out.pending) == 0 {
			if out.buffer == nil {
				out.buffer = make([]byte, chunkSize)
			}
			n, err := out.source.Read(out.buffer)
			if out.pending = out.buffer[:n]; n == 0 && err != nil {
				out.close()
				if errors.Is(err, io.EOF) {
					return nil
				}
				return err
			}
		}
		n, err := unix.Write(out.fd, out.pending)
		switch {
		case err == nil:
			out.pending = out.pending[n:]
		case errors.Is(err, unix.EAGAIN):
			return nil
		case !errors.Is(err, unix.EINTR):
			out.close() // the program need not read its input
		}
	}
	return nil
}
