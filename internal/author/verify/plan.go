package verify

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"tested/internal/author/exercise"
	"tested/internal/author/expect"
	"tested/internal/author/jury"
	"tested/internal/judge"
	"tested/internal/suite"
)

// unexpecting is why a package's submission in a folder without a meaning is skipped.
const unexpecting exercise.Skip = "without an expected grade"

func (v *verifier) plan(ctx context.Context, found exercise.Found) []task {
	t := task{row: Row{Exercise: found.Dir}, exercise: found.Exercise}
	var tasks []task
	err := found.Err
	if err == nil {
		t.job, err = found.BareJob(exercise.Choice{}, v.Packs)
		t.job.Log = v.Log
	}
	switch t.suite = v.loader(t.job); {
	case err != nil:
	case found.Format != nil && jury.IsPackage(t.job):
		tasks, err = v.planPackage(ctx, t)
	default:
		t.first = true
		tasks, err = v.planSolutions(t)
	}
	if err != nil {
		t.suite = func() (*suite.Suite, error) { return nil, err }
	}
	if err != nil || len(tasks) == 0 {
		return []task{t}
	}
	return tasks
}

// loader reads a job's suite when it is first needed.
func (v *verifier) loader(job judge.Job) func() (*suite.Suite, error) {
	return sync.OnceValues(func() (*suite.Suite, error) {
		s, err := exercise.LoadSuite(job)
		if err == nil && v.TimeLimit > 0 {
			s.LimitTime(v.TimeLimit)
		}
		return s, err
	})
}

func (v *verifier) planSolutions(bare task) (tasks []task, err error) {
	e, usual := bare.exercise, bare.job.ProgrammingLanguage
	solutions, err := e.Solutions(usual, v.Packs)
	if err != nil {
		return nil, err
	}
	solutions = append(solutions, e.Translations(usual, v.Packs)...)
	listed, err := expectations(bare)
	if err != nil {
		return nil, err
	}
	for _, one := range listed {
		if path := filepath.Join(e.Dir, one.Name); !slices.Contains(solutions, path) {
			solutions = append(solutions, path)
		}
	}
	for i, solution := range solutions {
		t := bare
		t.job.Source, t.job.ProgrammingLanguage, t.first = solution, exercise.LanguageOf(solution, usual, v.Packs), i == 0
		t.row.Solution, _ = filepath.Rel(e.Dir, solution)
		own := listed
		if t.job.ProgrammingLanguage != usual {
			// A suite may vary with the language, and an expectation has the shape of its suite.
			t.suite = v.loader(t.job)
			if own, err = expectations(t); err != nil {
				return nil, err
			}
		}
		if at := slices.IndexFunc(own, func(s expect.Submission) bool { return s.Name == t.row.Solution }); at >= 0 {
			t.expectation = own[at].Expectation
		}
		tasks = append(tasks, t)
	}
	return tasks, nil
}

// expectations reads the suite only for an exercise that has any.
func expectations(t task) ([]expect.Submission, error) {
	if _, err := os.Lstat(filepath.Join(t.exercise.Dir, "solution", expect.FileName)); os.IsNotExist(err) {
		return nil, nil
	}
	s, err := t.suite()
	if err != nil {
		return nil, err
	}
	listed, _, err := expect.ForSolutions(t.exercise.Dir, s)
	return listed, exercise.Below(t.exercise.Dir, err)
}

func (v *verifier) planPackage(ctx context.Context, bare task) (tasks []task, err error) {
	exercise.SetLinter(&bare.job, v.Lint)
	if bare.jury, err = jury.Open(bare.exercise, bare.job, v.TimeLimit); err != nil {
		return nil, err
	}
	warnings, err := bare.jury.ReadExamples(ctx)
	if err != nil {
		bare.jury.Close()
		return nil, err
	}
	v.juries[bare.row.Exercise] = bare.jury
	bare.suite = func() (*suite.Suite, error) { return nil, nil } // the jury has it
	for _, example := range bare.jury.InTurn() {
		if example.Expectation == nil {
			v.report.Skipped[unexpecting]++
			continue
		}
		t := bare
		t.example, t.expectation, t.row.Solution = example, example.Expectation, example.Name
		t.job.Source, t.job.ProgrammingLanguage = example.Name, example.Language
		tasks = append(tasks, t)
	}
	if len(warnings) > 0 && len(tasks) > 0 {
		text := warnings[0].Error()
		if len(warnings) > 1 {
			text += fmt.Sprintf(" (and %d more; see tested validate)", len(warnings)-1)
		}
		tasks[0].row.Warnings = []string{text}
	}
	return tasks, nil
}

// lacking says why this machine cannot run the task's solution.
func (t task) lacking(ctx context.Context) error {
	if t.example != nil {
		return t.example.Lacking
	}
	return exercise.Lacking(ctx, t.job.ProgrammingLanguage, t.job.Packs, t.job.Suite.Programs)
}
