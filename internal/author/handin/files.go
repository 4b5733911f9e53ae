package handin

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
	"time"

	"tested/internal/judge/submission"
	"tested/internal/text/excerpt"
	"tested/internal/text/names"
)

// The limits on one student's zips.
const (
	maxNesting = 4
	maxZips    = 100
	// maxZipBytes is what they may take together, before their own files are unpacked.
	maxZipBytes = 256 << 20
	// maxZipEntries counts what is passed over too, since their lists stay in memory.
	maxZipEntries = 100_000
)

// Few keeps notes on files that cannot be read short enough for a cell.
func Few(notes []string) []string {
	const most = 20
	if len(notes) <= most {
		return notes
	}
	return append(notes[:most], fmt.Sprintf("%d more cannot be read", len(notes)-most))
}

// File is one that a student handed in.
type File struct {
	// Name is its path. A zip counts as a folder.
	Name     string
	Size     int64
	Modified time.Time
	Upload   Upload
	Open     func() (io.ReadCloser, error)
}

// Upload tells when a file came, as far as a download does.
type Upload struct {
	download   int
	attachment string
}

// Compare is positive if u is known to be the later one.
func (u Upload) Compare(other Upload) int {
	return cmp.Or(u.download-other.download, names.Compare(u.attachment, other.attachment))
}

// Files is all that a student handed in.
type Files struct {
	List []File
	// Notes say what could not be read.
	Notes []string

	scratch string
	spooled []*os.File
	// These count towards the limits.
	entries, zipEntries int
	zipBytes            int64
	// err is a failure of our own disk.
	err error
}

// Files lists the student's files, with those in zips, which are copied to the folder scratch.
// The caller closes them. An error is never the student's fault.
func (s *Student) Files(scratch string) (*Files, error) {
	f := &Files{scratch: scratch}
	for _, e := range s.entries {
		f.take(e, "", e.Upload, 0)
	}
	if f.Notes = Few(f.Notes); f.entries > submission.MaxFiles {
		f.Notes = append(f.Notes, fmt.Sprintf("only the first %d files and folders were read", submission.MaxFiles))
	}
	if f.err != nil {
		f.Close()
		return nil, f.err
	}
	return f, nil
}

// Close removes the copies of the zips.
func (f *Files) Close() {
	for _, file := range f.spooled {
		file.Close()
		os.Remove(file.Name())
	}
}

func (f *Files) take(e entry, above string, upload Upload, nesting int) {
	if f.entries++; f.entries > submission.MaxFiles {
		return
	}
	e.Name, e.Upload = path.Join(above, e.Name), upload
	var inside []entry
	switch {
	case e.problem != "":
	case strings.Count(e.Name, "/") > maxDepth:
		e.problem = "lies too many folders deep"
	case len(path.Base(e.Name)) > maxName:
		e.Name, e.problem = excerpt.Head(e.Name, maxName), "has too long a name"
	case e.children != nil:
		var err error
		if inside, err = e.children(); err != nil {
			e.problem = Problem(err)
		}
	case closedName().MatchString(e.Name):
		e.problem = "is an archive that cannot be opened; only zip and tar can"
	case isArchive(e.Name):
		nesting++
		inside, e.problem = f.unzip(e.File, nesting)
	default:
		f.List = append(f.List, e.File)
	}
	if e.problem != "" {
		f.Notes = append(f.Notes, cmp.Or(e.Name, "the folder")+" "+e.problem)
	}
	// Files go first, so that a crowded folder cannot use up the limit before the answers beside it are seen.
	for _, plainFiles := range []bool{true, false} {
		for _, child := range inside {
			if plainFiles == (child.children == nil && !isArchive(child.Name)) {
				f.take(child, e.Name, upload, nesting)
			}
		}
	}
}

// unzip copies a zip to disk, since one that lies in another can only be read from start to end.
func (f *Files) unzip(file File, nesting int) (entries []entry, problem string) {
	switch {
	case nesting > maxNesting || len(f.spooled) == maxZips || f.zipEntries > maxZipEntries:
		return nil, "is one zip too many"
	case file.Size > maxZipBytes-f.zipBytes:
		return nil, "is too large"
	}
	packed, err := file.Open()
	if err != nil {
		return nil, Problem(err)
	}
	defer packed.Close()
	spool, err := os.CreateTemp(f.scratch, "zip-")
	if err != nil {
		f.err = err
		return nil, ""
	}
	f.spooled = append(f.spooled, spool)
	if tarName().MatchString(file.Name) {
		err = tarAsZip(spool, io.LimitReader(packed, file.Size), file.Name, maxZipBytes-f.zipBytes)
	} else {
		_, err = io.Copy(spool, io.LimitReader(packed, file.Size+1))
	}
	size, _ := spool.Seek(0, io.SeekCurrent) // if that fails, no zip is found in it
	f.zipBytes += max(size, file.Size)
	if failure, ok := errors.AsType[*fs.PathError](err); ok && failure.Path == spool.Name() {
		f.err = err
	}
	if err != nil {
		return nil, Problem(err)
	}
	archive, err := submission.ReadZip(spool, size, submission.MaxDirectory)
	if err != nil {
		return nil, zipProblem(err)
	}
	f.zipEntries += len(archive.File)
	if entries = zipEntries(archive); len(entries) == 0 {
		return nil, "is empty"
	}
	return entries, ""
}
