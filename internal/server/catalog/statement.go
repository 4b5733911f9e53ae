package catalog

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tested/internal/author/exercise"
	"tested/internal/author/statement"
	"tested/internal/server/queue"
	"tested/internal/text/files"
)

// Folder is an exercise's files on this machine. They stay until Close is called.
type Folder struct {
	Entry
	Close func()

	catalog *Catalog
	// Nothing outside course is read.
	dir, course string
}

// Open returns the files of the exercise with a name, or queue.ErrNotFound.
func (c *Catalog) Open(ctx context.Context, name string) (*Folder, error) {
	inCourse, uploaded, err := c.locate(ctx, name)
	if err != nil {
		return nil, err
	} else if inCourse != nil {
		return &Folder{inCourse.current(c.engine), func() {}, c, inCourse.dir, repositoryOf(inCourse.dir, inCourse.course)}, nil
	}
	dir, giveBack, err := c.shelf.Borrow(ctx, uploaded.Archive)
	if err != nil {
		return nil, err
	}
	return &Folder{Entry{Exercise: uploaded}, giveBack, c, dir, dir}, nil
}

// repositoryOf returns the repository that holds dir, or the course folder if that is nearer.
func repositoryOf(dir, course string) string {
	for ; below(course, dir) != "." && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Stat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
	}
	return course
}

// Statement returns the statement and the boilerplate. It fails only if ctx ends.
func (f *Folder) Statement(ctx context.Context, language, naturalLanguage string) (Texts, error) {
	key := textsKey{f.dir, stampOf(f.dir), language, naturalLanguage}
	return f.catalog.recent.get(ctx, key, func() Texts { return f.render(ctx, language, naturalLanguage) })
}

func (f *Folder) render(ctx context.Context, language, naturalLanguage string) Texts {
	e, err := exercise.Load(f.dir)
	if e == nil {
		return Texts{Problem: f.withoutPaths(err)}
	}
	request := statement.Request{Engine: f.catalog.engine, Exercise: e, Language: language, NaturalLanguage: naturalLanguage, Course: f.course}
	text, err := statement.Render(ctx, request)
	request.NaturalLanguage = statement.JudgedIn(request)
	var boilerplate string
	if slices.Contains(f.Languages, language) && language != queue.NoLanguage {
		var failure error
		boilerplate, failure = statement.Boilerplate(ctx, request)
		err = errors.Join(err, failure)
	}
	return Texts{text, boilerplate, request.NaturalLanguage, f.withoutPaths(err)}
}

func (f *Folder) withoutPaths(err error) error {
	if err == nil {
		return nil
	}
	return errors.New(strings.ReplaceAll(err.Error(), f.dir+"/", ""))
}

// Media opens a file in the exercise's description/media, or else in the course's media. No path or link leads out of those.
func (f *Folder) Media(name string) (*os.File, error) {
	if !fs.ValidPath(name) || strings.Contains("/"+name, "/.") {
		return nil, fs.ErrNotExist
	}
	course, err := os.OpenRoot(f.course)
	if err != nil {
		return nil, err
	}
	defer course.Close()
	for _, dir := range []string{filepath.Join(below(f.course, f.dir), "description", "media"), "media"} {
		media, err := course.OpenRoot(dir)
		if err != nil {
			continue
		}
		defer media.Close()
		if file, err := files.OpenRegular(media, name); err == nil {
			return file, nil
		}
	}
	return nil, fs.ErrNotExist
}
