package sandbox

import (
	"testing"
	"time"
)

// shell returns a command for a script that may write to a directory of its own.
func shell(t *testing.T, script string, args ...string) Command {
	t.Helper()
	dir := t.TempDir()
	return Command{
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
