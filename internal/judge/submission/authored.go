package submission

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Authored readies a program that an exercise's author wrote, and whose links
// may therefore be followed. If it has any, or if replacer is not nil, it
// returns a copy in dir with plain files and the replacements made.
func Authored(at, dir string, replacer *strings.Replacer) (string, error) {
	real, err := filepath.EvalSymlinks(at)
	if err != nil {
		return "", err
	}
	var files []string
	linked := false
	err = filepath.WalkDir(real, func(path string, entry fs.DirEntry, err error) error {
		if info, _ := os.Stat(path); info != nil && info.Mode().IsRegular() {
			files, linked = append(files, path), linked || !entry.Type().IsRegular()
		}
		return err
	})
	if err != nil || !linked && replacer == nil {
		return at, err
	}
	copied := filepath.Join(dir, filepath.Base(at))
	for _, file := range files {
		data, err := os.ReadFile(file)
		if replacer != nil {
			data = []byte(replacer.Replace(string(data)))
		}
		// Any of them may be a script.
		path := copied + strings.TrimPrefix(file, real)
		if err := errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, data, 0o755)); err != nil {
			return "", err
		}
	}
	return copied, nil
}
