package tested

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"

	"tested/feedback"
	"tested/internal/author/exercise"
	"tested/internal/author/jury"
	"tested/internal/format/config"
	"tested/internal/judge"
)

// Sandbox says how firmly submissions are confined; see docs/security.md.
type Sandbox string

// The sandbox settings. The zero value leaves it to each exercise's option "sandbox".
const (
	// SandboxOn uses all that the machine offers.
	SandboxOn Sandbox = config.SandboxOn
	// SandboxRequired gives an internal error on a machine that lacks a part of the sandbox.
	SandboxRequired Sandbox = config.SandboxRequired
	// SandboxOff keeps the limits, and confines nothing.
	SandboxOff Sandbox = config.SandboxOff
)

// EngineConfig holds the settings of an [Engine]. Each may be left out.
type EngineConfig struct {
	// Packs are folders with packs that go before the built-in ones.
	Packs []string
	// Logger is told of each step at level Info, and of each command and context at level Debug.
	Logger  *slog.Logger
	Sandbox Sandbox
	// ConfineAuthors puts the exercise's own code in the sandbox too: its checks, validators,
	// graders and hooks. Hooks that are Go functions are the caller's, and stay as they are.
	ConfineAuthors bool
}

// Engine keeps packs, toolchains, the cache, and running compilers and linters for any number
// of judgements. It is safe for concurrent use.
type Engine struct {
	engine  *judge.Engine
	sandbox Sandbox
}

// NewEngine returns an engine, which the caller closes.
func NewEngine(c EngineConfig) *Engine {
	settings := judge.Settings{Packs: c.Packs, Log: c.Logger, Sandbox: string(c.Sandbox), ConfineAuthors: c.ConfineAuthors, Residents: true}
	return &Engine{judge.New(settings), c.Sandbox}
}

// Close lets the cache fill for as long as ctx lasts, and then stops all that the engine runs.
// No judgement may be under way.
func (e *Engine) Close(ctx context.Context) { e.engine.Close(ctx) }

// ExerciseConfig says which exercise to prepare.
type ExerciseConfig struct {
	// Dir is the exercise's folder, in any layout that "tested run" takes. Its own settings and limits hold.
	Dir string
	// Suite, if set, names another suite than the exercise's own.
	Suite string
	// Lint adds the linter's remarks as annotations.
	Lint bool
	// Hooks are steps of the caller's own.
	Hooks []Hook
}

// Exercise is a prepared exercise. It holds for as long as its files do not change, and is safe for concurrent use.
type Exercise struct{ prepared *exercise.Prepared }

// Close removes the validators that were built for the exercise. No judgement of it may be under way.
func (x *Exercise) Close() { x.prepared.Close() }

// Prepare reads an exercise and settles its limits, as "tested run" does. For a
// problem package without a time limit, that takes judging its own submissions.
func (e *Engine) Prepare(ctx context.Context, c ExerciseConfig) (*Exercise, error) {
	switch e.sandbox {
	case "", SandboxOn, SandboxOff, SandboxRequired:
	default:
		return nil, fmt.Errorf("sandbox: got %q, want %q, %q or %q", e.sandbox, SandboxOn, SandboxOff, SandboxRequired)
	}
	found, err := exercise.Load(c.Dir)
	if err != nil {
		return nil, err
	}
	job, err := found.BareJob(exercise.Choice{Suite: c.Suite}, e.engine)
	if err != nil {
		return nil, err
	}
	job.Hooks = append(job.Hooks, hooksOf(c.Hooks)...)
	exercise.SetLinter(&job, c.Lint)
	prepared, _, err := jury.Prepare(ctx, job, func(jury.Limit) {})
	if err != nil {
		return nil, err
	}
	if _, err := prepared.Suite(""); err != nil && !judge.MayGenerateSuite(job.Hooks) {
		prepared.Close()
		return nil, err
	}
	return &Exercise{prepared}, nil
}

// Submission is what a student hands in.
type Submission struct {
	// Source is a file, a folder or a zip. It is never changed.
	Source string
	// Language is the name of a pack. By default it goes by the files' extensions, and then by the exercise.
	Language string
	// NaturalLanguage is that of the feedback; by default, the exercise's.
	NaturalLanguage string
	// Listener, if set, is told of results as they come.
	Listener feedback.Listener
}

// Judge judges a submission to an exercise that this engine has prepared. What keeps it from doing so,
// the end of ctx included, gives a result with the status feedback.InternalError and a message for staff.
// When Judge returns, nothing of the judgement still runs.
func (e *Engine) Judge(ctx context.Context, x *Exercise, s Submission) *feedback.Judgement {
	handedIn := judge.Submission{Source: s.Source, NaturalLanguage: s.NaturalLanguage, Listener: s.Listener}
	if x.prepared.Engine != e.engine {
		return judge.Refuse(handedIn, errors.New("another engine has prepared the exercise"))
	}
	handedIn.Language = cmp.Or(s.Language, e.engine.LanguageOf(s.Source, x.prepared.ProgrammingLanguage))
	return x.prepared.Judge(ctx, handedIn)
}
