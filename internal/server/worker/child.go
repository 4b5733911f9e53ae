package worker

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"

	"tested/internal/server/queue"
	"tested/internal/text/files"
)

const (
	// JudgeCommand is the argument with which this program is a judging process.
	JudgeCommand = "judge"
	// stopGrace is how long a judging process gets to stop by itself.
	stopGrace = 15 * time.Second
)

// child is a judging process, seen from its worker. It is started when it is needed, and again after it has died.
type child struct {
	rules Rules
	env   []string
	// temporary is its own folder, which is emptied for each new process.
	temporary string

	process *exec.Cmd
	stdin   io.Closer
	orders  *json.Encoder
	answers *json.Decoder
}

// environmentFor keeps only the variables that toolchains and their version managers need, so that no credential gets through.
func environmentFor(passed []string) []string {
	names := append([]string{"PATH", "HOME", "LANG", "TZ", "LD_LIBRARY_PATH", "XDG_CACHE_HOME", "TESTED_CACHE", "TESTED_NAMESPACES"}, passed...)
	managers := []string{"ASDF_", "MISE_", "NODENV_", "PYENV_", "RUSTUP_", "VOLTA_"}
	return slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		ofManager := slices.ContainsFunc(managers, func(prefix string) bool { return strings.HasPrefix(name, prefix) })
		return !slices.Contains(names, name) && (!ofManager || strings.Contains(name, "TOKEN"))
	})
}

func (c *child) start() error {
	if c.process != nil {
		return nil
	}
	self, err := os.Executable()
	if err := errors.Join(err, files.Remove(c.temporary), os.MkdirAll(c.temporary, 0o700)); err != nil {
		return err
	}
	process := exec.Command(self, JudgeCommand)
	process.Env, process.Dir, process.Stderr = append(slices.Clone(c.env), "TMPDIR="+c.temporary), c.temporary, os.Stderr
	// Ctrl-C is for the worker, which lets its judgements finish.
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	stdin, inErr := process.StdinPipe()
	stdout, outErr := process.StdoutPipe()
	if err := errors.Join(inErr, outErr, process.Start()); err != nil {
		return err
	}
	c.process, c.stdin, c.orders, c.answers = process, stdin, json.NewEncoder(stdin), json.NewDecoder(stdout)
	// If it has died already, reading its answer says so.
	_ = c.orders.Encode(c.rules)
	return nil
}

// stop returns how the process ended.
func (c *child) stop() error {
	process := c.process
	if c.process = nil; process == nil {
		return nil
	}
	_ = c.stdin.Close()
	defer time.AfterFunc(stopGrace, func() { _ = process.Process.Kill() }).Stop()
	return process.Wait()
}

// judge has one submission judged. When ctx ends the judgement is stopped, and so is a process that does not heed that.
func (c *child) judge(ctx context.Context, o order, tell func(queue.Event)) (queue.Outcome, error) {
	if err := c.start(); err != nil {
		return queue.Outcome{}, err
	}
	process, orders := c.process.Process, c.orders
	_ = orders.Encode(o)
	answered, watched := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(watched)
		select {
		case <-ctx.Done():
			_ = orders.Encode(order{Stop: true})
		case <-answered:
		}
		select {
		case <-time.After(stopGrace):
			_ = process.Kill()
		case <-answered:
		}
	}()
	defer func() {
		close(answered)
		<-watched
	}()
	for {
		var a answer
		switch err := c.answers.Decode(&a); {
		case err != nil:
			return queue.Outcome{}, fmt.Errorf("the judging process ended: %w", errors.Join(c.stop(), context.Cause(ctx), err))
		case a.Outcome != nil:
			return *a.Outcome, context.Cause(ctx)
		case a.Event != nil:
			tell(*a.Event)
		}
	}
}
