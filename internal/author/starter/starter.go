// Package starter makes a new exercise. Its solution is the pack's starter/solution.EXTENSION,
// with ".txt" after that where a file of that name would join this module's own build.
package starter

import (
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/template"

	"tested/internal/lang/pack"
	"tested/internal/text/files"
	"tested/schema"
)

// Their actions stand in square brackets, since the statement is itself a template.
//
//go:embed exercise
var templates embed.FS

// Exercise is the files of a new exercise.
type Exercise struct {
	// Files has the text of each, by its path in the exercise's folder.
	Files map[string]string
	// Solution is one of those paths. Its file is empty if the pack has no starter.
	Solution string
}

// New returns an exercise called name.
func New(name string, language *pack.Pack) (*Exercise, error) {
	own := "solution." + language.Extensions[0]
	e := &Exercise{Solution: "solution/" + own}
	e.Files = map[string]string{"evaluation/suite.schema.json": schema.Suite, e.Solution: ""}
	starters, err := language.Files("starter")
	if err != nil {
		return nil, err
	}
	// The last one is the pack's own; those before it are from the packs that it extends.
	for _, file := range starters {
		if strings.TrimSuffix(file.Name, ".txt") == own || file.Name == own {
			e.Files[e.Solution] = file.Text
		}
	}
	data := map[string]any{"Name": name, "Language": language.Name, "Calls": slices.Contains(language.Constructs, pack.FunctionCalls)}
	functions := template.FuncMap{"json": func(text string) (string, error) {
		encoded, err := json.Marshal(text)
		return string(encoded), err
	}}
	return e, fs.WalkDir(templates, "exercise", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		var text strings.Builder
		err = template.Must(template.New(entry.Name()).Delims("[[", "]]").Funcs(functions).ParseFS(templates, path)).Execute(&text, data)
		e.Files[strings.TrimPrefix(path, "exercise/")] = text.String()
		return err
	})
}

// Paths lists the files.
func (e *Exercise) Paths() []string { return slices.Sorted(maps.Keys(e.Files)) }

// Write puts the files in dir. If any of them is there already, it writes none.
func (e *Exercise) Write(dir string) error {
	for _, name := range e.Paths() {
		if _, err := os.Lstat(filepath.Join(dir, name)); err == nil {
			return fmt.Errorf("%s exists already; choose a new folder", filepath.Join(dir, name))
		} else if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	for _, name := range e.Paths() {
		if err := files.Write(dir, name, e.Files[name]); err != nil {
			return err
		}
	}
	return nil
}
