package files

import (
	"os"
	"path/filepath"
	"syscall"
)

// Write writes a file below dir, with the folders that lead to it.
func Write(dir, name, text string) error {
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o644)
}

// Settle waits until the files that were written and closed can be run. A child that another
// goroutine started meanwhile has a copy of their descriptors until it is under way, and
// the kernel refuses to run a file that is open for writing: "text file busy".
func Settle() {
	syscall.ForkLock.Lock()
	syscall.ForkLock.Unlock() //nolint:staticcheck // getting the lock is the wait
}
