package sandbox

import (
	"fmt"
	"runtime"
	"syscall"
	"unsafe"
)

// call is one system call of a [script]. The assembly knows this layout.
type call struct {
	number   uintptr
	args     [6]uintptr
	optional uintptr // not 0: a failure does not end the script
	result   int     // a negated errno after a failure
}

// vfork starts a child that shares our memory and makes the calls, with every
// signal blocked, until one fails or replaces the program. Only then does it
// return, with the child's pid or a negated errno.
func vfork(calls *call) int

// A script is what a child does between fork and exec. os/exec has no place for
// Landlock, seccomp or rlimits there, and going through a second program costs
// milliseconds. Being a list of calls, it runs no Go code in the child.
type script struct {
	calls   []call
	purpose []string
	pinned  runtime.Pinner
}

// must adds a call whose failure fails the start.
func (s *script) must(purpose string, number uintptr, args ...uintptr) {
	c := call{number: number}
	copy(c.args[:], args)
	s.calls, s.purpose = append(s.calls, c), append(s.purpose, purpose)
}

// try adds a call that may fail.
func (s *script) try(number uintptr, args ...uintptr) {
	s.must("", number, args...)
	s.calls[len(s.calls)-1].optional = 1
}

// address turns a pointer into an argument that is valid until the script is released.
func address[T any](s *script, pointer *T) uintptr {
	s.pinned.Pin(pointer)
	return uintptr(unsafe.Pointer(pointer))
}

func (s *script) release() { s.pinned.Unpin() }

// run runs the script, which must end in an exec or an exit, and returns the child's pid.
func (s *script) run() (int, error) {
	pid := vfork(&s.calls[0])
	if pid < 0 {
		return 0, fmt.Errorf("fork: %w", syscall.Errno(-pid))
	}
	for i, c := range s.calls {
		if c.result < 0 && c.optional == 0 {
			reap(pid, 0)
			return 0, fmt.Errorf("%s: %w", s.purpose[i], syscall.Errno(-c.result))
		}
	}
	return pid, nil
}
