package sandbox

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"

	"tested/internal/text/files"
)

// A Slot is where the commands of one judgement run. It knows nothing of that
// judgement, so it can be made, and a runtime started in it, beforehand.
//
// Where the machine allows user namespaces, a slot has its own processes, IPC
// and network, and each command sees only the paths of its policy, with a /tmp
// and a /dev/shm of its own. Elsewhere a slot is a plain folder. It is safe for
// concurrent use, and is not to serve another submission afterwards.
type Slot struct {
	dir string
	// room is the bound on the slot's files, or 0 if the machine sets none.
	room Size
	platformSlot
}

// SlotOptions says what kind of slot to make.
type SlotOptions struct {
	// Room bounds the slot's folder, /tmp and /dev/shm together. With namespaces they are kept in memory.
	Room Size
	// Plain does without namespaces.
	Plain bool
}

// DefaultRoom is that of a slot whose options give none.
const DefaultRoom Size = 512 << 20

// NewSlot makes a slot that lives in dir, a folder that it creates.
func NewSlot(dir string, options SlotOptions) (*Slot, error) {
	err := os.Mkdir(dir, 0o755)
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	if err != nil {
		return nil, err
	}
	s := &Slot{dir: dir}
	if !options.Plain {
		err = s.isolate(cmp.Or(options.Room, DefaultRoom))
	}
	if err == nil && s.room == 0 {
		err = os.Mkdir(s.Dir(), 0o755)
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("make a slot: %w", err), s.Close())
	}
	return s, nil
}

// Dir returns the folder for what the slot's commands write. The path is the same
// for them and for this process, which must not resolve the links in it.
func (s *Slot) Dir() string { return filepath.Join(s.dir, "files") }

// Room returns the bound on the slot's files, or 0 if they share the machine's disk.
func (s *Slot) Room() Size { return s.room }

// Enlarge adds to a bounded room. It must not be called beside another method.
func (s *Slot) Enlarge(extra Size) error {
	if s.room == 0 || extra == 0 {
		return nil
	}
	s.room += extra
	return s.resize()
}

// Usage returns the threads of the slot's trees, and the memory that the kernel cannot take back from them.
func (s *Slot) Usage() Usage { return s.usage() }

// Crowded reports whether the slot's own files take more than half of its bounded room.
func (s *Slot) Crowded() bool {
	var store unix.Statfs_t
	return s.room > 0 && unix.Statfs(s.Dir(), &store) == nil && (store.Bfree < store.Blocks/2 || store.Ffree < store.Files/2)
}

// Forget removes what commands that have ended left in /tmp and /dev/shm.
func (s *Slot) Forget() error { return s.forget() }

// Close ends what still runs in the slot, and removes its files. Its processes must still be closed.
func (s *Slot) Close() error { return errors.Join(s.release(), files.Remove(s.dir)) }
