package harness

import (
	"os"
	"strconv"

	"golang.org/x/sys/unix"
)

// newLastingPipe makes a pipe without a name. Unlike a FIFO, a program can open it as /dev/stdin after its writer has gone.
func newLastingPipe() (*lastingPipe, error) {
	var fds [2]int
	if err := unix.Pipe2(fds[:], unix.O_CLOEXEC); err != nil {
		return nil, err
	}
	return &lastingPipe{reader: os.NewFile(uintptr(fds[0]), "stdin"), path: "/proc/self/fd/" + strconv.Itoa(fds[0])}, unix.Close(fds[1])
}

func (p *lastingPipe) close() { _ = p.reader.Close() }

// enlarge asks for the most that Linux gives a pipe without privileges.
func enlarge(pipe int) { _, _ = unix.FcntlInt(uintptr(pipe), unix.F_SETPIPE_SZ, 1<<20) }
