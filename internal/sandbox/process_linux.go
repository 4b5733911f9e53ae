package sandbox

import (
	"os"
	"slices"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

// Process is a started command with all its descendants. It is safe for concurrent use.
type Process struct {
	slot    *Slot
	limits  Limits
	exited  *os.File
	referee *referee // nil if the filter asks nothing
	view    *view    // nil without namespaces

	waited    sync.Once
	exit      Exit
	exitUsage unix.Rusage

	mu        sync.Mutex
	tree      tree
	lifelines lifelines
	queue     runQueue
	cpu       time.Duration
	peak      Size
	closed    bool
}

// watch sets up the descriptors that follow a process that has just started.
func (p *Process) watch(k kernel) error {
	p.lifelines.follow(p.tree.first, nil)
	if k.pidfd {
		fd, err := unix.PidfdOpen(p.tree.first, 0)
		if err == nil {
			p.exited = os.NewFile(uintptr(fd), "pidfd")
		}
		return err
	}
	exited, running, err := os.Pipe()
	if err != nil {
		return err
	}
	p.exited = exited
	go func() {
		p.Wait()
		_, _ = running.Write([]byte{0})
		closeFiles(running)
	}()
	return nil
}

// Exited returns a descriptor that polls readable once the first process has ended.
func (p *Process) Exited() int { return int(p.exited.Fd()) }

// Wait waits for the first process and says how it ended. It may be called again, also after Close.
func (p *Process) Wait() Exit {
	p.waited.Do(func() { p.exit, p.exitUsage, _ = awaitExit(p.tree.first, 0) })
	return p.exit
}

// Usage returns what the tree uses now. Once the first process has ended, and
// after Close, Memory is the peak.
func (p *Process) Usage() Usage {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return Usage{CPU: p.cpu, Waited: p.queue.total, Memory: p.peak}
	}
	p.tree.refresh(false)
	if found := 1 + len(p.tree.others); p.limits.Processes > 0 && found > p.limits.Processes {
		// A fork storm leaves us little processor time, and the caller needs it to end the storm.
		return Usage{CPU: p.cpu, Waited: p.queue.total, Memory: p.peak, Processes: found}
	}
	stats := p.survey()
	var usage Usage
	// Parents are read before their children, so that one which is waited for meanwhile does not count twice.
	_, final, ended := awaitExit(p.tree.first, unix.WNOHANG)
	var zombie []stat
	if ended {
		usage.CPU, zombie = cpuTime(final), []stat{{pid: p.tree.first}}
	} else if first, ok := readStat(p.tree.first); ok {
		stats = append([]stat{first}, stats...)
	}
	for _, s := range stats {
		if own := ownCPU(s.pid); own > 0 {
			usage.CPU += own + s.childrenCPU
		}
		usage.Processes += s.threads
	}
	p.cpu = max(p.cpu, usage.CPU+p.tree.reapedCPU)
	usage.CPU, usage.Memory = p.cpu, p.memory(stats)
	usage.Waited = p.queue.update(append(zombie, stats...), p.cpu)
	p.peak = max(p.peak, usage.Memory)
	if ended {
		p.peak = max(p.peak, p.peakOf(final))
		usage.Memory = p.peak
	}
	return usage
}

// memory adds up resident memory. Only if that passes the limit does it pay for
// counting the pages that forked processes share once.
func (p *Process) memory(stats []stat) Size {
	var sum, largest, shares Size
	for _, s := range stats {
		sum, largest = sum+s.resident, max(largest, s.resident)
	}
	if p.limits.Memory == 0 || sum <= p.limits.Memory {
		return sum
	}
	if largest > p.limits.Memory {
		return largest
	}
	for _, s := range stats {
		if !s.borrower { // after vfork it would show all of its parent's share
			shares += s.proportional()
		}
	}
	return max(shares, largest)
}

// peakOf returns the peak memory of a first process that has ended. The kernel's
// figure includes our own peak, as the child shared our memory until its exec.
// One no higher than that is replaced by an estimate, which never passes the limit.
func (p *Process) peakOf(usage unix.Rusage) Size {
	const slack = 1 << 20 // the kernel's counters lag
	var ours unix.Rusage
	_ = unix.Getrusage(unix.RUSAGE_SELF, &ours)
	peak := Size(usage.Maxrss) << 10
	if peak > Size(ours.Maxrss)<<10+slack {
		return peak
	}
	estimate := min(peak, Size(usage.Minflt+usage.Majflt)*pageSize)
	if p.limits.Memory > 0 {
		return min(estimate, p.limits.Memory)
	}
	return estimate
}

// survey follows a refresh. An orphan that just ended may have left a child, so then it looks again.
func (p *Process) survey() []stat {
	stats, reaped := p.tree.survey()
	for tries := 0; reaped && tries < 3; tries++ {
		p.tree.refresh(false)
		stats, reaped = p.tree.survey()
	}
	p.lifelines.follow(p.tree.first, stats)
	return stats
}

// members returns the tree's processes as they were last found.
func (p *Process) members() []int {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return nil
	}
	return append([]int{p.tree.first}, p.tree.others...)
}

// Strays counts the live processes other than the first.
func (p *Process) Strays() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return 0
	}
	p.tree.refresh(false)
	return countAlive(p.survey())
}

// KillStrays ends every process but the first, and returns when they are gone.
func (p *Process) KillStrays() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if !p.closed {
		p.tree.killOthers(false)
	}
}

// Close ends the whole tree, reaps it and frees its descriptors. It may be called again.
func (p *Process) Close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return
	}
	p.closed = true
	_ = unix.Kill(-p.tree.first, unix.SIGKILL) // a session's leader cannot leave its group
	// A storm may take longer than one try; only processes that are stuck are given up on.
	for left := []int(nil); !p.tree.killOthers(false) && !slices.Equal(left, p.tree.others); {
		left = slices.Clone(p.tree.others)
	}
	p.Wait()
	p.tree.killOthers(p.tree.settled != p.tree.first) // the children of the first are ours to reap now
	reap(p.tree.first, 0)
	p.cpu = max(p.cpu, cpuTime(p.exitUsage)+p.tree.reapedCPU)
	p.peak = max(p.peak, p.peakOf(p.exitUsage))
	for _, line := range p.lifelines {
		line.release()
	}
	closeFiles(p.exited)
	p.leave()
}

// leave gives up what the tree was lent.
func (p *Process) leave() {
	if p.slot != nil {
		p.slot.running.Delete(p)
	}
	if p.referee != nil {
		p.referee.stop()
	}
	if p.view != nil {
		p.view.users.Add(-1)
	}
}
