package judge

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"tested/feedback"
	"tested/internal/judge/harness"
	"tested/internal/lang/build"
	"tested/internal/lang/diagnostics"
	"tested/internal/lang/pack"
	"tested/internal/lang/render"
	"tested/internal/sandbox"
	"tested/internal/suite"
)

// unit is one harness, for some of the suite's contexts.
type unit struct {
	*render.Unit
	commands
	contexts []*suite.Context
	// index gives each context's number in the harness.
	index map[*suite.Context]int
	// output is what the compiler said, and failure is set if the harness did not compile.
	output  string
	failure *diagnostics.Compilation
}

// commands are those of a pack that build and start one kind of harness.
type commands struct {
	compile            []pack.Step
	run, runAlone      string
	reused, startEarly bool
}

// bareUnit returns a unit without contexts, with a new folder.
func (en *entrant) bareUnit() *render.Unit {
	g := en.generator
	return &render.Unit{Setting: en.setting, Namespace: g.Namespace, Submission: g.Submission, Dir: harnessDir(en.scratch, en.unitCount.Add(1))}
}

func harnessDir(scratch string, number int64) string {
	return filepath.Join(scratch, fmt.Sprintf("harness-%d", number))
}

// generate writes the harness for some contexts.
func (en *entrant) generate(contexts []*suite.Context) (_ *unit, err error) {
	u := &unit{contexts: contexts, index: make(map[*suite.Context]int, len(contexts))}
	p := en.generator.Pack
	u.commands = commands{p.Compile, p.Run, p.RunAlone, p.Reused, p.StartEarly}
	for i, context := range contexts {
		u.index[context] = i
	}
	if u.Unit, err = en.generator.Unit(en.setting, harnessDir(en.scratch, en.unitCount.Add(1)), contexts, en.resources.Text); err != nil {
		return nil, err
	}
	files := maps.Clone(en.sources)
	maps.Copy(files, en.program.Files)
	for _, evaluator := range u.Evaluators {
		if files[evaluator.File], err = en.resources.Text(suite.Content{Source: evaluator.Path}); err != nil {
			return nil, err
		}
	}
	return u, en.builder.Write(u.Unit, files)
}

// build compiles a harness, and leaves a reused runtime ready for its first context. Code that does not compile is no error.
func (w *worker) build(ctx context.Context, u *unit) error {
	runner := w.runnerFor(u, u.contexts[0].Env)
	if u.startEarly {
		if err := runner.Start(); err != nil {
			return err
		}
	}
	outcome, err := w.builder.Steps(ctx, u.compile, u.Unit, w.temporary)
	if outcome.OK {
		// A reused runtime may compile as it starts.
		err = runner.Prepare(ctx, w.builder.Limits)
		if rejected, is := errors.AsType[*harness.RejectedError](err); is {
			outcome, err = build.Outcome{Output: rejected.Output}, nil
		} else if passed, is := errors.AsType[*harness.LimitError](err); is {
			outcome, err = build.Outcome{Exceeded: passed.Limit}, nil
		}
	}
	switch u.output = outcome.Output; {
	case err != nil || outcome.OK:
		return err
	case outcome.Exceeded != sandbox.None:
		return w.compilerPassed(outcome.Exceeded)
	}
	w.log.Debug("compilation failed", "output", u.output)
	visible := append(slices.Clone(u.Sources), u.TestFile)
	for _, evaluator := range u.Evaluators {
		visible = append(visible, evaluator.File)
	}
	u.failure = new(w.oracles.Diagnostics.Compilation(u.output, visible))
	u.failure.InSubmission = u.failure.InSubmission || w.plan.strategy.standsAlone()
	return nil
}

// buildFor generates and compiles the harness for some contexts.
func (w *worker) buildFor(ctx context.Context, contexts []*suite.Context) (*unit, error) {
	u, err := w.generate(contexts)
	if err != nil {
		return nil, err
	}
	return u, w.build(ctx, u)
}

func (w *worker) compilerPassed(limit sandbox.Limit) error {
	status, _ := limitOutcome(limit)
	refused := refuse(status, w.say.Text("compile.limit", "limit", status))
	if s := w.plan.suite; status == feedback.TimeLimitExceeded && s.CompileTime > 0 || status == feedback.MemoryLimitExceeded && s.CompileMemory > 0 {
		refused.status = feedback.CompilationError
	}
	return refused
}
