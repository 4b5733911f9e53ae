package catalog

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"tested/internal/author/exercise"
	"tested/internal/author/validate"
	"tested/internal/text/files"
)

// LongestName is the limit of an exercise's name, in bytes.
const LongestName = 250

// ErrInCourse says that an exercise can be changed only in its course folder.
var ErrInCourse = errors.New("the exercise is in a course folder; change it there")

// RefusedError says why an upload is no usable exercise.
type RefusedError struct {
	Reason   string
	Problems []validate.Problem
}

func (e *RefusedError) Error() string { return e.Reason }

// Upload stores the exercise in a zip under a name. It reports whether that replaced one.
func (c *Catalog) Upload(ctx context.Context, name string, zip io.Reader) (_ Entry, replaced bool, err error) {
	if !fs.ValidPath(name) || strings.HasPrefix(path.Base(name), ".") || len(name) > LongestName || strings.ContainsFunc(name, unicode.IsControl) {
		return Entry{}, false, &RefusedError{Reason: fmt.Sprintf("got the name %q, want a path such as week-1/loops, of at most %d bytes", name, LongestName)}
	}
	if err := c.checkNotInCourse(name); err != nil {
		return Entry{}, false, err
	}
	scratch, err := os.MkdirTemp(c.scratch, "upload-")
	if err != nil {
		return Entry{}, false, err
	}
	defer func() { _ = files.Remove(scratch) }()
	dir, err := receive(zip, scratch, path.Base(name))
	if err != nil {
		return Entry{}, false, err
	}
	e := describe(c.engine, name, dir)
	if slices.ContainsFunc(e.Problems, func(p validate.Problem) bool { return p.Severity == validate.Error }) {
		return e, false, &RefusedError{"the exercise has errors", e.Problems}
	}
	if replaced, err = c.put(ctx, &e.Exercise, dir); errors.Is(err, errTooLarge) {
		err = &RefusedError{Reason: errTooLarge.Error()}
	}
	return e, replaced, err
}

// receive unpacks a zip below scratch, and returns the folder of the one exercise in it.
func receive(zip io.Reader, scratch, name string) (string, error) {
	file, err := os.Create(filepath.Join(scratch, "zip"))
	if err != nil {
		return "", err
	}
	_, err = io.Copy(file, zip)
	root := filepath.Join(scratch, "files", name)
	if err := errors.Join(err, file.Close(), Fence(filepath.Dir(root))); err != nil {
		return "", err
	}
	if err := Unpack(file.Name(), root); err != nil {
		return "", &RefusedError{Reason: "the zip cannot be unpacked: " + err.Error()}
	}
	found, err := exercise.Find([]string{root}, nil)
	switch {
	case err != nil:
		return "", err
	case len(found) != 1:
		return "", &RefusedError{Reason: fmt.Sprintf("the zip holds %d exercises, want one: a folder with config.json or suite.yaml, a problem package or a Moe task", len(found))}
	case found[0].Skip != "":
		return "", &RefusedError{Reason: "the exercise is " + string(found[0].Skip)}
	}
	return found[0].Dir, nil
}

// Delete removes an exercise that was uploaded.
func (c *Catalog) Delete(ctx context.Context, name string) error {
	if err := c.checkNotInCourse(name); err != nil {
		return err
	}
	return c.store.DeleteExercise(ctx, name)
}

func (c *Catalog) checkNotInCourse(name string) error {
	all, err := c.courses.scan()
	if all[name] != nil {
		return ErrInCourse
	}
	return err
}
