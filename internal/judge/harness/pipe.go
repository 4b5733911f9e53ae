package harness

import (
	"errors"
	"io"
	"os"
	"slices"

	"golang.org/x/sys/unix"
)

const (
	chunkSize = 64 << 10
	floodSize = 1 << 20
	// mostAtOnce is more than a pipe holds, and keeps an endless writer from holding us up.
	mostAtOnce = 2 << 20
)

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
	// spool, if set, takes everything, and data keeps only the start. passed counts what data lacks.
	spool  io.Writer
	passed int
	// free streams do not count towards the limit.
	free bool
	// stored, if set, is the file that the harness has in place of a pipe.
	stored *os.File
}

// size is how much of the limit the stream has used.
func (in *inlet) size() int {
	if in.free {
		return 0
	}
	return len(in.data) + in.passed
}

// drain reads what is there now, and stops once its size is more than most.
func (in *inlet) drain(most int) error {
	if in.stored != nil {
		return in.measure()
	}
	for taken := 0; in.fd >= 0 && in.size() <= most && taken < mostAtOnce; {
		in.makeRoom(most)
		fresh := in.data[len(in.data):cap(in.data)]
		n, err := unix.Read(in.fd, fresh)
		switch {
		case n > 0 && in.spool != nil:
			if _, err := in.spool.Write(fresh[:n]); err != nil {
				return err
			}
			kept := min(n, floodExcerpt-len(in.data))
			in.data, in.passed, taken = in.data[:len(in.data)+kept], in.passed+n-kept, taken+n
		case n > 0:
			in.data, taken = in.data[:len(in.data)+n], taken+n
		case errors.Is(err, unix.EAGAIN):
			return nil
		case !errors.Is(err, unix.EINTR):
			in.close()
		}
	}
	return nil
}

func (in *inlet) makeRoom(most int) {
	switch {
	case in.spool != nil:
		in.data = slices.Grow(in.data, chunkSize)
	case len(in.data) < cap(in.data):
	case len(in.data) < floodSize:
		in.data = slices.Grow(in.data, max(len(in.data), 4<<10))
	default:
		// One large step spares a flood the copying. It comes late, since the collector allows as much garbage again.
		in.data = slices.Grow(in.data, most+chunkSize-len(in.data))
	}
}
