package sandbox

import "golang.org/x/sys/unix"

const auditArch = unix.AUDIT_ARCH_X86_64

var openCalls = []openCall{{unix.SYS_OPEN, 1}, {unix.SYS_OPENAT, 2}}
