// Package verify judges the solutions that come with exercises and packages: the
// model ones, and those of which another grade is expected.
//
// Each exercise is planned into rows, one for each solution or one that says
// why there is none to judge. Rows are judged side by side, and what goes
// wrong in one stays in that row.
package verify

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"tested/feedback"
	"tested/internal/author/exercise"
	"tested/internal/author/expect"
	"tested/internal/author/jury"
	"tested/internal/judge"
	"tested/internal/lang/lint"
	"tested/internal/report/phrase"
	"tested/internal/report/progress"
	"tested/internal/suite"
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
	// grade is nil if nothing was judged.
	*grade
	Cause    string   `json:"cause,omitempty"`
	Warnings []string `json:"warnings,omitempty"`
	Seconds  float64  `json:"seconds"`
	// Unexpected lists the grades that its author does not expect, and Tree is there if it was asked for.
	Unexpected []string `json:"unexpected,omitempty"`
	Tree       *Tree    `json:"tree,omitempty"`
	// Check is set if Solution names a package's validator or data, and no submission.
	Check bool `json:"check,omitempty"`

	// quiet is set for a row that has nothing to tell.
	quiet bool
}

// grade is a feedback.Grade with the keys that it has in the report's JSON.
type grade struct {
	Verdict  feedback.Verdict `json:"verdict"`
	Score    float64          `json:"score"`
	MaxScore float64          `json:"max_score"`
}

// Report is the whole verification. It is also the JSON format, of version 1.
type Report struct {
	Version    int                   `json:"version"`
	Rows       []Row                 `json:"exercises"`
	Skipped    map[exercise.Skip]int `json:"skipped"`
	TimeLimits []TimeLimit           `json:"time_limits,omitempty"`
}

// Options tune a verification.
type Options struct {
	Engine *judge.Engine
	Pool   progress.Pool
	// Lint makes the linter's remarks warnings; SkipEmpty spares judging an empty submission.
	Lint, SkipEmpty bool
	// TimeLimit, if set, is that of each context. Margin tries a package's slow submissions again with more.
	TimeLimit time.Duration
	Margin    bool
	// TreeDepth is how many levels of groups a row shows.
	TreeDepth int
	// Surprise is told of an unexpected grade while the judgement goes on, from any goroutine.
	Surprise func(Row, string)
	// Progress is told how many cases of a package's row are done, from any goroutine.
	Progress func(row Row, done, total int)
	// Each is told of every row as soon as it is known.
	Each func(Row)
}

// task is a row that is still to be judged.
type task struct {
	row      Row
	exercise *exercise.Exercise
	// prepared is shared by the tasks of an exercise. It is nil if broken says why there is none.
	prepared *preparation
	broken   error
	handedIn judge.Submission
	// first is set for the task that also tries an empty submission.
	first bool
	// expectation is nil for a model solution.
	expectation *expect.Expectation
	// jury and example are set for a submission in a package.
	jury    *jury.Jury
	example *jury.Example
	// check is set, with jury, for a test of a package's own data or validators.
	check *jury.Check
}

// preparation closes an exercise when its last task is over, so that a course takes the memory of a few.
type preparation struct {
	*exercise.Prepared
	tasks atomic.Int32
}

func (p *preparation) release() {
	if p.tasks.Add(-1) == 0 {
		p.Close()
		p.Prepared = nil
	}
}

type verifier struct {
	Options
	report *Report
	// juries has that of each package, by its folder.
	juries map[string]*jury.Jury
}

// Paths verifies every exercise in and below some folders.
func Paths(ctx context.Context, paths []string, options Options) (*Report, error) {
	found, err := exercise.Find(paths, nil)
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, fmt.Errorf("found no exercise in %s; one is a folder with config.json or suite.yaml, or a problem package", strings.Join(paths, ", "))
	}
	report := &Report{Version: 1, Skipped: map[exercise.Skip]int{}}
	v := &verifier{Options: options, report: report, juries: map[string]*jury.Jury{}}
	var tasks []task
	for _, one := range found {
		if one.Skip != "" {
			report.Skipped[one.Skip]++
		} else {
			tasks = append(tasks, v.plan(ctx, one)...)
		}
	}
	report.Rows = make([]Row, len(tasks))
	progress.Run(ctx, v.Pool, len(tasks), func(at int) Row { return v.perform(ctx, tasks[at]) }, func(at int, row Row) {
		if report.Rows[at] = row; v.Each != nil && !row.quiet {
			v.Each(row)
		}
	})
	for _, t := range tasks {
		if t.prepared != nil && t.prepared.Prepared != nil {
			t.prepared.Close() // an interruption has left some of its tasks undone
		}
	}
	report.Rows = slices.DeleteFunc(report.Rows, func(row Row) bool { return row.quiet })
	v.closeJuries(ctx)
	return report, ctx.Err()
}

func (v *verifier) perform(ctx context.Context, t task) (row Row) {
	row = t.row
	row.Language = t.handedIn.Language
	defer func(started time.Time) { row.Seconds = time.Since(started).Seconds() }(time.Now())
	var s *suite.Suite
	if t.prepared != nil {
		defer t.prepared.release()
		s, t.broken = t.prepared.Suite(row.Language)
	}
	if t.broken != nil {
		row.Outcome, row.Cause = Broken, firstProblem(t.broken, row.Exercise)
		return row
	}
	if t.check != nil {
		performCheck(ctx, t, &row)
		return row
	}
	var missing error
	if t.example != nil {
		missing = t.example.Lacking
	} else if s != nil {
		missing = exercise.Lacking(ctx, v.Engine, row.Language, s.Programs)
	}
	switch {
	case t.handedIn.Source == "":
		row.Outcome, row.Cause = Unchecked, "there is no model solution"
	case missing != nil:
		row.Outcome, row.Cause = Unchecked, missing.Error()
	default:
		v.judgeSolution(ctx, t, s, &row)
		if row.Outcome == Passed && t.jury == nil && t.expectation == nil {
			v.checkStatements(ctx, t, s, &row)
		}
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

// judgeSolution is the one place that judges a solution and holds it to what it should get.
func (v *verifier) judgeSolution(ctx context.Context, t task, s *suite.Suite, row *Row) {
	if t.expectation != nil && v.Surprise != nil {
		t.expectation.Tell = func(text string) { v.Surprise(t.row, text) }
	}
	tree := t.expectation
	if tree == nil && v.TreeDepth > 0 {
		tree = expect.New(s)
	}
	if tree != nil {
		t.handedIn.Listener = tree
	}
	judgement, err := t.judge(ctx)
	if err != nil {
		if row.Outcome, row.Cause = Broken, err.Error(); errors.Is(err, jury.ErrNoLimit) {
			row.Outcome = Unchecked
		}
		return
	}
	row.grade, row.Outcome = new(grade(judgement.Grade)), Passed
	switch {
	case judgement.Verdict == feedback.TSF:
		row.Outcome, row.Cause = Broken, phrase.Cause(judgement)
	case t.expectation != nil:
		holdToExpectation(t.expectation, judgement, row)
	case judgement.Status != feedback.Correct:
		row.Outcome, row.Cause = Failed, phrase.Cause(judgement)
	}
	if v.TreeDepth > 0 {
		row.Tree = treeOf(tree.Root, v.TreeDepth)
	}
	if t.jury != nil {
		v.checkTime(ctx, t, judgement, row)
	}
	if !v.Lint {
		return
	}
	for _, a := range judgement.Annotations {
		row.Warnings = append(row.Warnings, fmt.Sprintf("%s:%d: %s", row.Solution, a.Line, a.Text))
	}
	if failure := lint.Failure(judgement); failure != "" {
		row.Warnings = append(row.Warnings, failure)
	}
}

func (t task) judge(ctx context.Context) (*feedback.Judgement, error) {
	if t.jury != nil {
		return t.jury.Judge(ctx, t.example)
	}
	return t.prepared.Judge(ctx, t.handedIn), nil
}
