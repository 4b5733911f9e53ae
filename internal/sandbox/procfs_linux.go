package sandbox

import (
	"bytes"
	"os"
	"strconv"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

var pageSize = Size(os.Getpagesize())

// stat is what /proc says of a process.
type stat struct {
	pid, parent, group int
	threads            int
	ended              bool          // a zombie
	borrower           bool          // just forked, so its memory is still its parent's
	childrenCPU        time.Duration // of those it has waited for
	resident           Size
}

func readStat(pid int) (stat, bool) { return readStatIn("/proc/"+strconv.Itoa(pid), pid) }

func readStatIn(dir string, pid int) (stat, bool) {
	const (
		tick          = 10 * time.Millisecond // USER_HZ
		forkedNotExec = 0x40                  // PF_FORKNOEXEC
		fewFaults     = 100
	)
	var buffer [1024]byte
	text := readSmall(dir+"/stat", buffer[:])
	fields := bytes.Fields(text[bytes.LastIndexByte(text, ')')+1:]) // the name before it may hold anything
	if len(fields) < 22 {
		return stat{}, false
	}
	field := func(n int) int { return number(fields[n-3]) } // as proc_pid_stat(5) counts them
	s := stat{
		pid: pid, parent: field(4), group: field(5), threads: field(20),
		borrower:    field(9)&forkedNotExec != 0 && field(10) < fewFaults,
		childrenCPU: time.Duration(field(16)+field(17)) * tick,
		resident:    Size(field(24)) * pageSize,
	}
	if state := fields[0][0]; state == 'Z' || state == 'X' {
		s.ended = s.threads <= 1
		if !s.ended { // only the main thread is gone, and with it the figure
			for _, thread := range numberedEntries(dir + "/task") {
				if thread != pid && s.resident == 0 {
					other, _ := readStatIn(dir+"/task/"+strconv.Itoa(thread), thread)
					s.resident = other.resident
				}
			}
		}
	}
	return s, true
}

// proportional returns resident memory with each shared page divided among its users.
// It walks the page tables, which takes milliseconds.
func (s stat) proportional() Size {
	var buffer [2048]byte
	_, rest, _ := bytes.Cut(readSmall("/proc/"+strconv.Itoa(s.pid)+"/smaps_rollup", buffer[:]), []byte("\nPss:"))
	if kibibytes, _, ok := bytes.Cut(rest, []byte("kB")); ok {
		return Size(number(kibibytes)) << 10
	}
	now, _ := readStat(s.pid) // it hides its maps, or has just ended
	return now.resident
}

// anonymous returns the resident memory that is not a file's.
func (s stat) anonymous() Size {
	pages := bytes.Fields(readSmall("/proc/"+strconv.Itoa(s.pid)+"/statm", make([]byte, 128)))
	if len(pages) < 3 {
		return 0
	}
	return Size(number(pages[1])-number(pages[2])) * pageSize
}

// statusField returns the value of a line in a process's status.
func statusField(pid int, name string) []byte {
	_, rest, _ := bytes.Cut(readSmall("/proc/"+strconv.Itoa(pid)+"/status", make([]byte, 16<<10)), []byte("\n"+name+":"))
	line, _, _ := bytes.Cut(rest, []byte("\n"))
	return line
}

// innermostPid returns the number that a process has in its own pid namespace, or 0.
func innermostPid(pid int) int {
	pids := statusField(pid, "NSpid")
	return number(pids[bytes.LastIndexByte(pids, '\t')+1:])
}

// ownCPU reads the process's CPU clock, which is finer than the ticks in /proc.
func ownCPU(pid int) time.Duration {
	const scheduled = 2 // CPUCLOCK_SCHED
	var now unix.Timespec
	_ = unix.ClockGettime(int32(^pid<<3|scheduled), &now)
	return time.Duration(now.Nano())
}

// loadavg is -1 where a container serves an imitation of that file.
var loadavg = sync.OnceValue(func() int {
	fd, err := unix.Open("/proc/loadavg", unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return -1
	}
	var system unix.Statfs_t
	if unix.Fstatfs(fd, &system) != nil || system.Type != unix.PROC_SUPER_MAGIC {
		closeDescriptors(fd)
		return -1
	}
	return fd
})

// latestPid returns the pid that the kernel handed out last, or 0 if it does not say.
func latestPid() int {
	var buffer [128]byte
	n, _ := unix.Pread(loadavg(), buffer[:], 0)
	text := buffer[:max(n, 0)]
	return number(text[bytes.LastIndexByte(text, ' ')+1:])
}

func numberedEntries(path string) (numbers []int) {
	dir, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer closeFiles(dir)
	names, _ := dir.Readdirnames(0)
	for _, name := range names {
		if n, err := strconv.Atoi(name); err == nil {
			numbers = append(numbers, n)
		}
	}
	return numbers
}

// readSmall reads a file of /proc in half the calls that os.ReadFile makes.
func readSmall(path string, buffer []byte) []byte {
	fd, err := unix.Open(path, unix.O_RDONLY|unix.O_CLOEXEC, 0)
	if err != nil {
		return nil
	}
	defer closeDescriptors(fd)
	n, _ := unix.Read(fd, buffer)
	return buffer[:max(n, 0)]
}

func number(text []byte) int {
	n, _ := strconv.Atoi(string(bytes.TrimSpace(text)))
	return n
}
