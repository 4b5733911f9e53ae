// Package batch judges a class's submissions to one exercise.
//
// Each result is stored as soon as it is known, with a fingerprint of all that
// it was judged from. A later batch takes over the results whose fingerprint
// still holds, so an interruption or a late submission costs only what is left.
package batch

import (
	"context"
	"log/slog"
	"os"
	"slices"

	"tested/feedback"
	"tested/internal/author/exercise"
	"tested/internal/judge"
	"tested/internal/report/progress"
	"tested/internal/suite"
)

// Batch is one exercise and the submissions to it.
type Batch struct {
	Exercise *exercise.Exercise
	Job      *exercise.Prepared
	// Suite is that of the exercise's own language.
	Suite *suite.Suite
	// FixedLanguage keeps a file's extension from choosing its language.
	FixedLanguage bool
	Entries       []Entry
	// Log, if set, gets each judgement's steps with the submission's name, since several run at a time.
	Log *slog.Logger

	// private holds what no submission may read: the others, and the results.
	private []string
	store   *store
}

// Entry is one submission.
type Entry struct {
	// Name is Path without the folders that all submissions share.
	Name, Path string
	// Result has the verdict NC until the submission has been judged.
	Result *feedback.Result
}

// Resume stores results in dir from now on and, unless fresh is set, takes over
// those that it holds already. outputs are what the caller will write. It returns how many it took.
func (b *Batch) Resume(dir string, fresh bool, outputs ...string) (taken int, err error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return 0, err
	}
	outputs = append(slices.Clip(outputs), dir)
	// Those hold the answers, and other students' code.
	b.private = append(b.private, outputs...)
	b.store = &store{dir: dir, exercise: b.hashExercise(outputs)}
	for i, entry := range b.Entries {
		if fresh {
			break
		}
		if stored := b.Recall(b.workOf(entry)); stored != nil {
			b.Entries[i].Result = stored
			taken++
		}
	}
	return taken, nil
}

// Run judges the submissions that have no result yet, and calls each after every one.
func (b *Batch) Run(ctx context.Context, pool progress.Pool, each func()) error {
	var left []*Entry
	for i, entry := range b.Entries {
		if entry.Result.Verdict == feedback.NC {
			left = append(left, &b.Entries[i])
		}
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	progress.Run(ctx, pool, len(left), func(at int) *feedback.Result {
		r, err := b.Judge(ctx, b.workOf(*left[at]))
		if err != nil {
			stop(err)
		}
		return r
	}, func(at int, r *feedback.Result) {
		left[at].Result = r
		each()
	})
	return context.Cause(ctx)
}

// Work is one submission, as the store knows it.
type Work struct {
	// Name is what its result calls it, and Key is the same in every run.
	Name, Key string
	judge.Submission
}

func (b *Batch) workOf(entry Entry) Work {
	return Work{entry.Name, entry.Path, judge.Submission{Source: entry.Path, Language: b.languageOf(entry.Path)}}
}

// Judge judges one submission and stores its result, which it returns even if that fails. Resume must come first.
func (b *Batch) Judge(ctx context.Context, w Work) (*feedback.Result, error) {
	// Hashed first, so that a file that changes meanwhile is judged again.
	inputs := b.inputs(w)
	w.Private = slices.Concat(b.private, w.Private)
	if b.Log != nil {
		w.Log = b.Log.With("submission", w.Name)
	}
	judgement := b.Job.Judge(ctx, w.Submission)
	r := &feedback.Result{Judgement: judgement, Exercise: b.Exercise.Name(), Submission: w.Name, Fingerprint: fingerprint(inputs, judgement)}
	// A failure of ours, an interruption included, is worth another try.
	if r.Verdict == feedback.TSF {
		return r, nil
	}
	return r, b.store.keep(w.Key, r)
}

func (b *Batch) languageOf(path string) string {
	if b.FixedLanguage {
		return b.Job.ProgrammingLanguage
	}
	return b.Job.Engine.LanguageOf(path, b.Job.ProgrammingLanguage)
}

// Count returns how many submissions have a verdict.
func (b *Batch) Count(verdict feedback.Verdict) int {
	return len(slices.DeleteFunc(slices.Clone(b.Entries), func(e Entry) bool { return e.Result.Verdict != verdict }))
}
