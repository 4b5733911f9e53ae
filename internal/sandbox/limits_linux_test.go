package sandbox

import (
	"syscall"
	"testing"
	"time"
)

func TestCPUOfEveryDescendantCounts(t *testing.T) {
	const burn = "import os, time\ndef burn():\n    while time.process_time() < 0.04: pass\n    os._exit(0)\n"
	for name, script := range map[string]string{
		"waited for": "for _ in range(8):\n    os.fork() or burn()\n    os.wait()",
		"orphaned":   "for _ in range(8):\n    os.fork() or (os.fork() and os._exit(0)) or burn()\n    os.wait()",
	} {
		c := python(t, burn+script+"\ntime.sleep(20)")
		c.Limits.CPU = 250 * time.Millisecond
		if r := run(t, c); r.Exceeded != CPULimit {
			t.Errorf("%s: got %+v", name, r)
		}
	}
}

func TestMemoryLimit(t *testing.T) {
	need(t, featureMemory)
	const prelude = "import ctypes, os, subprocess, threading, time\ndef hold(mb, seconds):\n    data = b'a' * (mb << 20)\n    time.sleep(seconds)\n"
	for _, test := range []struct {
		name, script string
		want         Limit
	}{
		{"one process", "hold(150, 20)", MemoryLimit},
		{"several together", "os.fork(); os.fork(); hold(40, 20)", MemoryLimit},
		{"after the main thread", "threading.Thread(target=lambda: (time.sleep(0.1), hold(150, 20))).start(); ctypes.CDLL(None).pthread_exit(0)", MemoryLimit},
		{"shared by forks", "data = b'a' * (60 << 20); os.fork(); os.fork(); time.sleep(0.2)", None},
		{"lent to vforks", "data = b'a' * (60 << 20)\nfor _ in range(200): subprocess.run(['true'])", None},
	} {
		c := python(t, prelude+test.script)
		c.Limits.Memory = 100 << 20
		if r := run(t, c); r.Exceeded != test.want || r.Peak.Memory < 60<<20 {
			t.Errorf("%s: got limit %d at %v, want %d; stderr: %s", test.name, r.Exceeded, r.Peak.Memory, test.want, r.Stderr)
		}
	}
}

func TestPeakMemoryIsTheProgramsOwn(t *testing.T) {
	ours := make([]byte, 40<<20)
	for i := 0; i < len(ours); i += 4096 {
		ours[i] = 1
	}
	if peak := run(t, shell(t, ":")).Peak.Memory; peak > 20<<20 {
		t.Errorf("a shell: got %v, want little of our %v", peak, Size(len(ours)))
	}
	p := startTalk(t, thisKernel(), python(t, "b'a' * int(200e6)"))
	p.Wait()
	if peak := p.Usage().Memory; peak < 190e6 {
		t.Errorf("a peak that no sample saw: got %v, want 200 MB", peak)
	}
}

func TestProcessLimitStopsAStorm(t *testing.T) {
	need(t, featureCleanUp)
	// Seven doublings make 128 processes.
	c := python(t, "import os, time\nfor _ in range(7):\n    os.fork() or os.setsid()\n    os.write(1, b'%d ' % os.getpid())\ntime.sleep(20)")
	c.Limits.Processes = 20
	r := run(t, c)
	if r.Exceeded != ProcessLimit {
		t.Errorf("got %+v", r)
	}
	t.Logf("stopped at %d processes after %v", r.Peak.Processes, r.Wall)
	wantNothingLeft(t, c, r.Stdout)
}

func TestFileSizeLimit(t *testing.T) {
	c := shell(t, `exec head -c 2000 /dev/zero > file`)
	c.Limits.FileSize = 1000
	if r := run(t, c); r.Exit.Signal != syscall.SIGXFSZ {
		t.Errorf("got %+v, want SIGXFSZ", r.Exit)
	}
}
