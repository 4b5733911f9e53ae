package verify

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"tested/internal/author/exercise"
	"tested/internal/author/expect"
	"tested/internal/author/jury"
	"tested/internal/judge"
)

// unexpecting is why a package's submission in a folder without a meaning is skipped.
const unexpecting exercise.Skip = "without an expected grade"

func (v *verifier) plan(ctx context.Context, found exercise.Found) []task {
	t := task{row: Row{Exercise: found.Dir}, exercise: found.Exercise}
	if t.broken = found.Err; t.broken != nil {
		return []task{t}
	}
	job, err := found.BareJob(exercise.Choice{}, v.Engine)
	job.CaseTime, t.handedIn.Language = v.TimeLimit, job.ProgrammingLanguage
	exercise.SetLinter(&job, v.Lint)
	var tasks []task
	switch {
	case err != nil:
	case found.Format != nil && jury.IsPackage(job):
		tasks, err = v.planPackage(ctx, t, job)
	default:
		t.first, t.prepared = true, &preparation{Prepared: job.Prepare()}
		tasks, err = v.planSolutions(t)
		t.prepared.tasks.Store(int32(max(len(tasks), 1)))
	}
	if err != nil {
		t.broken, t.prepared = err, nil
	}
	if err != nil || len(tasks) == 0 {
		return []task{t}
	}
	return tasks
}

func (v *verifier) planSolutions(bare task) (tasks []task, err error) {
	e, usual := bare.exercise, bare.handedIn.Language
	solutions, err := e.Solutions(usual, v.Engine)
	if err != nil {
		return nil, err
	}
	solutions = append(solutions, e.Translations(usual, v.Engine.Packs)...)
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
		t.handedIn, t.first = judge.Submission{Source: solution, Language: v.Engine.LanguageOf(solution, usual)}, i == 0
		t.row.Solution, _ = filepath.Rel(e.Dir, solution)
		own := listed
		if t.handedIn.Language != usual {
			// A suite may vary with the language, and an expectation has the shape of its suite.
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
	s, err := t.prepared.Suite(t.handedIn.Language)
	if err != nil {
		return nil, err
	}
	listed, _, err := expect.ForSolutions(t.exercise.Dir, s)
	return listed, exercise.Below(t.exercise.Dir, err)
}

func (v *verifier) planPackage(ctx context.Context, bare task, job exercise.Job) (tasks []task, err error) {
	if bare.jury, err = jury.Open(job); err != nil {
		return nil, err
	}
	warnings, err := bare.jury.ReadExamples(ctx)
	checks, further, checksErr := bare.jury.Checks(ctx)
	if err = errors.Join(err, checksErr); err != nil {
		bare.jury.Close()
		return nil, err
	}
	v.juries[bare.row.Exercise] = bare.jury
	if v.Progress != nil {
		bare.jury.Progress = func(name string, done, total int) {
			v.Progress(Row{Exercise: bare.row.Exercise, Solution: name}, done, total)
		}
	}
	for _, example := range bare.jury.InTurn() {
		if example.Expectation == nil {
			v.report.Skipped[unexpecting]++
			continue
		}
		t := bare
		t.example, t.expectation, t.row.Solution = example, example.Expectation, example.Name
		t.handedIn = judge.Submission{Source: example.Name, Language: example.Language}
		tasks = append(tasks, t)
	}
	if len(tasks) == 0 {
		tasks = append(tasks, bare)
	}
	for _, check := range checks {
		t := bare
		t.check, t.row.Solution, t.row.Check = check, check.Name, true
		tasks = append(tasks, t)
	}
	if warnings = append(warnings, further...); len(warnings) > 0 {
		text := warnings[0].Error()
		if len(warnings) > 1 {
			text += fmt.Sprintf(" (and %d more; see tested validate)", len(warnings)-1)
		}
		tasks[0].row.Warnings = []string{text}
	}
	return tasks, nil
}
