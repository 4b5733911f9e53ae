package workspace

import (
	"io/fs"
	"syscall"
)

// changed is when a file's inode last changed, which a program cannot set back.
func changed(info fs.FileInfo) syscall.Timespec { return info.Sys().(*syscall.Stat_t).Ctim }
