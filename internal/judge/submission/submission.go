// Package submission opens what a student handed in: a file, a folder or a zip.
// It never follows a symbolic link, which could point at the exercise's answers.
package submission

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"tested/internal/text/files"
	"tested/internal/text/messages"
)

// The limits on a folder or zip.
const (
	// MaxFiles holds for its files, and for its folders too.
	MaxFiles = 10_000
	maxDepth = 32
	// maxName and maxPath are in bytes, and leave room for the folder that the files are copied to.
	maxName, maxPath = 255, 768
)

// ErrTooLarge says that a submission passes a limit on its size or its number of files.
var ErrTooLarge = errors.New("the submission is too large")

// Fault is something else that is wrong with what was handed in, and that its student can mend.
type Fault struct {
	// key names the message, and name the file that it is about.
	key, name string
}

// In explains the fault in a natural language.
func (f *Fault) In(say messages.Catalogue) string {
	return say.Text(f.key, "name", fmt.Sprintf("%.80q", f.name), "depth", maxDepth)
}

func (f *Fault) Error() string { return f.In(messages.For("en")) }

type opener func() (io.ReadCloser, error)

// Submission is the files that were handed in. Links, and names that start with ".", "-" or "@", are left out.
type Submission struct {
	// Names are the files' paths, in order.
	Names []string
	// Single is set if it is one file, and no folder or zip.
	Single bool

	openers map[string]opener
	folders map[string]bool
	archive *os.File
}

// IsLink reports whether path is a symbolic link.
func IsLink(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && info.Mode()&fs.ModeSymlink != 0
}

// OpenFile opens a file that was handed in. It refuses a link, and does not wait for a pipe's writer.
func OpenFile(path string) (*os.File, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NOFOLLOW|syscall.O_NONBLOCK, 0)
	if err != nil && IsLink(path) {
		return nil, &Fault{"source.link", filepath.Base(path)}
	}
	return file, err
}

func fileOpener(path string) opener { return func() (io.ReadCloser, error) { return OpenFile(path) } }

// Open recognises a zip by its content, as a platform gives the file no extension.
func Open(at string) (*Submission, error) {
	file, err := OpenFile(at)
	if err != nil {
		return nil, err
	}
	s := &Submission{openers: map[string]opener{}, folders: map[string]bool{}, archive: file}
	info, err := file.Stat()
	switch {
	case err != nil:
	case info.IsDir():
		err = s.listFolder(at)
	default:
		if err = s.listZip(info.Size()); errors.Is(err, ErrNoZip) {
			s.Single, s.openers[info.Name()], err = true, fileOpener(at), nil
		}
	}
	if err != nil {
		return nil, errors.Join(err, s.Close())
	}
	s.Names = slices.Sorted(maps.Keys(s.openers))
	s.dropTopFolder()
	return s, nil
}

func isLitter(name string) bool {
	return strings.IndexAny(name, ".-@") == 0 || name == "__MACOSX" || name == "__pycache__"
}

func (s *Submission) listFolder(dir string) error {
	return files.Walk(dir, files.KeepLinks, func(name string, info fs.FileInfo) error {
		switch {
		case name != "." && isLitter(info.Name()):
			return fs.SkipDir
		case info.Mode().IsRegular():
			return s.add(name, fileOpener(filepath.Join(dir, name)))
		}
		return nil
	})
}

// add takes a file, in place of an earlier one with its name, if it can be laid out on disk.
func (s *Submission) add(name string, open opener) error {
	parts := strings.Split(name, "/")
	if len(name) > maxPath || len(parts) > maxDepth+1 || slices.ContainsFunc(parts, func(part string) bool { return len(part) > maxName }) {
		return &Fault{"source.name", name}
	}
	if s.folders[name] || strings.Contains(name, "\x00") {
		return &Fault{"source.damaged", name}
	}
	for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
		if s.folders[folder] = true; s.openers[folder] != nil {
			return &Fault{"source.damaged", folder}
		}
	}
	if s.openers[name] = open; len(s.openers) > MaxFiles || len(s.folders) > MaxFiles {
		return ErrTooLarge
	}
	return nil
}

// dropTopFolder undoes what zipping a folder does, which is to put everything below its name.
func (s *Submission) dropTopFolder() {
	if len(s.Names) == 0 {
		return
	}
	top, _, nested := strings.Cut(s.Names[0], "/")
	if !nested || !strings.HasPrefix(s.Names[len(s.Names)-1], top+"/") {
		return
	}
	below := map[string]opener{}
	for i, name := range s.Names {
		s.Names[i] = name[len(top)+1:]
		below[s.Names[i]] = s.openers[name]
	}
	s.openers = below
}

// Close releases the submission.
func (s *Submission) Close() error { return s.archive.Close() }

// Open opens one of Names.
func (s *Submission) Open(name string) (io.ReadCloser, error) { return s.openers[name]() }

// ReadAll returns the content of every file, if together they take at most size bytes.
func (s *Submission) ReadAll(size int) (map[string]string, error) {
	contents := map[string]string{}
	for _, name := range s.Names {
		file, err := s.Open(name)
		if err != nil {
			return nil, err
		}
		data, err := files.ReadFrom(file, int64(size))
		switch err = errors.Join(err, file.Close()); {
		case files.IsTooLarge(err):
			return nil, ErrTooLarge
		case errors.As(err, new(*fs.PathError)):
			return nil, err // the disk's fault, and not the zip's
		case err != nil:
			return nil, &Fault{"source.damaged", name}
		}
		contents[name], size = string(data), size-len(data)
	}
	return contents, nil
}

// Output returns the file that holds the output of a test, or "". It is named
// after the test or the end of the test's path, with a usual extension or none.
func (s *Submission) Output(test string) string {
	for rest, more := test, true; more; _, rest, more = strings.Cut(rest, "/") {
		for _, extension := range []string{".out", ".ans", ".txt", ""} {
			if name := path.Clean(rest) + extension; s.openers[name] != nil {
				return name
			}
		}
	}
	return ""
}
