package files

import (
	"os"
	"path/filepath"
)

// Write writes a file below dir, with the folders that lead to it.
func Write(dir, name, text string) error {
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o644)
}
