package catalog

import (
	"context"
	"crypto/sha256"
	"path"
	"path/filepath"
	"sync"
	"time"

	"tested/internal/author/exercise"
	"tested/internal/judge"
)

// courses finds the exercises in some folders.
type courses struct {
	folders []string

	scanning sync.Mutex
	// scanned is when the last scan began.
	scanned time.Time
	// byName is replaced, and never changed.
	mu     sync.Mutex
	byName map[string]*courseExercise
}

func (c *courses) all() map[string]*courseExercise {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.byName
}

// known returns an exercise that the last scan found, if it is still there.
func (c *courses) known(name string) *courseExercise {
	if e := c.all()[name]; e != nil && exercise.Is(e.dir) {
		return e
	}
	return nil
}

// scan returns what the folders hold now. Callers that wait together share one scan.
func (c *courses) scan() (map[string]*courseExercise, error) {
	asked := time.Now()
	c.scanning.Lock()
	defer c.scanning.Unlock()
	before := c.all()
	if c.scanned.After(asked) {
		return before, nil
	}
	c.scanned = time.Now()
	byName := map[string]*courseExercise{}
	for _, folder := range c.folders {
		all, err := exercise.Find([]string{folder}, nil)
		if err != nil {
			return before, err
		}
		for _, found := range all {
			name := below(folder, found.Dir)
			if name == "." || len(c.folders) > 1 {
				name = path.Join((&exercise.Exercise{Dir: folder}).Name(), name)
			}
			if found.Skip != "" {
				continue
			}
			if byName[name] = before[name]; before[name] == nil {
				byName[name] = &courseExercise{name: name, dir: found.Dir, course: folder}
			}
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	c.byName = byName
	return byName, nil
}

func below(dir, file string) string {
	if relative, err := filepath.Rel(dir, file); err == nil {
		return filepath.ToSlash(relative)
	}
	return file
}

// courseExercise is described again whenever its files have changed.
type courseExercise struct {
	name, dir, course string

	mu    sync.Mutex
	stamp [sha256.Size]byte
	entry Entry
}

func (e *courseExercise) current(engine *judge.Engine) Entry {
	stamp := stampOf(e.dir)
	e.mu.Lock()
	defer e.mu.Unlock()
	if stamp != e.stamp {
		e.stamp, e.entry = stamp, describe(engine, e.name, e.dir)
		e.entry.InCourse = true
	}
	return e.entry
}

// stored is current, with the archive in the store.
func (e *courseExercise) stored(ctx context.Context, c *Catalog) (_ Entry, err error) {
	e.current(c.engine)
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.entry.Archive.Version == "" {
		_, err = c.put(context.WithoutCancel(ctx), &e.entry.Exercise, e.dir)
	}
	return e.entry, err
}
