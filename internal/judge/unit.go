package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"tested/feedback"
	"tested/internal/judge/harness"
	"tested/internal/judge/workspace"
	"tested/internal/lang/diagnostics"
	"tested/internal/lang/pack"
	"tested/internal/lang/render"
	"tested/internal/sandbox"
	"tested/internal/suite"
	"tested/internal/text/textio"
)

// unit is one harness, for some of the suite's contexts.
type unit struct {
	*render.Unit
	parts    []part
	contexts []*suite.Context
	// index gives each context's number in the harness.
	index map[*suite.Context]int
	// failure is set if the harness did not compile.
	failure *diagnostics.Compilation
	// output is what the compiler said.
	output string
}

// build compiles a harness. Code that does not compile is no error.
func (j *judgement) build(ctx context.Context, u *unit) error {
	runner := j.workers[0].runnerFor(u, u.contexts[0].Env)
	if j.generator.Pack.StartEarly {
		if err := runner.Start(); err != nil {
			return err
		}
	}
	output, ok, err := j.runSteps(ctx, j.generator.Pack.Compile, u.Unit, j.workers[0].temporary)
	if ok {
		// A reused runtime may compile as it starts, and is then ready for the first context.
		err = runner.Prepare(ctx, j.baseLimits())
		if rejected, is := errors.AsType[*harness.RejectedError](err); is {
			output, ok, err = rejected.Output, false, nil
		}
		if passed, is := errors.AsType[*harness.LimitError](err); is {
			err = j.compilerPassed(passed.Limit)
		}
	}
	if u.output = output; !ok && err == nil {
		j.Log.Debug("compilation failed", "output", output)
		visible := slices.Clone(u.Sources)
		for _, evaluator := range u.Evaluators {
			visible = append(visible, evaluator.File)
		}
		u.failure = new(j.diagnostics.Compilation(output, visible))
	}
	return err
}

func (j *judgement) harnessDir(number int) string {
	return filepath.Join(j.scratch, fmt.Sprintf("harness-%d", number))
}

func (j *judgement) generate(parts []part) (_ *unit, err error) {
	contexts := contextsOf(parts)
	u := &unit{parts: parts, contexts: contexts, index: make(map[*suite.Context]int, len(contexts))}
	for i, context := range contexts {
		u.index[context] = i
	}
	j.unitCount++
	dir := j.harnessDir(j.unitCount)
	if u.Unit, err = j.generator.Unit(j.setting, dir, contexts, j.resources.Text); err != nil {
		return nil, err
	}
	write := func(name, text string) error { return workspace.WriteFile(dir, name, text) }
	for name, path := range j.sources {
		data, err := os.ReadFile(path)
		if err = errors.Join(err, write(name, textio.File(data))); err != nil {
			return nil, err
		}
	}
	for name, text := range j.extras {
		if err := write(name, text); err != nil {
			return nil, err
		}
	}
	for _, evaluator := range u.Evaluators {
		text, err := j.resources.Text(suite.Content{Source: evaluator.Path})
		if err = errors.Join(err, write(evaluator.File, text)); err != nil {
			return nil, err
		}
	}
	if err := errors.Join(copyFiles(j.generator.Pack, "runtime", dir), write(u.Submission, j.source)); err != nil {
		return nil, err
	}
	return u, j.generator.Harness(u.Unit, write)
}

// runSteps runs a pack's commands until one fails, and returns what that one printed.
func (j *judgement) runSteps(ctx context.Context, steps []pack.Step, data *render.Unit, temporary string) (output string, ok bool, err error) {
	for len(steps) > 0 {
		count := 1
		for count < len(steps) && steps[count].Alongside {
			count++
		}
		results, errs := make([]sandbox.Result, count), make([]error, count)
		var running sync.WaitGroup
		for i, step := range steps[:count] {
			running.Go(func() {
				errs[i] = guarded(func() error {
					command, err := j.confined(step.Run, data, place{data.Dir, temporary})
					if err == nil && len(command.Args) > 0 {
						command.Limits.Wall = j.Suite.CompileTime
						results[i], err = sandbox.Run(ctx, command, nil)
					}
					return err
				})
			})
		}
		running.Wait()
		if err := cmp.Or(errs...); err != nil {
			return "", false, err
		}
		for _, result := range results {
			output += textio.Output(result.Stdout) + textio.Output(result.Stderr)
			switch {
			// Past the output limit there is an avalanche of errors, whose start is what counts.
			case result.Exceeded != sandbox.None && result.Exceeded != sandbox.OutputLimit:
				return "", false, j.compilerPassed(result.Exceeded)
			case result.Exceeded != sandbox.None || result.Exit != sandbox.Exit{}:
				return textio.Output(result.Stdout) + textio.Output(result.Stderr), false, workspace.CheckRoom(data.Dir)
			}
		}
		steps = steps[count:]
	}
	return output, true, nil
}

func (j *judgement) compilerPassed(limit sandbox.Limit) error {
	status, _ := limitOutcome(limit)
	list := []feedback.Message{{Text: j.say.Text("compile.limit", "limit", status)}}
	if status == feedback.TimeLimitExceeded && j.Suite.CompileTime > 0 {
		status = feedback.CompilationError
	}
	return &refusal{status: status, messages: list}
}
