package resident

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"tested/internal/text/files"
)

// mostCopied bounds what goes to or comes from a resident. Beyond it, the command is better run where the files are.
const mostCopied = 64 << 20

// snapshot holds files and folders, by their path.
type snapshot map[string]entry

type entry struct {
	mode fs.FileMode
	data []byte
}

func readFolder(dir string) (snapshot, error) {
	found, room := snapshot{}, int64(mostCopied)
	return found, files.Walk(dir, files.KeepLinks, func(path string, info fs.FileInfo) (err error) {
		e := entry{mode: info.Mode()}
		if e.mode.IsRegular() {
			e.data, err = files.Read(filepath.Join(dir, path), room)
		} else if !e.mode.IsDir() {
			err = fmt.Errorf("%s is a link", path)
		}
		found[path], room = e, room-int64(len(e.data))
		return err
	})
}

// without takes out what is the same in an earlier snapshot.
func (s snapshot) without(earlier snapshot) snapshot {
	maps.DeleteFunc(s, func(path string, e entry) bool {
		before, known := earlier[path]
		return known && bytes.Equal(before.data, e.data)
	})
	return s
}

func (s snapshot) writeTo(dir string) (err error) {
	for _, path := range slices.Sorted(maps.Keys(s)) {
		if e := s[path]; e.mode.IsDir() {
			err = os.MkdirAll(filepath.Join(dir, path), 0o755)
		} else {
			err = os.WriteFile(filepath.Join(dir, path), e.data, e.mode.Perm())
		}
		if err != nil {
			return err
		}
	}
	files.Settle()
	return nil
}

// empty keeps the folder itself, since it is a resident's working directory.
func empty(dir string) error {
	entries, err := os.ReadDir(dir)
	for _, entry := range entries {
		err = errors.Join(err, files.Remove(filepath.Join(dir, entry.Name())))
	}
	return err
}
