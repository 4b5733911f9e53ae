package statement

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tested/internal/text/files"
	"tested/internal/text/textio"
)

// MaxFile bounds a statement, a template and each file that it reads. Statements may hold their pictures.
const MaxFile = 8 << 20

// course is the folder outside which a statement reads nothing, not even through a link.
type course struct{ dir string }

// CourseOf finds the course of a folder: its repository, or else the outermost folder with a dirconfig.json.
func CourseOf(dir string) string {
	at, _ := filepath.Abs(dir)
	found := at
	for ; ; at = filepath.Dir(at) {
		if exists(filepath.Join(at, ".git")) {
			return at
		}
		if exists(filepath.Join(at, "dirconfig.json")) {
			found = at
		}
		if at == filepath.Dir(at) {
			return found
		}
	}
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// open opens a regular file. Every error is an *fs.PathError.
func (c course) open(path string) (*os.File, error) {
	top, errTop := resolved(c.dir)
	target, errTarget := resolved(path)
	below, _ := filepath.Rel(top, target)
	// What lies outside gets one answer, whether it exists or not.
	if errTarget != nil && !files.Within(c.dir, path) || errTop == nil && errTarget == nil && !filepath.IsLocal(below) {
		return nil, &fs.PathError{Op: "read", Path: path, Err: errors.New("it lies outside the course")}
	} else if err := cmp.Or(errTop, errTarget); err != nil {
		return nil, &fs.PathError{Op: "read", Path: path, Err: fs.ErrNotExist}
	}
	// Git's own files may hold a password.
	if slices.Contains(strings.Split(strings.ToLower(below), string(filepath.Separator)), ".git") {
		return nil, &fs.PathError{Op: "read", Path: path, Err: errors.New("it is one of Git's own files")}
	}
	root, err := os.OpenRoot(top)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	return files.OpenRegular(root, below)
}

func resolved(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

// read returns the text of a file that a person saved.
func (c course) read(path string) (string, error) {
	file, err := c.open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := files.ReadFrom(file, MaxFile)
	if err != nil {
		return "", &fs.PathError{Op: "read", Path: path, Err: err}
	}
	return textio.File(data), nil
}
