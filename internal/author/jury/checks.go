package jury

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tested/internal/author/exercise"
	"tested/internal/format/kattis"
	"tested/internal/judge"
	"tested/internal/suite"
	"tested/internal/text/excerpt"
)

// Check is a test of a package's own data or validators.
type Check struct {
	// Name is the path of the program or the folder that it is about.
	Name string
	// OnlyBuilds is set if it asks no more than that a program can be built.
	OnlyBuilds bool

	programs []string
	// ofInput lifts the package's limits on validators, which are for those of output.
	ofInput bool
	cases   int
	// try returns what is wrong with one of the cases, or "".
	try func(ctx context.Context, bench kattis.Bench, at int) (string, error)
	// lacking says why it cannot be run or, if it has cases, why its faults are not certain.
	lacking error
}

// Findings are what a check has found.
type Findings struct {
	// Faults has a line for each file that is not as it should be.
	Faults []string
	// Lacking says what this machine cannot run, and Broken what fails to build or breaks the protocol.
	Lacking, Broken error
}

// Checks lists those of the package, with the slips in the parts that only they use.
func (j *Jury) Checks(ctx context.Context) (list []*Check, warnings []*suite.Problem, err error) {
	checks, err := kattis.ReadChecks(j.job.Resources)
	if err != nil {
		return nil, nil, exercise.Below(j.job.Resources, err)
	}
	for _, program := range j.problem.Suite.Tools {
		list = append(list, &Check{Name: program, OnlyBuilds: true, programs: []string{program}})
	}
	var runnable []string
	var lacking error
	for _, program := range checks.InputValidators {
		if err := j.cannotRun(ctx, program); err != nil {
			list, lacking = append(list, &Check{Name: program, lacking: err}), err
		} else {
			list, runnable = append(list, validInputs(program, checks.Inputs)), append(runnable, program)
		}
	}
	if len(checks.InvalidInputs) > 0 {
		list = append(list, invalidInputs(runnable, checks.InvalidInputs, lacking))
	}
	return append(list, outputChecks(checks)...), checks.Warnings, nil
}

func needsTool(program string) error {
	if tool := kattis.ToolFor(program); tool != "" {
		return fmt.Errorf("%s validators are not run", tool)
	}
	return nil
}

// cannotRun says why an input validator has to be left out here, if it has.
func (j *Jury) cannotRun(ctx context.Context, program string) error {
	at := filepath.Join(j.job.Resources, program)
	inside := kattis.Entries(at)
	if slices.Contains(inside, "build") || slices.Contains(inside, "run") {
		return nil
	}
	language, lacking := j.findLanguage(ctx, program, "")
	if language != "" {
		return lacking
	}
	for _, name := range append(inside, program) {
		if err := needsTool(name); err != nil {
			return err
		}
	}
	if info, err := os.Stat(at); err == nil && info.Mode().IsRegular() && info.Mode()&0o111 != 0 {
		return nil
	}
	return lacking
}

func validInputs(program string, inputs []kattis.Input) *Check {
	return &Check{
		Name: program, programs: []string{program}, ofInput: true, cases: len(inputs),
		try: func(ctx context.Context, bench kattis.Bench, at int) (string, error) {
			why, err := bench.Rejection(ctx, program, inputs[at])
			if why != "" {
				why = inputs[at].File + ": " + why
			}
			return why, err
		},
	}
}

func invalidInputs(programs []string, inputs []kattis.Input, lacking error) *Check {
	return &Check{
		Name: topFolder(inputs[0].File), programs: programs, ofInput: true, cases: len(inputs), lacking: lacking,
		try: func(ctx context.Context, bench kattis.Bench, at int) (string, error) {
			for _, program := range programs {
				if why, err := bench.Rejection(ctx, program, inputs[at]); why != "" || err != nil {
					return "", err
				}
			}
			return inputs[at].File + ": no input validator rejects it", nil
		},
	}
}

// outputChecks has one for each folder in data/ that has outputs to rule on.
func outputChecks(checks *kattis.Checks) (list []*Check) {
	byFolder := map[string][]kattis.Output{}
	for _, output := range checks.Outputs {
		folder := topFolder(output.File)
		byFolder[folder] = append(byFolder[folder], output)
	}
	for folder, outputs := range byFolder {
		list = append(list, &Check{
			Name: folder, programs: checks.OutputValidators, cases: len(outputs),
			try: func(ctx context.Context, bench kattis.Bench, at int) (string, error) {
				return tryOutput(ctx, bench, outputs[at])
			},
		})
	}
	return list
}

func tryOutput(ctx context.Context, bench kattis.Bench, output kattis.Output) (string, error) {
	switch ruling, err := bench.Ruling(ctx, output); {
	case err != nil:
		return "", fmt.Errorf("%s: %w", output.File, err)
	case ruling.Accepted == output.Valid:
		return "", nil
	case ruling.Accepted:
		return output.File + ": the output validator accepts it", nil
	default:
		said := excerpt.Line(cmp.Or(ruling.StaffMessage, ruling.Message))
		return strings.TrimSuffix(output.File+": the output validator rejects it: "+said, ": "), nil
	}
}

// topFolder returns the folder in data/ that a file is in or below.
func topFolder(file string) string { return path.Join(strings.SplitN(file, "/", 3)[:2]...) }

// Check performs a check.
func (j *Jury) Check(ctx context.Context, c *Check) Findings {
	if c.cases == 0 && c.lacking != nil {
		return Findings{Lacking: c.lacking}
	}
	faults, err := j.faults(ctx, c)
	if len(faults) > 0 && c.lacking != nil {
		return Findings{Lacking: fmt.Errorf("%s, but %w", faults[0], c.lacking), Broken: err}
	}
	return Findings{Faults: faults, Broken: err}
}

func (j *Jury) faults(ctx context.Context, c *Check) (faults []string, err error) {
	tools, err := j.tools(ctx, c.ofInput)
	if err != nil {
		return nil, err
	}
	defer tools.Close()
	for _, program := range c.programs {
		if err := tools.Build(ctx, program); err != nil {
			return nil, err
		}
	}
	root, err := filepath.Abs(j.job.Resources)
	bench := kattis.Bench{Root: root, Scratch: j.scratch, Run: tools.Run}
	for at := 0; at < c.cases && err == nil; at++ {
		var fault string
		if fault, err = c.try(ctx, bench, at); fault != "" {
			faults = append(faults, fault)
		}
		j.tell(c.Name, at+1, c.cases)
	}
	return faults, err
}

func (j *Jury) tools(ctx context.Context, ofInput bool) (judge.Tools, error) {
	job, s := j.job, *j.problem.Suite
	if ofInput {
		s.ToolLimits = suite.Limits{}
	}
	// Other checks share the suite's contexts, so nothing may change those.
	job.Suite, job.CaseTime, job.Adjust = &s, 0, nil
	return j.exercise.Vary(job).Tools(ctx, j.scratch)
}
