package jury

import (
	"cmp"
	"context"
	"os"
	"runtime"
	"slices"

	"tested/internal/author/exercise"
	"tested/internal/judge"
	"tested/internal/report/progress"
)

// Prepare prepares a job's exercise, and gives a package its time limit. It calls tell with one that it has derived.
// It also returns the job's own submission, as it is to be handed in.
func Prepare(ctx context.Context, job exercise.Job, tell func(Limit)) (*exercise.Prepared, judge.Submission, error) {
	handedIn := judge.Submission{Source: job.Source}
	if !IsPackage(job) {
		return job.Prepare(), handedIn, nil
	}
	j, err := Open(job)
	if err != nil {
		return nil, handedIn, err
	}
	limit, err := j.limitFor(ctx, &handedIn, tell)
	if err != nil {
		j.Close()
		return nil, handedIn, err
	}
	job = j.job
	job.Suite, job.CaseTime = nil, cmp.Or(limit.Time, measuringLimit)
	prepared := j.exercise.Vary(job)
	prepared.Close = j.Close
	return prepared, handedIn, nil
}

func (j *Jury) limitFor(ctx context.Context, handedIn *judge.Submission, tell func(Limit)) (limit Limit, err error) {
	needsExamples := j.derives() && !j.job.Options.OpenData
	if _, err := j.ReadExamples(ctx); err != nil && needsExamples {
		return limit, err
	}
	own := j.exampleAt(handedIn.Source)
	// An example that the limit follows from is within it by its own doing.
	if limit = j.given; needsExamples && (own == nil || j.setsLimit(own) != allCases) {
		if limit = j.recall(ctx); limit.Time == 0 {
			limit, err = j.Limit(ctx, progress.Pool{Workers: runtime.GOMAXPROCS(0)})
		}
		if err != nil {
			return limit, err
		}
		tell(limit)
	}
	if own == nil {
		return limit, nil
	}
	return limit, j.handIn(own, handedIn)
}

func (j *Jury) exampleAt(path string) *Example {
	wanted, _ := os.Stat(path)
	at := slices.IndexFunc(j.Examples, func(example *Example) bool {
		info, _ := os.Stat(j.path(example))
		return os.SameFile(wanted, info)
	})
	if at < 0 {
		return nil
	}
	return j.Examples[at]
}
