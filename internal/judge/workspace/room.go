package workspace

import (
	"fmt"
	"syscall"
)

// leastRoom is the free space below which a tool's failure may well be the disk's doing.
const leastRoom = 1 << 20

// CheckRoom returns an error if the disk that holds dir is full, which is not to be held against a student.
func CheckRoom(dir string) error {
	var disk syscall.Statfs_t
	if syscall.Statfs(dir, &disk) == nil && disk.Blocks > 0 && disk.Bfree*uint64(disk.Bsize) < leastRoom {
		return fmt.Errorf("%s: %w", dir, syscall.ENOSPC)
	}
	return nil
}
