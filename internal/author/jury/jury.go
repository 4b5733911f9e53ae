// Package jury does for a Kattis package what its authors' tools do: it checks the
// data, judges the example submissions, and gets the time limit from them.
//
// A package need not give a time limit. Its examples that must be in time are
// then judged first, under a limit that is far away, and the slowest run
// decides. That limit cannot change their results, so those are kept.
package jury

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"tested/feedback"
	"tested/internal/author/exercise"
	"tested/internal/author/expect"
	"tested/internal/format/kattis"
	"tested/internal/judge"
	"tested/internal/judge/submission"
	"tested/internal/report/progress"
	"tested/internal/suite"
	"tested/internal/text/files"
)

// Jury is one package. Its methods are safe for concurrent use.
type Jury struct {
	// Examples is filled by ReadExamples.
	Examples []*Example
	// Progress, if set, is told how many of an example's or a check's cases are done, from any goroutine.
	Progress func(name string, done, total int)

	exercise *exercise.Prepared
	job      exercise.Job
	problem  *kattis.Package
	scratch  string

	given, derived Limit
	limitErr       error
	deriving       sync.Once
}

// Example is one of the package's own submissions.
type Example struct {
	expect.Submission
	Language string
	// Lacking says why this machine cannot run it.
	Lacking error

	// mainFile is empty unless the author names an entry point.
	mainFile string
	// inTime is set if all of its runs bound the time limit from below. optedOut holds its rules that do not.
	inTime   bool
	optedOut []*expect.Rule

	measuring sync.Once
	measured  *feedback.Judgement
	err       error
}

// IsPackage reports whether a job's suite is that of a package.
func IsPackage(job exercise.Job) bool {
	source, _ := files.Read(filepath.Join(job.Resources, kattis.FileName), files.MaxSettings)
	return kattis.Recognises(job.TestSuite, string(source))
}

// Open reads the package of a job, whose CaseTime takes the place of the package's own limit.
func Open(job exercise.Job) (*Jury, error) {
	j := &Jury{job: job}
	var err error
	if j.problem, err = kattis.Read(job.Resources); err != nil {
		return nil, exercise.Below(job.Resources, err)
	}
	if j.given = (Limit{Time: j.problem.Timing.Limit, Origin: "from " + j.problem.Timing.Source}); job.CaseTime > 0 {
		j.given = Limit{Time: job.CaseTime, Origin: "from --time-limit"}
	}
	if j.scratch, err = os.MkdirTemp("", "tested-jury-"); err != nil {
		return nil, err
	}
	j.job.Private = append(slices.Clone(job.Private), j.scratch)
	j.exercise = j.job.Prepare()
	return j, nil
}

// Validate finds the slips in a package that only its authors' tools come by. It runs nothing.
func Validate(dir string) (warnings []*suite.Problem, err error) {
	problem, err := kattis.Read(dir)
	if err != nil {
		return nil, err
	}
	_, warnings, err = readExamples(dir, problem)
	checks, checksErr := kattis.ReadChecks(dir)
	if checks != nil {
		warnings = append(warnings, checks.Warnings...)
		for _, program := range checks.InputValidators {
			if err := needsTool(program); err != nil {
				warnings = append(warnings, suite.Problemf(suite.Position{File: program}, "%v", err))
			}
		}
	}
	return warnings, errors.Join(err, checksErr)
}

// Close removes the validators and graders that were built.
func (j *Jury) Close() {
	j.exercise.Close()
	_ = files.Remove(j.scratch)
}

// ReadExamples finds the example submissions, and what is expected of each. It returns the slips in the package.
func (j *Jury) ReadExamples(ctx context.Context) (warnings []*suite.Problem, err error) {
	j.Examples, warnings, err = readExamples(j.job.Resources, j.problem)
	if err != nil {
		return nil, exercise.Below(j.job.Resources, err)
	}
	for _, example := range j.Examples {
		if example.Expectation != nil && !j.problem.Suite.OpenData {
			example.Language, example.Lacking = j.findLanguage(ctx, example.Name, example.Language)
		}
	}
	return append(j.problem.Suite.Warnings, warnings...), nil
}

func (j *Jury) path(example *Example) string { return filepath.Join(j.job.Resources, example.Name) }

// filesOf lists the files of an author's program, by their paths within it. Links count as what they lead to.
func filesOf(program string) (names []string) {
	for file := range exercise.Files(files.FollowLinks, program) {
		root, _ := filepath.Abs(program)
		name, inside := strings.CutPrefix(file, root+"/")
		if !inside {
			name = filepath.Base(file)
		}
		names = append(names, name)
	}
	return names
}

// findLanguage returns the language of one of the package's programs, unless that is given, and why it cannot run here.
func (j *Jury) findLanguage(ctx context.Context, program, given string) (language string, lacking error) {
	at := filepath.Join(j.job.Resources, program)
	if language = given; language == "" {
		language = cmp.Or(kattis.LanguageByShebang(at), j.job.Engine.Packs.LanguageOf("", filesOf(at)...))
	}
	switch {
	case language == "":
		return "", fmt.Errorf("there is no pack for the language of %s", filepath.Base(program))
	case !j.job.Engine.Packs.Has(language):
		return language, fmt.Errorf("there is no pack for %s", language)
	}
	return language, exercise.Lacking(ctx, j.job.Engine, language, true)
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
	return j.run(ctx, example, limit.Time, example.Expectation, nil)
}

// JudgeWithMargin judges an example again, with the time that the package wants a slow one to exceed.
func (j *Jury) JudgeWithMargin(ctx context.Context, example *Example) (*feedback.Judgement, time.Duration, error) {
	limit, err := j.Limit(ctx, progress.Pool{Workers: 1})
	if err != nil {
		return nil, 0, err
	}
	longer := time.Duration(float64(limit.Time) * j.problem.Timing.Margin)
	judgement, err := j.run(ctx, example, longer, nil, nil)
	return judgement, longer, err
}

// run judges an example on the cases that keep accepts, or on all if that is nil.
func (j *Jury) run(ctx context.Context, example *Example, limit time.Duration, listener feedback.Listener, keep func(name string) bool) (*feedback.Judgement, error) {
	problem, err := kattis.Read(j.job.Resources)
	if err != nil {
		return nil, err
	}
	problem.RunEveryCase()
	// Examples already run side by side.
	if problem.Suite.Parallel = false; keep != nil {
		keepCases(problem.Suite.Root(), keep)
	}
	if j.Progress != nil {
		listener = j.counting(example.Name, problem.Suite, listener)
	}
	job, handedIn := j.job, judge.Submission{Language: example.Language, Listener: listener}
	job.Suite, job.CaseTime, job.Adjust = problem.Suite, limit, nil
	if err := j.handIn(example, &handedIn); err != nil {
		return nil, err
	}
	return j.exercise.Vary(job).Judge(ctx, handedIn), ctx.Err()
}

// handIn makes an example the submission, with the package's constants filled in.
func (j *Jury) handIn(example *Example, as *judge.Submission) error {
	as.Source, as.Name = j.path(example), example.mainFile
	s := j.problem.Suite
	if s.OpenData {
		return nil
	}
	dir, err := os.MkdirTemp(j.scratch, "example")
	if err == nil {
		as.Source, err = submission.Authored(as.Source, dir, s.Edits)
	}
	return err
}
