package moe

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"tested/internal/suite"
)

// The times of the hooks that have a variable of their own.
const (
	testDataTime        = 10
	preRunTime          = 25
	postRunTime         = 35
	postInteractionTime = 45
	preCompileTime      = 47
	postCompileTime     = 55
	// The task is read at firstTime.
	firstTime, lastTime = 15, 1000
)

func (r *reader) addMainHooks(task scope) {
	r.suite.Hooks = append(r.suite.Hooks, suite.Hook{Name: "link the test's data into TDIR", Time: testDataTime, PerTest: true, Func: linkTestData})
	r.suite.Hooks = append(r.suite.Hooks, r.listedHooks(task, "HOOKS", firstTime)...)
	if !r.openData {
		r.suite.Hooks = append(r.suite.Hooks, r.hookPair(task, "COMPILE", preCompileTime, postCompileTime)...)
	}
}

type hookKey struct {
	pos    suite.Position
	time   int
	script string
	limit  time.Duration
	// after is the place of the test's previous hook at this time, so that sharing keeps their order.
	after int
}

// addTestHooks has one hook serve all the tests for which it is the same.
func (r *reader) addTestHooks(test string, s scope) {
	hooks := r.listedHooks(s, "TEST_HOOKS", 0)
	switch r.taskType(s) {
	case standard:
		hooks = append(hooks, r.hookPair(s, "RUN", preRunTime, postRunTime)...)
	case interactive:
		hooks = append(hooks, r.hookPair(s, "RUN", preRunTime, postInteractionTime)...)
	}
	latest := map[int]int{}
	for _, hook := range hooks {
		key, env := hookKey{hook.Pos, hook.Time, strings.Join(hook.Command.Args, " "), hook.Command.Limit, latest[hook.Time]}, hook.Command.Env
		if _, seen := r.testHooks[key]; !seen {
			hook.PerTest, hook.Only, hook.Command.Env = true, map[string][]string{}, nil
			r.testHooks[key], r.suite.Hooks = len(r.suite.Hooks), append(r.suite.Hooks, hook)
		}
		latest[hook.Time] = r.testHooks[key]
		r.suite.Hooks[r.testHooks[key]].Only[test] = env
	}
}

// listedHooks reads a time and a command from each line of a variable.
func (r *reader) listedHooks(s scope, name string, earliest int) (hooks []suite.Hook) {
	list := s[name]
	for line := range strings.Lines(list.value) {
		words := strings.Fields(line)
		if len(words) == 0 || strings.HasPrefix(words[0], "#") {
			continue
		}
		at, err := strconv.Atoi(words[0])
		if err != nil || at < earliest || at > lastTime || len(words) == 1 {
			r.errorf(list.pos, "%s: got %q, want a time from %d to %d and a command", name, strings.TrimSpace(line), earliest, lastTime)
			continue
		}
		_, command, _ := strings.Cut(line, words[0])
		command = strings.TrimSpace(command)
		hooks = append(hooks, suite.Hook{Pos: list.pos, Name: command, Time: at, Command: r.command(variable{name, command, list.pos}, s, "HOOK_TIME_LIMIT").Command})
	}
	return hooks
}

func (r *reader) hookPair(s scope, around string, before, after int) (hooks []suite.Hook) {
	for _, hook := range []suite.Hook{{Name: "PRE_" + around + "_HOOK", Time: before}, {Name: "POST_" + around + "_HOOK", Time: after, OnSuccess: true}} {
		if line := s[hook.Name]; strings.TrimSpace(line.value) != "" {
			hook.Pos, hook.Quiet, hook.Command = line.pos, true, r.command(line, s, "HOOK_TIME_LIMIT").Command
			hooks = append(hooks, hook)
		}
	}
	return hooks
}

// linkTestData puts the input and the answer where commands look for them, unless a hook has made them there.
func linkTestData(_ context.Context, variables map[string]string) (string, error) {
	for ours, theirs := range map[string]string{".in": ".in", ".out": ".ok"} {
		origin := filepath.Join(variables["PDIR"], variables["TEST"]+ours)
		if _, err := os.Stat(origin); err != nil {
			continue
		}
		if err := os.Symlink(origin, filepath.Join(variables["TDIR"], variables["TEST"]+theirs)); err != nil && !errors.Is(err, fs.ErrExist) {
			return "", err
		}
	}
	return "", nil
}
