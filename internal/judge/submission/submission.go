// Package submission opens what a student handed in: a file, a folder or a zip.
package submission

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// MaxFiles is the most files that a folder or zip may hold.
const MaxFiles = 10_000

// ErrTooLarge says that a submission passes a limit on its size or its number of files.
var ErrTooLarge = errors.New("the submission is too large")

// Submission is the files that were handed in. Links, and names that start with ".", "-" or "@", are left out.
type Submission struct {
	// Names are the files' paths, in order.
	Names []string
	// Single is set if it is one file, and no folder or zip.
	Single bool
	files  fs.FS
	closer io.Closer
}

// Open recognises a zip by its content, as a platform gives the file no extension.
func Open(at string) (*Submission, error) {
	info, err := os.Stat(at)
	if err != nil {
		return nil, err
	}
	s := &Submission{}
	if info.IsDir() {
		root, err := os.OpenRoot(at)
		if err != nil {
			return nil, err
		}
		s.files, s.closer = root.FS(), root
	} else if archive, err := zip.OpenReader(at); err == nil {
		s.files, s.closer = archive, archive
	} else {
		return &Submission{Names: []string{filepath.Base(at)}, Single: true, files: os.DirFS(filepath.Dir(at))}, nil
	}
	if err := s.list(); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (s *Submission) list() error {
	err := fs.WalkDir(s.files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case strings.ContainsAny(entry.Name()[:1], ".-@") || entry.Name() == "__MACOSX" || entry.Name() == "__pycache__":
			if entry.IsDir() {
				return fs.SkipDir
			}
		case len(s.Names) == MaxFiles:
			return ErrTooLarge
		case entry.Type().IsRegular():
			s.Names = append(s.Names, name)
		}
		return nil
	})
	if err != nil || len(s.Names) == 0 {
		return err
	}
	// Zipping a folder puts everything below its name.
	top, _, nested := strings.Cut(s.Names[0], "/")
	if nested && !slices.ContainsFunc(s.Names, func(name string) bool { return !strings.HasPrefix(name, top+"/") }) {
		for i := range s.Names {
			s.Names[i] = s.Names[i][len(top)+1:]
		}
		s.files, err = fs.Sub(s.files, top)
	}
	return err
}

// Close releases the folder or zip.
func (s *Submission) Close() error {
	if s.closer == nil {
		return nil
	}
	return s.closer.Close()
}

// Open opens one of Names.
func (s *Submission) Open(name string) (fs.File, error) { return s.files.Open(name) }

// ReadAll returns the content of every file, if together they take at most size bytes.
func (s *Submission) ReadAll(size int) (map[string]string, error) {
	contents := map[string]string{}
	for _, name := range s.Names {
		file, err := s.Open(name)
		if err != nil {
			return nil, err
		}
		data, err := io.ReadAll(io.LimitReader(file, int64(size)+1))
		if err = errors.Join(err, file.Close()); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		if size -= len(data); size < 0 {
			return nil, ErrTooLarge
		}
		contents[name] = string(data)
	}
	return contents, nil
}

// Output returns the file that holds the output of a test, or "". It is named
// after the test or the end of the test's path, with a usual extension or none.
func (s *Submission) Output(test string) string {
	for rest, more := test, true; more; _, rest, more = strings.Cut(rest, "/") {
		for _, extension := range []string{".out", ".ans", ".txt", ""} {
			if name := path.Clean(rest) + extension; slices.Contains(s.Names, name) {
				return name
			}
		}
	}
	return ""
}
