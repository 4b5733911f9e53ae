package packkit

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"tested/internal/lang/pack"
	"tested/internal/text/files"
	"tested/internal/text/lazy"
)

//go:embed skeleton
var skeleton embed.FS

var (
	// packName is safe in the skeleton's YAML and commands, and in a "#!tested" line.
	packName = lazy.Regexp(`^[a-z][a-z0-9_-]*$`)
	note     = lazy.Regexp(`TO DO: (.*?)(?: \*/\}\})?$`)
)

// NewSkeleton starts a pack in dir, whose name is the language's. It must be new or empty.
func NewSkeleton(dir string) error {
	absolute, err := filepath.Abs(dir)
	if err != nil {
		return err
	}
	name := filepath.Base(absolute)
	if !packName().MatchString(name) {
		return fmt.Errorf(`got the name %q, want a lower-case letter and then letters, digits, "-" or "_"`, name)
	}
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return fmt.Errorf("%s is not empty; a new pack needs a folder of its own", dir)
	}
	return fs.WalkDir(skeleton, "skeleton", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := skeleton.ReadFile(path)
		if err != nil {
			return err
		}
		return files.Write(dir, strings.TrimPrefix(path, "skeleton/"), strings.ReplaceAll(string(text), "@NAME@", name))
	})
}

// Unfinished lists, each with its place, the skeleton's notes that a pack still holds.
func Unfinished(p *pack.Pack) ([]string, error) {
	var notes []string
	for _, part := range []string{"pack.yaml", "templates", "conformance", corpusFolder} {
		files, err := p.Files(part)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			for i, line := range strings.Split(file.Text, "\n") {
				if match := note().FindStringSubmatch(line); match != nil {
					notes = append(notes, fmt.Sprintf("%s:%d: %s", file.Shown, i+1, match[1]))
				}
			}
		}
	}
	return notes, nil
}
