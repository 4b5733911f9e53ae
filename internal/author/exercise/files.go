package exercise

import (
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
)

// Files yields the absolute path of each file at or below some paths, in order.
// It passes over what tools leave there (hidden files, caches, backups) and what cannot be read.
func Files(paths ...string) iter.Seq2[string, fs.FileInfo] {
	return func(yield func(string, fs.FileInfo) bool) {
		for _, path := range paths {
			if absolute, err := filepath.Abs(path); err == nil && path != "" && !walkFiles(absolute, nil, yield) {
				return
			}
		}
	}
}

// walkFiles follows links, as a judgement does, except back into a folder above.
func walkFiles(path string, above []fs.FileInfo, yield func(string, fs.FileInfo) bool) bool {
	info, err := os.Stat(path)
	if err != nil || !info.IsDir() {
		return err != nil || !info.Mode().IsRegular() || yield(path, info)
	}
	for _, folder := range above {
		if os.SameFile(folder, info) {
			return true
		}
	}
	entries, _ := os.ReadDir(path)
	for _, entry := range entries {
		name := entry.Name()
		isLitter := strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") || entry.IsDir() && strings.HasPrefix(name, "__")
		if !isLitter && !walkFiles(filepath.Join(path, name), append(above, info), yield) {
			return false
		}
	}
	return true
}
