package exercise

import (
	"path/filepath"

	"tested/internal/format/config"
	"tested/internal/format/kattis"
	"tested/internal/format/moe"
)

// Format is a kind of exercise folder other than Dodona's. The folder itself is the resources.
type Format struct {
	Name string
	// Recognises reports whether a folder is of this kind.
	Recognises func(dir string) bool
	// Suite is the name by which the suite is loaded, and Solutions the folder with the right submissions.
	Suite, Solutions string
}

var formats = []Format{
	{"Kattis package", isPackage, kattis.FileName, "submissions/accepted"},
	{"Moe task", moe.IsTask, moe.FileName, ""},
}

// isPackage wants more than the file, which may be a YAML suite or another program's.
func isPackage(dir string) bool {
	return holds(kattis.FileName, "data")(dir) || holds(kattis.FileName, "submissions")(dir)
}

// holds recognises a folder that has all of these.
func holds(names ...string) func(string) bool {
	return func(dir string) bool {
		for _, name := range names {
			if !exists(filepath.Join(dir, name)) {
				return false
			}
		}
		return true
	}
}

// formatOf returns nil for a folder of Dodona's, which a config.json always makes it.
func formatOf(dir string) *Format {
	for i, format := range formats {
		if format.Recognises(dir) && !exists(filepath.Join(dir, "config.json")) {
			return &formats[i]
		}
	}
	return nil
}

func (f *Format) load(dir string) *Exercise {
	e := &Exercise{Dir: dir, Format: f, Config: config.Default()}
	e.Config.TestSuite, e.Config.Options.Linter = f.Suite, false
	return e
}
