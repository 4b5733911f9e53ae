package sandbox

import (
	"bytes"
	"encoding/binary"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

// WaitsFor says whether the tree waits for data from a pipe, of which we hold a descriptor.
// It asks the kernel in which call each thread sleeps, so the answer does not depend on how fast anything runs.
func (p *Process) WaitsFor(pipe int) Wait {
	var file unix.Stat_t
	if unread, err := unix.IoctlGetInt(pipe, unix.TIOCINQ); err != nil || unread > 0 || unix.Fstat(pipe, &file) != nil {
		return NotWaiting
	}
	before, wait := p.threads(), NotWaiting
	for thread, state := range before {
		if state.asleep {
			wait = max(wait, sleeper{thread, file.Ino}.wait())
		}
	}
	// If no thread has run between two looks, there was a moment at which all of them slept.
	isAwake := func(state threadState) bool { return !state.asleep }
	if wait == Waiting && (slices.ContainsFunc(slices.Collect(maps.Values(before)), isAwake) || !maps.Equal(before, p.threads())) {
		return MayBeWaiting
	}
	return wait
}

// threadState tells whether a thread sleeps, and changes whenever it has run.
type threadState struct {
	asleep   bool
	switches string
}

// threads returns the state of the tree's live threads, by their folders in /proc.
func (p *Process) threads() map[string]threadState {
	p.mu.Lock()
	p.tree.refresh(false)
	p.mu.Unlock()
	states, buffer := map[string]threadState{}, make([]byte, 16<<10)
	for _, pid := range p.members() {
		tasks := "/proc/" + strconv.Itoa(pid) + "/task/"
		for _, thread := range numberedEntries(tasks) {
			dir := tasks + strconv.Itoa(thread)
			_, status, _ := bytes.Cut(readSmall(dir+"/status", buffer), []byte("\nState:\t"))
			if _, switches, _ := bytes.Cut(status, []byte("voluntary_ctxt_switches")); len(status) > 0 && status[0] != 'Z' {
				states[dir] = threadState{status[0] == 'S', string(switches)}
			}
		}
	}
	return states
}

// sleeper is a sleeping thread, by its folder in /proc, and the inode of the pipe that it may be waiting for.
type sleeper struct {
	dir  string
	pipe uint64
}

// waitingCall describes a call that can wait for a descriptor.
type waitingCall struct {
	// watches reports whether, with these arguments, it waits for the pipe.
	watches func(sleeper, []uint64) bool
	// timeout is the position of that argument, if there is one. It is a pointer, or else milliseconds.
	timeout   int
	isPointer bool
}

var waitingCalls = func() map[uint64]waitingCall {
	calls := olderWaitingCalls()
	for _, number := range []uint64{unix.SYS_READ, unix.SYS_READV, unix.SYS_PREADV2, unix.SYS_SPLICE, unix.SYS_TEE} {
		calls[number] = waitingCall{watches: sleeper.reads}
	}
	calls[unix.SYS_PPOLL] = waitingCall{sleeper.polls, 2, true}
	calls[unix.SYS_PSELECT6] = waitingCall{sleeper.selects, 4, true}
	calls[unix.SYS_EPOLL_PWAIT] = waitingCall{sleeper.epolls, 3, false}
	calls[unix.SYS_EPOLL_PWAIT2] = waitingCall{sleeper.epolls, 3, true}
	return calls
}()

func (s sleeper) wait() Wait {
	text, err := os.ReadFile(s.dir + "/syscall")
	if err != nil {
		if _, gone := os.Stat(s.dir); gone != nil {
			return NotWaiting
		}
		return MayBeWaiting // the system does not let us trace the thread
	}
	// The file holds the call's number and its six arguments, or else a word if the thread has woken.
	var words []uint64
	for _, word := range strings.Fields(string(text)) {
		value, err := strconv.ParseUint(word, 0, 64)
		if err != nil {
			return NotWaiting
		}
		words = append(words, value)
	}
	if len(words) < 7 {
		return NotWaiting
	}
	call, known := waitingCalls[words[0]]
	switch arguments := words[1:]; {
	case !known || !call.watches(s, arguments):
		return NotWaiting
	case call.timeout == 0, call.isPointer && arguments[call.timeout] == 0, !call.isPointer && int32(arguments[call.timeout]) < 0:
		return Waiting
	}
	return MayBeWaiting
}

func (s sleeper) isPipe(fd int) bool {
	target, _ := os.Readlink(s.dir + "/fd/" + strconv.Itoa(fd))
	return target == "pipe:["+strconv.FormatUint(s.pipe, 10)+"]"
}

func (s sleeper) reads(arguments []uint64) bool { return s.isPipe(int(int32(arguments[0]))) }

// mostWatched is how many of a call's descriptors are looked at.
const mostWatched = 1024

func (s sleeper) polls(arguments []uint64) bool {
	const size = 8 // of a struct pollfd
	for entry := range slices.Chunk(s.memory(arguments[0], size*min(uint32(arguments[1]), mostWatched)), size) {
		if binary.NativeEndian.Uint16(entry[4:])&unix.POLLIN != 0 && s.isPipe(int(int32(binary.NativeEndian.Uint32(entry)))) {
			return true
		}
	}
	return false
}

func (s sleeper) selects(arguments []uint64) bool {
	set := s.memory(arguments[1], (min(uint32(arguments[0]), mostWatched)+7)/8)
	for fd := range 8 * len(set) {
		if set[fd/8]&(1<<(fd%8)) != 0 && s.isPipe(fd) {
			return true
		}
	}
	return false
}

func (s sleeper) epolls(arguments []uint64) bool {
	entry := regexp.MustCompile(`(?m)^tfd: *(\d+) events: *([0-9a-f]+)`)
	info := readSmall(s.dir+"/fdinfo/"+strconv.Itoa(int(int32(arguments[0]))), make([]byte, 16<<10))
	return slices.ContainsFunc(entry.FindAllSubmatch(info, -1), func(watched [][]byte) bool {
		events, _ := strconv.ParseUint(string(watched[2]), 16, 32)
		return events&unix.EPOLLIN != 0 && s.isPipe(number(watched[1]))
	})
}

// memory returns some of the thread's memory, or nil if not all of that can be read.
func (s sleeper) memory(address uint64, size uint32) []byte {
	file, err := os.Open(s.dir + "/mem")
	if err != nil {
		return nil
	}
	defer closeFiles(file)
	data := make([]byte, size)
	if _, err := file.ReadAt(data, int64(address)); err != nil {
		return nil
	}
	return data
}
