// Package verify judges the model solutions of a course's exercises.
//
// Each exercise is planned into rows, one for each solution or one that says
// why there is none to judge. Rows are judged side by side, and what goes
// wrong in one stays in that row.
package verify

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"tested/feedback"
	"tested/internal/dsl"
	"tested/internal/exercise"
	"tested/internal/judge"
	"tested/internal/pack"
	"tested/internal/progress"
	"tested/internal/report/result"
	"tested/internal/toolchain"
)

// Outcome is how a row came out.
type Outcome string

// The outcomes.
const (
	Passed Outcome = "passed"
	// Failed is a solution that did not get the grade that it should.
	Failed Outcome = "failed"
	// Broken is an exercise that cannot judge any submission.
	Broken Outcome = "broken"
	// Unchecked is an exercise without a solution, or one whose toolchain is missing.
	Unchecked Outcome = "unchecked"
)

// Row is one solution of an exercise, or an exercise without any.
type Row struct {
	Exercise string  `json:"exercise"`
	Solution string  `json:"solution,omitempty"`
	Language string  `json:"language,omitempty"`
	Outcome  Outcome `json:"outcome"`
	// Grade is nil if nothing was judged.
	*result.Grade
	Cause    string   `json:"cause,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
	Seconds  float64  `json:"seconds"`
}

// Report is the whole verification. It is also the JSON format, of version 1.
type Report struct {
	Version int                   `json:"version"`
	Rows    []Row                 `json:"exercises"`
	Skipped map[exercise.Skip]int `json:"skipped"`
}

// Options tune a verification.
type Options struct {
	Packs pack.Library
	Pool  progress.Pool
	Log   *slog.Logger
	// Lint makes the linter's remarks warnings; SkipEmpty spares judging an empty submission.
	Lint, SkipEmpty bool
	// Each is told of every row as soon as it is known.
	Each func(Row)
}

// task is a row that is still to be judged.
type task struct {
	row      Row
	exercise *exercise.Exercise
	job      judge.Job
	// suite is shared by the tasks of an exercise, of which the first tries an empty submission.
	suite func() (*dsl.Suite, error)
	first bool
}

type verifier struct {
	Options
	// lacking has, by language, a function that says which of its tools is missing.
	lacking sync.Map
}

// Paths verifies every exercise in and below some folders.
func Paths(ctx context.Context, paths []string, options Options) (*Report, error) {
	found, err := exercise.Find(paths, nil)
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("found no exercise in %s; one is a folder with config.json or suite.yaml", strings.Join(paths, ", "))
	}
	v := &verifier{Options: options}
	report := &Report{Version: 1, Skipped: map[exercise.Skip]int{}}
	var tasks []task
	for _, one := range found {
		if one.Skip != "" {
			report.Skipped[one.Skip]++
		} else {
			tasks = append(tasks, v.plan(one)...)
		}
	}
	report.Rows = make([]Row, len(tasks))
	progress.Run(ctx, v.Pool, len(tasks), func(at int) Row { return v.perform(ctx, tasks[at]) }, func(at int, row Row) {
		if report.Rows[at] = row; v.Each != nil {
			v.Each(row)
		}
	})
	return report, ctx.Err()
}

func (v *verifier) plan(found exercise.Found) (tasks []task) {
	t := task{row: Row{Exercise: found.Dir}, exercise: found.Exercise, first: true}
	var solutions []string
	err := found.Err
	if err == nil {
		t.job, err = found.BareJob(exercise.Choice{}, v.Packs)
	}
	if err == nil {
		solutions, err = found.Solutions(t.job.ProgrammingLanguage, v.Packs)
		solutions = append(solutions, found.Translations(t.job.ProgrammingLanguage, v.Packs)...)
	}
	t.job.Log = v.Log
	bare := t.job
	t.suite = sync.OnceValues(func() (*dsl.Suite, error) {
		if err != nil {
			return nil, err
		}
		return exercise.LoadSuite(bare)
	})
	for _, solution := range solutions {
		t.job.Source, t.job.ProgrammingLanguage = solution, exercise.LanguageOf(solution, bare.ProgrammingLanguage, v.Packs)
		t.row.Solution, _ = filepath.Rel(found.Dir, solution)
		tasks, t.first = append(tasks, t), false
	}
	if len(tasks) == 0 {
		return []task{t}
	}
	return tasks
}

func (v *verifier) perform(ctx context.Context, t task) (row Row) {
	row = t.row
	row.Language = t.job.ProgrammingLanguage
	defer func(started time.Time) { row.Seconds = time.Since(started).Seconds() }(time.Now())
	var err error
	if t.job.Suite, err = t.suite(); err != nil {
		row.Outcome, row.Cause = Broken, firstProblem(err, row.Exercise)
		return row
	}
	missing := v.missingTool(ctx, row.Language)
	switch {
	case t.job.Source == "":
		row.Outcome, row.Cause = Unchecked, "there is no model solution"
	case missing != nil:
		row.Outcome, row.Cause = Unchecked, missing.Error()
	default:
		v.judgeSolution(ctx, t, &row)
	}
	if t.first && !v.SkipEmpty && missing == nil && row.Language != "" && row.Outcome != Broken {
		tryEmpty(ctx, t, &row)
	}
	return row
}

// firstProblem names files from the exercise's folder, which the row gives already.
func firstProblem(err error, dir string) string {
	problems := exercise.Problems(err, filepath.Join(dir, "config.json"))
	first := *problems[0]
	if below, err := filepath.Rel(dir, first.Pos.File); err == nil && below != "." {
		first.Pos.File = below
	}
	if len(problems) > 1 {
		first.Message += fmt.Sprintf(" (and %d more; see tested validate)", len(problems)-1)
	}
	return first.Error()
}

func (v *verifier) missingTool(ctx context.Context, language string) *toolchain.MissingError {
	look, _ := v.lacking.LoadOrStore(language, sync.OnceValue(func() *toolchain.MissingError {
		p, err := v.Packs.Load(language)
		if err == nil {
			_, err = toolchain.Find(ctx, p)
		}
		// Any other fault shows in the judgement.
		missing, _ := errors.AsType[*toolchain.MissingError](err)
		return missing
	}))
	return look.(func() *toolchain.MissingError)()
}

// judgeSolution is the one place that judges a solution and holds it to what it should get.
func (v *verifier) judgeSolution(ctx context.Context, t task, row *Row) {
	exercise.SetLinter(&t.job, v.Lint)
	judgement, err := t.exercise.Judge(ctx, t.job)
	if err != nil {
		row.Outcome, row.Cause = Broken, err.Error()
		return
	}
	got := result.Of(judgement)
	row.Grade, row.Cause = &got.Grade, got.Cause()
	switch got.Verdict {
	case result.OK:
		row.Outcome = Passed
	case result.TestSystemFailure:
		row.Outcome = Broken
	default:
		row.Outcome = Failed
	}
	for _, a := range got.Annotations {
		if v.Lint {
			row.Warnings = append(row.Warnings, fmt.Sprintf("%s:%d: %s", row.Solution, a.Line, a.Text))
		}
	}
}

// tryEmpty warns of a suite that tests nothing. It also shows whether an exercise without a solution can judge at all.
func tryEmpty(ctx context.Context, t task, row *Row) {
	early, stop := context.WithCancel(ctx)
	defer stop()
	listener := &untilFailure{stop: stop}
	t.job.Source, t.job.Listener = "", listener
	exercise.SetLinter(&t.job, false)
	judgement, err := t.exercise.Judge(early, t.job)
	switch {
	case err != nil || listener.failed:
	case judgement.Status == feedback.Correct:
		row.Warnings = append(row.Warnings, "the suite accepts an empty submission")
	case judgement.Status == feedback.InternalError && row.Outcome == Unchecked:
		row.Outcome, row.Cause = Broken, result.Of(judgement).Cause()
	}
}

// untilFailure is a listener that stops a judgement at the first context that ran and failed.
type untilFailure struct {
	stop   func()
	failed bool
}

func (*untilFailure) StartGroup(*feedback.Group) {}
func (*untilFailure) EndGroup(*feedback.Group)   {}
func (*untilFailure) End(*feedback.Judgement)    {}

func (u *untilFailure) Context(c *feedback.Context) {
	if result.CaseOf(c).Verdict.Failed() {
		u.failed = true
		u.stop()
	}
}
