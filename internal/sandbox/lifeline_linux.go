package sandbox

import (
	"errors"

	"golang.org/x/sys/unix"
)

// A lifeline kills a process group when this process dies, however it dies.
// It is a pipe of which we hold both ends, each set to send SIGKILL to the group
// in place of SIGIO: whichever the kernel closes first sets off the other.
type lifeline [2]int

// maxLifelines bounds the descriptors that one tree can make us hold.
const maxLifelines = 16

func newLifeline(group int) (lifeline, error) {
	var ends lifeline
	if err := unix.Pipe2(ends[:], unix.O_CLOEXEC); err != nil {
		return ends, err
	}
	for _, end := range ends {
		_, ownerErr := unix.FcntlInt(uintptr(end), unix.F_SETOWN, -group)
		_, signalErr := unix.FcntlInt(uintptr(end), unix.F_SETSIG, int(unix.SIGKILL))
		_, asyncErr := unix.FcntlInt(uintptr(end), unix.F_SETFL, unix.O_ASYNC)
		if err := errors.Join(ownerErr, signalErr, asyncErr); err != nil {
			ends.release()
			return ends, err
		}
	}
	return ends, nil
}

// release frees the lifeline without setting it off.
func (l lifeline) release() {
	for _, end := range l {
		_, _ = unix.FcntlInt(uintptr(end), unix.F_SETFL, 0)
	}
	closeDescriptors(l[:]...)
}

// lifelines holds one for each process group of a tree.
type lifelines map[int]lifeline

// follow ties the groups of the first process and the others, and lets go of the rest.
func (l lifelines) follow(first int, others []stat) {
	groups := map[int]bool{first: true}
	for _, s := range others {
		groups[s.group] = true
	}
	for group, line := range l {
		if !groups[group] {
			line.release()
			delete(l, group)
		}
	}
	for group := range groups {
		if _, tied := l[group]; !tied && group > 0 && len(l) < maxLifelines {
			if line, err := newLifeline(group); err == nil {
				l[group] = line
			}
		}
	}
}
