package files

import (
	"fmt"
	"math"
	"os"
	"syscall"
)

// leastRoom is the free space below which a tool's failure may well be the disk's doing.
const leastRoom = 1 << 20

// CheckRoom returns an error if the disk that holds dir is full, which is not to be held against a student.
func CheckRoom(dir string) error {
	if Room(dir) < leastRoom {
		return fmt.Errorf("%s: %w", dir, syscall.ENOSPC)
	}
	return nil
}

// Room returns how many bytes this user can still put on the disk that holds dir.
func Room(dir string) int64 {
	var disk syscall.Statfs_t
	switch {
	case syscall.Statfs(dir, &disk) != nil || disk.Blocks == 0:
		return math.MaxInt64
	case disk.Files > 0 && disk.Ffree == 0:
		return 0
	case os.Geteuid() == 0:
		return int64(disk.Bfree * uint64(disk.Bsize))
	}
	return int64(disk.Bavail * uint64(disk.Bsize))
}
