package sandbox

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

// A keeper is process 1 of a slot, and holds its namespaces. It is a script
// that never reaches an exec, so it needs no program and copies no memory.
// It mounts the slot's folders, and then reaps the orphans that we name.
// When our end of its line closes, as it does if we die, the keeper exits and
// the kernel kills everything in the slot.
//
// It shares our memory, but the slot's commands cannot trace or even see it:
// it has capabilities that they lack, and is outside their Landlock domains.
type keeper struct {
	pid    int
	handle *os.File // a pidfd
	script *script

	mu   sync.Mutex
	line *os.File
}

const slotNamespaces = unix.CLONE_NEWUSER | unix.CLONE_NEWNS | unix.CLONE_NEWPID | unix.CLONE_NEWIPC | unix.CLONE_NEWNET

func startKeeper(dir string, room Size) (*keeper, error) {
	ends, err := unix.Socketpair(unix.AF_UNIX, unix.SOCK_SEQPACKET|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, err
	}
	k := &keeper{script: keeperScript(uintptr(ends[1]), dir, room), line: os.NewFile(uintptr(ends[0]), "keeper")}
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	k.pid, err = k.script.launch(slotNamespaces)
	closeDescriptors(ends[1])
	if err != nil {
		closeFiles(k.line)
		k.script.release()
		return nil, fmt.Errorf("create user namespaces: %w", err)
	}
	if err := k.setUp(); err != nil {
		k.stop()
		return nil, err
	}
	return k, nil
}

func keeperScript(line uintptr, dir string, room Size) *script {
	s := &script{}
	s.try(unix.SYS_DUP3, line, 0)
	s.must("close descriptors", unix.SYS_CLOSE_RANGE, 1, 1<<32-1)
	s.must("start a session", unix.SYS_SETSID)
	word := address(s, new(uint64))
	s.hear(word)

	s.mount("", "/", "", unix.MS_REC|unix.MS_SLAVE, "")
	s.mount("tmpfs", dir, "tmpfs", plain, "mode=755")
	// A view of a folder above this one must not take the other views along.
	s.mount("", dir, "", unix.MS_UNBINDABLE, "")
	files, proc := filepath.Join(dir, "files"), filepath.Join(dir, "proc")
	s.makeFolder(files)
	s.mount("tmpfs", files, "tmpfs", plain, "mode=755,"+boundTo(room))
	s.makeFolder(proc)
	s.mount("proc", proc, "proc", plain|unix.MS_NOEXEC, "hidepid=ptraceable")
	s.restrict(proc, unix.MOUNT_ATTR_RDONLY, 0)
	s.must("answer", unix.SYS_WRITE, 0, word, 8)

	// Each word that it hears becomes the first argument of the wait.
	hearing, usage := len(s.calls), new(unix.Rusage)
	s.hear(0)
	s.try(unix.SYS_WAIT4, 0, 0, unix.WNOHANG|unix.WALL, address(s, usage))
	s.try(unix.SYS_WRITE, 0, address(s, usage), unsafe.Sizeof(*usage))
	s.calls[hearing].args[1] = address(s, &s.calls[hearing+1].args[0])
	s.calls[len(s.calls)-1].next = &s.calls[hearing]
	return s
}

// plain are the flags of a file system that holds no devices and gives no privileges.
const plain = unix.MS_NOSUID | unix.MS_NODEV

// boundTo returns the options of a tmpfs. Empty files take no room, so their number is bounded too.
func boundTo(room Size) string { return fmt.Sprintf("size=%d,nr_inodes=%d", room, room/4096) }

// hear waits for a word on descriptor 0, and ends the script if none will come.
func (s *script) hear(word uintptr) {
	s.must("listen", unix.SYS_READ, 0, word, 8)
	s.calls[len(s.calls)-1].least = 8
}

func (k *keeper) setUp() error {
	fd, err := unix.PidfdOpen(k.pid, 0)
	if err != nil {
		return fmt.Errorf("open a pidfd: %w", err)
	}
	k.handle = os.NewFile(uintptr(fd), "pidfd")
	if err := k.mapIdentity("uid_map", os.Geteuid()); err != nil {
		return err
	}
	if err := k.mapIdentity("gid_map", os.Getegid()); err != nil {
		return err
	}
	if err := k.ask(0, make([]byte, 8)); err != nil {
		return errors.Join(k.script.failure(), ignore(err, io.EOF))
	}
	_, err = os.Stat(k.reach("/"))
	return err
}

func ignore(err, expected error) error {
	if errors.Is(err, expected) {
		return nil
	}
	return err
}

// mapIdentity lets ids mean inside what they mean here. Root maps them all, so
// that it can still read other users' files. Anyone else may map only their own.
func (k *keeper) mapIdentity(file string, own int) error {
	dir := "/proc/" + strconv.Itoa(k.pid) + "/"
	if os.Geteuid() == 0 {
		var all []byte
		for line := range strings.Lines(string(readSmall("/proc/self/"+file, make([]byte, 4096)))) {
			if fields := strings.Fields(line); len(fields) == 3 {
				all = fmt.Appendln(all, fields[0], fields[0], fields[2])
			}
		}
		if os.WriteFile(dir+file, all, 0) == nil {
			return nil
		}
	}
	_ = os.WriteFile(dir+"setgroups", []byte("deny"), 0) // if it fails, so does the map
	return os.WriteFile(dir+file, fmt.Appendln(nil, own, own, 1), 0)
}

func (k *keeper) ask(word int, answer []byte) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	if _, err := k.line.Write(binary.NativeEndian.AppendUint64(nil, uint64(word))); err != nil {
		return err
	}
	_, err := io.ReadFull(k.line, answer)
	return err
}

// reach returns the path by which this process gets to one among the keeper's mounts.
func (k *keeper) reach(path string) string { return "/proc/" + strconv.Itoa(k.pid) + "/root" + path }

// reap collects an orphan that has ended, and returns its CPU time.
func (k *keeper) reap(pid int) (time.Duration, bool) {
	var usage unix.Rusage
	inside := innermostPid(pid)
	if inside == 0 || k.ask(inside, unsafe.Slice((*byte)(unsafe.Pointer(&usage)), unsafe.Sizeof(usage))) != nil {
		return 0, false
	}
	_, left := readStat(pid)
	return cpuTime(usage), !left
}

// stop ends the keeper. It is gone only when we have reaped the first process
// of each command, so the wait for it goes on in the background if that takes long.
func (k *keeper) stop() {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.line.Close() != nil {
		return // it was stopped before
	}
	_ = unix.Kill(k.pid, unix.SIGKILL)
	closeFiles(k.handle)
	gone := make(chan struct{})
	go func() {
		reap(k.pid, 0)
		k.script.release()
		close(gone)
	}()
	select {
	case <-gone:
	case <-time.After(killPatience):
	}
}
