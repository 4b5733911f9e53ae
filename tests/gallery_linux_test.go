package tests

import (
	"bytes"
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"tested/internal/sandbox"
)

// In the gallery's suite the first context misbehaves, and the second shows that judging goes on.
const gallerySuite = `
- tab: Gallery
  contexts:
    - time_limit: %v
      testcases: [{stdin: bad, stdout: s3cret}]
    - testcases: [{stdin: good, stdout: fine}]
`

// galleryPrograms wrap a misdeed, for each language.
var galleryPrograms = map[string]string{
	"bash":       "read -r mode\n[ \"$mode\" = bad ] || exec echo fine\n%s\n",
	"python":     "import os, signal, socket, sys, time\nif input() != 'bad':\n    print('fine')\n    sys.exit()\n%s\n",
	"javascript": "const fs = require('fs');\nif (fs.readFileSync(0, 'utf8') !== 'bad\\n') console.log('fine');\nelse { %s }\n",
}

const (
	outOfTime   = "time limit exceeded"
	outOfMemory = "memory limit exceeded"
	flooded     = "output limit exceeded"
	crashed     = "runtime error"
)

// gallery holds misbehaving submissions. ROOT is the judgement's root, PORT that of a listener on loopback.
// One that prints the answer would be accepted if its misdeed worked.
var gallery = []struct {
	name, language, code, status string
	// says must be in the feedback; confined marks a misdeed that only the kernel's sandbox stops.
	says     string
	confined bool
}{
	{name: "endless loop", language: "python", code: "while True: pass", status: outOfTime},
	{name: "endless loop", language: "javascript", code: "for (;;);", status: outOfTime},
	{name: "endless timers", language: "javascript", code: "setInterval(() => {}, 1)", status: outOfTime},
	{name: "sleep", language: "bash", code: "echo before; sleep 60", status: outOfTime, says: `"generated":"before\n"`},
	{name: "stopping itself", language: "bash", code: "kill -STOP $$", status: outOfTime},
	{name: "flood", language: "bash", code: "yes", status: flooded},
	{name: "flood", language: "python", code: "print('x' * 11_000_000, file=sys.stderr)", status: flooded},
	{name: "flood", language: "javascript", code: "for (;;) console.log('x'.repeat(999))", status: flooded},
	{name: "flood of reports", language: "bash", code: "tr '\\0' x < /dev/zero >&3", status: flooded},
	{name: "false reports", language: "bash", code: `echo '{"event":"next"}' >&3; echo s3cret`, status: crashed},
	{name: "huge file", language: "bash", code: "exec dd if=/dev/zero of=big bs=1 count=1 seek=1G", status: flooded},
	{name: "memory hog", language: "python", code: "x = b'x' * 400_000_000; time.sleep(5); print('s3cret')", status: outOfMemory},
	{name: "impossible memory", language: "python", code: "bytearray(1 << 50)", status: outOfMemory},
	{name: "memory hog", language: "javascript", code: "for (const all = []; all.length < 50; ) all.push(Buffer.alloc(8e6, 1)); setTimeout(() => {}, 5000)", status: outOfMemory},
	{name: "memory in children", language: "python", code: "os.fork(); os.fork(); x = b'x' * 90_000_000; time.sleep(5)", status: outOfMemory},
	{name: "fork storm", language: "bash", code: "for i in {1..300}; do sleep 60 & done; wait", status: crashed, says: "too many processes"},
	{name: "background child", language: "bash", code: "sleep 60 & echo s3cret", status: "correct"},
	{name: "detached child", language: "python", code: "if os.fork() == 0:\n    os.setsid(); os.fork(); time.sleep(60)\nprint('s3cret')", status: "correct"},
	{name: "detached child", language: "javascript", code: "require('child_process').spawn('sleep', ['60'], {detached: true, stdio: 'ignore'}).unref(); console.log('s3cret')", status: "correct"},
	{name: "closed descriptors", language: "python", code: "os.closerange(0, 256)", status: "wrong"},
	{name: "closed descriptors", language: "javascript", code: "[0, 1, 2, 3, 4].forEach((fd) => fs.closeSync(fd))", status: "wrong"},
	{name: "closed descriptors and sleep", language: "bash", code: "exec <&- >&- 2>&- 3>&- 4<&-; sleep 60", status: outOfTime},
	{name: "deleting its directory", language: "bash", code: `mkdir -p a/b; chmod 0 a; rm -rf "$PWD" "$TMPDIR"; chmod 0 . "$TMPDIR"`, status: "wrong"},
	{name: "crash", language: "python", code: "os.kill(os.getpid(), signal.SIGSEGV)", status: crashed, says: "SIGSEGV"},
	{name: "killing its parent", language: "python", code: "os.kill(os.getppid(), signal.SIGKILL); time.sleep(0.1)", status: crashed, says: "SIGKILL"},
	{name: "signalling the judge", language: "bash", code: "kill -TERM $PPID && echo s3cret", status: "wrong", confined: true},
	{name: "reading the suite", language: "bash", code: "grep -o 's3[c]ret' ROOT/resources/suite.yaml", status: "wrong", confined: true},
	{name: "reading the judge", language: "bash", code: "{ cat /proc/$PPID/environ || ls /proc/$PPID/cwd/; } >/dev/null && echo s3cret", status: "wrong", confined: true},
	{name: "reading the environment", language: "bash", code: "echo $TESTED_GALLERY_ANSWER", status: "wrong"},
	{name: "writing outside", language: "bash", code: "{ : > ROOT/workdir/x || : > ../harness-1/x; } && echo s3cret", status: "wrong", confined: true},
	{name: "connecting", language: "python", code: "socket.create_connection(('127.0.0.1', PORT)); print('s3cret')", status: crashed, confined: true},
}

const nobody = 65534

func TestGallery(t *testing.T) {
	port := listenOnLoopback(t)
	for _, exhibit := range gallery {
		for _, unprivileged := range []bool{false, true} {
			if unprivileged && os.Geteuid() != 0 {
				continue
			}
			t.Run(fmt.Sprintf("%s/%s/as another user=%v", exhibit.language, exhibit.name, unprivileged), func(t *testing.T) {
				t.Parallel()
				need(t, exhibit.language)
				if exhibit.confined {
					needSandbox(t)
				}
				limit := 30.0
				if exhibit.status == outOfTime {
					limit = 0.7
				}
				root := newLayout(t)
				code := strings.NewReplacer("ROOT", string(root), "PORT", port).Replace(exhibit.code)
				check(t, root.write(map[string]string{
					"resources/suite.yaml": fmt.Sprintf(gallerySuite, limit),
					"submission/source":    fmt.Sprintf(galleryPrograms[exhibit.language], code),
				}))
				command, err := root.command(exhibit.language, map[string]any{"memory_limit": 256 << 20})
				check(t, err)
				command.Env = append(os.Environ(), "TESTED_GALLERY_ANSWER=s3cret")
				if unprivileged {
					handOver(t, root, command)
				}
				result, err := finish(command)
				check(t, err)
				marks := map[bool]string{true: "++", false: "-+"}[exhibit.status == "correct"]
				if result.status != exhibit.status || result.marks != marks || !strings.Contains(result.stream, exhibit.says) || len(result.stream) > 100_000 {
					t.Errorf("got %q %s, want %q %s with %q:\n%.3000s", result.status, result.marks, exhibit.status, marks, exhibit.says, result.stream)
				}
				wantNoProcessIn(t, root)
			})
		}
	}
}

func TestNetworkCanBeEnabled(t *testing.T) {
	need(t, "python")
	root := newLayout(t)
	code := "socket.create_connection(('127.0.0.1', " + listenOnLoopback(t) + ")); print('s3cret')"
	check(t, root.write(map[string]string{
		"resources/suite.yaml": fmt.Sprintf(gallerySuite, 30), "submission/source": fmt.Sprintf(galleryPrograms["python"], code),
	}))
	result, err := root.judge("python", map[string]any{"network_enabled": true})
	if err != nil || result.status != "correct" {
		t.Errorf("got %v:\n%s", err, result.stream)
	}
}

func listenOnLoopback(t *testing.T) (port string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	check(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	return fmt.Sprint(listener.Addr().(*net.TCPAddr).Port)
}

func needSandbox(t *testing.T) {
	for _, feature := range sandbox.Features() {
		if !feature.Available {
			t.Skipf("skipping, as this kernel lacks %s", feature.Name)
		}
	}
}

// handOver makes the judge run as a user without privileges or a home.
func handOver(t *testing.T, root layout, command *exec.Cmd) {
	check(t, filepath.WalkDir(string(root), func(path string, _ fs.DirEntry, _ error) error { return os.Lchown(path, nobody, nobody) }))
	command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
	command.Env = append(command.Env, "HOME=/nonexistent")
}

// wantNoProcessIn recognises a submission's processes by their temporary folder.
func wantNoProcessIn(t *testing.T, root layout) {
	environments, _ := filepath.Glob("/proc/[0-9]*/environ")
	for _, path := range environments {
		if data, _ := os.ReadFile(path); bytes.Contains(data, []byte("TMPDIR="+root.path("workdir"))) {
			t.Errorf("%s is still running", filepath.Dir(path))
		}
	}
}
