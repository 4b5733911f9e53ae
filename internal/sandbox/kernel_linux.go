package sandbox

import (
	"errors"
	"fmt"
	"os"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

// The Landlock ABI versions that brought what we use.
const (
	abiFiles       = 1 // Linux 5.13
	abiRefer       = 2 // 5.19
	abiTruncate    = 3 // 6.2
	abiScopes      = 6 // 6.12
	abiUnixSockets = 9
)

// kernel is what the running kernel offers. Tests lower it to stand in for older ones.
type kernel struct {
	landlock int  // ABI version, 0 without Landlock
	seccomp  bool // filters
	listener bool // a filter can hold a call up and ask us
	inspect  bool // we may read the memory of our descendants
	pidfd    bool
}

var thisKernel = sync.OnceValue(func() (k kernel) {
	if abi, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION); errno == 0 {
		k.landlock = int(abi)
	}
	k.seccomp = acceptsFilter(filterFlags)
	k.listener = k.seccomp && canListen()
	k.inspect = number(readSmall("/proc/sys/kernel/yama/ptrace_scope", make([]byte, 8))) < 2
	if fd, err := unix.PidfdOpen(os.Getpid(), 0); err == nil {
		k.pidfd = true
		closeDescriptors(fd)
	}
	return k
})

// refereesFiles reports whether a referee can make file calls for a tree.
func (k kernel) refereesFiles() bool { return k.listener && k.inspect && k.landlock >= abiFiles }

// acceptsFilter offers no filter at all: a kernel that knows the flags gets as far as missing it.
func acceptsFilter(flags uintptr) bool {
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, flags, 0)
	return errno == unix.EFAULT
}

// Features lists the protections and says which of them this system has.
func Features() []Feature { return thisKernel().features() }

func (k kernel) features() []Feature {
	feature := func(name string, available bool, with, without string) Feature {
		if available {
			return Feature{name, true, with}
		}
		return Feature{name, false, without}
	}
	const noSeccomp = "needs seccomp filters (Linux 4.17)"
	landlock := fmt.Sprintf("Landlock ABI %d", k.landlock)
	scoping := landlock
	if k.landlock < abiScopes {
		scoping = "seccomp"
	}
	_, proc := readStat(os.Getpid())
	return []Feature{
		feature(featureFiles, k.landlock >= abiFiles, landlock, "needs Landlock (Linux 5.13), enabled at boot and allowed by the container"),
		feature(featureMetadata, k.refereesFiles() || Namespaces() == nil, "modes, owners and times outside its folders cannot be changed",
			"needs namespaces, or else Landlock, a seccomp listener and a ptrace_scope below 2"),
		feature(featureSignals, k.landlock >= abiScopes || k.listener, scoping, "needs Landlock ABI 6 (Linux 6.12) or a seccomp listener (Linux 5.7)"),
		feature(featureNetwork, k.seccomp, "seccomp", noSeccomp),
		feature(featureFilter, k.seccomp, "seccomp", noSeccomp),
		feature(featureMemory, proc, "resident memory of the process tree", "needs /proc"),
		feature(featureCleanUp, proc && k.seccomp && canTag(), "detached children included",
			"a detached child can escape: needs /proc, seccomp filters and an unlimited RLIMIT_LOCKS"),
	}
}

// NamelessFile returns an empty regular file that no path leads to.
func NamelessFile() (*os.File, error) {
	fd, err := unix.MemfdCreate("stream", unix.MFD_CLOEXEC)
	if err != nil {
		return nil, err
	}
	return os.NewFile(uintptr(fd), "stream"), nil
}

func closeDescriptors(fds ...int) {
	for _, fd := range fds {
		_ = unix.Close(fd)
	}
}

// reap collects a child, and returns false if it is not ours or, with WNOHANG, not done.
func reap(pid, options int) (usage unix.Rusage, ok bool) {
	for {
		got, err := unix.Wait4(pid, nil, options|unix.WALL, &usage)
		if !errors.Is(err, unix.EINTR) {
			return usage, got == pid
		}
	}
}

// awaitExit waits for a child to end, and leaves it a zombie so that its pid stays taken.
func awaitExit(pid, options int) (exit Exit, usage unix.Rusage, ended bool) {
	const exited = 1  // CLD_EXITED
	var info struct { // siginfo_t as SIGCHLD fills it
		_, _, code, _, pid, _, status int32
		_                             [100]byte
	}
	errno := unix.EINTR
	for errno == unix.EINTR {
		_, _, errno = unix.Syscall6(unix.SYS_WAITID, unix.P_PID, uintptr(pid), uintptr(unsafe.Pointer(&info)),
			uintptr(options|unix.WEXITED|unix.WNOWAIT), uintptr(unsafe.Pointer(&usage)), 0)
	}
	if info.code == exited {
		return Exit{Code: int(info.status)}, usage, true
	}
	return Exit{Code: -1, Signal: unix.Signal(info.status)}, usage, errno != 0 || info.pid != 0
}
