package sandbox

import (
	"fmt"
	"math"
	"runtime"
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

// call is one system call of a [script]. The assembly knows this layout.
type call struct {
	number uintptr
	args   [6]uintptr
	// A result outside these bounds ends the child. A failure is a negated errno.
	least, most int
	result      int
	next        *call
}

// clone starts a child that shares our memory and makes the calls, with every
// signal blocked, until one ends it or replaces the program. With CLONE_VFORK
// among the flags it returns only then. It returns the child's pid or a negated errno.
func clone(calls *call, flags uintptr) int

// A script is what a child does between fork and exec. os/exec has no place for
// Landlock, seccomp or rlimits there, and going through a second program costs
// milliseconds. Being a list of calls, it runs no Go code in the child.
type script struct {
	calls   []call
	purpose []string
	pinned  runtime.Pinner
	// heir is the position, counted from 1, of the call that hands the script over to a further child.
	heir int
}

// must adds a call whose failure fails the start.
func (s *script) must(purpose string, number uintptr, args ...uintptr) {
	c := call{number: number, most: math.MaxInt}
	copy(c.args[:], args)
	s.calls, s.purpose = append(s.calls, c), append(s.purpose, purpose)
}

// try adds a call that may fail.
func (s *script) try(number uintptr, args ...uintptr) {
	s.must("", number, args...)
	s.calls[len(s.calls)-1].least = math.MinInt
}

// handOver leaves the rest of the script to a new child, which is ours too. Only a birth leads into a pid namespace.
func (s *script) handOver() {
	s.must("fork", unix.SYS_CLONE, unix.CLONE_VM|unix.CLONE_VFORK|unix.CLONE_PARENT|uintptr(unix.SIGCHLD))
	s.heir = len(s.calls)
	s.calls[s.heir-1].most = 0
}

// exit ends the child. It closes its descriptors first, which the kernel would do only after waking us.
func (s *script) exit() {
	s.try(unix.SYS_CLOSE_RANGE, 0, 1<<32-1)
	s.must("exit", unix.SYS_EXIT_GROUP)
}

// address turns a pointer into an argument that is valid until the script is released.
func address[T any](s *script, pointer *T) uintptr {
	s.pinned.Pin(pointer)
	return uintptr(unsafe.Pointer(pointer))
}

// text turns a string into an argument.
func (s *script) text(text string) uintptr { return address(s, &append([]byte(text), 0)[0]) }

func (s *script) release() { s.pinned.Unpin() }

// launch starts a child on the script, and returns its pid. The caller holds
// [syscall.ForkLock] until the child has closed our descriptors, for files.Settle.
func (s *script) launch(flags uintptr) (int, error) {
	for i := range len(s.calls) - 1 {
		s.calls[i].next = &s.calls[i+1]
	}
	pid := clone(&s.calls[0], flags|unix.CLONE_VM|uintptr(unix.SIGCHLD))
	if pid < 0 {
		return 0, syscall.Errno(-pid)
	}
	return pid, nil
}

// run runs the script, which must end in an exec or an exit, and returns the pid of the child that got there.
func (s *script) run() (int, error) {
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	pid, err := s.launch(unix.CLONE_VFORK)
	if err != nil {
		return 0, fmt.Errorf("fork: %w", err)
	}
	if s.heir > 0 && s.calls[s.heir-1].result > 0 {
		reap(pid, 0)
		pid = s.calls[s.heir-1].result
	}
	if err := s.failure(); err != nil {
		reap(pid, 0)
		return 0, err
	}
	return pid, nil
}

// failure returns the error that ended the script, if one did.
func (s *script) failure() error {
	for i, c := range s.calls {
		if c.result < 0 && c.result < c.least {
			return fmt.Errorf("%s: %w", s.purpose[i], syscall.Errno(-c.result))
		}
	}
	return nil
}
