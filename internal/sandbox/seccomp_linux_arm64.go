package sandbox

import "golang.org/x/sys/unix"

const auditArch = unix.AUDIT_ARCH_AARCH64

var openCalls = []openCall{{unix.SYS_OPENAT, 2}}

var specialFileCalls = []uint32{unix.SYS_SYMLINKAT, unix.SYS_MKNODAT}

func olderFileCalls() map[uint32]fileCall { return nil }
