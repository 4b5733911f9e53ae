package submission

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"tested/internal/suite"
	"tested/internal/text/files"
)

// Authored readies a program that an exercise's author wrote, and whose links
// may therefore be followed. If it has any, or if an edit applies, it
// returns a copy in dir with plain files and the edits made.
func Authored(at, dir string, edits suite.Edits) (string, error) {
	var names []string
	differs := edits.Constants != nil
	err := files.Walk(at, files.FollowLinks, func(name string, info fs.FileInfo) error {
		if name != "." && edits.Ignores != nil && edits.Ignores(filepath.Base(name)) {
			differs = true
			return fs.SkipDir
		}
		if differs = differs || IsLink(filepath.Join(at, name)); !info.IsDir() {
			names = append(names, name)
		}
		return nil
	})
	if err != nil || !differs {
		return at, err
	}
	copied := filepath.Join(dir, filepath.Base(at))
	for _, name := range names {
		data, err := os.ReadFile(filepath.Join(at, name))
		if edits.Constants != nil {
			data = []byte(edits.Constants.Replace(string(data)))
		}
		// Any of them may be a script.
		path := filepath.Join(copied, name)
		if err := errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data, 0o755)); err != nil {
			return "", err
		}
	}
	return copied, nil
}
