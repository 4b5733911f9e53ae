// Package files reads files and walks folders, within bounds.
package files

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// MaxSettings is the size limit of a file of settings, such as config.json or pack.yaml.
const MaxSettings = 1 << 20

// TooLargeError says that there was more to read than Limit bytes.
type TooLargeError struct{ Limit int64 }

func (e *TooLargeError) Error() string {
	return fmt.Sprintf("the file is larger than %.4g MiB", float64(e.Limit)/(1<<20))
}

// IsTooLarge reports whether err is a *TooLargeError.
func IsTooLarge(err error) bool { return errors.As(err, new(*TooLargeError)) }

// ReadFrom reads at most limit bytes. If there are more, it returns those with a *TooLargeError.
func ReadFrom(r io.Reader, limit int64) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if int64(len(data)) > limit {
		return data[:limit], &TooLargeError{limit}
	}
	return data, err
}

// Read is ReadFrom for the file at path. Every error is an *fs.PathError.
func Read(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := ReadFrom(file, limit)
	if IsTooLarge(err) {
		err = &fs.PathError{Op: "read", Path: path, Err: err}
	}
	return data, err
}

// Within reports whether path is dir or lies below it, by their names alone.
func Within(dir, path string) bool {
	dir, _ = filepath.Abs(dir)
	path, _ = filepath.Abs(path)
	below, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(below)
}

// Links says what Walk does with a symbolic link below its root.
type Links bool

const (
	// FollowLinks is for an author's files. A link to nothing, or back to a folder above, is passed over.
	FollowLinks Links = true
	// KeepLinks is for a student's files: the link itself is visited.
	KeepLinks Links = false
)

// maxEntries ends a walk through links that lead to the same folders over and over.
const maxEntries = 1_000_000

// Walk visits root, as ".", and all below it in the order of the names, but no pipes or devices.
// visit may return fs.SkipDir to leave out what is in a folder; any other error ends the walk.
// Walk goes on past what it cannot read, and then returns the first such error.
func Walk(root string, links Links, visit func(path string, info fs.FileInfo) error) error {
	w := walker{root: root, links: links, visit: visit}
	err := w.walk(".", nil)
	return cmp.Or(err, w.unreadable)
}

type walker struct {
	root       string
	links      Links
	visit      func(string, fs.FileInfo) error
	entries    int
	unreadable error
}

func (w *walker) walk(path string, above []fs.FileInfo) error {
	if w.entries++; w.entries > maxEntries {
		return fmt.Errorf("%s holds more than %d files and folders", w.root, maxEntries)
	}
	full, stat := filepath.Join(w.root, path), os.Stat
	if w.links == KeepLinks && above != nil {
		stat = os.Lstat
	}
	info, err := stat(full)
	if err != nil && (above == nil || !errors.Is(err, fs.ErrNotExist)) {
		w.unreadable = cmp.Or(w.unreadable, err)
	}
	if info == nil || info.Mode().Type()&^(fs.ModeDir|fs.ModeSymlink) != 0 ||
		slices.ContainsFunc(above, func(folder fs.FileInfo) bool { return os.SameFile(folder, info) }) {
		return nil
	}
	if err := w.visit(path, info); errors.Is(err, fs.SkipDir) {
		return nil
	} else if err != nil || !info.IsDir() {
		return err
	}
	entries, err := os.ReadDir(full)
	w.unreadable = cmp.Or(w.unreadable, err)
	for _, entry := range entries {
		if err := w.walk(filepath.Join(path, entry.Name()), append(above, info)); err != nil {
			return err
		}
	}
	return nil
}

// Stamp changes when a file is replaced, and is cheaper than its hash.
func Stamp(path string) string {
	info, err := os.Stat(path)
	if err != nil {
		return ""
	}
	return fmt.Sprint(path, " ", info.Size(), info.ModTime().UnixNano())
}

// CommonFolder returns the folders that two paths start with, with the last slash.
func CommonFolder(a, b string) string {
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	return a[:strings.LastIndexByte(a[:same], '/')+1]
}
