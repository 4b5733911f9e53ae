// Package jury judges the example submissions of a Kattis package, and gets the time limit from them.
//
// A package need not give a time limit. Its examples that must be in time are
// then judged first, under a limit that is far away, and the slowest run
// decides. That limit cannot change their results, so those are kept.
package jury

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"tested/feedback"
	"tested/internal/author/exercise"
	"tested/internal/author/expect"
	"tested/internal/format/kattis"
	"tested/internal/judge"
	"tested/internal/judge/submission"
	"tested/internal/judge/workspace"
	"tested/internal/report/progress"
	"tested/internal/suite"
	"tested/internal/text/files"
)

// Jury is one package. Its methods are safe for concurrent use.
type Jury struct {
	// Examples is filled by ReadExamples.
	Examples []*Example

	exercise *exercise.Exercise
	job      judge.Job
	problem  *kattis.Package
	scratch  string

	given, derived Limit
	limitErr       error
	deriving       sync.Once
}

// Example is one of the package's own submissions.
type Example struct {
	expect.Submission
	// Lacking says why this machine cannot run it.
	Lacking error

	measuring sync.Once
	measured  *feedback.Judgement
	err       error
}

// IsPackage reports whether a job's suite is that of a package.
func IsPackage(job judge.Job) bool {
	source, _ := files.Read(filepath.Join(job.Resources, kattis.FileName), files.MaxSettings)
	return kattis.Recognises(job.TestSuite, string(source))
}

// Open reads the package of a job. A limit other than zero takes the place of its own.
func Open(e *exercise.Exercise, job judge.Job, limit time.Duration) (*Jury, error) {
	j := &Jury{exercise: e, job: job}
	var err error
	if j.problem, err = kattis.Read(job.Resources); err != nil {
		return nil, exercise.Below(job.Resources, err)
	}
	if j.given = (Limit{Time: j.problem.Timing.Limit, Origin: "from " + kattis.FileName}); limit > 0 {
		j.given = Limit{Time: limit, Origin: "from --time-limit"}
	}
	if j.scratch, err = os.MkdirTemp("", "tested-jury-"); err != nil {
		return nil, err
	}
	j.job.Toolbox = judge.NewToolbox(filepath.Join(j.scratch, "tools"))
	j.job.Private = append(slices.Clone(job.Private), j.scratch)
	return j, nil
}

// Close removes the validators and graders that were built.
func (j *Jury) Close() {
	j.job.Toolbox.Close()
	_ = workspace.RemoveAll(j.scratch)
}

// ReadExamples finds the example submissions, and what is expected of each. It returns the slips in the package.
func (j *Jury) ReadExamples(ctx context.Context) (warnings []*suite.Problem, err error) {
	list, warnings, err := expect.ForPackage(j.job.Resources, j.problem)
	if err != nil {
		return nil, exercise.Below(j.job.Resources, err)
	}
	for _, one := range list {
		example := &Example{Submission: one}
		if j.Examples = append(j.Examples, example); one.Expectation != nil && !j.problem.Suite.OpenData {
			example.Lacking = j.findLanguage(ctx, example)
		}
	}
	return append(j.problem.Suite.Warnings, warnings...), nil
}

func (j *Jury) path(example *Example) string { return filepath.Join(j.job.Resources, example.Name) }

func (j *Jury) findLanguage(ctx context.Context, example *Example) error {
	packs := j.job.Packs
	if example.Language == "" {
		example.Language = kattis.LanguageByShebang(j.path(example))
	}
	if example.Language == "" {
		example.Language = exercise.LanguageOf(j.path(example), "", packs)
	}
	switch {
	case example.Language == "":
		return fmt.Errorf("there is no pack for the language of %s", filepath.Base(example.Name))
	case !packs.Has(example.Language):
		return fmt.Errorf("there is no pack for %s", example.Language)
	}
	return exercise.Lacking(ctx, example.Language, packs, true)
}

// Judge judges an example under the time limit, and holds it against its expectation.
func (j *Jury) Judge(ctx context.Context, example *Example) (*feedback.Judgement, error) {
	if j.derives() && j.setsLimit(example) == allCases {
		return j.measure(ctx, example)
	}
	limit, err := j.Limit(ctx, progress.Pool{Workers: 1})
	if err != nil {
		return nil, err
	}
	return j.run(ctx, example, limit.Time, example.Expectation)
}

// JudgeWithMargin judges an example again, with the time that the package wants a slow one to exceed.
func (j *Jury) JudgeWithMargin(ctx context.Context, example *Example) (*feedback.Judgement, time.Duration, error) {
	limit, err := j.Limit(ctx, progress.Pool{Workers: 1})
	if err != nil {
		return nil, 0, err
	}
	longer := time.Duration(float64(limit.Time) * j.problem.Timing.Margin)
	judgement, err := j.run(ctx, example, longer, nil)
	return judgement, longer, err
}

func (j *Jury) run(ctx context.Context, example *Example, limit time.Duration, listener feedback.Listener) (*feedback.Judgement, error) {
	s, err := j.suite(limit)
	if err != nil {
		return nil, err
	}
	return j.runSuite(ctx, example, s, listener)
}

// suite returns a suite of the caller's own.
func (j *Jury) suite(limit time.Duration) (*suite.Suite, error) {
	problem, err := kattis.Read(j.job.Resources)
	if err != nil {
		return nil, err
	}
	problem.RunEveryCase()
	problem.Suite.LimitTime(limit)
	// Examples already run side by side.
	problem.Suite.Parallel = false
	return problem.Suite, nil
}

func (j *Jury) runSuite(ctx context.Context, example *Example, s *suite.Suite, listener feedback.Listener) (*feedback.Judgement, error) {
	job := j.job
	job.Suite, job.Listener, job.ProgrammingLanguage = s, listener, example.Language
	if err := j.handIn(example, &job); err != nil {
		return nil, err
	}
	judgement, err := j.exercise.Judge(ctx, job)
	return judgement, errors.Join(err, ctx.Err())
}

// handIn makes an example the job's submission, with the package's constants filled in.
func (j *Jury) handIn(example *Example, job *judge.Job) error {
	job.Source, job.SourceName = j.path(example), example.EntryPoint
	s := j.problem.Suite
	if s.OpenData {
		return nil
	}
	dir, err := os.MkdirTemp(j.scratch, "example")
	if err == nil {
		job.Source, err = submission.Authored(job.Source, dir, s.Constants)
	}
	return err
}
