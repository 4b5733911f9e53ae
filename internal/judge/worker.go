package judge

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"tested/feedback"
	"tested/internal/dsl"
	"tested/internal/harness"
	"tested/internal/sandbox"
	"tested/internal/workspace"
)

const (
	// memoryPerWorker keeps parallel contexts from starving each other within one limit.
	memoryPerWorker = 128 << 20
	// The wait for children that a program leaves behind is as long as the time left allows, within these.
	shortestGrace = 250 * time.Millisecond
	longestGrace  = 2 * time.Second
)

// worker runs contexts one after another, in a working directory of its own.
type worker struct {
	*judgement
	dir       *workspace.Dir
	temporary string
	unit      *unit
	runner    *harness.Runner
	// fresh is set until a context has run; mustRenew after one whose files may not carry over.
	fresh, mustRenew bool
}

func (j *judgement) hireWorkers() error {
	count := 1
	if j.Options.Parallel {
		count = max(min(runtime.GOMAXPROCS(0), int(j.MemoryLimit/memoryPerWorker)), 1)
	}
	for i := range count {
		w := &worker{judgement: j, temporary: filepath.Join(j.scratch, fmt.Sprintf("tmp-%d", i+1)), fresh: true}
		var err error
		if w.dir, err = workspace.New(filepath.Join(j.scratch, fmt.Sprintf("work-%d", i+1)), j.seed); err != nil {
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

func (w *worker) runnerFor(u *unit) *harness.Runner {
	if w.unit == u {
		return w.runner
	}
	w.stopRunner()
	language := w.generator.Pack
	w.unit, w.runner = u, &harness.Runner{Reused: language.Reused, Command: func(index int) (sandbox.Command, error) {
		data := u.Unit
		if index >= 0 {
			data = u.At(index)
		}
		command, err := w.confined(language.Run, data, place{w.dir.Path, w.temporary})
		if err == nil && len(command.Args) == 0 {
			err = fmt.Errorf("the run command of the pack %q is empty", language.Name)
		}
		return command, err
	}}
	return w.runner
}

type task struct {
	context *dsl.Context
	unit    *unit
}

func (j *judgement) runTests(ctx context.Context) error {
	var tasks []task
	for _, group := range j.Suite.Groups {
		for context := range group.AllContexts() {
			tasks = append(tasks, task{context, j.units[group]})
		}
	}
	var taken, finished atomic.Int64
	var running sync.WaitGroup
	for _, w := range j.workers {
		running.Go(func() {
			for ctx.Err() == nil {
				at := int(taken.Add(1)) - 1
				if at >= len(tasks) {
					return
				}
				if err := guarded(func() error { return w.perform(ctx, tasks[at], len(tasks)-at) }); err != nil {
					if w.stopRunner(); ctx.Err() != nil {
						return
					}
					status, list := j.explain(err)
					result := j.notRun(tasks[at].context, feedback.Wrong)
					result.Status, result.Messages = status, append(result.Messages, list...)
					j.record.context(tasks[at].context, result)
				}
				finished.Add(1)
			}
		})
	}
	running.Wait()
	if int(finished.Load()) < len(tasks) {
		return context.Cause(ctx)
	}
	return nil
}

// perform runs and judges one context, of which left (itself included) are still to do.
func (w *worker) perform(ctx context.Context, t task, left int) error {
	if t.unit.failure != nil {
		w.record.context(t.context, w.notRun(t.context, feedback.CompilationError))
		return nil
	}
	if err := w.layOut(t.context); err != nil {
		return err
	}
	stdin, err := w.stdin(t.context.Testcases[0])
	if err != nil {
		return err
	}
	runner := w.runnerFor(t.unit)
	if err := runner.Prepare(ctx, w.baseLimits()); err != nil {
		return err
	}
	deadline, _ := ctx.Deadline()
	request := harness.Request{
		Index: t.unit.index[t.context], Testcases: len(t.context.Testcases), Stdin: strings.NewReader(stdin),
		Limits: w.contextLimits(t.context),
		Grace:  min(max(time.Until(deadline)/time.Duration(4*left), shortestGrace), longestGrace),
	}
	outcome, err := runner.Run(ctx, request)
	if err != nil {
		return err
	}
	if cause := context.Cause(ctx); cause != nil && !errors.Is(cause, errOutOfTime) {
		return cause
	}
	w.dir.Intact() // undoes a chmod that would keep the oracles out
	result, err := w.assess(ctx, t.context, outcome, request.Limits)
	if err == nil {
		w.Log.Debug("context", "at", t.context.Pos, "status", result.Status, "time", result.WallTime, "memory", result.PeakMemory)
		w.record.context(t.context, result)
	}
	return err
}

// layOut readies the working directory. Existing suites rely on files carrying
// over, so it is renewed only for a context that brings or expects its own.
func (w *worker) layOut(context *dsl.Context) (err error) {
	renew := w.mustRenew || w.Options.IsolateFiles || w.Options.Parallel || slices.ContainsFunc(context.Testcases, usesFiles)
	switch {
	case !w.dir.Intact():
		w.stopRunner()
		err = errors.Join(w.dir.Root.Close(), workspace.RemoveAll(w.dir.Path), os.MkdirAll(w.temporary, 0o700))
		if replacement, newErr := workspace.New(w.dir.Path, w.seed); newErr != nil {
			err = newErr
		} else {
			w.dir = replacement
		}
	case renew && !w.fresh:
		err = w.dir.Renew()
	}
	w.fresh, w.mustRenew = false, context.Testcases[len(context.Testcases)-1].ExitCode != nil
	for _, testcase := range context.Testcases {
		files := testcase.InputFiles
		if stdin := testcase.Stdin; stdin != nil && stdin.Path != "" && !stdin.InPlace() {
			files = append(slices.Clone(files), *stdin)
		}
		for _, file := range files {
			if err == nil {
				err = atTestcase(testcase, w.place(file))
			}
		}
	}
	return err
}

func usesFiles(t *dsl.Testcase) bool {
	return t.Stdin != nil || len(t.InputFiles) > 0 || len(t.Files.Expected) > 0
}

func (w *worker) place(file dsl.File) error {
	if file.InPlace() {
		// The exercise's workdir has it, or else its resources do; naming one that is nowhere tests its absence.
		if _, err := w.dir.Root.Stat(file.Path); err == nil {
			return nil
		}
		if _, err := w.resources.Root.Stat(file.Source); errors.Is(err, os.ErrNotExist) {
			return nil
		}
	}
	content, err := w.resources.Open(file.Content)
	if err != nil {
		return err
	}
	defer content.Close()
	return w.dir.Write(file.Path, content)
}

// stdin returns a context's input, given its first testcase.
func (j *judgement) stdin(first *dsl.Testcase) (string, error) {
	if first.Stdin == nil {
		return "", nil
	}
	text, err := j.resources.Text(first.Stdin.Content)
	return text, atTestcase(first, err)
}

func atTestcase(testcase *dsl.Testcase, err error) error {
	if err == nil {
		return nil
	}
	return dsl.Problemf(testcase.Pos, "%v", err)
}
