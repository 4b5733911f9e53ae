package sandbox

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"
)

func need(t *testing.T, names ...string) {
	t.Helper()
	for _, feature := range Features() {
		for _, name := range names {
			if feature.Name == name && !feature.Available {
				skip(t, "no %s: %s", name, feature.Detail)
			}
		}
	}
}

// withLandlock returns this kernel as if its Landlock were no newer than abi.
func withLandlock(abi int) kernel {
	k := thisKernel()
	k.landlock = min(k.landlock, abi)
	return k
}

// forEachABI runs a test on this kernel and on stand-ins for older ones.
func forEachABI(t *testing.T, test func(*testing.T, kernel)) {
	for _, abi := range []int{abiFiles, abiTruncate, abiScopes} {
		if abi < thisKernel().landlock {
			t.Run(fmt.Sprint("ABI ", abi), func(t *testing.T) { test(t, withLandlock(abi)) })
		}
	}
	t.Run("this kernel", func(t *testing.T) { test(t, thisKernel()) })
}

// talk is a started command with pipes to its input and from both its outputs.
type talk struct {
	*Process
	in  *os.File
	out *bufio.Reader
}

func startTalk(t *testing.T, k kernel, c Command) talk {
	t.Helper()
	stdin, in, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	out, stdout, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer closeFiles(stdin, stdout)
	p, err := k.start(c, []*os.File{stdin, stdout, stdout})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { p.Close(); closeFiles(in, out) })
	return talk{p, in, bufio.NewReader(out)}
}

func (c talk) line() string { return strings.TrimSpace(must(c.out.ReadString('\n'))) }

func (c talk) rest() string { return string(must(io.ReadAll(c.out))) }

// pythonPaths returns the interpreter, then its prefixes.
var pythonPaths = sync.OnceValue(func() []string {
	paths, _ := exec.Command("python3", "-c", `import os, sys; print(os.path.realpath(sys.executable), sys.prefix, sys.base_prefix, sep="\n", end="")`).Output()
	return strings.Split(string(paths), "\n")
})

func python(t *testing.T, script string, args ...string) Command {
	t.Helper()
	paths := pythonPaths()
	if len(paths) != 3 {
		skip(t, "no python3")
	}
	c := shell(t, "")
	c.Args, c.Policy.Read = append([]string{paths[0], "-uSc", script}, args...), paths[1:]
	return c
}

// probes maps Python statements to "ok" or the name of the errno that they should raise.
// Of two answers with a bar between them, the second is for a slot with namespaces.
type probes map[string]string

const probeScript = `
import ctypes, errno, fcntl, os, resource, signal, sys, termios, time
from socket import *
libc = ctypes.CDLL(None, use_errno=True)
def syscall(*args):
    if libc.syscall(*map(ctypes.c_long, args)) < 0:
        raise OSError(ctypes.get_errno(), "")
exec(sys.argv[1])
for probe in sys.argv[2:]:
    try:
        exec(probe)
        print("ok")
    except OSError as e:
        print(errno.errorcode[e.errno])
    except Exception as e:
        print(repr(e))
`

// check runs the probes after setup, under the policy plus what Python needs.
func (p probes) check(t *testing.T, k kernel, policy Policy, setup string) {
	t.Helper()
	p.checkIn(t, k, python(t, probeScript, setup), policy)
}

func (p probes) checkIn(t *testing.T, k kernel, c Command, policy Policy) {
	t.Helper()
	policy.Read, policy.Write = append(policy.Read, c.Policy.Read...), append(policy.Write, c.Dir)
	c.Policy = policy
	first := len(c.Args)
	for probe := range p {
		c.Args = append(c.Args, probe)
	}
	output := startTalk(t, k, c).rest()
	lines := strings.Split(strings.TrimSpace(output), "\n")
	if len(lines) != len(p) {
		t.Fatalf("got %d lines, want %d:\n%s", len(lines), len(p), output)
	}
	for i, probe := range c.Args[first:] {
		want, isolated, differs := strings.Cut(p[probe], "|")
		if differs && c.Slot.isolated() {
			want = isolated
		}
		if lines[i] != want {
			t.Errorf("%s: got %s, want %s", probe, lines[i], want)
		}
	}
}

func exists(pid int) bool {
	_, ok := readStat(pid)
	return ok
}

func writeFile(t *testing.T, path, text string) string {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(20 * time.Second); !holds(); time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}
