// Package cache keeps folders that are costly to make and that no submission changes.
//
// An entry is a folder of files with an index, which is written last. An entry
// whose files do not match its index counts as absent, so a cache that is
// stale, damaged or read-only does no harm.
package cache

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"tested/internal/text/files"
)

const (
	// maxSize is where the entries that were used longest ago make room.
	maxSize = 2 << 30
	// An entry is marked as used this often, and kept for twice as long after.
	markEvery = time.Hour
	// retryAfter keeps an entry that cannot be made from slowing every judgement.
	retryAfter = 24 * time.Hour
)

// Store is where entries are looked for, and where they are made.
type Store struct {
	// Dir takes new entries. It is empty if there is nowhere to put them.
	Dir string
	// Shipped is a further folder to look in.
	Shipped string
}

// Default is $TESTED_CACHE or the user's cache folder, and a "cache" beside the program.
func Default() Store {
	s := Store{Dir: os.Getenv("TESTED_CACHE")}
	if own, err := os.UserCacheDir(); s.Dir == "" && err == nil {
		s.Dir = filepath.Join(own, "tested")
	}
	if program, err := os.Executable(); err == nil {
		s.Shipped = filepath.Join(filepath.Dir(program), "cache")
	}
	return s
}

// entry is the folder of one key.
type entry string

func entryIn(dir, key string) entry {
	absolute, _ := filepath.Abs(filepath.Join(dir, key))
	return entry(absolute)
}

func (e entry) path(name string) string { return filepath.Join(string(e), name) }
func (e entry) files() string           { return e.path("files") }

func (e entry) age(name string) time.Duration {
	info, err := os.Stat(e.path(name))
	if err != nil {
		return 1<<63 - 1
	}
	return time.Since(info.ModTime())
}

func (e entry) mark(name string) error {
	return errors.Join(os.MkdirAll(string(e), 0o755), os.WriteFile(e.path(name), []byte("\n"), 0o644))
}

// Find returns the folder with a key's files, or "".
func (s Store) Find(key string) string {
	for _, dir := range []string{s.Dir, s.Shipped} {
		if e := entryIn(dir, key); dir != "" && e.intact() {
			if dir == s.Dir && e.age("used") > markEvery {
				_ = e.mark("used")
			}
			return e.files()
		}
	}
	return ""
}

// WorthMaking notes that a key was missed, and reports whether it had been
// before. A machine that forgets its cache after each judgement never pays to fill it.
func (s Store) WorthMaking(key string) bool {
	if s.Dir == "" {
		return false
	}
	e := entryIn(s.Dir, key)
	_, err := os.Stat(e.path("used"))
	return e.mark("used") == nil && err == nil && e.age("failed") > retryAfter
}

// ErrBusy says that another judge is making the entry.
var ErrBusy = errors.New("another process is making this cache entry")

// ErrInterrupted is what a fill returns that was stopped. It does not count as a failure of the entry.
var ErrInterrupted = errors.New("filling the cache was interrupted")

// Make has fill write a key's files, at the path that they will keep.
func (s Store) Make(key string, fill func(dir string) error) error {
	e := entryIn(s.Dir, key)
	if err := e.mark("used"); err != nil {
		return err
	}
	lock, err := os.Open(string(e))
	if err != nil {
		return err
	}
	defer lock.Close()
	if syscall.Flock(int(lock.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) != nil {
		return ErrBusy
	}
	if e.intact() {
		return nil
	}
	err = errors.Join(os.RemoveAll(e.path(indexName)), files.Remove(e.files()), os.Mkdir(e.files(), 0o755))
	if err == nil {
		err = fill(e.files())
	}
	if err == nil {
		err = e.writeIndex()
	}
	if errors.Is(err, ErrInterrupted) {
		return errors.Join(err, files.Remove(e.files()))
	} else if err != nil {
		return errors.Join(err, files.Remove(e.files()), e.mark("failed"))
	}
	s.trim(maxSize)
	return nil
}

// Forget removes a key's entry, so that it can be made anew.
func (s Store) Forget(key string) error { return os.RemoveAll(string(entryIn(s.Dir, key))) }

// trim removes entries, those used longest ago first, until the rest fit in size.
func (s Store) trim(size int64) {
	marks, _ := fs.Glob(os.DirFS(s.Dir), "*/used")
	entries := make([]entry, len(marks))
	ages := map[entry]time.Duration{}
	for i, mark := range marks {
		entries[i] = entryIn(s.Dir, filepath.Dir(mark))
		ages[entries[i]] = entries[i].age("used")
	}
	slices.SortFunc(entries, func(a, b entry) int { return int((ages[a] - ages[b]) / time.Second) })
	for _, e := range entries {
		for _, file := range e.index() {
			size -= file.Size
		}
		if size < 0 && ages[e] > 2*markEvery {
			_ = files.Remove(string(e))
		}
	}
}
