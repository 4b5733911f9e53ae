// Package export writes exercises for others to use: students, and platforms that judge them.
//
// Each target makes a [Bundle], which is then written as a folder or a zip.
package export

import (
	"archive/zip"
	"encoding/json"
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
	"time"

	"tested/internal/author/exercise"
	"tested/internal/judge"
	"tested/internal/text/files"
)

// Request says what to export.
type Request struct {
	Engine *judge.Engine
	// Dir is an exercise, or a folder with exercises.
	Dir string
	// Languages are those that were chosen, if any.
	Languages []string
	// Binary is the judge to take along, and Setup a script that installs what it needs.
	Binary, Setup string
}

// Bundle is the files of an export, by their paths with slashes.
type Bundle struct {
	Files map[string]File
	// Notes tell the author what was left out.
	Notes []string
}

// File is a copy of Origin or, without one, holds Text.
type File struct {
	Origin, Text string
	Executable   bool
}

func copyOf(origin string, info fs.FileInfo) File {
	return File{Origin: origin, Executable: info.Mode()&0o100 != 0}
}

func (b *Bundle) add(name string, file File) {
	if b.Files == nil {
		b.Files = map[string]File{}
	}
	b.Files[name] = file
}

// filesIn returns the files below dir, by their paths from there. A folder that is not there has none.
func filesIn(dir string) (map[string]File, error) {
	found := map[string]File{}
	err := files.Walk(dir, files.FollowLinks, func(below string, info fs.FileInfo) error {
		if info.Name() == ".git" || info.Name() == "__pycache__" {
			return fs.SkipDir
		} else if !info.IsDir() {
			found[filepath.ToSlash(below)] = copyOf(filepath.Join(dir, below), info)
		}
		return nil
	})
	if _, missing := os.Stat(dir); errors.Is(missing, fs.ErrNotExist) {
		return found, nil
	}
	return found, err
}

func (b *Bundle) addAll(under string, all map[string]File) {
	for name, file := range all {
		b.add(path.Join(under, name), file)
	}
}

// settingsOf returns an exercise's config.json with all that it inherits, and without a platform's own keys.
func settingsOf(e *exercise.Exercise) (File, error) {
	settings := maps.Clone(e.Settings)
	delete(settings, "internals")
	text, err := json.MarshalIndent(settings, "", "  ")
	return File{Text: string(text) + "\n"}, err
}

// Write makes a zip, if the path ends so, or else a folder. It replaces nothing.
func (b *Bundle) Write(to string) (err error) {
	if entries, _ := os.ReadDir(to); len(entries) > 0 {
		return fmt.Errorf("%s holds files already; want a new folder", to)
	}
	if !strings.EqualFold(filepath.Ext(to), ".zip") {
		return b.each(func(name string, mode fs.FileMode) (io.WriteCloser, error) {
			if err := os.MkdirAll(filepath.Dir(filepath.Join(to, name)), 0o755); err != nil {
				return nil, err
			}
			return os.OpenFile(filepath.Join(to, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		})
	}
	file, err := os.OpenFile(to, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	archive := zip.NewWriter(file)
	err = b.each(func(name string, mode fs.FileMode) (io.WriteCloser, error) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()}
		header.SetMode(mode)
		entry, err := archive.CreateHeader(header)
		return unclosed{entry}, err
	})
	if err = errors.Join(err, archive.Close(), file.Close()); err != nil {
		_ = os.Remove(to)
	}
	return err
}

type unclosed struct{ io.Writer }

func (unclosed) Close() error { return nil }

func (b *Bundle) each(create func(name string, mode fs.FileMode) (io.WriteCloser, error)) error {
	for _, name := range slices.Sorted(maps.Keys(b.Files)) {
		file, mode := b.Files[name], fs.FileMode(0o644)
		if file.Executable {
			mode = 0o755
		}
		out, err := create(name, mode)
		if err != nil {
			return err
		}
		if err := errors.Join(file.copyTo(out), out.Close()); err != nil {
			return err
		}
	}
	return nil
}

func (f File) copyTo(out io.Writer) error {
	if f.Origin == "" {
		_, err := io.WriteString(out, f.Text)
		return err
	}
	origin, err := os.Open(f.Origin)
	if err != nil {
		return err
	}
	defer origin.Close()
	_, err = io.Copy(out, origin)
	return err
}
