package sandbox

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

// Without namespaces, the referee makes two kinds of file call for a tree: changes
// to metadata, which Landlock does not cover, and work on the tree's own entries
// in /tmp and /dev/shm, which Landlock cannot tell from the rest. It copies a
// path once, opens it, and checks and acts on what it has opened, so the tree
// gains nothing by changing the path or the links in it meanwhile.

// fileCall says what a system call does, and what its arguments are.
type fileCall struct {
	action action
	// layout has a letter for each argument: d for the descriptor that the path p
	// starts from, D and P for a second such pair, f for flags, and v for other values.
	layout string
	// implied are flags that the call has without being given them.
	implied int
}

type action int

const (
	changeMode action = iota
	changeOwner
	changeTimes // given in nanoseconds, and the next two in microseconds and in seconds
	changeTimesMicro
	changeTimesWhole
	openFile
	makeFolder
	makeSymlink
	makeLink
	removeEntry
	renameEntry
)

var fileCalls = sync.OnceValue(func() map[uint32]fileCall {
	calls := map[uint32]fileCall{
		unix.SYS_FCHMOD:    {changeMode, "dv", 0},
		unix.SYS_FCHMODAT:  {changeMode, "dpv", 0},
		unix.SYS_FCHMODAT2: {changeMode, "dpvf", 0},
		unix.SYS_FCHOWN:    {changeOwner, "dvv", 0},
		unix.SYS_FCHOWNAT:  {changeOwner, "dpvvf", 0},
		unix.SYS_UTIMENSAT: {changeTimes, "dpvf", 0},
		unix.SYS_OPENAT:    {openFile, "dpfv", 0},
		unix.SYS_MKDIRAT:   {makeFolder, "dpv", 0},
		unix.SYS_SYMLINKAT: {makeSymlink, "vdp", 0},
		unix.SYS_LINKAT:    {makeLink, "dpDPf", 0},
		unix.SYS_UNLINKAT:  {removeEntry, "dpf", 0},
		unix.SYS_RENAMEAT:  {renameEntry, "dpDP", 0},
		unix.SYS_RENAMEAT2: {renameEntry, "dpDPf", 0},
	}
	maps.Copy(calls, olderFileCalls())
	return calls
})

// fileRules is the filter's part that asks about these calls.
func (q questions) fileRules() (rules code) {
	if !q.files {
		return nil
	}
	var always []uint32
	for _, number := range slices.Sorted(maps.Keys(fileCalls())) {
		call := fileCalls()[number]
		if flags := strings.IndexByte(call.layout, 'f'); call.action == openFile && flags >= 0 && !q.everyOpen {
			// Most opens are spared the question. Those of shm_open and sem_open have one of these flags.
			rules = append(rules, is(number, argument(uint32(flags)), has(unix.O_CREAT|unix.O_NOFOLLOW, ask), allow)...)
		} else {
			always = append(always, number)
		}
	}
	return append(rules, among(always, ask)...)
}

// request is one such call.
type request struct {
	question
	fileCall
	listener uintptr
}

func (r *referee) decide(q *request) error {
	if q.action < openFile {
		return r.changeMetadata(q)
	}
	return r.useLoan(q)
}

// argument returns the first argument that has this letter, if the call has one.
func (q *request) argument(letter byte) (uint64, bool) {
	at := strings.IndexByte(q.layout, letter)
	return q.args[max(at, 0)], at >= 0
}

func (q *request) value(index int) uint64 { return q.args[strings.IndexByte(q.layout, 'v')+index] }

func (q *request) flags() int {
	if flags, given := q.argument('f'); given {
		return int(int32(flags))
	}
	return q.implied
}

// read fills buffer from the caller's memory, as far as that goes.
func (q *request) read(address uint64, buffer []byte) (int, error) {
	// Containers often refuse process_vm_readv.
	fd, err := unix.Open("/proc/"+strconv.Itoa(int(q.thread))+"/mem", unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return 0, err
	}
	defer closeDescriptors(fd)
	if n, err := unix.Pread(fd, buffer, int64(address)); err == nil {
		return n, nil
	}
	return 0, unix.EFAULT
}

func readValue[T any](q *request, address uint64) (value T, err error) {
	size := int(unsafe.Sizeof(value))
	if n, _ := q.read(address, unsafe.Slice((*byte)(unsafe.Pointer(&value)), size)); n != size {
		err = unix.EFAULT
	}
	return value, err
}

func (q *request) text(address uint64) (string, error) {
	var buffer [unix.PathMax]byte
	n, err := q.read(address, buffer[:])
	if err != nil {
		return "", err
	}
	text, _, ended := bytes.Cut(buffer[:n], []byte{0})
	if !ended {
		return "", unix.ENAMETOOLONG
	}
	return string(text), nil
}

// path returns a path that means to us what a descriptor and a path mean to the caller.
// It is the descriptor's own if the call has no path, or may have an empty one.
func (q *request) path(descriptor, path byte) (_ string, bare bool, err error) {
	caller := "/proc/" + strconv.Itoa(int(q.thread))
	start := caller + "/cwd"
	fd, relative := q.argument(descriptor)
	if relative = relative && int32(fd) != unix.AT_FDCWD; relative {
		start = caller + "/fd/" + strconv.Itoa(int(int32(fd)))
	}
	address, given := q.argument(path)
	if relative && (!given || address == 0) {
		return start, true, nil
	}
	text, err := q.text(address)
	switch {
	case err != nil:
		return "", false, err
	case text == "" && q.action < openFile && q.flags()&unix.AT_EMPTY_PATH != 0:
		return start, true, nil
	case text == "":
		return "", false, unix.ENOENT
	case !filepath.IsAbs(text):
		return start + "/" + text, false, nil
	}
	for own, theirs := range map[string]string{"/proc/self/": "/", "/proc/thread-self/": "/", "/dev/fd/": "/fd/"} {
		if rest, ok := strings.CutPrefix(text, own); ok {
			return caller + theirs + rest, false, nil
		}
	}
	return text, false, nil
}

// held is a file that we have open only to point at it.
type held struct {
	fd int
	// real is its path without links.
	real string
}

func hold(path string, flags int) (held, error) {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC|flags, 0)
	if err != nil {
		return held{fd: -1}, err
	}
	h := held{fd: fd}
	h.real, _ = os.Readlink(h.path()) // without one it lies in no folder
	return h, nil
}

// path leads to the very file, wherever that is by now.
func (h held) path() string { return "/proc/self/fd/" + strconv.Itoa(h.fd) }

func (h held) close() { closeDescriptors(h.fd) }

// owns reports whether a path without links is one of the tree's folders or loans, or lies in one.
func (r *referee) owns(path string) bool {
	return r.loans.cover(path) || slices.ContainsFunc(r.writable, func(folder string) bool { return path == folder || below(path, folder) })
}

func (r *referee) changeMetadata(q *request) error {
	path, bare, err := q.path('d', 'p')
	if err != nil {
		return err
	}
	flags := 0
	if !bare && q.flags()&unix.AT_SYMLINK_NOFOLLOW != 0 {
		flags = unix.O_NOFOLLOW
	}
	file, err := hold(path, flags)
	if err != nil {
		return err
	}
	defer file.close()
	var stat unix.Stat_t
	if err := unix.Fstat(file.fd, &stat); err != nil {
		return err
	}
	// A pipe, or a file that has lost its name, is the caller's if it has it open.
	if nameless := stat.Nlink == 0 || strings.HasPrefix(file.real, "pipe:"); !r.owns(file.real) && (!bare || !nameless) {
		return unix.EPERM
	}
	switch q.action {
	case changeMode:
		return unix.Chmod(file.path(), uint32(q.value(0))&0o7777)
	case changeOwner: // only root could give a file away, and the tree is not that
		if user, group := uint32(q.value(0)), uint32(q.value(1)); int32(user) != -1 && user != stat.Uid || int32(group) != -1 && group != stat.Gid {
			return unix.EPERM
		}
		return nil
	}
	times, err := q.times()
	if err != nil {
		return err
	}
	return unix.UtimesNanoAt(unix.AT_FDCWD, file.path(), times, 0)
}

// times returns nil for "now".
func (q *request) times() ([]unix.Timespec, error) {
	address := q.value(0)
	if address == 0 {
		return nil, nil
	}
	if q.action == changeTimesWhole {
		seconds, err := readValue[[2]int64](q, address)
		return []unix.Timespec{{Sec: seconds[0]}, {Sec: seconds[1]}}, err
	}
	times, err := readValue[[2]unix.Timespec](q, address)
	if q.action == changeTimesMicro {
		times[0].Nsec, times[1].Nsec = 1000*times[0].Nsec, 1000*times[1].Nsec
	}
	return times[:], err
}
