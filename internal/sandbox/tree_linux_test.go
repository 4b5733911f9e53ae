package sandbox

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/sys/unix"
)

// threeStrays prints the pids of a child, an orphan, and an orphan in a session of its own.
const threeStrays = `sleep 60 & echo $! $(sleep 60 >&- & echo $!) $(setsid bash -c 'sleep 60 >&- & echo $!'); read; echo alive`

func pidsIn(line string) (pids []int) {
	for field := range strings.FieldsSeq(line) {
		pids = append(pids, number([]byte(field)))
	}
	return pids
}

// members returns the pids, as they are numbered here, of all that a tree has.
func members(p *Process) (pids []int) {
	return slices.DeleteFunc(numberedEntries("/proc"), func(pid int) bool { return !p.tree.owns(pid) })
}

func wantGone(t *testing.T, pids []int) {
	t.Helper()
	for _, pid := range pids {
		if exists(pid) {
			t.Errorf("process %d is left", pid)
		}
	}
}

// wantNothingLeft looks for the processes that a command printed, in its slot if that numbers them itself.
func wantNothingLeft(t *testing.T, c Command, printed []byte) {
	t.Helper()
	proc := "/proc/"
	if c.Slot.isolated() {
		proc = c.Slot.keeper.reach(c.Slot.dir + proc)
	}
	for pid := range strings.FieldsSeq(string(printed)) {
		if _, err := os.Stat(proc + pid); err == nil {
			t.Errorf("process %s is left", pid)
		}
	}
}

func TestTreesAreToldApart(t *testing.T) {
	need(t, featureCleanUp)
	own := exec.Command("/bin/sh", "-c", "exit 7") // stays a zombie until it is waited for
	if err := own.Start(); err != nil {
		t.Fatal(err)
	}
	a, b := startTalk(t, thisKernel(), shell(t, threeStrays)), startTalk(t, thisKernel(), shell(t, threeStrays))
	_, _ = a.line(), b.line()
	all := append(members(a.Process), members(b.Process)...)
	if a.Strays() != 3 || b.Strays() != 3 || a.Usage().Processes != 4 {
		t.Errorf("got %d and %d strays and %+v, want 3, 3 and 4 processes", a.Strays(), b.Strays(), a.Usage())
	}
	a.KillStrays()
	if a.Strays() != 0 || b.Strays() != 3 {
		t.Errorf("got %d and %d strays, want 0 and 3", a.Strays(), b.Strays())
	}
	must(a.in.WriteString("\n"))
	if rest := a.rest(); !strings.HasSuffix(rest, "alive\n") {
		t.Errorf("got %q, want the first process to live on", rest)
	}
	must(b.in.WriteString("\n"))
	if exit := b.Wait(); exit != (Exit{}) || b.Strays() != 3 {
		t.Errorf("got %+v and %d strays, want success and 3", exit, b.Strays())
	}
	a.Close()
	b.Close()
	wantGone(t, all)
	if _ = own.Wait(); own.ProcessState.ExitCode() != 7 {
		t.Errorf("our own child: got %v, want exit status 7", own.ProcessState)
	}
}

func TestThreadsAreNotStrays(t *testing.T) {
	p := startTalk(t, thisKernel(), python(t, "import threading\nfor _ in range(3): threading.Thread(target=threading.Event().wait).start()\nprint()"))
	p.line()
	if p.Strays() != 0 || p.Usage().Processes != 4 {
		t.Errorf("got %d strays and %+v, want none and 4 processes", p.Strays(), p.Usage())
	}
}

func TestCloseCatchesAProcessThatKeepsMoving(t *testing.T) {
	need(t, featureCleanUp)
	p := startTalk(t, thisKernel(), python(t, `
import os, time
for hop in range(2000):
    if os.fork(): os._exit(0)
    os.setsid()
    if hop == 20: print()
time.sleep(20)`))
	p.line()
	p.Close()
	for _, pid := range numberedEntries("/proc") {
		if p.tree.owns(pid) {
			t.Errorf("process %d is left", pid)
		}
	}
}

func TestExitedPollsReadable(t *testing.T) {
	old := thisKernel()
	old.pidfd = false
	for _, k := range []kernel{thisKernel(), old} {
		p := startTalk(t, k, shell(t, `sleep 60 & read; exit 4`))
		fds := []unix.PollFd{{Fd: int32(p.Exited()), Events: unix.POLLIN}}
		readable := func() bool { n, _ := unix.Poll(fds, 0); return n == 1 && fds[0].Revents&unix.POLLIN != 0 }
		if readable() {
			t.Error("readable while it runs")
		}
		closeFiles(p.in)
		eventually(t, "it is readable", readable)
		p.Close()
		if exit := p.Wait(); exit.Code != 4 {
			t.Errorf("got %+v, want code 4", exit)
		}
	}
}

func TestManyAtOnceLeaveNothing(t *testing.T) {
	need(t, featureCleanUp)
	c := shell(t, `setsid sleep 60 & echo $$ $!`)
	run(t, c)
	before := len(numberedEntries("/proc/self/fd"))
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 20 {
				r := must(Run(t.Context(), c, nil))
				if r.Exit != (Exit{}) || len(pidsIn(string(r.Stdout))) != 2 {
					t.Errorf("got %+v", r)
				}
				wantNothingLeft(t, c, r.Stdout)
			}
		})
	}
	group.Wait()
	if after := len(numberedEntries("/proc/self/fd")); after > before {
		t.Errorf("got %d descriptors, want %d", after, before)
	}
}

// inOwnProcess reports whether this is the copy of the test binary that it otherwise returns, unstarted.
func inOwnProcess(t *testing.T) (*exec.Cmd, bool) {
	command := exec.Command(must(os.Executable()), "-test.run=^"+t.Name()+"$")
	command.Env = append(os.Environ(), ownProcessVariable+"=1", "TMPDIR="+t.TempDir())
	return command, os.Getenv(ownProcessVariable) != ""
}

func TestTreeDiesWithItsOwner(t *testing.T) {
	need(t, featureCleanUp)
	owner, inside := inOwnProcess(t)
	if inside {
		p := startTalk(t, thisKernel(), shell(t, threeStrays+"; sleep 60"))
		p.line()
		p.Usage()
		fmt.Println(strings.Trim(fmt.Sprint(members(p.Process)), "[]"))
		p.Wait()
		return
	}
	becomeSubreaper() // so that the tree comes to us, and we see how it ends
	output := bufio.NewReader(must(owner.StdoutPipe()))
	if err := owner.Start(); err != nil {
		t.Fatal(err)
	}
	pids := pidsIn(must(output.ReadString('\n')))
	_ = owner.Process.Kill()
	_ = owner.Wait()
	if len(pids) != 4 {
		t.Fatalf("got %v, want 4 pids", pids)
	}
	for _, pid := range pids {
		eventually(t, fmt.Sprint("process ", pid, " has ended"), func() bool {
			s, there := readStat(pid)
			return !there || s.ended
		})
		reap(pid, unix.WNOHANG)
	}
}

func TestWithoutLandlockTheOwnerIsStillClosed(t *testing.T) {
	need(t, featureFilter)
	owner, inside := inOwnProcess(t)
	if !inside {
		if output, err := owner.CombinedOutput(); err != nil {
			t.Errorf("%v:\n%s", err, output)
		}
		return
	}
	t.Setenv(namespacesVariable, "off")
	probes{
		`open(f"/proc/{os.getppid()}/environ").read()`: "EACCES",
		`open(f"/proc/{os.getppid()}/fd/1")`:           "EACCES",
		`os.kill(os.getppid(), 0)`:                     "EPERM",
		`os.kill(os.getpid(), 0)`:                      "ok",
		`socket()`:                                     "EACCES",
	}.check(t, kernel{seccomp: true}, Policy{}, "")
}
