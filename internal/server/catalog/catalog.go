// Package catalog knows the server's exercises: those in course folders, and those that were uploaded.
//
// Workers never read a course folder. Each version of an exercise goes to the store as a zip,
// a course's when it is first judged, so that a judgement is made with the files that it names.
package catalog

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tested/internal/author/exercise"
	"tested/internal/author/validate"
	"tested/internal/judge"
	"tested/internal/server/queue"
)

// Catalog is safe for concurrent use.
type Catalog struct {
	store *queue.Store
	// engine only reads suites. It runs nothing.
	engine *judge.Engine
	// scratch is the folder for temporary files.
	scratch string
	courses *courses
	// shelf has the uploaded exercises whose statements were asked for.
	shelf  *Shelf
	recent *recentTexts
}

// Entry is an exercise, with what is wrong in it as far as that is known.
type Entry struct {
	queue.Exercise
	Problems []validate.Problem
}

// New returns the catalog of a store and some course folders.
func New(store *queue.Store, engine *judge.Engine, scratch string, folders []string) (*Catalog, error) {
	c := &Catalog{store: store, engine: engine, scratch: scratch, courses: &courses{folders: folders}, shelf: NewShelf(store, filepath.Join(scratch, "uploaded")), recent: newRecentTexts()}
	_, err := c.courses.scan()
	return c, err
}

// List returns every exercise, by name. One in a course has a version only once it has been judged or asked for.
func (c *Catalog) List(ctx context.Context) ([]Entry, error) {
	inCourses, scanErr := c.courses.scan()
	uploaded, err := c.store.AllUploaded(ctx)
	var all []Entry
	for _, e := range inCourses {
		all = append(all, e.current(c.engine))
	}
	for _, e := range uploaded {
		if inCourses[e.Name] == nil {
			all = append(all, Entry{Exercise: e})
		}
	}
	slices.SortFunc(all, func(a, b Entry) int { return strings.Compare(a.Name, b.Name) })
	return all, errors.Join(scanErr, err)
}

// Find returns the exercise with a name, as it is now and with its archive stored, or queue.ErrNotFound.
func (c *Catalog) Find(ctx context.Context, name string) (Entry, error) {
	inCourse, uploaded, err := c.locate(ctx, name)
	if inCourse == nil {
		return Entry{Exercise: uploaded}, err
	}
	return inCourse.stored(ctx, c)
}

// locate returns the exercise of a course that has a name, or else the one that was uploaded.
func (c *Catalog) locate(ctx context.Context, name string) (*courseExercise, queue.Exercise, error) {
	if inCourse := c.courses.known(name); inCourse != nil {
		return inCourse, queue.Exercise{}, nil
	}
	uploaded, err := c.store.Uploaded(ctx, name)
	if errors.Is(err, queue.ErrNotFound) {
		if all, _ := c.courses.scan(); all[name] != nil {
			return all[name], queue.Exercise{}, nil
		}
	}
	return nil, uploaded, err
}

// LanguageOf returns the language for a submission that names none: that of its files if the exercise can be judged in
// it, and otherwise the exercise's usual one.
func (c *Catalog) LanguageOf(e Entry, files []string) string {
	if language := c.engine.Packs.LanguageOf(e.Language, files...); slices.Contains(e.Languages, language) {
		return language
	}
	return e.Language
}

// put packs the exercise in dir, and stores it.
func (c *Catalog) put(ctx context.Context, e *queue.Exercise, dir string) (replaced bool, err error) {
	zip, err := os.CreateTemp(c.scratch, "packed-")
	if err != nil {
		return false, err
	}
	defer os.Remove(zip.Name())
	defer zip.Close()
	packed := *e
	if packed.Archive, err = pack(zip, dir); err != nil {
		return false, err
	}
	if _, err := zip.Seek(0, io.SeekStart); err != nil {
		return false, err
	}
	if replaced, err = c.store.PutExercise(ctx, packed, zip); err == nil {
		*e = packed
	}
	return replaced, err
}

// describe validates the exercise in dir. One that cannot judge has no languages.
func describe(engine *judge.Engine, name, dir string) Entry {
	e := Entry{Exercise: queue.Exercise{Name: name, Languages: []string{}}}
	report, err := validate.Paths([]string{dir}, engine)
	if err != nil {
		e.Problems = []validate.Problem{{File: ".", Severity: validate.Error, Message: err.Error()}}
		return e
	}
	for _, problem := range report.Problems {
		// Where the files lie on this machine is of no use to the caller.
		problem.File, problem.Message = below(dir, problem.File), strings.ReplaceAll(problem.Message, dir+"/", "")
		e.Problems = append(e.Problems, problem)
	}
	found, err := exercise.Load(dir)
	if err != nil {
		return e
	}
	e.Titles, e.Language = found.Titles, found.Config.ProgrammingLanguage
	job, err := found.BareJob(exercise.Choice{}, engine)
	if err != nil {
		return e
	}
	prepared := job.Prepare()
	defer prepared.Close()
	switch {
	case prepared.IsOpenData():
		e.Language, e.Languages = queue.NoLanguage, []string{queue.NoLanguage}
	case len(report.Suites) > 0:
		e.Languages = report.Suites[0].Languages
	case judge.MayGenerateSuite(job.Hooks):
		e.Languages = engine.Packs.Names()
	}
	return e
}
