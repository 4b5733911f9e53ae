package sandbox

import (
	"errors"
	"fmt"
	"os"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A referee decides on the calls that neither Landlock nor a fixed filter can
// judge. The filter holds such a call up, and the referee reads it from the filter's listener.
type referee struct {
	listener *os.File
	// bell is an eventfd that tells it to stop.
	bell int
	tree *tree
	// writable lists the folders in which the tree may change metadata, and lent those in which it may have entries.
	writable, lent []string
	loans          *loans
	// ownLoans serves a tree without a slot.
	ownLoans loans
	done     sync.WaitGroup
}

// questions says what a tree's filter asks the referee about.
type questions struct {
	signals bool
	// files is for changes to metadata and for entries in /dev/shm, and everyOpen adds what /tmp needs.
	files, everyOpen bool
}

var ask = verdict(unix.SECCOMP_RET_USER_NOTIF)

func (k kernel) questionsFor(c Command) questions {
	if !k.listener || c.Slot.isolated() && !c.Policy.Off {
		return questions{}
	}
	files := !c.Policy.Off && k.refereesFiles()
	return questions{signals: k.landlock < abiScopes, files: files, everyOpen: files && c.Policy.Tmp}
}

func (q questions) any() bool { return q.signals || q.files }

func (k kernel) listenerFlags() uintptr {
	flags := uintptr(filterFlags | unix.SECCOMP_FILTER_FLAG_NEW_LISTENER)
	// With this, a signal does not interrupt a call that we are already making.
	if steady := flags | unix.SECCOMP_FILTER_FLAG_WAIT_KILLABLE_RECV; acceptsFilter(steady) {
		return steady
	}
	return flags
}

// canListen tries a listener in a child, as there can be only one and a container may have taken it.
func canListen() bool {
	if !acceptsFilter(unix.SECCOMP_FILTER_FLAG_TSYNC_ESRCH) { // Linux 5.7, by when a held call could go on
		return false
	}
	s := &script{}
	defer s.release()
	s.try(unix.SYS_PRCTL, unix.PR_SET_NO_NEW_PRIVS, 1)
	s.must("listen", unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, unix.SECCOMP_FILTER_FLAG_NEW_LISTENER, s.program(allow))
	s.exit()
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
			// Caller and referee take turns, so one processor serves both best.
			_ = unix.IoctlSetInt(fds[0], unix.SECCOMP_IOCTL_NOTIF_SET_FLAGS, unix.SECCOMP_USER_NOTIF_FD_SYNC_WAKE_UP)
			return os.NewFile(uintptr(fds[0]), "seccomp"), nil
		}
	}
	return nil, errors.New("receive the seccomp listener: out of descriptors")
}

func startReferee(listener *os.File, t *tree, c Command) (*referee, error) {
	bell, err := unix.Eventfd(0, unix.EFD_CLOEXEC)
	if err != nil {
		closeFiles(listener)
		return nil, err
	}
	r := &referee{listener: listener, bell: bell, tree: t, writable: resolveAll(c.Policy.Write), lent: resolveAll([]string{"/dev/shm"})}
	if c.Policy.Tmp {
		r.lent = resolveAll(temporaryFolders)
	}
	if r.loans = &r.ownLoans; c.Slot != nil {
		r.loans = &c.Slot.loans
	}
	r.done.Go(r.listen)
	return r, nil
}

// stop returns once the referee makes no more calls for the tree.
func (r *referee) stop() {
	_, _ = unix.Write(r.bell, []byte{1, 0, 0, 0, 0, 0, 0, 0})
	r.done.Wait()
	closeFiles(r.listener)
	closeDescriptors(r.bell)
	_ = r.ownLoans.recall()
}

// listen answers for the tree until it is gone or the bell rings. It keeps a thread, as Go's poller takes several times as long to wake.
func (r *referee) listen() {
	listener := r.listener.Fd()
	for waiting := []unix.PollFd{{Fd: int32(listener), Events: unix.POLLIN}, {Fd: int32(r.bell), Events: unix.POLLIN}}; ; {
		if _, err := unix.Poll(waiting, -1); err != nil {
			continue // interrupted
		}
		if waiting[1].Revents != 0 || waiting[0].Revents&unix.POLLHUP != 0 {
			return
		}
		if waiting[0].Revents&unix.POLLIN != 0 {
			r.answer(listener)
		}
	}
}

// question is a call that is held up: struct seccomp_notif.
type question struct {
	id        uint64
	thread, _ uint32
	number, _ uint32
	_         uint64
	args      [6]uint64
}

// Answers other than success and an errno.
var (
	// errGoOn lets the kernel make the call. The tree can still change the paths in it, so Landlock must cover it.
	errGoOn = errors.New("the call goes on")
	// errAnswered says that the answer has been given, with a descriptor.
	errAnswered = errors.New("the call has been answered")
)

func (r *referee) answer(listener uintptr) {
	var q question
	if control(listener, unix.SECCOMP_IOCTL_NOTIF_RECV, &q) != nil {
		return // the caller has died
	}
	err := errGoOn
	if call, aboutFiles := fileCalls()[q.number]; aboutFiles {
		err = r.decide(&request{question: q, fileCall: call, listener: listener})
	} else if objection := r.tree.objection(int(int32(q.args[0]))); objection != 0 {
		err = objection
	}
	answer := struct { // struct seccomp_notif_resp
		id, _ uint64
		errno int32
		flags uint32
	}{id: q.id}
	switch errno, known := errors.AsType[unix.Errno](err); {
	case errors.Is(err, errAnswered):
		return
	case errors.Is(err, errGoOn):
		answer.flags = unix.SECCOMP_USER_NOTIF_FLAG_CONTINUE
	case known:
		answer.errno = -int32(errno)
	case err != nil:
		answer.errno = -int32(unix.EPERM)
	}
	_ = control(listener, unix.SECCOMP_IOCTL_NOTIF_SEND, &answer)
}

func control[T any](listener, operation uintptr, argument *T) error {
	if _, _, errno := unix.Syscall(unix.SYS_IOCTL, listener, operation, uintptr(unsafe.Pointer(argument))); errno != 0 {
		return errno
	}
	return nil
}
