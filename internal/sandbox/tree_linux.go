package sandbox

import (
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"golang.org/x/sys/unix"
)

// tagResource is a limit that Linux no longer enforces, but still passes on
// through fork, exec and setsid. Each tree has a value of its own there, which
// the seccomp filter keeps it from changing.
const tagResource = unix.RLIMIT_LOCKS

func canTag() bool {
	var ours unix.Rlimit
	return unix.Getrlimit(tagResource, &ours) == nil && ours.Max >= 1<<63-1
}

const (
	// forkGrace is how long a pid is asked about: it is handed out before its process can be seen.
	forkGrace = 50 * time.Millisecond
	// listInterval is less than it takes for the pids to go all the way round.
	listInterval = 500 * time.Millisecond
	// maxNewPids is where asking about each costs more than listing /proc.
	maxNewPids = 512
)

// tree finds the descendants of a first process. That one is reaped last, so
// its pid, which also names its session and group, cannot be reused meanwhile.
type tree struct {
	first   int
	tag     uint64
	others  []int // as found, so parents before their children; zombies too
	settled int   // pids up to here need not be asked about again
	recent  int   // what settled becomes when forkGrace has passed
	marked  time.Time
	listed  time.Time

	keeper    *keeper       // gets the orphans in place of us, if the tree is in a pid namespace
	reapedCPU time.Duration // of the orphans
}

func newTree() tree { return tree{tag: 1<<62 | rand.Uint64()>>2} }

func (t *tree) plant(first int) {
	now := time.Now()
	t.first, t.settled, t.recent, t.marked, t.listed = first, first, first, now, now
}

// owns reports whether a process or thread belongs to the tree.
func (t *tree) owns(pid int) bool {
	session, err := unix.Getsid(pid)
	if err != nil || session == t.first {
		return err == nil
	}
	var limit unix.Rlimit
	return unix.Prlimit(pid, tagResource, nil, &limit) == nil && limit.Max == t.tag
}

// refresh updates others. Unless thorough, it mostly asks only about new pids.
func (t *tree) refresh(thorough bool) {
	t.others = slices.DeleteFunc(t.others, func(pid int) bool { return !t.owns(pid) })
	consider := func(pid int) {
		if pid != t.first && t.owns(pid) && !slices.Contains(t.others, pid) && isProcess(pid) {
			t.others = append(t.others, pid)
		}
	}
	now, latest := time.Now(), latestPid()
	if thorough || latest == 0 || latest < t.settled || latest-t.settled > maxNewPids || now.Sub(t.listed) > listInterval {
		for _, pid := range numberedEntries("/proc") {
			consider(pid)
		}
		t.listed = now
	} else {
		for pid := t.settled + 1; pid <= latest; pid++ {
			consider(pid)
		}
	}
	if now.Sub(t.marked) > forkGrace {
		t.settled, t.recent, t.marked = t.recent, latest, now
	}
}

// isProcess tells a process from a thread, which takes its number from the same series.
func isProcess(pid int) bool { return !errors.Is(unix.Tgkill(pid, pid, 0), unix.ESRCH) }

// survey returns the state of the others, after reaping the orphans that have ended.
func (t *tree) survey() (stats []stat, reaped bool) {
	t.others = slices.DeleteFunc(t.others, func(pid int) bool {
		s, ok := readStat(pid)
		if ok && s.ended {
			if cpu, orphan := t.reapOrphan(s); orphan {
				t.reapedCPU += cpu
				ok, reaped = false, true
			}
		}
		if ok {
			stats = append(stats, s)
		}
		return !ok
	})
	return stats, reaped
}

func (t *tree) reapOrphan(s stat) (time.Duration, bool) {
	if t.keeper != nil && s.parent == t.keeper.pid {
		return t.keeper.reap(s.pid)
	}
	usage, ours := reap(s.pid, unix.WNOHANG)
	return cpuTime(usage), ours
}

// killOthers ends all but the first process, unless patience runs out first.
// A killed process cannot fork, so each round leaves only those born during it.
func (t *tree) killOthers(thorough bool) (done bool) {
	pause, killed := 50*time.Microsecond, map[int]bool{}
	for deadline := time.Now().Add(killPatience); time.Now().Before(deadline); {
		t.refresh(thorough)
		found := len(killed)
		for _, pid := range t.others {
			if !killed[pid] {
				t.kill(pid)
				killed[pid] = true
			}
		}
		if len(killed) > found {
			continue // first stop the forking
		}
		clear(killed)
		stats, reaped := t.survey()
		switch alive := countAlive(stats); {
		case alive > 0:
			_ = unix.Nanosleep(&unix.Timespec{Nsec: int64(pause)}, nil) // time.Sleep takes a millisecond at least
			pause = min(2*pause, 2*time.Millisecond)
		case !reaped && (thorough || len(stats) == 0):
			return true
		}
		thorough = true
	}
	return false
}

// kill takes hold of the process before it checks whose it is, so a reused pid is never hit.
func (t *tree) kill(pid int) {
	fd, err := unix.PidfdOpen(pid, 0)
	if err == nil {
		defer closeDescriptors(fd)
	}
	if t.owns(pid) && (err != nil || unix.PidfdSendSignal(fd, unix.SIGKILL, nil, 0) != nil) && t.owns(pid) {
		_ = unix.Kill(pid, unix.SIGKILL) // a kernel without pidfds
	}
}

func countAlive(stats []stat) (alive int) {
	for _, s := range stats {
		if !s.ended {
			alive++
		}
	}
	return alive
}

func cpuTime(usage unix.Rusage) time.Duration {
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
