package sandbox

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"syscall"

	"golang.org/x/sys/unix"
)

// Start starts a command, with files as its descriptors and the null device for
// a nil one. Of the limits it sets only those that the kernel holds: the file
// size, and a backstop far above the memory limit.
//
// A command that may have children makes this process a subreaper, so that orphans come to it.
// The tree is killed when this process dies.
func Start(c Command, files []*os.File) (*Process, error) { return thisKernel().start(c, files) }

func (k kernel) start(c Command, files []*os.File) (*Process, error) {
	if err := c.validate(); err != nil {
		return nil, err
	}
	k.prepareHost(c)
	p := &Process{slot: c.Slot, limits: c.Limits, tree: newTree(), lifelines: lifelines{}}
	if err := k.spawn(p, c, files); err != nil {
		if p.tree.first != 0 {
			p.Close()
		} else {
			p.leave()
		}
		return nil, fmt.Errorf("start %s: %w", c.Args[0], err)
	}
	if c.Slot != nil {
		c.Slot.running.Store(p, nil)
	}
	return p, nil
}

func (k kernel) spawn(p *Process, c Command, files []*os.File) error {
	fds, release, err := descriptors(files)
	if err != nil {
		return err
	}
	defer release()
	s := &script{calls: make([]call, 0, 96), purpose: make([]string, 0, 96)}
	defer s.release()

	ruleset, err := k.rulesetFor(p, c)
	if err != nil {
		return err
	}
	defer closeDescriptors(ruleset)
	questions := k.questionsFor(c)
	var handover [2]int
	if questions.any() {
		if handover, err = unix.Socketpair(unix.AF_UNIX, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0); err != nil {
			return err
		}
		defer closeDescriptors(handover[:]...)
	}
	dir := c.Dir
	if c.Slot.isolated() {
		s.enter(c.Slot, c.Policy)
		// Entering has left our own directory, which a view need not have.
		if dir != "" || c.Policy.Off {
			if dir, err = filepath.Abs(dir); err != nil {
				return err
			}
		}
	}
	s.must("start a session", unix.SYS_SETSID)
	s.setAside(fds, ruleset, handover[1])
	s.volunteerForOOMKiller()
	if p.view != nil {
		s.adopt(p.view)
	}
	if dir != "" {
		s.must("enter "+dir, unix.SYS_CHDIR, s.text(dir))
	}
	s.setLimits(c.Limits, p.tree.tag)
	s.dropPrivileges()
	if ruleset >= 0 {
		s.must("apply Landlock", unix.SYS_LANDLOCK_RESTRICT_SELF, uintptr(ruleset))
	}
	if questions.any() {
		s.must("apply seccomp", unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, k.listenerFlags(), s.program(k.filter(c, questions)))
		s.sendListener(handover[1])
	} else if k.seccomp {
		s.must("apply seccomp", unix.SYS_SECCOMP, unix.SECCOMP_SET_MODE_FILTER, filterFlags, s.program(k.filter(c, questions)))
	}
	s.placeDescriptors(fds)
	s.resetSignals()
	if err := s.exec(c); err != nil {
		return err
	}
	pid, err := s.run()
	if err != nil {
		return err
	}
	p.tree.plant(pid)
	if k.landlock < abiFiles { // the child could not, as long as it shared our closed memory
		_ = os.WriteFile("/proc/"+strconv.Itoa(pid)+"/oom_score_adj", []byte(oomScore), 0)
	}
	if questions.any() {
		listener, err := receiveListener(handover[0])
		if err != nil {
			return err
		}
		if p.referee, err = startReferee(listener, &p.tree, c); err != nil {
			return err
		}
	}
	return p.watch(k)
}

// rulesetFor returns a descriptor, for the caller to close, of the command's Landlock
// ruleset, or -1 if it has none. It gives the process its view, if it gets one.
func (k kernel) rulesetFor(p *Process, c Command) (_ int, err error) {
	switch {
	case c.Slot.isolated() && !c.Policy.Off:
		if p.view, err = c.Slot.viewFor(k, c.Policy); err != nil {
			return -1, err
		}
		if p.tree.keeper = c.Slot.keeper; p.view.ruleset >= 0 {
			return duplicate(p.view.ruleset)
		}
	case k.landlock >= abiFiles:
		return rulesets.open(k, c.Policy)
	}
	return -1, nil
}

// setAside renumbers those of fds that placing the others would overwrite, and
// frees descriptor 0, which thereby is the number of whatever the script opens next.
func (s *script) setAside(fds []uintptr, inUse ...int) {
	free := uintptr(max(len(fds), slices.Max(inUse)) + 1)
	for _, fd := range fds {
		free = max(free, fd+1)
	}
	for i, fd := range fds {
		if fd < uintptr(len(fds)) {
			s.must("pass a descriptor", unix.SYS_DUP3, fd, free, unix.O_CLOEXEC)
			fds[i] = free
			free++
		}
	}
	s.try(unix.SYS_CLOSE, 0)
}

// placeDescriptors also closes those that this process inherited without close-on-exec.
func (s *script) placeDescriptors(fds []uintptr) {
	for i, fd := range fds {
		s.must("pass a descriptor", unix.SYS_DUP3, fd, uintptr(i))
	}
	s.try(unix.SYS_CLOSE_RANGE, uintptr(len(fds)), 1<<32-1)
}

const oomScore = "1000"

// volunteerForOOMKiller makes the tree go before the judge when their container runs out of memory.
func (s *script) volunteerForOOMKiller() {
	path, score := []byte("/proc/self/oom_score_adj\x00"), []byte(oomScore)
	s.try(unix.SYS_OPENAT, 0, address(s, &path[0]), unix.O_WRONLY)
	s.try(unix.SYS_WRITE, 0, address(s, &score[0]), uintptr(len(score)))
	s.try(unix.SYS_CLOSE, 0)
}

func (s *script) setLimits(l Limits, tag uint64) {
	lower := func(resource int, value uint64) {
		var ours unix.Rlimit
		if unix.Getrlimit(resource, &ours) == nil {
			value = min(value, ours.Max)
		}
		s.must("set a limit", unix.SYS_PRLIMIT64, 0, uintptr(resource), address(s, &unix.Rlimit{Cur: value, Max: value}))
	}
	lower(unix.RLIMIT_CORE, 0)
	lower(unix.RLIMIT_NOFILE, 4096) // Go raised ours, and some programs close every possible descriptor
	if stack := (&unix.Rlimit{}); l.DeepStack && unix.Getrlimit(unix.RLIMIT_STACK, stack) == nil {
		stack.Cur = stack.Max
		s.try(unix.SYS_PRLIMIT64, 0, unix.RLIMIT_STACK, address(s, stack))
	}
	if l.FileSize > 0 {
		lower(unix.RLIMIT_FSIZE, uint64(l.FileSize))
	}
	if l.Memory > 0 {
		lower(unix.RLIMIT_DATA, dataBackstop(l.Memory))
	}
	s.try(unix.SYS_PRLIMIT64, 0, tagResource, address(s, &unix.Rlimit{Cur: tag, Max: tag}))
}

// dataBackstop leaves room for what runtimes map and never touch: thread
// stacks, and a first heap that is sized after the machine.
func dataBackstop(memory Size) uint64 {
	var machine unix.Sysinfo_t
	_ = unix.Sysinfo(&machine)
	return 2*uint64(min(memory, 1<<60)) + 4<<30 + machine.Totalram*uint64(machine.Unit)/32
}

// dropPrivileges keeps only root's right to open other users' files, which
// Landlock still bounds: a mounted exercise seldom belongs to root.
// no_new_privs stops exec from handing the other capabilities back.
func (s *script) dropPrivileges() {
	header := &unix.CapUserHeader{Version: unix.LINUX_CAPABILITY_VERSION_3}
	var ours [2]unix.CapUserData
	_ = unix.Capget(header, &ours[0])
	kept := ours[0].Permitted & (1 << unix.CAP_DAC_OVERRIDE)
	s.must("drop capabilities", unix.SYS_CAPSET, address(s, header), address(s, &[2]unix.CapUserData{{Effective: kept, Permitted: kept}}))
	s.must("forbid new privileges", unix.SYS_PRCTL, unix.PR_SET_NO_NEW_PRIVS, 1)
}

// resetSignals gives every signal its default action, then unblocks them all.
func (s *script) resetSignals() {
	const setSize = 8
	zeros := address(s, new([4]uint64)) // both SIG_DFL and the empty set
	for signal := uintptr(1); signal <= 64; signal++ {
		s.try(unix.SYS_RT_SIGACTION, signal, zeros, 0, setSize)
	}
	s.must("unblock signals", unix.SYS_RT_SIGPROCMASK, unix.SIG_SETMASK, zeros, 0, setSize)
}

func (s *script) exec(c Command) error {
	args, err := syscall.SlicePtrFromStrings(c.Args)
	if err != nil {
		return fmt.Errorf("an argument holds a NUL byte: %w", err)
	}
	env, err := syscall.SlicePtrFromStrings(c.Env)
	if err != nil {
		return fmt.Errorf("the environment holds a NUL byte: %w", err)
	}
	s.must("execute", unix.SYS_EXECVE, address(s, args[0]), address(s, &args[0]), address(s, &env[0]))
	return nil
}
