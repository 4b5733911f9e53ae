package sandbox

import (
	"context"
	"errors"
	"io/fs"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestRunReportsHowItEnded(t *testing.T) {
	r := run(t, shell(t, `echo "$1"; echo err >&2; exit 3`, "één twee"))
	if string(r.Stdout) != "één twee\n" || string(r.Stderr) != "err\n" || r.Exit != (Exit{Code: 3}) || r.Exceeded != None {
		t.Errorf("got %+v", r)
	}
	if r.Peak.CPU <= 0 || r.Peak.Memory <= 0 {
		t.Errorf("got %+v, want figures for a short run too", r.Peak)
	}
	if r := run(t, shell(t, `kill -SEGV $$`)); SignalName(r.Exit.Signal) != "SIGSEGV" {
		t.Errorf("got %+v, want SIGSEGV", r.Exit)
	}
}

func TestEnvironmentIsOnlyWhatWasGiven(t *testing.T) {
	wantOutput(t, Command{Args: []string{"/usr/bin/env"}, Env: []string{"A=b c"}}, "A=b c\n")
}

func TestStartErrors(t *testing.T) {
	for _, c := range []Command{{Args: []string{"/missing/program"}}, {Args: []string{"/bin/sh"}, Dir: "/missing"}} {
		if _, err := Start(c, nil); !errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), c.Args[0]) {
			t.Errorf("%+v: got %v, want an error that it does not exist", c, err)
		}
	}
	for _, args := range [][]string{nil, {"sh"}, {"/bin/sh", "a\x00b"}} {
		if _, err := Start(Command{Args: args}, nil); err == nil {
			t.Errorf("%q started", args)
		}
	}
}

func TestWallLimit(t *testing.T) {
	c := shell(t, `echo before; exec >&- 2>&-; sleep 60`)
	c.Limits.Wall = 500 * time.Millisecond
	if r := run(t, c); r.Exceeded != WallLimit || r.Exit.Signal != syscall.SIGKILL || string(r.Stdout) != "before\n" {
		t.Errorf("got %+v", r)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if r := must(Run(ctx, shell(t, `sleep 60`), nil)); r.Exceeded != WallLimit {
		t.Errorf("after the context ended: got %+v", r)
	}
}

func TestOutputLimit(t *testing.T) {
	for script, want := range map[string]Limit{
		`yes`: OutputLimit, `printf %600s; printf %401s >&2`: OutputLimit, `printf %600s; printf %400s >&2`: None,
	} {
		c := shell(t, script)
		c.Limits.Output = 1000
		if r := run(t, c); r.Exceeded != want || len(r.Stdout)+len(r.Stderr) != 1000 {
			t.Errorf("%s: got limit %d with %d bytes, want %d with 1000", script, r.Exceeded, len(r.Stdout)+len(r.Stderr), want)
		}
	}
}

func TestRunKeepsAllOutputButDoesNotWaitForChildren(t *testing.T) {
	wantOutput(t, shell(t, `sleep 600 & printf %300000s`), strings.Repeat(" ", 300000))
}

func TestSizeString(t *testing.T) {
	for size, want := range map[Size]string{0: "0 B", 1023: "1023 B", 1536: "1.5 KiB", 512 << 20: "512 MiB", 1 << 50: "1024 TiB"} {
		if got := size.String(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
