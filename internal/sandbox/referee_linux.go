package sandbox

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Before Landlock could scope signals, only this process can tell whether a
// signal stays within its tree. The filter then holds each one up and asks the
// referee, a goroutine that reads the filter's listener.

// signalRules returns the filter's part for a kernel that cannot scope signals.
func (k kernel) signalRules() code {
	const setOwner, setGroup = 0x8901, 0x8902 // FIOSETOWN, SIOCSPGRP
	decide := verdict(unix.SECCOMP_RET_USER_NOTIF)
	if !k.referee { // all that a fixed filter can do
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

// canReferee tries a listener in a child, as there can be only one and a container may have taken it.
func canReferee() bool {
	if !acceptsFilter(unix.SECCOMP_FILTER_FLAG_TSYNC_ESRCH) { // Linux 5.7, by when a held call could go on
		return false
	}
	s := &script{}
	defer s.release()
	s.try(unix.SYS_PRCTL, unix.PR_SET_NO_NEW_PRIVS, 1)
	s.must("listen", unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_NEW_LISTENER, s.program(allow))
	s.must("exit", unix.SYS_EXIT_GROUP)
	pid, err := s.run()
	if err == nil {
		reap(pid, 0)
	}
	return err == nil
}

// sendListener sends descriptor 0, which the filter's listener has become, over a socket.
func (s *script) sendListener(socket int) {
	rights := unix.UnixRights(0)
	message := &unix.Msghdr{Control: &rights[0]}
	message.SetControllen(len(rights))
	s.must("hand over the seccomp listener", unix.SYS_SENDMSG, uintptr(socket), address(s, message))
}

func receiveListener(socket int) (*os.File, error) {
	control := make([]byte, unix.CmsgSpace(4))
	_, n, _, _, err := unix.Recvmsg(socket, nil, control, unix.MSG_CMSG_CLOEXEC|unix.MSG_DONTWAIT)
	if err != nil {
		return nil, fmt.Errorf("receive the seccomp listener: %w", err)
	}
	if messages, _ := unix.ParseSocketControlMessage(control[:n]); len(messages) == 1 {
		if fds, _ := unix.ParseUnixRights(&messages[0]); len(fds) == 1 {
			_ = unix.SetNonblock(fds[0], true) // so that Go's poller watches it
			return os.NewFile(uintptr(fds[0]), "seccomp"), nil
		}
	}
	return nil, errors.New("receive the seccomp listener: out of descriptors")
}

// referee answers for the tree until the listener is closed.
func (t *tree) referee(listener *os.File) {
	raw, err := listener.SyscallConn()
	if err != nil {
		return
	}
	_ = raw.Read(func(fd uintptr) (done bool) {
		for waiting := []unix.PollFd{{Fd: int32(fd), Events: unix.POLLIN}}; ; {
			if _, err := unix.Poll(waiting, 0); err != nil {
				continue // interrupted
			}
			if waiting[0].Revents&unix.POLLIN == 0 { // receiving would block
				return false
			}
			t.answer(fd)
		}
	})
}

func (t *tree) answer(listener uintptr) {
	var question struct { // struct seccomp_notif
		id   uint64
		_    [24]byte
		args [6]uint64
	}
	if _, _, errno := unix.Syscall(unix.SYS_IOCTL, listener, unix.SECCOMP_IOCTL_NOTIF_RECV, uintptr(unsafe.Pointer(&question))); errno != 0 {
		return // the sender has died
	}
	answer := struct { // struct seccomp_notif_resp
		id, _ uint64
		errno int32
		flags uint32
	}{id: question.id, errno: -int32(t.objection(int(int32(question.args[0]))))}
	if answer.errno == 0 {
		answer.flags = unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE
	}
	_, _, _ = unix.Syscall(unix.SYS_IOCTL, listener, unix.SECCOMP_IOCTL_NOTIF_SEND, uintptr(unsafe.Pointer(&answer)))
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
