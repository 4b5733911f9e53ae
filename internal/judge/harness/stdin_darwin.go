package harness

import (
	"errors"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// newLastingPipe makes a FIFO, since macOS cannot open a pipe without a name again.
func newLastingPipe() (*lastingPipe, error) {
	dir, err := os.MkdirTemp("", "tested-stdin-")
	if err != nil {
		return nil, err
	}
	p := &lastingPipe{path: filepath.Join(dir, "stdin")}
	if err = unix.Mkfifo(p.path, 0o600); err == nil {
		p.reader, err = os.OpenFile(p.path, os.O_RDONLY|unix.O_NONBLOCK, 0)
	}
	if err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	return p, nil
}

func (p *lastingPipe) close() { _, _ = p.reader.Close(), os.RemoveAll(filepath.Dir(p.path)) }

func enlarge(int) {}
