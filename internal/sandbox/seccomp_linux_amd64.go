package sandbox

import "golang.org/x/sys/unix"

const auditArch = unix.AUDIT_ARCH_X86_64

var openCalls = []openCall{{unix.SYS_OPEN, 1}, {unix.SYS_OPENAT, 2}}

var specialFileCalls = []uint32{unix.SYS_SYMLINK, unix.SYS_SYMLINKAT, unix.SYS_MKNOD, unix.SYS_MKNODAT}

// olderFileCalls are those that newer architectures do without.
func olderFileCalls() map[uint32]fileCall {
	return map[uint32]fileCall{
		unix.SYS_CHMOD:     {changeMode, "pv", 0},
		unix.SYS_CHOWN:     {changeOwner, "pvv", 0},
		unix.SYS_LCHOWN:    {changeOwner, "pvv", unix.AT_SYMLINK_NOFOLLOW},
		unix.SYS_UTIME:     {changeTimesWhole, "pv", 0},
		unix.SYS_UTIMES:    {changeTimesMicro, "pv", 0},
		unix.SYS_FUTIMESAT: {changeTimesMicro, "dpv", 0},
		unix.SYS_OPEN:      {openFile, "pfv", 0},
		unix.SYS_CREAT:     {openFile, "pv", unix.O_CREAT | unix.O_WRONLY | unix.O_TRUNC},
		unix.SYS_MKDIR:     {makeFolder, "pv", 0},
		unix.SYS_SYMLINK:   {makeSymlink, "vp", 0},
		unix.SYS_LINK:      {makeLink, "pP", 0},
		unix.SYS_UNLINK:    {removeEntry, "p", 0},
		unix.SYS_RMDIR:     {removeEntry, "p", unix.AT_REMOVEDIR},
		unix.SYS_RENAME:    {renameEntry, "pP", 0},
	}
}
