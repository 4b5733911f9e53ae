// Package load reads a suite from disk, in the format that its name calls for.
package load

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"tested/internal/dsl"
	"tested/internal/dsl/declaration"
	"tested/internal/dsl/document"
	"tested/internal/dsl/jsonsuite"
	"tested/internal/dsl/kattis"
	"tested/internal/dsl/moe"
	"tested/internal/dsl/yamlsuite"
	"tested/internal/spell"
	"tested/internal/textio"
)

// Suite is SuiteFor without a preference for any language.
func Suite(dir, name string) (*dsl.Suite, error) { return SuiteFor(dir, name, dsl.Languages{}) }

// SuiteFor reads the suite called name in dir, with its variants for the given languages.
// Positions have name as their file. The error joins every *dsl.Problem found.
func SuiteFor(dir, name string, languages dsl.Languages) (*dsl.Suite, error) {
	return SuiteWith(dir, name, languages, dsl.Setup{})
}

// SuiteWith is SuiteFor with the setup of one judgement.
func SuiteWith(dir, name string, languages dsl.Languages, setup dsl.Setup) (*dsl.Suite, error) {
	parse, err := open(dir, name, setup)
	if err != nil {
		return nil, err
	}
	return parse(languages)
}

// open returns the parser of a suite's text.
func open(dir, name string, setup dsl.Setup) (func(dsl.Languages) (*dsl.Suite, error), error) {
	source, problem := read(filepath.Join(dir, name), dsl.Position{File: name})
	if problem != nil {
		return nil, errors.Join(problem)
	}
	if kattis.Recognises(name, source) {
		return func(dsl.Languages) (*dsl.Suite, error) { return kattis.Suite(dir) }, nil
	}
	if moe.Recognises(name, source) {
		return func(languages dsl.Languages) (*dsl.Suite, error) { return moe.Suite(dir, languages, setup) }, nil
	}
	if declaration.Recognises(source) {
		return func(dsl.Languages) (*dsl.Suite, error) { return declaration.Parse(name, source) }, nil
	}
	switch strings.ToLower(filepath.Ext(name)) {
	case ".yaml", ".yml":
		return func(languages dsl.Languages) (*dsl.Suite, error) { return yamlsuite.ParseFor(name, source, languages) }, nil
	}
	return func(dsl.Languages) (*dsl.Suite, error) { return jsonsuite.Parse(name, source) }, nil
}

func read(path string, pos dsl.Position) (string, *dsl.Problem) {
	data, err := readAtMost(path, document.MaxBytes+1)
	var failure *fs.PathError
	switch {
	case errors.Is(err, fs.ErrNotExist):
		dir := filepath.Dir(path)
		return "", dsl.Problemf(pos, "there is no such suite in %s%s", dir, spell.Hint(filepath.Base(path), names(dir)))
	case errors.As(err, &failure):
		return "", dsl.Problemf(pos, "cannot read the suite: %v", failure.Err)
	case err != nil:
		return "", dsl.Problemf(pos, "cannot read the suite: %v", err)
	case len(data) > document.MaxBytes:
		return "", dsl.Problemf(pos, "the suite is larger than %d MiB", document.MaxBytes>>20)
	}
	return textio.File(data), nil
}

func readAtMost(path string, limit int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	data, err := io.ReadAll(io.LimitReader(file, limit))
	return data, errors.Join(err, file.Close())
}

func names(dir string) (names []string) {
	entries, _ := os.ReadDir(dir) // without them there is only no hint
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}
