package jury

import (
	"cmp"
	"context"
	"os"
	"slices"
	"time"

	"tested/internal/author/exercise"
	"tested/internal/judge"
	"tested/internal/report/progress"
)

// Ready gives a job its suite, with a time limit for each context: the one
// given or, for a package, its own. It calls tell with a limit that it has derived.
// The caller calls done after its last judgement.
func Ready(ctx context.Context, e *exercise.Exercise, job *judge.Job, given time.Duration, pool progress.Pool, tell func(Limit)) (done func(), err error) {
	if !IsPackage(*job) {
		if job.Suite, err = exercise.LoadSuite(*job); err == nil && given > 0 {
			job.Suite.LimitTime(given)
		}
		return func() {}, err
	}
	j, err := Open(e, *job, given)
	if err != nil {
		return nil, err
	}
	if err := j.ready(ctx, job, pool, tell); err != nil {
		j.Close()
		return nil, err
	}
	return j.Close, nil
}

func (j *Jury) ready(ctx context.Context, job *judge.Job, pool progress.Pool, tell func(Limit)) error {
	needsExamples := j.derives() && !job.Options.OpenData
	if _, err := j.ReadExamples(ctx); err != nil && needsExamples {
		return err
	}
	own := j.exampleAt(job.Source)
	limit := j.given
	// One that the limit follows from is within it by its own doing.
	if needsExamples && (own == nil || j.setsLimit(own) != allCases) {
		var err error
		if limit, err = j.Limit(ctx, pool); err != nil {
			return err
		}
		tell(limit)
	}
	job.Suite, job.Toolbox, job.Private = j.problem.Suite, j.job.Toolbox, j.job.Private
	job.Suite.LimitTime(cmp.Or(limit.Time, measuringLimit))
	if own == nil {
		return nil
	}
	return j.handIn(own, job)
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
