package submission

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"tested/internal/text/files"
)

// Authored readies a program that an exercise's author wrote, and whose links
// may therefore be followed. If it has any, or if replacer is not nil, it
// returns a copy in dir with plain files and the replacements made.
func Authored(at, dir string, replacer *strings.Replacer) (string, error) {
	var names []string
	linked := false
	err := files.Walk(at, files.FollowLinks, func(name string, info fs.FileInfo) error {
		if linked = linked || IsLink(filepath.Join(at, name)); !info.IsDir() {
			names = append(names, name)
		}
		return nil
	})
	if err != nil || !linked && replacer == nil {
		return at, err
	}
	copied := filepath.Join(dir, filepath.Base(at))
	for _, name := range names {
		data, err := os.ReadFile(filepath.Join(at, name))
		if replacer != nil {
			data = []byte(replacer.Replace(string(data)))
		}
		// Any of them may be a script.
		path := filepath.Join(copied, name)
		if err := errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data, 0o755)); err != nil {
			return "", err
		}
	}
	return copied, nil
}
