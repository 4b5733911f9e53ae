package judge

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"tested/feedback"
	"tested/internal/judge/harness"
	"tested/internal/judge/workspace"
	"tested/internal/sandbox"
	"tested/internal/suite"
)

// memoryPerWorker keeps parallel contexts from starving each other within one limit.
const memoryPerWorker = 128 << 20

// worker runs contexts one after another, in a working directory of its own.
type worker struct {
	*judgement
	dir *workspace.Dir
	// temporary is the submission's, and exchange the validators'.
	temporary, exchange string

	unit   *unit
	env    map[string]string
	runner *harness.Runner
	// fresh is set until a context has run; mustRenew after one whose files may not carry over.
	fresh, mustRenew bool
}

func (j *judgement) hireWorkers() error {
	count := 1
	if j.Options.Parallel && !j.Suite.SharedDirectory {
		count = max(min(runtime.GOMAXPROCS(0), int(j.MemoryLimit/memoryPerWorker)), 1)
	}
	for i := range count {
		own := func(name string) string { return filepath.Join(j.scratch, fmt.Sprintf("%s-%d", name, i+1)) }
		w := &worker{judgement: j, temporary: own("tmp"), exchange: own("exchange"), fresh: true}
		var err error
		if w.dir, err = workspace.New(own("work"), j.seed); err != nil {
			return err
		}
		j.workers = append(j.workers, w)
		j.atCleanUp(w.close)
		if err := os.Mkdir(w.temporary, 0o700); err != nil {
			return err
		}
	}
	return nil
}

func (w *worker) close() {
	w.stopRunner()
	_ = w.dir.Root.Close()
	_ = workspace.RemoveAll(w.temporary)
}

func (w *worker) stopRunner() {
	if w.runner != nil {
		w.runner.Close()
	}
}

// runnerFor returns the runner of a harness, for contexts with these variables of their own.
func (w *worker) runnerFor(u *unit, env map[string]string) *harness.Runner {
	if w.unit == u && maps.Equal(w.env, env) {
		return w.runner
	}
	w.stopRunner()
	w.unit, w.env = u, env
	w.runner = &harness.Runner{Reused: w.generator.Pack.Reused, PipedStdin: w.generator.Pack.PipedStdin, Command: func(index int) (sandbox.Command, error) {
		return w.runCommandFor(w.generator.Pack.Run, u, index, env)
	}}
	return w.runner
}

// runnerOf returns the runner for one context: the harness's, unless the pack runs it alone.
func (w *worker) runnerOf(u *unit, c *suite.Context) (*harness.Runner, error) {
	if line := w.generator.Pack.RunAlone; line != "" {
		if arguments, err := w.generator.Command(line, u.At(u.index[c])); err != nil || len(arguments) > 0 {
			return &harness.Runner{Command: func(index int) (sandbox.Command, error) { return w.runCommandFor(line, u, index, c.Env) }}, err
		}
	}
	return w.runnerFor(u, c.Env), nil
}

func (w *worker) runCommandFor(line string, u *unit, index int, env map[string]string) (sandbox.Command, error) {
	data := u.Unit
	if index >= 0 {
		data = u.At(index)
		data.MemoryLimit = int64(w.memoryFor(u.contexts[index]))
	}
	command, err := w.confined(line, data, place{w.dir.Path, w.temporary})
	if err == nil && len(command.Args) == 0 {
		err = fmt.Errorf("the run command of the pack %q is empty", w.generator.Pack.Name)
	}
	command.Env = withVariables(command.Env, env)
	if w.Suite.Programs && index >= 0 {
		command.Args, command.Limits.DeepStack = append(command.Args, u.contexts[index].Testcases[0].Arguments...), true
	}
	return command, err
}

func (j *judgement) runTests(ctx context.Context) error {
	defer j.stopRunners()
	if err := j.runAll(ctx, j.contexts(false)); err != nil {
		return err
	}
	j.stopRunners()
	if secret := j.parts(true); len(secret) > 0 && !j.Options.OpenData {
		if err := j.buildAndSettle(ctx, secret); err != nil {
			return err
		}
	}
	return j.runAll(ctx, j.contexts(true))
}

func (j *judgement) contexts(secret bool) []*suite.Context {
	return slices.DeleteFunc(slices.Collect(j.Suite.Contexts()), func(c *suite.Context) bool { return c.Secret != secret })
}

// stopRunners leaves no process, and no file for a later context to find.
func (j *judgement) stopRunners() {
	for _, w := range j.workers {
		w.stopRunner()
		w.mustRenew = true
	}
}

func (j *judgement) runAll(ctx context.Context, contexts []*suite.Context) error {
	var taken, finished atomic.Int64
	var running sync.WaitGroup
	for _, w := range j.workers {
		running.Go(func() {
			for at := int(taken.Add(1)) - 1; at < len(contexts) && ctx.Err() == nil; at = int(taken.Add(1)) - 1 {
				if w.take(ctx, contexts[at], len(contexts)-at) || ctx.Err() == nil {
					finished.Add(1)
				}
			}
		})
	}
	running.Wait()
	if int(finished.Load()) < len(contexts) {
		return context.Cause(ctx)
	}
	return nil
}

// shared is the outcome of the contexts that have one key.
type shared struct {
	sync.Mutex
	result *feedback.Context
}

var errSkipped = errors.New("the context is skipped")

// take sees to one context, of which left (itself included) are still to do. It reports whether that gave a result.
func (w *worker) take(ctx context.Context, c *suite.Context, left int) bool {
	ctx, abandon := context.WithCancelCause(ctx)
	defer abandon(nil)
	if !w.record.claim(c, func() { abandon(errSkipped) }) {
		return true
	}
	same := &shared{}
	if c.Key != "" {
		stored, _ := w.shared.LoadOrStore(c.Key, same)
		same = stored.(*shared)
	}
	same.Lock()
	defer same.Unlock()
	result := same.result
	switch u := w.units[c]; {
	case u != nil && u.failure != nil:
		result = w.notRun(c, feedback.CompilationError, "")
	case isRandom(c):
		result = w.tryRandomly(ctx, c)
	case result != nil:
		result = w.redescribed(c, result)
	default:
		t := &trial{worker: w, context: c, built: u, left: left, hookQueue: slices.Clone(w.testHooks)}
		follow(ctx, t, testTimeline)
		result = t.conclusion()
		same.result = result
	}
	if result != nil {
		w.record.context(c, result)
	}
	return result != nil
}

// redescribed returns another context's result as that of c.
func (j *judgement) redescribed(c *suite.Context, other *feedback.Context) *feedback.Context {
	result := *other
	result.Description, result.Testcases = c.Description, slices.Clone(other.Testcases)
	if own, err := j.describe(c); err == nil && len(own.Testcases) == len(result.Testcases) {
		for i := range own.Testcases {
			result.Testcases[i].Description = own.Testcases[i].Description
		}
	}
	return &result
}
