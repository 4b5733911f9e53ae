package exercise

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tested/internal/format/load"
)

// Found is a folder that looks like an exercise.
type Found struct {
	Dir string
	// Exercise is usable if there is neither an Err nor a reason to Skip it.
	*Exercise
	Err  error
	Skip Skip
}

// Skip is why a folder is not for us to judge.
type Skip string

// The reasons to skip.
const (
	OtherJudge    Skip = "for another judge"
	Reading       Skip = "without code to judge"
	notAnExercise Skip = "not an exercise"
)

// markers are the files that make their folder an exercise.
var markers = []string{"config.json", "suite.yaml", "suite.yml", "evaluation/suite.yaml", "evaluation/suite.yml"}

// Is reports whether a folder looks like an exercise.
func Is(dir string) bool {
	return load.FormatOf(dir) != nil || slices.ContainsFunc(markers, func(name string) bool { return exists(filepath.Join(dir, name)) })
}

// Find lists the exercises in and below some folders, each once.
// If other is not nil, it is told of the files that lie outside them all.
func Find(paths []string, other func(file string)) ([]Found, error) {
	var list []Found
	seen := map[string]bool{}
	visit := func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			list = append(list, Found{Dir: path, Err: err})
			return nil //nolint:nilerr // one unreadable folder does not stop the search
		}
		absolute, err := filepath.Abs(path)
		switch {
		case !entry.IsDir():
			if other != nil {
				other(path)
			}
			return err
		case seen[absolute]:
			return fs.SkipDir
		}
		seen[absolute] = true
		if !Is(path) {
			return err
		}
		found := open(filepath.Clean(path))
		// Other programs have a config.json too, and exercises may lie below theirs.
		if found.Skip == notAnExercise {
			return nil
		}
		if list = append(list, found); !hasExerciseFolders(path) && found.Err != nil {
			return nil
		}
		return fs.SkipDir
	}
	for _, root := range paths {
		if info, err := os.Stat(root); err != nil {
			return nil, err
		} else if !info.IsDir() {
			return nil, fmt.Errorf("%s: got a file, want a folder with exercises", root)
		}
		// The separator makes the walk follow a root that is a link.
		root += string(filepath.Separator)
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if path != root && err == nil && entry.IsDir() && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules") {
				return fs.SkipDir
			}
			return visit(path, entry, err)
		})
		if err != nil {
			return nil, err
		}
	}
	return list, nil
}

func hasExerciseFolders(dir string) bool {
	return slices.ContainsFunc([]string{"evaluation", "description", "solution"}, func(name string) bool { return exists(filepath.Join(dir, name)) })
}

// namesLanguageOrJudge looks at the folder's own config.json, since any folder inherits those.
func namesLanguageOrJudge(dir string) bool {
	layer, _ := readLayer(filepath.Join(dir, "config.json"))
	return layer["programming_language"] != nil || layer["evaluation"] != nil
}

func open(dir string) Found {
	e, err := Load(dir)
	found := Found{Dir: dir, Exercise: e, Err: err}
	switch {
	case e == nil || e.Format != nil:
	case e.Reading:
		found.Skip = Reading
	case e.Handler != "" && !strings.EqualFold(e.Handler, "tested"):
		found.Skip = OtherJudge
	case err == nil && !hasExerciseFolders(dir) && !e.hasSuite() && !namesLanguageOrJudge(dir):
		found.Skip = notAnExercise
	case e.Handler == "" && err == nil && e.Config.TestSuite == "" && !e.hasSuite():
		// Its judge is its repository's default, which only a suite gives away.
		found.Skip = OtherJudge
	}
	return found
}

func (e *Exercise) hasSuite() bool {
	_, _, err := e.FindSuite("")
	return err == nil
}
