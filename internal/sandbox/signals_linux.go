package sandbox

import (
	"errors"
	"os"
	"slices"

	"golang.org/x/sys/unix"
)

// Before Landlock could scope signals, only this process can tell whether a
// signal stays within its tree. The filter then asks the referee about each one.

// signalRules returns the filter's part for a kernel that cannot scope signals.
func signalRules(refereed bool) code {
	const setOwner, setGroup = 0x8901, 0x8902 // FIOSETOWN, SIOCSPGRP
	decide := ask
	if !refereed { // all that a fixed filter can do
		everyone := -1
		decide = slices.Concat(among([]uint32{uint32(everyone), uint32(os.Getpid()), uint32(-unix.Getpgrp())}, denied), allow)
	}
	return slices.Concat(
		is(unix.SYS_TGKILL, argument(2), is(uint32(unix.SIGURG), allow), argument(0), decide), // harmless, and some runtimes send many
		among([]uint32{unix.SYS_KILL, unix.SYS_TKILL, unix.SYS_RT_SIGQUEUEINFO, unix.SYS_RT_TGSIGQUEUEINFO},
			argument(0), is(0, allow), decide),
		is(unix.SYS_PIDFD_SEND_SIGNAL, refuse(unix.ENOSYS)),
		// A descriptor sends signals to its owner.
		is(unix.SYS_FCNTL, argument(1), among([]uint32{unix.F_SETOWN, unix.F_SETOWN_EX}, denied), allow),
		is(unix.SYS_IOCTL, argument(1), among([]uint32{setOwner, setGroup}, denied), load(offsetNumber)),
	)
}

// objection returns why the tree may not signal a target, numbered as for kill(2), or 0.
func (t *tree) objection(target int) unix.Errno {
	switch {
	case target == -1:
		return unix.EPERM
	case target > 0 && t.owns(target):
		return 0
	case target < 0:
		// A group lies within one session, so any member speaks for all.
		inGroup := func(pid int) bool {
			group, err := unix.Getpgid(pid)
			return err == nil && group == -target && t.owns(pid)
		}
		if inGroup(-target) || slices.ContainsFunc(numberedEntries("/proc"), inGroup) {
			return 0
		}
	}
	if errors.Is(unix.Kill(target, 0), unix.ESRCH) {
		return unix.ESRCH
	}
	return unix.EPERM
}
