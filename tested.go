// Package tested judges a submission to a programming exercise against a test suite.
//
// It is the library behind the tested command. [Judge] judges one submission. A program that
// judges many keeps an [Engine], and prepares each exercise once. Running submissions makes
// this process the parent of whatever they leave behind; see docs/security.md.
package tested

import (
	"cmp"
	"context"
	"errors"
	"time"

	"tested/feedback"
	"tested/internal/author/exercise"
	"tested/internal/author/jury"
	"tested/internal/format/config"
	"tested/internal/judge"
	"tested/internal/suite"
)

// Config says what to judge. A field that is left at its zero value gets the
// default of the key with that meaning in docs/configuration.md.
type Config struct {
	// Language is the name of a pack, such as "python".
	Language string
	// NaturalLanguage is that of the feedback: "en", "nl" or "es".
	NaturalLanguage string

	// Resources is the folder with the suite and its oracles; Suite is a path below it.
	Resources, Suite string
	// Source is the submission's file. It is never changed.
	Source string
	// Workdir holds the exercise's files, and takes the generated code.
	Workdir string

	TimeLimit time.Duration
	// MemoryLimit is in bytes.
	MemoryLimit int64
	// Lint adds the linter's remarks as annotations.
	Lint bool
	// Parallel runs contexts side by side.
	Parallel bool

	// Hooks are steps of the caller's own.
	Hooks []Hook
	// Packs are folders with packs that go before the built-in ones.
	Packs []string
	// Listener, if set, is told of results as they come.
	Listener feedback.Listener
}

// Hook is a function to run at a time of the timeline; see docs/timeline.md.
type Hook struct {
	// Name says what it is, in messages.
	Name string
	// Time places it after the steps that have that time.
	Time int
	// PerTest runs it for every context, and not once. Calls overlap if the judgement is Parallel.
	PerTest bool
	// Run gets PDIR, TDIR, BOXDIR, TEST and the other variables, and must return when ctx ends.
	// Its message, if any, is for the student. An error fails its pipeline.
	Run func(ctx context.Context, variables map[string]string) (message string, err error)
}

// Judge judges one submission. What keeps it from doing so, a broken suite or
// the end of ctx included, gives a result with the status feedback.InternalError
// and a message for staff. Calls may run side by side, each with its own Workdir.
//
// Each call has an [Engine] of its own, which may go on filling the cache in the background.
func Judge(ctx context.Context, c Config) *feedback.Judgement {
	settings := config.Default()
	settings.ProgrammingLanguage, settings.NaturalLanguage = c.Language, cmp.Or(c.NaturalLanguage, settings.NaturalLanguage)
	settings.Resources, settings.TestSuite = c.Resources, cmp.Or(c.Suite, settings.TestSuite)
	settings.TimeLimit, settings.MemoryLimit = cmp.Or(c.TimeLimit, settings.TimeLimit), cmp.Or(c.MemoryLimit, settings.MemoryLimit)
	settings.Options.Linter, settings.Options.Parallel = c.Lint, c.Parallel
	settings.Hooks = hooksOf(c.Hooks)
	job := exercise.Job{Spec: judge.Spec{Config: settings}, Engine: judge.New(judge.Settings{Packs: c.Packs})}
	handedIn := judge.Submission{Source: c.Source, Workdir: c.Workdir, Listener: c.Listener}
	// A package without a time limit gets it from its own submissions.
	prepared, _, err := jury.Prepare(ctx, job, func(jury.Limit) {})
	if errors.Is(err, jury.ErrNoLimit) {
		prepared, err = job.Prepare(), nil
	}
	if err != nil {
		handedIn.NaturalLanguage = settings.NaturalLanguage
		return judge.Refuse(handedIn, err)
	}
	defer prepared.Close()
	return prepared.JudgeInPlace(ctx, handedIn)
}

func hooksOf(hooks []Hook) (all []suite.Hook) {
	for _, hook := range hooks {
		all = append(all, suite.Hook{Name: hook.Name, Time: hook.Time, PerTest: hook.PerTest, Func: hook.Run})
	}
	return all
}
