package sandbox

import (
	"errors"
	"fmt"
	"os"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Process is a started command. On macOS its tree is its process group.
type Process struct {
	pid    int
	exited *os.File
	done   chan struct{} // closed once exit and usage are set
	exit   Exit
	usage  Usage
	closed sync.Once
}

// Features lists the protections and says which of them this system has.
func Features() []Feature {
	const linuxOnly = "needs Linux"
	return []Feature{
		{featureFiles, false, linuxOnly},
		{featureMetadata, false, linuxOnly},
		{featureSignals, false, linuxOnly},
		{featureNetwork, false, linuxOnly},
		{featureFilter, false, linuxOnly},
		{featureMemory, false, "memory and CPU time are known only once a program has ended"},
		{featureCleanUp, false, "a child that leaves its process group is not ended"},
	}
}

// Start starts a command, with files as its descriptors and the null device for a nil one.
func Start(c Command, files []*os.File) (*Process, error) {
	if err := c.validate(); err != nil {
		return nil, err
	}
	fds, release, err := descriptors(files)
	if err != nil {
		return nil, err
	}
	defer release()
	exited, running, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	pid, err := syscall.ForkExec(c.Args[0], c.Args, &syscall.ProcAttr{
		Dir: c.Dir, Env: c.Env, Files: fds, Sys: &syscall.SysProcAttr{Setsid: true},
	})
	if err != nil {
		closeFiles(exited, running)
		return nil, fmt.Errorf("start %s: %w", c.Args[0], err)
	}
	p := &Process{pid: pid, exited: exited, done: make(chan struct{})}
	go func() {
		p.reap()
		close(p.done)
		closeFiles(running)
	}()
	return p, nil
}

func (p *Process) reap() {
	var status unix.WaitStatus
	var usage unix.Rusage
	for {
		if _, err := unix.Wait4(p.pid, &status, 0, &usage); !errors.Is(err, unix.EINTR) {
			break
		}
	}
	p.exit = Exit{Code: status.ExitStatus()}
	if status.Signaled() {
		p.exit.Signal = status.Signal()
	}
	p.usage = Usage{CPU: time.Duration(usage.Utime.Nano() + usage.Stime.Nano()), Memory: Size(usage.Maxrss)}
}

// Exited returns a descriptor that polls readable once the first process has ended.
func (p *Process) Exited() int { return int(p.exited.Fd()) }

// Wait waits for the first process and says how it ended.
func (p *Process) Wait() Exit {
	<-p.done
	return p.exit
}

// Usage counts the processes, and has CPU time and peak memory once the first has ended.
func (p *Process) Usage() Usage {
	select {
	case <-p.done:
		return Usage{CPU: p.usage.CPU, Memory: p.usage.Memory, Processes: p.Strays()}
	default:
		return Usage{Processes: 1 + p.Strays()}
	}
}

// Strays counts the live processes other than the first.
func (p *Process) Strays() int { return len(p.strays()) }

func (p *Process) strays() (pids []int) {
	const zombie = 5 // SZOMB
	group, _ := unix.SysctlKinfoProcSlice("kern.proc.pgrp", p.pid)
	for i := range group {
		if proc := &group[i].Proc; int(proc.P_pid) != p.pid && proc.P_stat != zombie {
			pids = append(pids, int(proc.P_pid))
		}
	}
	return pids
}

// KillStrays ends every process but the first, and returns when they are gone.
func (p *Process) KillStrays() {
	for deadline := time.Now().Add(killPatience); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		pids := p.strays()
		if len(pids) == 0 {
			return
		}
		for _, pid := range pids {
			_ = unix.Kill(pid, unix.SIGKILL)
		}
	}
}

// Close ends the whole tree and frees its descriptors. It may be called again.
func (p *Process) Close() {
	p.closed.Do(func() {
		if p.Usage().Processes > 0 { // the number of an empty group may be another's by now
			_ = unix.Kill(-p.pid, unix.SIGKILL)
		}
		p.Wait()
		p.KillStrays()
		closeFiles(p.exited)
	})
}

// NamelessFile returns an empty regular file that no path leads to.
func NamelessFile() (*os.File, error) {
	file, err := os.CreateTemp("", "stdin")
	if err != nil {
		return nil, err
	}
	if err := os.Remove(file.Name()); err != nil {
		closeFiles(file)
		return nil, err
	}
	return file, nil
}
