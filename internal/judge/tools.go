package judge

import (
	"context"
	"os"
	"path/filepath"

	"tested/internal/judge/workspace"
	"tested/internal/suite"
)

// Tools runs an exercise's own programs outside any judgement, as to check its data.
type Tools struct{ authors authors }

// Tools returns what runs them with results as TDIR. The caller closes it.
func (x *Exercise) Tools(ctx context.Context, results string) (Tools, error) {
	p, err := x.plan(ctx, x.variant(Submission{}))
	if err != nil {
		return Tools{}, err
	}
	dir := absolute(x.spec.Resources)
	root, err := os.OpenRoot(dir)
	a := authors{
		dir: dir, results: results, resources: workspace.Resources{Root: root}, tools: x.tools, clock: newClock(),
		limits: p.limits, toolLimits: p.suite.ToolLimits, edits: p.suite.Edits,
	}
	if x.engine.confineAuthors {
		a.confinement = &confinement{engine: x.engine, temporary: filepath.Join(results, "tmp"), read: []string{dir}, write: []string{results}}
	}
	return Tools{a}, err
}

// Build builds a program, unless the exercise has it already.
func (t Tools) Build(ctx context.Context, program string) error {
	_, err := t.authors.built(ctx, program)
	return err
}

// Run is a suite.RunFunc.
func (t Tools) Run(ctx context.Context, command suite.Command) (suite.Finished, error) {
	return t.authors.run(ctx, command, nil)
}

// Close lets go of the exercise's folder.
func (t Tools) Close() { _ = t.authors.resources.Root.Close() }
