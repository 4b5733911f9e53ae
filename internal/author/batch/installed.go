package batch

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"tested/internal/lang/lint"
	"tested/internal/lang/toolchain"
	"tested/internal/text/files"
)

// libraryDepth reaches the packages of a folder such as lib, as in lib/python3/site-packages/NAME.
const libraryDepth = 3

// installed hashes what a language runs with on this machine: its programs and its linter's, their libraries and their environment.
func (b *Batch) installed(language string) []byte {
	describe, _ := b.store.toolchains.LoadOrStore(language, sync.OnceValue(func() []byte {
		hash := sha256.New()
		var roots []string
		for _, found := range b.toolchains(language) {
			// PATH matters through the folders that it leads to.
			facts := slices.DeleteFunc(slices.Clone(found.Env), func(setting string) bool { return strings.HasPrefix(setting, "PATH=") })
			for _, tool := range found.Tools {
				facts = append(facts, files.Stamp(tool.Real))
			}
			slices.Sort(facts)
			fmt.Fprintln(hash, facts)
			roots = append(roots, found.Read...)
		}
		slices.Sort(roots)
		// Those change from one batch to the next, and no judgement reads them.
		leftOut := absoluteSet(append([]string{b.Job.Engine.Cache().Dir}, b.private...))
		for _, root := range slices.Compact(roots) {
			listLibraries(hash, root, leftOut)
		}
		return hash.Sum(nil)
	}))
	return describe.(func() []byte)()
}

// toolchains returns as much as can be found. What is missing, the judgement says.
func (b *Batch) toolchains(language string) []*toolchain.Toolchain {
	p, err := b.Job.Engine.Packs.Load(language)
	if err == nil && b.Suite.Programs {
		p, err = p.AsProgram()
	}
	if err != nil {
		return nil
	}
	own, _ := toolchain.Find(context.Background(), p)
	all := []*toolchain.Toolchain{own}
	if name, wanted := b.Job.Options.LinterFor(language); wanted {
		if linter, _ := lint.Load(p, name); linter != nil {
			found, _ := linter.Find(context.Background())
			all = append(all, found)
		}
	}
	return all
}

// listLibraries writes what changes when something is installed in root. The time of a folder that
// it looks into is left out, since a passing lock file changes that too.
func listLibraries(to io.Writer, root string, leftOut map[string]bool) {
	_ = files.Walk(root, files.KeepLinks, func(below string, info fs.FileInfo) error {
		path := filepath.Join(root, below)
		switch {
		case leftOut[path] || below != "." && strings.HasPrefix(info.Name(), ".") || info.Name() == "__pycache__":
			return fs.SkipDir
		case info.IsDir() && strings.Count(below, string(filepath.Separator)) < libraryDepth-1:
			return nil
		}
		fmt.Fprintln(to, path, info.Size(), info.ModTime().UnixNano())
		return fs.SkipDir
	})
}

func absoluteSet(paths []string) map[string]bool {
	set := map[string]bool{}
	for _, path := range paths {
		if absolute, err := filepath.Abs(path); err == nil && path != "" {
			set[absolute] = true
		}
	}
	return set
}
