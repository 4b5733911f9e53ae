package judge

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"os"
	"slices"

	"tested/internal/format/config"
	"tested/internal/judge/workspace"
	"tested/internal/lang/cache"
	"tested/internal/lang/pack"
	"tested/internal/lang/render"
	"tested/internal/suite"
	"tested/internal/text/messages"
)

// cacheMemory stands in for the memory limit in an entry's commands, so that one entry serves every exercise.
const cacheMemory = 1 << 30

// cacheEntry is one of the pack's entries, for this toolchain.
type cacheEntry struct{ name, key string }

// findCached looks up the pack's entries, and notes those that are missing.
func (j *judgement) findCached(context.Context) error {
	language := j.generator.Pack
	j.setting.Cached, j.uncached = map[string]string{}, nil
	if len(language.Cache) == 0 {
		return nil
	}
	// A key covers all that can change an entry, the entries before it included.
	digest := sha256.New()
	for _, dir := range []string{"runtime", "cache"} {
		files, err := language.Files(dir)
		if err != nil {
			return err
		}
		for _, file := range files {
			fmt.Fprintln(digest, file.Name, len(file.Text), file.Text)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(j.toolchain.Tools)) {
		if info, err := os.Stat(j.toolchain.Tools[name].Real); err == nil {
			fmt.Fprintln(digest, j.toolchain.Tools[name].Real, info.Size(), info.ModTime().Unix())
		}
	}
	earlier := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(language.Cache)) {
		for _, step := range language.Cache[name] {
			arguments, err := j.generator.Command(step.Run, j.cacheUnit("DIR", earlier))
			if err != nil {
				return err
			}
			fmt.Fprintf(digest, "%q %v\n", arguments, language.Env)
		}
		entry := cacheEntry{name, fmt.Sprintf("%s-%s-%x", language.Name, name, digest.Sum(nil)[:10])}
		if earlier[name], j.setting.Cached[name] = entry.key, j.Cache.Find(entry.key); j.setting.Cached[name] == "" {
			j.uncached = append(j.uncached, entry)
		}
	}
	return nil
}

func (j *judgement) cacheUnit(dir string, cached map[string]string) *render.Unit {
	return &render.Unit{Dir: dir, Setting: render.Setting{
		Source: j.generator.Source(""), Tools: j.toolchain.Tools, Cached: cached,
		Optimize: j.Options.CompilerOptimizations, MemoryLimit: cacheMemory,
	}}
}

// fillCache makes the entries that keep being missed. Feedback has closed by now, so it is in nobody's way.
func (j *judgement) fillCache(ctx context.Context) {
	if j.nested {
		return
	}
	// The suite's settings are no part of an entry.
	j.Suite = &suite.Suite{}
	for _, entry := range j.uncached {
		if j.Cache.WorthMaking(entry.key) && ctx.Err() == nil {
			err := guarded(func() error { return j.makeCached(ctx, entry) })
			j.Log.Info("fill the cache", "entry", entry.key, "error", err)
		}
	}
}

func (j *judgement) makeCached(ctx context.Context, entry cacheEntry) error {
	temporary, err := os.MkdirTemp("", "tested-cache-")
	if err != nil {
		return err
	}
	defer func() { _ = workspace.RemoveAll(temporary) }()
	err = j.Cache.Make(entry.key, func(dir string) error {
		if err := errors.Join(copyFiles(j.generator.Pack, "runtime", dir), copyFiles(j.generator.Pack, "cache", dir)); err != nil {
			return err
		}
		earlier := maps.Clone(j.setting.Cached)
		maps.DeleteFunc(earlier, func(name, _ string) bool { return name >= entry.name })
		output, ok, err := j.runSteps(ctx, j.generator.Pack.Cache[entry.name], j.cacheUnit(dir, earlier), temporary)
		if ctx.Err() != nil {
			return context.Cause(ctx)
		}
		if !ok && err == nil {
			err = fmt.Errorf("a command failed:\n%s", output)
		}
		return err
	})
	j.setting.Cached[entry.name] = j.Cache.Find(entry.key)
	return err
}

// Warm makes all of a pack's cache entries that store lacks, and returns their names.
func Warm(ctx context.Context, language *pack.Pack, store cache.Store) (made []string, err error) {
	j := &judgement{Job: Job{Config: config.Default(), Suite: &suite.Suite{}, Cache: &store, Log: slog.New(slog.DiscardHandler)}, say: messages.For("en")}
	j.MemoryLimit = 2 * cacheMemory
	if j.generator, err = render.New(language, "submission"); err != nil {
		return nil, err
	}
	if err := j.findToolchain(ctx); err != nil {
		return nil, err
	}
	for _, j.Options.CompilerOptimizations = range []bool{false, true} {
		if err := j.findCached(ctx); err != nil {
			return made, err
		}
		for _, entry := range j.uncached {
			if err := j.makeCached(ctx, entry); err != nil {
				return made, fmt.Errorf("%s: %w", entry.name, err)
			}
			made = append(made, entry.name)
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(made))), nil
}
