// Package load reads a suite from disk, in the format that its name calls for.
package load

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"tested/internal/format/declaration"
	"tested/internal/format/document"
	"tested/internal/format/jsonsuite"
	"tested/internal/format/kattis"
	"tested/internal/format/moe"
	"tested/internal/format/yamlsuite"
	"tested/internal/suite"
	"tested/internal/text/files"
	"tested/internal/text/spell"
	"tested/internal/text/textio"
)

// Suite is SuiteFor without a preference for any language.
func Suite(dir, name string) (*suite.Suite, error) { return SuiteFor(dir, name, suite.Languages{}) }

// SuiteFor reads the suite called name in dir, with its variants for the given languages.
// Positions have name as their file. The error joins every *suite.Problem found.
func SuiteFor(dir, name string, languages suite.Languages) (*suite.Suite, error) {
	return SuiteWith(dir, name, languages, suite.Setup{})
}

// SuiteWith is SuiteFor with the setup of one judgement.
func SuiteWith(dir, name string, languages suite.Languages, setup suite.Setup) (*suite.Suite, error) {
	parse, err := open(dir, name, setup)
	if err != nil {
		return nil, err
	}
	return parse(languages)
}

// open returns the parser of a suite's text.
func open(dir, name string, setup suite.Setup) (func(suite.Languages) (*suite.Suite, error), error) {
	source, problem := read(filepath.Join(dir, name), suite.Position{File: name})
	if problem != nil {
		return nil, errors.Join(problem)
	}
	if kattis.Recognises(name, source) {
		return func(suite.Languages) (*suite.Suite, error) { return kattis.Suite(dir) }, nil
	}
	if moe.Recognises(name, source) {
		return func(languages suite.Languages) (*suite.Suite, error) { return moe.Suite(dir, languages, setup) }, nil
	}
	if declaration.Recognises(source) {
		return func(suite.Languages) (*suite.Suite, error) { return declaration.Parse(name, source) }, nil
	}
	switch strings.ToLower(filepath.Ext(name)) {
	case ".yaml", ".yml":
		return func(languages suite.Languages) (*suite.Suite, error) {
			return yamlsuite.ParseFor(name, source, languages)
		}, nil
	}
	return func(suite.Languages) (*suite.Suite, error) { return jsonsuite.Parse(name, source) }, nil
}

func read(path string, pos suite.Position) (string, *suite.Problem) {
	data, err := files.Read(path, document.MaxBytes)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		dir := filepath.Dir(path)
		return "", suite.Problemf(pos, "there is no such suite in %s%s", dir, spell.Hint(filepath.Base(path), names(dir)))
	case files.IsTooLarge(err):
		return "", suite.Problemf(pos, "the suite is larger than %d MiB", document.MaxBytes>>20)
	case err != nil:
		return "", suite.Problemf(pos, "cannot read the suite: %v", errors.Unwrap(err))
	}
	return textio.File(data), nil
}

func names(dir string) (names []string) {
	entries, _ := os.ReadDir(dir) // without them there is only no hint
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}
