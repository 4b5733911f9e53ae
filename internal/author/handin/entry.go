package handin

import (
	"archive/zip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tested/internal/judge/submission"
)

// maxDepth is how many folders may lie in one another, and maxName the bytes of a name that a disk takes.
const maxDepth, maxName = 32, 255

const linkProblem = "is a link, which is never followed"

// entry is a file, or a folder if it has children. Its Name is without the folders above it.
type entry struct {
	File
	// path is where it is on disk, if it is not in a zip.
	path string
	// problem says why it cannot be read.
	problem  string
	children func() ([]entry, error)
}

// litter is what tools leave beside a student's work.
var litter = []string{"__MACOSX", "__pycache__", "node_modules", "site-packages", "venv", "Thumbs.db", "desktop.ini"}

func isLitter(name string) bool {
	// A student who has only one name may have a dot for the other.
	isHidden := strings.HasPrefix(name, ".") && (strings.HasPrefix(name, "._") || !moodleName().MatchString(name))
	return isHidden || strings.HasSuffix(name, "~") || slices.Contains(litter, name)
}

func isZip(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }

func isArchive(name string) bool { return isZip(name) || tarName().MatchString(name) }

func diskEntries(dir string) (entries []entry, err error) {
	listed, err := os.ReadDir(dir)
	for _, one := range listed {
		if !isLitter(one.Name()) {
			entries = append(entries, diskEntry(filepath.Join(dir, one.Name())))
		}
	}
	return entries, err
}

func diskEntry(at string) entry {
	e := entry{File: File{Name: text(filepath.Base(at))}, path: at}
	switch info, err := os.Lstat(at); {
	case err != nil:
		e.problem = Problem(err)
	case info.IsDir():
		e.children = func() ([]entry, error) { return diskEntries(at) }
	case info.Mode()&fs.ModeSymlink != 0:
		e.problem = linkProblem
	case !info.Mode().IsRegular():
		e.problem = "is not a regular file"
	default:
		e.Size, e.Modified = info.Size(), info.ModTime()
		e.Open = func() (io.ReadCloser, error) { return submission.OpenFile(at) }
	}
	return e
}

// zipped is an entry of a zip, with the part of its name that lies below the folder being listed.
type zipped struct {
	*zip.File
	rest     string
	isFolder bool
}

func zipEntries(archive *zip.Reader) []entry {
	var all []zipped
	for _, file := range archive.File {
		name := submission.ZipName(file)
		all = append(all, zipped{file, path.Clean("/" + name)[1:], strings.HasSuffix(name, "/") || file.Mode().IsDir()})
	}
	return zipFolder(all)
}

func zipFolder(all []zipped) (entries []entry) {
	below := map[string][]zipped{}
	for _, z := range all {
		name, rest, nested := strings.Cut(z.rest, "/")
		switch name = text(name); {
		case name == "" || isLitter(name):
		case !nested && !z.isFolder:
			entries = append(entries, zipFile(name, z.File))
		default:
			if below[name] == nil {
				entries = append(entries, entry{File: File{Name: name}, children: func() ([]entry, error) { return zipFolder(below[name]), nil }})
			}
			z.rest = rest
			below[name] = append(below[name], z)
		}
	}
	return entries
}

func zipFile(name string, file *zip.File) entry {
	e := entry{File: File{Name: name, Size: int64(min(file.UncompressedSize64, 1<<62)), Modified: file.Modified, Open: file.Open}}
	if !file.Mode().IsRegular() {
		e.problem = linkProblem
	} else if !submission.CanUnpack(file) {
		e.problem = "has a password, or is compressed in an unknown way"
	}
	return e
}

// Problem says why a file could not be read, in words that follow its name.
func Problem(err error) string {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return "cannot be read: " + failure.Err.Error()
	}
	if errors.Is(err, submission.ErrTooLarge) {
		return "is too large"
	}
	return "is damaged"
}

func zipProblem(err error) string {
	if errors.Is(err, submission.ErrTooLarge) {
		return "holds too many files"
	}
	return "is damaged, or is no zip"
}
