package exercise

import (
	"io/fs"
	"iter"
	"path/filepath"
	"strings"

	"tested/internal/text/files"
)

// Files yields the absolute path of each file at or below some paths, in order.
// It passes over what tools leave there (hidden files, caches, backups) and what cannot be read.
func Files(links files.Links, paths ...string) iter.Seq2[string, fs.FileInfo] {
	return func(yield func(string, fs.FileInfo) bool) {
		more := true
		for _, path := range paths {
			root, err := filepath.Abs(path)
			if err != nil || path == "" || !more {
				continue
			}
			_ = files.Walk(root, links, func(below string, info fs.FileInfo) error {
				name := info.Name()
				if below != "." && (strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") || info.IsDir() && strings.HasPrefix(name, "__")) {
					return fs.SkipDir
				}
				if more = info.IsDir() || yield(filepath.Join(root, below), info); !more {
					return fs.SkipAll
				}
				return nil
			})
		}
	}
}
