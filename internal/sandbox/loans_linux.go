package sandbox

import (
	"errors"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sys/unix"

	"tested/internal/text/files"
)

// loans are the entries that trees have made in the machine's /tmp and /dev/shm.
// Landlock closes both folders, so a tree reaches only these, through its referee.
type loans struct {
	// mu is held for all of a call, so that no other renames what was checked.
	mu    sync.Mutex
	paths sync.Map
}

// cover reports whether a path without links is a loan or lies in one.
func (l *loans) cover(path string) bool {
	const deepest = 4 // /dev/shm may be a link to /run/shm or the like
	steps := strings.SplitN(path, "/", deepest+2)
	for depth := 2; depth <= min(len(steps), deepest+1); depth++ {
		if _, lent := l.paths.Load(strings.Join(steps[:depth], "/")); lent {
			return true
		}
	}
	return false
}

func (l *loans) none() bool {
	for range l.paths.Range {
		return false
	}
	return true
}

// recall removes all loans.
func (l *loans) recall() (err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for path := range l.paths.Range {
		err = errors.Join(err, files.Remove(path.(string)))
	}
	l.paths.Clear()
	return err
}

// entry is a name in a folder that we hold.
type entry struct {
	folder held
	name   string
	// lent says that it is a loan or lies in one, and free that it would become one by being made.
	lent, free bool
}

func (e entry) path() string { return filepath.Join(e.folder.real, e.name) }

func (r *referee) entryAt(q *request, descriptor, path byte) (e entry, err error) {
	whole, bare, err := q.path(descriptor, path)
	if err != nil || bare {
		return entry{folder: held{fd: -1}}, errGoOn
	}
	folder, name := filepath.Split(strings.TrimRight(whole, "/"))
	if q.action == openFile && (q.flags()&unix.O_TMPFILE == unix.O_TMPFILE || name == "." || name == "..") {
		folder, name = whole, "."
	}
	if e.folder, err = hold(folder, unix.O_DIRECTORY); err != nil || name == ".." {
		return e, errGoOn
	}
	e.name = name
	e.lent = r.loans.cover(e.path())
	e.free = !e.lent && slices.Contains(r.lent, e.folder.real)
	return e, nil
}

// settle notes what a call that succeeded has made of an entry directly in a lent folder.
func (r *referee) settle(e entry) {
	if !slices.Contains(r.lent, e.folder.real) || e.name == "." {
		return
	}
	if unix.Fstatat(e.folder.fd, e.name, new(unix.Stat_t), unix.AT_SYMLINK_NOFOLLOW) == nil {
		r.loans.paths.Store(e.path(), true)
	} else {
		r.loans.paths.Delete(e.path())
	}
}

// useLoan makes a call that concerns a loan. On a free name it makes only calls that fail if the name is taken.
func (r *referee) useLoan(q *request) (err error) {
	if q.action == openFile && q.flags()&(unix.O_CREAT|unix.O_TMPFILE&^unix.O_DIRECTORY) == 0 && r.loans.none() {
		return errGoOn // as for nearly every open of most programs
	}
	r.loans.mu.Lock()
	defer r.loans.mu.Unlock()
	e, err := r.entryAt(q, 'd', 'p')
	defer e.folder.close()
	switch {
	case err != nil:
		return err
	case q.action == makeLink || q.action == renameEntry:
		return r.move(q, e)
	case !e.lent && !e.free:
		return errGoOn
	case q.action == openFile:
		return r.open(q, e)
	case q.action == makeFolder:
		err = unix.Mkdirat(e.folder.fd, e.name, q.mode())
	case q.action == makeSymlink:
		var target string
		if target, err = q.text(q.value(0)); err == nil {
			err = unix.Symlinkat(target, e.folder.fd, e.name)
		}
	case q.action == removeEntry && e.lent:
		err = unix.Unlinkat(e.folder.fd, e.name, q.flags())
	default:
		return errGoOn
	}
	if err == nil {
		r.settle(e)
	}
	return err
}

// mode returns the mode for a new entry.
func (q *request) mode() uint32 {
	umask, _ := strconv.ParseUint(strings.TrimSpace(string(statusField(int(q.thread), "Umask"))), 8, 32)
	return uint32(q.value(0)&^umask) & 0o777
}

// move renames or links, between a loan and another place of the tree's own.
func (r *referee) move(q *request, from entry) error {
	to, err := r.entryAt(q, 'D', 'P')
	defer to.folder.close()
	own := func(e entry) bool { return e.lent || r.owns(e.folder.real) }
	if err != nil || !from.lent && !to.lent && !to.free || !own(from) || !own(to) && !to.free || q.flags()&^unix.RENAME_NOREPLACE != 0 {
		return errGoOn
	}
	flags := uint(q.flags())
	if to.free {
		flags = unix.RENAME_NOREPLACE
	}
	if q.action == makeLink {
		err = unix.Linkat(from.folder.fd, from.name, to.folder.fd, to.name, 0)
	} else {
		err = unix.Renameat2(from.folder.fd, from.name, to.folder.fd, to.name, flags)
	}
	if err == nil {
		r.settle(from)
		r.settle(to)
	}
	return err
}

func (r *referee) open(q *request, e entry) error {
	flags := q.flags()
	nameless := flags&unix.O_TMPFILE == unix.O_TMPFILE
	switch {
	case flags&unix.O_PATH != 0, e.free && flags&unix.O_CREAT == 0 && !nameless:
		return errGoOn
	case e.free:
		flags |= unix.O_EXCL
	}
	if flags&unix.O_CREAT != 0 || nameless {
		fd, err := unix.Openat(e.folder.fd, e.name, flags|unix.O_EXCL|unix.O_CLOEXEC, q.mode())
		if err == nil {
			r.settle(e)
			return q.give(fd)
		}
		if !errors.Is(err, unix.EEXIST) || q.flags()&unix.O_EXCL != 0 {
			return err
		}
	}
	file, err := hold(e.folder.path()+"/"+e.name, flags&(unix.O_NOFOLLOW|unix.O_DIRECTORY))
	if err != nil || e.free || !r.loans.cover(file.real) { // a link may lead anywhere
		file.close()
		return errGoOn
	}
	return q.reopen(file, flags&^(unix.O_CREAT|unix.O_NOFOLLOW))
}

// reopen opens a held file for the caller, and closes it.
func (q *request) reopen(file held, flags int) error {
	defer file.close()
	// A FIFO or a lease must not keep us waiting.
	fd, err := unix.Open(file.path(), flags|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	_ = unix.SetNonblock(fd, flags&unix.O_NONBLOCK != 0)
	return q.give(fd)
}

// give answers with a descriptor, and closes ours.
func (q *request) give(fd int) error {
	defer closeDescriptors(fd)
	gift := struct { // struct seccomp_notif_addfd
		id                         uint64
		flags, ours, _, theirFlags uint32
	}{id: q.id, flags: unix.SECCOMP_ADDFD_FLAG_SEND, ours: uint32(fd), theirFlags: uint32(q.flags() & unix.O_CLOEXEC)}
	// A signal in the middle would leave the call answered without its descriptor.
	if err := withoutSignals(func() error { return control(q.listener, unix.SECCOMP_IOCTL_NOTIF_ADDFD, &gift) }); err != nil {
		return err
	}
	return errAnswered
}

func withoutSignals(work func() error) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	var saved unix.Sigset_t
	if err := unix.PthreadSigmask(unix.SIG_SETMASK, &unix.Sigset_t{Val: [16]uint64{1<<64 - 1}}, &saved); err != nil {
		return err
	}
	defer func() { _ = unix.PthreadSigmask(unix.SIG_SETMASK, &saved, nil) }()
	return work()
}
