// Package workspace keeps the directory that a submission runs in.
package workspace

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"tested/internal/lang/pack"
	"tested/internal/text/files"
)

// Seed is what a clean working directory holds: the exercise's files and the submission.
type Seed struct {
	// entries has each folder before what is in it, and places the index of each path there.
	entries []entry
	places  map[string]int
}

type entry struct {
	path string
	mode fs.FileMode
	// origin is the file to copy; without one, text is the content.
	origin, text string
	modified     time.Time
	size         int64
}

// NewSeed lists the files below dir, following symbolic links, apart from those in skip.
func NewSeed(dir string, skip []string) (*Seed, error) {
	var skipped []fs.FileInfo
	for _, path := range skip {
		if info, err := os.Stat(path); err == nil {
			skipped = append(skipped, info)
		}
	}
	s := &Seed{}
	return s, files.Walk(dir, files.FollowLinks, func(path string, info fs.FileInfo) error {
		switch {
		case path == ".":
		case slices.ContainsFunc(skipped, func(other fs.FileInfo) bool { return os.SameFile(info, other) }):
			return fs.SkipDir
		case info.IsDir():
			s.set(entry{path: path, mode: info.Mode()})
		default:
			s.set(entry{path: path, mode: info.Mode(), origin: filepath.Join(dir, path), modified: info.ModTime(), size: info.Size()})
		}
		return nil
	})
}

// set adds an entry, or replaces the one with its path. A folder that is replaced takes its content along.
func (s *Seed) set(e entry) {
	at, exists := s.places[e.path]
	if !exists {
		if s.places == nil {
			s.places = map[string]int{}
		}
		s.places[e.path], s.entries = len(s.entries), append(s.entries, e)
		return
	}
	wasFolder := s.entries[at].mode.IsDir()
	if s.entries[at] = e; wasFolder {
		inside := e.path + string(filepath.Separator)
		s.entries = slices.DeleteFunc(s.entries, func(other entry) bool { return strings.HasPrefix(other.path, inside) })
		clear(s.places)
		for i, kept := range s.entries {
			s.places[kept.path] = i
		}
	}
}

// Size returns the room that a copy takes, at the most.
func (s *Seed) Size() (size int64) {
	const page = 4096
	for _, e := range s.entries {
		size += e.size + int64(len(e.text)) + page
	}
	return size
}

// Put adds a file, in place of anything that the exercise has under that name.
func (s *Seed) Put(name, text string) {
	s.putFolder(filepath.Dir(name))
	s.set(entry{path: name, mode: 0o644, text: text, modified: time.Now()})
}

func (s *Seed) putFolder(path string) {
	if at, exists := s.places[path]; path != "." && (!exists || !s.entries[at].mode.IsDir()) {
		s.putFolder(filepath.Dir(path))
		s.set(entry{path: path, mode: fs.ModeDir | 0o755})
	}
}

// Matching returns where the exercise's files that match a pack's patterns lie, by their path in the working directory.
func (s *Seed) Matching(patterns []string) map[string]string {
	found := map[string]string{}
	for _, e := range s.entries {
		if e.origin != "" && pack.Joins(patterns, e.path) {
			found[e.path] = e.origin
		}
	}
	return found
}

// Dir is a working directory. Its path and inode stay the same, since a
// runtime that is reused cannot always change directory.
type Dir struct {
	Path string
	// Root reaches what is inside without following the submission's links to the outside.
	Root *os.Root
	seed *Seed
	// placed holds each seed file as it was when laid out, and inputs each of a context's own files.
	placed, inputs map[string]fs.FileInfo
}

// New makes a working directory and fills it.
func New(path string, seed *Seed) (*Dir, error) {
	if err := os.MkdirAll(path, 0o755); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(path)
	if err != nil {
		return nil, err
	}
	d := &Dir{Path: path, Root: root, seed: seed, placed: map[string]fs.FileInfo{}, inputs: map[string]fs.FileInfo{}}
	return d, d.Renew()
}

// Intact reports whether the directory is still at its path, and makes it accessible again if so.
func (d *Dir) Intact() bool {
	there, err := os.Lstat(d.Path)
	if err != nil || !there.IsDir() || there.Mode().Perm() != 0o755 && os.Chmod(d.Path, 0o755) != nil {
		return false
	}
	ours, err := d.Root.Stat(".")
	return err == nil && os.SameFile(there, ours)
}

// Renew makes the directory clean again. It copies only what was touched.
func (d *Dir) Renew() error {
	intact := map[string]bool{}
	if err := d.prune(".", intact); err != nil {
		return err
	}
	placed := false
	for _, e := range d.seed.entries {
		if intact[e.path] {
			continue
		}
		placed = true
		if err := d.place(e); err != nil {
			return err
		}
	}
	if placed {
		files.Settle()
	}
	return nil
}

// prune removes everything below a folder that is not as it was laid out.
func (d *Dir) prune(below string, intact map[string]bool) error {
	children, err := os.ReadDir(filepath.Join(d.Path, below))
	for _, child := range children {
		path := filepath.Join(below, child.Name())
		now, err := child.Info()
		if err != nil {
			return err
		}
		if intact[path] = unchanged(d.placed[path], now); !intact[path] {
			err = files.Remove(filepath.Join(d.Path, path))
		} else if now.IsDir() {
			err = d.prune(path, intact)
		}
		if err != nil {
			return err
		}
	}
	return err
}

func unchanged(then, now fs.FileInfo) bool {
	if then == nil || !os.SameFile(then, now) || then.Mode() != now.Mode() {
		return false
	}
	return now.IsDir() || then.Size() == now.Size() && then.ModTime().Equal(now.ModTime()) && changed(then) == changed(now)
}

func (d *Dir) place(e entry) (err error) {
	if e.mode.IsDir() {
		err = d.Root.Mkdir(e.path, e.mode.Perm()|0o700)
	} else {
		err = d.placeFile(e)
	}
	if err == nil {
		d.placed[e.path], err = d.Root.Lstat(e.path)
	}
	return err
}

func (d *Dir) placeFile(e entry) error {
	var content io.Reader = strings.NewReader(e.text)
	if e.origin != "" {
		origin, err := os.Open(e.origin)
		if err != nil {
			return err
		}
		defer origin.Close()
		content = origin
	}
	if err := d.create(e.path, e.mode.Perm(), content); err != nil {
		return err
	}
	// A time in the past makes any write show, also one within the clock's tick.
	modified := e.modified
	if recent := time.Now().Add(-2 * time.Second); modified.After(recent) {
		modified = modified.Add(-2 * time.Second)
	}
	return d.Root.Chtimes(e.path, modified, modified)
}

// Write lays out one of a context's input files.
func (d *Dir) Write(path string, content io.Reader) error {
	if err := errors.Join(d.Root.MkdirAll(filepath.Dir(path), 0o755), d.Root.RemoveAll(path)); err != nil {
		return err
	}
	if err := d.create(path, 0o644, content); err != nil {
		return err
	}
	info, err := d.Root.Lstat(path)
	d.inputs[filepath.Clean(path)] = info
	return err
}

// Written returns the size of the files that are new or changed since they were laid out.
func (d *Dir) Written() (size int64) {
	_ = files.Walk(d.Path, files.KeepLinks, func(path string, now fs.FileInfo) error {
		if now.Mode().IsRegular() && !unchanged(d.placed[path], now) && !unchanged(d.inputs[path], now) {
			size += now.Size()
		}
		return nil
	})
	return size
}

func (d *Dir) create(path string, mode fs.FileMode, content io.Reader) error {
	file, err := d.Root.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}
