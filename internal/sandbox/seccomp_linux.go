package sandbox

import (
	"slices"

	"golang.org/x/sys/unix"
)

// filterFlags stops older kernels from slowing a filtered program with Spectre mitigations.
const filterFlags = unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW

var denied = refuse(unix.EPERM)

// filter returns the seccomp filter that closes what this kernel's Landlock
// leaves open. Each rule starts with the call's number loaded.
func (k kernel) filter(c Command, q questions) code {
	p := c.Policy
	const x32 = 0x40000000 // like another architecture, a second numbering of the calls
	missing := refuse(unix.ENOSYS)
	filter := slices.Concat(
		load(offsetArch), is(auditArch, code{{Code: unix.BPF_JMP | unix.BPF_JA, K: 1}}), missing,
		load(offsetNumber), has(x32, missing),
		limitRules(),
		// It would make us the tracer, and a stop would pass for an exit.
		is(unix.SYS_PTRACE, argument(0), is(unix.PTRACE_TRACEME, denied), load(offsetNumber)),
	)
	if k.landlock < abiScopes && (p.Off || !c.Slot.isolated()) {
		filter = append(filter, signalRules(q.signals)...)
	}
	if p.Off {
		return append(filter, allow...)
	}
	if p.PlainFiles {
		filter = append(filter, among(specialFileCalls, denied)...)
	}
	filter = slices.Concat(filter, kernelRules(), schedulingRules(), k.fileRules(), q.fileRules())
	if !p.Network {
		filter = append(filter, k.networkRules()...)
	}
	if k.landlock < abiFiles {
		filter = append(filter, among([]uint32{unix.SYS_PTRACE, unix.SYS_PROCESS_VM_READV, unix.SYS_PROCESS_VM_WRITEV, unix.SYS_PIDFD_GETFD}, denied)...)
	}
	return append(filter, allow...)
}

// limitRules keep the tree's tag, and the limits of other processes, as they are.
func limitRules() code {
	return slices.Concat(
		is(unix.SYS_SETRLIMIT, argument(0), is(tagResource, denied), allow),
		is(unix.SYS_PRLIMIT64,
			argument(2), is(0, argumentHigh(2), is(0, allow)), // it only reads
			argument(1), is(tagResource, denied),
			argument(0), is(0, allow), denied),
	)
}

// kernelRules close shared state that has no path, and ways around this filter.
func kernelRules() code {
	return slices.Concat(
		// Programs fall back on older calls when these seem absent.
		among([]uint32{unix.SYS_IO_URING_SETUP, unix.SYS_CLONE3}, refuse(unix.ENOSYS)),
		among([]uint32{
			unix.SYS_SHMGET, unix.SYS_SHMAT, unix.SYS_SHMCTL,
			unix.SYS_SEMGET, unix.SYS_SEMOP, unix.SYS_SEMTIMEDOP, unix.SYS_SEMCTL,
			unix.SYS_MSGGET, unix.SYS_MSGSND, unix.SYS_MSGRCV, unix.SYS_MSGCTL,
			unix.SYS_MQ_OPEN, unix.SYS_MQ_UNLINK,
			unix.SYS_ADD_KEY, unix.SYS_REQUEST_KEY, unix.SYS_KEYCTL,
			unix.SYS_BPF, unix.SYS_PERF_EVENT_OPEN, unix.SYS_USERFAULTFD, unix.SYS_SYSLOG, unix.SYS_SETNS,
		}, denied),
		among([]uint32{unix.SYS_CLONE, unix.SYS_UNSHARE}, argument(0), has(unix.CLONE_NEWUSER, denied), allow),
		is(unix.SYS_IOCTL, argument(1), among(append([]uint32{unix.TIOCSTI, unix.TIOCLINUX}, attributeRequests...), denied), allow),
	)
}

// attributeRequests change a file's attributes through a descriptor that is open only for reading.
var attributeRequests = []uint32{
	unix.FS_IOC_SETFLAGS, unix.FS_IOC_ENABLE_VERITY, unix.FS_IOC_SET_ENCRYPTION_POLICY,
	0x401c5820, 0x40087602, 0x40086604, // FS_IOC_FSSETXATTR, FS_IOC_SETVERSION, EXT4_IOC_SETVERSION
}

// schedulingRules let a thread change only its own priority and processors.
func schedulingRules() code {
	const ioprioWhoProcess = 1
	onlySelf := slices.Concat(is(0, allow), denied)
	return slices.Concat(
		among([]uint32{unix.SYS_SCHED_SETAFFINITY, unix.SYS_SCHED_SETSCHEDULER, unix.SYS_SCHED_SETPARAM, unix.SYS_SCHED_SETATTR},
			argument(0), onlySelf),
		is(unix.SYS_SETPRIORITY, argument(0), is(unix.PRIO_PROCESS, argument(1), onlySelf), denied),
		is(unix.SYS_IOPRIO_SET, argument(0), is(ioprioWhoProcess, argument(1), onlySelf), denied),
	)
}

func (k kernel) fileRules() code {
	const fileSetattr = 469
	// Programs that copy files take this answer to mean a file system without attributes.
	rules := among([]uint32{
		unix.SYS_SETXATTR, unix.SYS_LSETXATTR, unix.SYS_FSETXATTR, unix.SYS_SETXATTRAT,
		unix.SYS_REMOVEXATTR, unix.SYS_LREMOVEXATTR, unix.SYS_FREMOVEXATTR, unix.SYS_REMOVEXATTRAT, fileSetattr,
	}, refuse(unix.EOPNOTSUPP))
	if k.landlock < abiFiles || k.landlock >= abiTruncate {
		return rules
	}
	// This Landlock checks truncation only as part of opening for writing.
	rules = slices.Concat(rules, is(unix.SYS_TRUNCATE, denied), is(unix.SYS_OPENAT2, refuse(unix.ENOSYS)))
	for _, open := range openCalls {
		rules = append(rules, is(open.number, argument(open.flags), mask(unix.O_ACCMODE|unix.O_TRUNC),
			among([]uint32{unix.O_RDONLY | unix.O_TRUNC, unix.O_ACCMODE | unix.O_TRUNC}, denied), load(offsetNumber))...)
	}
	return rules
}

// openCall is a call that opens a file, with the position of its flags.
type openCall struct{ number, flags uint32 }

func (k kernel) networkRules() code {
	noAccess := refuse(unix.EACCES)
	if k.landlock >= abiUnixSockets { // Landlock keeps these within the tree
		return among([]uint32{unix.SYS_SOCKET, unix.SYS_SOCKETPAIR}, argument(0), is(unix.AF_UNIX, allow), noAccess)
	}
	// One of a datagram pair could still send to any address.
	const typeBits = 0xf
	return slices.Concat(
		is(unix.SYS_SOCKET, noAccess),
		is(unix.SYS_SOCKETPAIR, argument(0),
			is(unix.AF_UNIX, argument(1), mask(typeBits), among([]uint32{unix.SOCK_STREAM, unix.SOCK_SEQPACKET}, allow)), noAccess),
	)
}
