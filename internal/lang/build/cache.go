package build

import (
	"context"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"slices"

	"tested/internal/lang/cache"
	"tested/internal/lang/pack"
	"tested/internal/lang/render"
	"tested/internal/lang/toolchain"
	"tested/internal/text/files"
)

// CacheMemory stands in for the memory limit in an entry's commands, so that one entry serves every exercise.
const CacheMemory = 1 << 30

// Entry is one of a pack's cache entries, for one toolchain.
type Entry struct {
	Name, Key string
	optimize  bool
	// earlier holds the entries that this one may use.
	earlier []Entry
}

// ForLinter returns a builder for the cache entries of one of the pack's linters, whose tools these are.
func (b Builder) ForLinter(linter *pack.Linter, tools *toolchain.Toolchain) Builder {
	generator := *b.Generator
	generator.Pack = linter.AsPack
	b.Generator, b.Toolchain = &generator, tools
	return b
}

// Cached returns the folder of each of the pack's entries, which is "" for those that are missing from the store.
func (b Builder) Cached(store cache.Store, optimize bool) (folders map[string]string, missing []Entry, err error) {
	entries, err := b.entries(optimize)
	folders = find(store, entries)
	return folders, slices.DeleteFunc(slices.Clone(entries), func(e Entry) bool { return folders[e.Name] != "" }), err
}

func find(store cache.Store, entries []Entry) map[string]string {
	folders := map[string]string{}
	for _, entry := range entries {
		folders[entry.Name] = store.Find(entry.Key)
	}
	return folders
}

// entries gives each entry a key that covers all that can change it, the entries before it included.
func (b Builder) entries(optimize bool) (entries []Entry, err error) {
	language, tools := b.Generator.Pack, b.Toolchain.Tools
	if len(language.Cache) == 0 {
		return nil, nil
	}
	digest := sha256.New()
	for _, dir := range language.CacheFolders() {
		files, err := language.Files(dir)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			fmt.Fprintln(digest, file.Name, len(file.Text), file.Text)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(tools)) {
		if info, err := os.Stat(tools[name].Real); err == nil {
			fmt.Fprintln(digest, tools[name].Real, info.Size(), info.ModTime().Unix())
		}
	}
	keys := map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(language.Cache)) {
		for _, step := range language.Cache[name] {
			arguments, err := b.Generator.Command(step.Run, b.cacheUnit("DIR", keys, optimize))
			if err != nil {
				return nil, err
			}
			fmt.Fprintf(digest, "%q %v\n", arguments, language.Env)
		}
		keys[name] = fmt.Sprintf("%s-%s-%x", language.Name, name, digest.Sum(nil)[:10])
		entries = append(entries, Entry{Name: name, Key: keys[name], optimize: optimize, earlier: slices.Clone(entries)})
	}
	return entries, nil
}

func (b Builder) cacheUnit(dir string, cached map[string]string, optimize bool) *render.Unit {
	return &render.Unit{Dir: dir, Setting: render.Setting{
		Source: b.Generator.Source(""), Tools: b.Toolchain.Tools, Cached: cached, Optimize: optimize, MemoryLimit: CacheMemory,
	}}
}

// Make puts an entry in the store.
func (b Builder) Make(ctx context.Context, store cache.Store, entry Entry) error {
	// A suite's settings are no part of an entry, and its judgement may be over.
	b.Env, b.StepTime, b.Slot, b.Residents = nil, 0, nil, nil
	temporary, err := os.MkdirTemp("", "tested-cache-")
	if err != nil {
		return err
	}
	defer func() { _ = files.Remove(temporary) }()
	return store.Make(entry.Key, func(dir string) error {
		for _, from := range b.Generator.Pack.CacheFolders() {
			if err := b.CopyFiles(from, dir); err != nil {
				return err
			}
		}
		outcome, err := b.Steps(ctx, b.Generator.Pack.Cache[entry.Name], b.cacheUnit(dir, find(store, entry.earlier), entry.optimize), temporary)
		switch {
		case ctx.Err() != nil:
			return cache.ErrInterrupted
		case err == nil && !outcome.OK:
			return fmt.Errorf("a command failed:\n%s", outcome.Output)
		}
		return err
	})
}
