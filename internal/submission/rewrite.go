package submission

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
)

// Rewrite copies an author's program into dir with replacements in its files, and returns the copy's path.
func Rewrite(at, dir string, replacer *strings.Replacer) (string, error) {
	const mostBytes = 64 << 20
	s, err := Open(at)
	if err != nil {
		return "", err
	}
	defer s.Close()
	contents, err := s.ReadAll(mostBytes)
	for name, text := range contents {
		path := filepath.Join(dir, name)
		// Any of them may be a script.
		err = errors.Join(err, os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(replacer.Replace(text)), 0o755))
	}
	if s.Single {
		dir = filepath.Join(dir, s.Names[0])
	}
	return dir, err
}
