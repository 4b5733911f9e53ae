package queue

import (
	"context"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// Archive is one version of an exercise's files.
type Archive struct {
	// Version is a hash of the zip.
	Version string `json:"version"`
	// Dir is the exercise's folder within it, below those of the settings that it inherits.
	Dir string `json:"dir"`
}

// Exercise is what is known of an exercise without opening its files.
type Exercise struct {
	Name    string  `json:"name"`
	Archive Archive `json:"archive"`
	// Titles holds its name for people, by natural language.
	Titles map[string]string `json:"titles,omitempty"`
	// Language is its usual one, and Languages are all that it can be solved in.
	Language  string   `json:"language,omitempty"`
	Languages []string `json:"languages"`
	// InCourse is set for one from a course folder, whose record only keeps its archive in use.
	InCourse bool `json:"in_course,omitempty"`
}

// NoLanguage is the language of a submission that is output files. Every worker has it.
const NoLanguage = "none"

func exerciseKey(name string, inCourse bool) string {
	if inCourse {
		return "course " + name
	}
	return "uploaded " + name
}

// PutExercise stores an exercise with its zip, in place of any that has its name. It reports whether there was one.
func (s *Store) PutExercise(ctx context.Context, e Exercise, zip io.Reader) (replaced bool, err error) {
	// A sweep must not take the archive from under us.
	if err := s.retired.remove(ctx, e.Archive.Version); err != nil {
		return false, err
	}
	if _, err = s.archives.GetInfo(ctx, e.Archive.Version); errors.Is(err, jetstream.ErrObjectNotFound) {
		_, err = s.archives.Put(ctx, jetstream.ObjectMeta{Name: e.Archive.Version}, zip)
	}
	if err != nil {
		return false, err
	}
	key := exerciseKey(e.Name, e.InCourse)
	if replaced, err = s.retire(ctx, key); err == nil {
		_, err = s.exercises.put(ctx, key, e)
	}
	return replaced, err
}

// retire notes when an exercise's archive went out of use.
func (s *Store) retire(ctx context.Context, key string) (found bool, err error) {
	old, _, err := s.exercises.get(ctx, key)
	if errors.Is(err, ErrNotFound) {
		return false, nil
	} else if err == nil {
		_, err = s.retired.put(ctx, old.Archive.Version, time.Now())
	}
	return true, err
}

// DeleteExercise removes one that was uploaded, or returns ErrNotFound. Judgements that wait for it are still made.
func (s *Store) DeleteExercise(ctx context.Context, name string) error {
	key := exerciseKey(name, false)
	if found, err := s.retire(ctx, key); err != nil {
		return err
	} else if !found {
		return ErrNotFound
	}
	return s.exercises.remove(ctx, key)
}

// Uploaded returns the exercise that was uploaded under a name, or ErrNotFound.
func (s *Store) Uploaded(ctx context.Context, name string) (Exercise, error) {
	e, _, err := s.exercises.get(ctx, exerciseKey(name, false))
	return e, err
}

// AllUploaded lists the exercises that were uploaded.
func (s *Store) AllUploaded(ctx context.Context) ([]Exercise, error) {
	all, err := s.exercises.all(ctx)
	return slices.DeleteFunc(slices.Collect(maps.Values(all)), func(e Exercise) bool { return e.InCourse }), err
}

// CopyArchive writes the zip of a version.
func (s *Store) CopyArchive(ctx context.Context, to io.Writer, version string) error {
	const longest = 10 * time.Minute
	ctx, cancel := context.WithTimeout(ctx, longest)
	defer cancel()
	zip, err := s.archives.Get(ctx, version)
	if err != nil {
		return err
	}
	defer zip.Close()
	_, err = io.Copy(to, zip)
	return err
}

// Sweep removes the archives that have been out of use for longer than any judgement is kept.
func (s *Store) Sweep(ctx context.Context, keep time.Duration) error {
	retired, err := s.retired.all(ctx)
	if err != nil || len(retired) == 0 {
		return err
	}
	exercises, err := s.exercises.all(ctx)
	if err != nil {
		return err
	}
	for _, e := range exercises {
		delete(retired, e.Archive.Version)
	}
	for version, since := range retired {
		if time.Since(since) <= keep {
			continue
		}
		if err := s.archives.Delete(ctx, version); err != nil && !errors.Is(err, jetstream.ErrObjectNotFound) {
			return err
		}
		if err := s.retired.remove(ctx, version); err != nil {
			return err
		}
	}
	return nil
}

// Language is one that a worker has.
type Language struct {
	Name       string   `json:"name"`
	Title      string   `json:"title"`
	Extensions []string `json:"extensions"`
}

// AnnounceLanguages says which a worker has. That holds for a day, so that jobs can wait while workers restart.
func (s *Store) AnnounceLanguages(ctx context.Context, languages []Language) (err error) {
	for _, language := range languages {
		if err == nil {
			_, err = s.languages.put(ctx, language.Name, language)
		}
	}
	return err
}

// Languages lists those that a worker has had lately, by name.
func (s *Store) Languages(ctx context.Context) ([]Language, error) {
	all, err := s.languages.all(ctx)
	return slices.SortedFunc(maps.Values(all), func(a, b Language) int { return strings.Compare(a.Name, b.Name) }), err
}

// HasLanguage reports whether a worker has had a language lately.
func (s *Store) HasLanguage(ctx context.Context, name string) (bool, error) {
	_, _, err := s.languages.get(ctx, name)
	if errors.Is(err, ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}
