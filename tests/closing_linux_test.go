package tests

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"

	"tested/tests/gallery"
)

func TestSignalClosesFeedback(t *testing.T) {
	need(t, "bash")
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGINT} {
		root := newLayout(t)
		check(t, root.write(map[string]string{
			"resources/suite.yaml": fmt.Sprintf(gallery.Suite, 100),
			"submission/source":    ": > started; sleep 100",
		}))
		command, err := root.command("bash", nil)
		check(t, err)
		var stream bytes.Buffer
		command.Stdout = &stream
		check(t, command.Start())
		for tries := 0; tries < 3000; tries++ {
			if _, err := os.Stat(root.path("workdir", ".tested", "slot", "files", "box", "work-1", "started")); err == nil {
				break
			}
			time.Sleep(10 * time.Millisecond)
		}
		check(t, command.Process.Signal(signal))
		check(t, command.Wait())
		result, err := fold(stream.String())
		if err != nil || result.status != "internal error" || result.marks != "--" || strings.Count(result.stream, "Judging was stopped") != 1 {
			t.Errorf("after %v: %v\n%s", signal, err, &stream)
		}
		wantNoProcessIn(t, root)
	}
}

// The disk is a small tmpfs in a mount namespace of the test's own.
func TestFullDiskClosesFeedback(t *testing.T) {
	need(t, "bash")
	if err := exec.Command("unshare", "-Urm", "mount", "-t", "tmpfs", "none", t.TempDir()).Run(); err != nil {
		skipConfinement(t, "no private mount can be made here: "+err.Error())
	}
	for name, c := range map[string]struct{ before, status, marks string }{
		"from the start": {"cat /dev/zero > filler 2>/dev/null;", "internal error", "--"},
		"through the submission, in its own room":     {"", "wrong", "-+"},
		"through the submission, on a disk too small": {"export TESTED_NAMESPACES=off;", "internal error", "-+"},
	} {
		root := newLayout(t)
		check(t, root.write(map[string]string{
			"resources/suite.yaml": fmt.Sprintf(gallery.Suite, 100),
			"submission/source":    fmt.Sprintf(gallery.Programs["bash"], `for i in 1 2 3; do head -c 200M /dev/zero > filler$i; done; :`),
		}))
		judge, err := root.command("bash", nil)
		check(t, err)
		command := exec.Command("unshare", "-Urm", "sh", "-c", `mount -t tmpfs -o size=4m none "$1"; cd "$1"; `+c.before+` exec "$2"`, "-", root.path("workdir"), binary)
		command.Stdin = judge.Stdin
		if result, err := finish(command); err != nil || result.status != c.status || result.marks != c.marks {
			t.Errorf("full %s: %v\n%s", name, err, result.stream)
		}
	}
}
