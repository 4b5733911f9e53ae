package kattis

import (
	"os"
	"path"
	"path/filepath"
	"strings"

	"tested/internal/suite"
	"tested/internal/text/lazy"
)

// The format forbids "+", and yet lists .c++ as a file ending.
var allowedName = lazy.Regexp(`^\w[\w.-]*(\.c\+\+)?$`)

// ignores reports whether a package is to be read as if it had no file or folder with this name.
func ignores(name string) bool { return !allowedName().MatchString(name) || name == "__pycache__" }

func stemOf(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// Entries lists the names in a folder that the format does not ignore, in order.
func Entries(dir string) []string {
	kept, _ := sift(dir)
	return kept
}

// sift also returns the ignored names that were probably not meant to be.
func sift(dir string) (kept, misnamed []string) {
	entries, _ := os.ReadDir(dir) // most of a package's folders are optional
	for _, entry := range entries {
		switch name := entry.Name(); {
		case !ignores(name):
			kept = append(kept, name)
		case !strings.ContainsAny(name[:1], ".-_") && !strings.HasSuffix(name, "~"):
			misnamed = append(misnamed, name)
		}
	}
	return kept, misnamed
}

func (r *reader) entries(dir string) []string {
	kept, misnamed := sift(filepath.Join(r.root, dir))
	for _, name := range misnamed {
		r.warnOnce(path.Join(dir, name), "it is ignored, as a name may have only the letters a to z, digits, and _ . -")
	}
	return kept
}

// warnOnce is for a file that the reader comes by more than once.
func (r *reader) warnOnce(file, message string) {
	if !r.told[file] {
		r.told[file] = true
		r.Warnf(suite.Position{File: file}, "%s", message)
	}
}

func (r *reader) exists(name string) bool {
	_, err := os.Stat(filepath.Join(r.root, name))
	return err == nil
}

func (r *reader) isDir(name string) bool {
	info, err := os.Stat(filepath.Join(r.root, name))
	return err == nil && info.IsDir()
}

// resolve returns the path, without links, of a file in the package.
func (r *reader) resolve(name string) string {
	real, err := filepath.EvalSymlinks(filepath.Join(r.root, name))
	if err != nil {
		r.Errorf(suite.Position{File: name}, "the link leads to no file")
		return name
	}
	below, err := filepath.Rel(r.root, real)
	if err != nil || !filepath.IsLocal(below) {
		r.Errorf(suite.Position{File: name}, "the link leads out of the package, to %s", real)
	}
	return below
}
