package harness

import (
	"errors"
	"io"
	"os"
	"slices"

	"golang.org/x/sys/unix"
)

const chunkSize = 64 << 10

// end is our end of a pipe to the harness. It never blocks, and is -1 once closed.
type end struct {
	file *os.File
	fd   int
}

// newPipe returns our end of a new pipe, and the harness's.
func newPipe(weRead bool) (end, *os.File, error) {
	ours, theirs, err := os.Pipe()
	if err != nil {
		return end{fd: -1}, nil, err
	}
	if !weRead {
		ours, theirs = theirs, ours
	}
	e := end{file: ours, fd: int(ours.Fd())}
	return e, theirs, errors.Join(unix.SetNonblock(e.fd, true), unix.SetNonblock(int(theirs.Fd()), false))
}

func (e *end) close() {
	if e.file != nil {
		_ = e.file.Close()
	}
	e.file, e.fd = nil, -1
}

// inlet collects what the harness writes to a pipe.
type inlet struct {
	end
	data []byte
}

// drain reads what is there now, and stops once it holds more than most bytes.
func (in *inlet) drain(most int) {
	for in.fd >= 0 && len(in.data) <= most {
		if len(in.data) == cap(in.data) {
			// One large step, whose pages cost nothing until they are used, spares a flood the copying.
			room := 4 << 10
			if len(in.data) >= chunkSize {
				room = most + chunkSize - len(in.data)
			}
			in.data = slices.Grow(in.data, room)
		}
		n, err := unix.Read(in.fd, in.data[len(in.data):cap(in.data)])
		switch {
		case n > 0:
			in.data = in.data[:len(in.data)+n]
		case errors.Is(err, unix.EAGAIN):
			return
		case !errors.Is(err, unix.EINTR):
			in.close()
		}
	}
}

// outlet streams a reader into a pipe, as fast as the harness takes it.
type outlet struct {
	end
	source  io.Reader
	buffer  []byte
	pending []byte
}

// pump writes what the pipe has room for, and closes it at the end of the source.
func (out *outlet) pump() error {
	for out.fd >= 0 {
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
