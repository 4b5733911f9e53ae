package sandbox

import (
	"runtime"
	"sync"

	"golang.org/x/sys/unix"
)

// prepareHost makes the lasting changes that this process needs to hold a tree.
func (k kernel) prepareHost(c Command) {
	if !c.Childless {
		becomeSubreaper()
	}
	if c.Limits.Processes > 0 {
		reserveThreads()
	}
	if k.landlock < abiFiles && !c.Policy.Off && !c.Slot.isolated() {
		// Nothing else would close our memory and descriptors under /proc.
		_ = unix.Prctl(unix.PR_SET_DUMPABLE, 0, 0, 0, 0)
	}
}

var becomeSubreaper = sync.OnceFunc(func() { _ = unix.Prctl(unix.PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) })

// reserveThreads leaves Go with idle threads, which it keeps. A fork storm can
// take a container's last pid before we notice, and Go crashes if it then needs a thread.
var reserveThreads = sync.OnceFunc(func() {
	threads := min(runtime.GOMAXPROCS(0), 8) + 4
	var locked sync.WaitGroup
	locked.Add(threads)
	for range threads {
		go func() {
			runtime.LockOSThread()
			defer runtime.UnlockOSThread()
			locked.Done()
			locked.Wait()
		}()
	}
})
