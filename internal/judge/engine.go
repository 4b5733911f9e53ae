// Package judge is the engine. It knows no suite format and no language by name.
//
// Three values have three lifetimes. An [Engine] lives as long as the process, and holds
// packs, toolchains, the cache and residents. An [Exercise] is prepared once, and holds the suite, its
// limits, its validators and the model solution's answers. A judgement takes one [Submission]
// through the steps of a timeline, and leaves nothing behind but its result.
package judge

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"sync"
	"time"

	"tested/internal/format/config"
	"tested/internal/judge/submission"
	"tested/internal/lang/build"
	"tested/internal/lang/cache"
	"tested/internal/lang/pack"
	"tested/internal/lang/render"
	"tested/internal/lang/resident"
	"tested/internal/lang/toolchain"
	"tested/internal/sandbox"
	"tested/internal/text/memo"
	"tested/internal/text/messages"
)

// Settings are those of an engine. Each may be left out.
type Settings struct {
	// Packs are folders with packs that go before the built-in ones.
	Packs []string
	Cache *cache.Store
	Log   *slog.Logger
	// MostTime and MostMemory, in bytes, cap the limits of every exercise.
	MostTime   time.Duration
	MostMemory int64
	// Sandbox takes the place of every exercise's option "sandbox".
	Sandbox string
	// ConfineAuthors puts checks, validators, graders and hooks in the sandbox too.
	ConfineAuthors bool
	// Residents keeps compilers and linters running between judgements, which pays only if there are several.
	Residents bool
}

// Engine judges any number of submissions, also side by side.
type Engine struct {
	Packs pack.Library

	cache          cache.Store
	log            *slog.Logger
	sandbox        string
	confineAuthors bool
	disk           diskAlarm

	ceiling limits

	generators memo.Map[dialect, *render.Generator]
	toolchains memo.Map[*pack.Pack, *toolchain.Toolchain]
	// residents is nil in an engine that keeps none.
	residents *resident.Pool

	// alive ends when the engine closes, and with it the filling of the cache.
	alive   context.Context
	stop    context.CancelFunc
	filling sync.WaitGroup
}

// dialect is a pack with a suite's namespace.
type dialect struct {
	pack      *pack.Pack
	namespace string
}

// residentsVariable, when "off", keeps every engine from having residents.
const residentsVariable = "TESTED_RESIDENTS"

// New returns an engine, which the caller closes.
func New(settings Settings) *Engine {
	e := &Engine{
		Packs: pack.NewLibrary(settings.Packs), cache: *cmp.Or(settings.Cache, new(cache.Default())),
		log: cmp.Or(settings.Log, slog.New(slog.DiscardHandler)), sandbox: settings.Sandbox, confineAuthors: settings.ConfineAuthors,
	}
	e.ceiling = limits{time: settings.MostTime, memory: settings.MostMemory}
	if settings.Residents && os.Getenv(residentsVariable) != "off" {
		e.residents = resident.NewPool(e.log)
	}
	e.alive, e.stop = context.WithCancel(context.Background())
	return e
}

// Close stops the residents, and lets the cache fill for as long as ctx lasts. No judgement may be under way.
func (e *Engine) Close(ctx context.Context) {
	defer e.stop()
	defer context.AfterFunc(ctx, e.stop)()
	e.residents.Close()
	e.filling.Wait()
}

// Generator returns that of a pack, for a suite's namespace.
func (e *Engine) Generator(ctx context.Context, p *pack.Pack, namespace string) (*render.Generator, error) {
	namespace = cmp.Or(namespace, "submission")
	return e.generators.Get(ctx, dialect{p, namespace}, func() (*render.Generator, error) { return render.New(p, namespace) })
}

// loadAhead reads what a first judgement will need, on another core, while that makes its slot. The steps tell of any failure.
func (e *Engine) loadAhead(language string, say messages.Catalogue) {
	_ = guarded(func() error {
		_, err := e.Packs.Load(language)
		return err
	})
	sandbox.LookAhead()
	say.Load()
}

// Cache returns where the engine keeps what is costly to make.
func (e *Engine) Cache() cache.Store { return e.cache }

// Toolchain finds a pack's tools. The error holds a [toolchain.MissingError] for each that is not installed.
func (e *Engine) Toolchain(ctx context.Context, p *pack.Pack) (*toolchain.Toolchain, error) {
	return e.toolchains.Get(ctx, p, func() (*toolchain.Toolchain, error) { return toolchain.Find(ctx, p) })
}

// builder returns one that works under the default limits, in the sandbox.
func (e *Engine) builder(ctx context.Context, p *pack.Pack, namespace string) (b build.Builder, err error) {
	b = build.Builder{Limits: limitsOf(config.Default()).base(), Log: e.log}
	if b.Generator, err = e.Generator(ctx, p, namespace); err == nil {
		b.Toolchain, err = e.Toolchain(ctx, p)
	}
	return b, err
}

// fillCache makes, in the background, those of the entries that keep being missed.
func (e *Engine) fillCache(b build.Builder, missed []build.Entry) {
	missed = slices.DeleteFunc(missed, func(entry build.Entry) bool { return !e.cache.WorthMaking(entry.Key) })
	b.Log = e.log
	e.filling.Go(func() {
		for _, entry := range missed {
			err := guarded(func() error { return b.Make(e.alive, e.cache, entry) })
			if e.log.Info("fill the cache", "entry", entry.Key, "error", err); err != nil {
				return // later entries build on this one
			}
		}
	})
}

// Warm makes all missing cache entries of a language and of its installed linters, and returns their names.
func (e *Engine) Warm(ctx context.Context, language string) (made []string, err error) {
	p, err := e.Packs.Load(language)
	if err != nil {
		return nil, err
	}
	b, err := e.builder(ctx, p, "")
	if err != nil {
		return nil, err
	}
	b.Limits.Memory = 2 * build.CacheMemory
	builders := []build.Builder{b}
	// Doctor tells of the linters that are broken or missing.
	linters, _ := p.Linters()
	for _, linter := range linters {
		if tools, err := toolchain.Find(ctx, linter.AsPack); err == nil {
			builders = append(builders, b.ForLinter(linter, tools))
		}
	}
	for _, b := range builders {
		names, err := e.makeMissing(ctx, b)
		if made = append(made, names...); err != nil {
			return made, err
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(made))), nil
}

func (e *Engine) makeMissing(ctx context.Context, b build.Builder) (made []string, err error) {
	for _, optimize := range []bool{false, true} {
		_, missing, err := b.Cached(e.cache, optimize)
		if err != nil {
			return made, err
		}
		for _, entry := range missing {
			if err := b.Make(ctx, e.cache, entry); err != nil {
				return made, fmt.Errorf("%s: %w", entry.Name, err)
			}
			made = append(made, entry.Name)
		}
	}
	return made, nil
}

// LanguageOf names the language of a file, folder or zip by its extensions, and keeps to usual unless those point at another.
func (e *Engine) LanguageOf(path, usual string) string {
	names := []string{path}
	if handedIn, err := submission.Open(path); err == nil {
		names = handedIn.Names
		_ = handedIn.Close()
	}
	return e.Packs.LanguageOf(usual, names...)
}
