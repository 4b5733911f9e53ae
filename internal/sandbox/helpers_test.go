package sandbox

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"
)

// TestMain runs every test in slots with namespaces, if the machine allows them, and then in plain ones.
func TestMain(m *testing.M) {
	if os.Getenv(ownProcessVariable) == "" && Namespaces() == nil {
		if code := m.Run(); code != 0 {
			os.Exit(code)
		}
		fmt.Println("again, without namespaces")
		_ = os.Setenv("TESTED_NAMESPACES", "off")
	}
	os.Exit(m.Run())
}

const ownProcessVariable = "SANDBOX_TEST_OWN_PROCESS"

// skip is for what the machine lacks. CI must lack nothing.
func skip(t *testing.T, format string, args ...any) {
	t.Helper()
	if os.Getenv("TESTED_REQUIRE_TOOLCHAINS") != "" {
		t.Fatalf(format, args...)
	}
	t.Skipf(format, args...)
}

func newSlot(t testing.TB, options SlotOptions) *Slot {
	t.Helper()
	slot, err := NewSlot(filepath.Join(t.TempDir(), "slot"), options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := slot.Close(); err != nil {
			t.Error(err)
		}
	})
	return slot
}

// shell returns a command for a script that may write to a directory of its own.
func shell(t *testing.T, script string, args ...string) Command {
	t.Helper()
	slot := newSlot(t, SlotOptions{})
	dir := filepath.Join(slot.Dir(), "work")
	if err := os.Mkdir(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	return Command{
		Slot:   slot,
		Args:   append([]string{"/bin/bash", "-c", script, "bash"}, args...),
		Dir:    dir,
		Env:    []string{"PATH=/usr/bin:/bin", "HOME=" + dir, "TMPDIR=" + dir},
		Policy: Policy{Write: []string{dir}},
		Limits: Limits{Wall: time.Minute},
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func run(t *testing.T, c Command) Result {
	t.Helper()
	result, err := Run(t.Context(), c, nil)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func wantOutput(t *testing.T, c Command, want string) {
	t.Helper()
	if r := run(t, c); string(r.Stdout) != want || r.Exit != (Exit{}) || r.Exceeded != None {
		t.Errorf("got %q, %+v and limit %d, want %q and success; stderr:\n%s", r.Stdout, r.Exit, r.Exceeded, want, r.Stderr)
	}
}
