// Package dsl reads and checks test suites without judging anything.
//
// It is for programs that help authors, such as an editor or a course's own
// checks. docs/dsl.md describes the suites themselves.
package dsl

import (
	"errors"
	"path/filepath"

	"tested/internal/format/load"
	"tested/internal/format/yamlsuite"
	"tested/internal/lang/pack"
	"tested/internal/lang/render"
	"tested/internal/suite"
	"tested/internal/text/textio"
)

// Suite is a test suite without errors.
type Suite struct {
	model *suite.Suite
	// read reads it again, for one programming language.
	read func(suite.Languages) (*suite.Suite, error)
}

// Load reads the suite in a file, in any format that the judge reads.
// Its problems name the file without its folder. Problems takes the error apart.
func Load(path string) (*Suite, error) {
	return newSuite(func(languages suite.Languages) (*suite.Suite, error) {
		return load.SuiteFor(filepath.Dir(path), filepath.Base(path), languages)
	})
}

// Parse reads a YAML suite, and calls it name in its problems. Problems takes the error apart.
func Parse(name string, source []byte) (*Suite, error) {
	text := textio.File(source)
	return newSuite(func(languages suite.Languages) (*suite.Suite, error) {
		return yamlsuite.ParseFor(name, text, languages)
	})
}

func newSuite(read func(suite.Languages) (*suite.Suite, error)) (*Suite, error) {
	model, err := read(suite.Languages{})
	if err != nil {
		return nil, public(err)
	}
	return &Suite{model, read}, nil
}

// Namespace returns the name of the submission's file, module or class, in snake case.
func (s *Suite) Namespace() string { return s.model.Namespace }

// Tabs returns the names of the tabs, in order.
func (s *Suite) Tabs() (names []string) {
	for _, group := range s.model.Groups {
		names = append(names, group.Name)
	}
	return names
}

// Warnings returns the slips that do not keep the suite from being used.
func (s *Suite) Warnings() (list []*Problem) {
	for _, warning := range s.model.Warnings {
		list = append(list, problemOf(warning))
	}
	return list
}

// Supports returns nil if the suite can be solved in a programming language, and otherwise
// the first *Problem in the way. Packs are folders with packs that go before the built-in ones.
func (s *Suite) Supports(language string, packs ...string) error {
	p, err := pack.Library{Dirs: packs}.Load(language)
	model := s.model
	if wanted := (suite.Languages{Programming: language}); err == nil && !model.Serves(wanted) {
		model, err = s.read(wanted)
	}
	if err != nil {
		return public(err)
	}
	generator, err := render.New(p, model.Namespace)
	if err != nil {
		return err
	}
	if problem := generator.Unsupported(model); problem != nil {
		return problemOf(problem)
	}
	return nil
}

// Problem is something wrong at a place in a file.
type Problem struct {
	File string
	// Line and Column count from 1, and are 0 if unknown.
	Line, Column int
	Message      string
}

func (p *Problem) Error() string {
	return suite.Position{File: p.File, Line: p.Line, Column: p.Column}.String() + ": " + p.Message
}

// Problems returns the problems in an error of this package, in the order of the file.
func Problems(err error) (list []*Problem) {
	for _, part := range suite.Parts(err) {
		if problem, ok := errors.AsType[*Problem](part); ok {
			list = append(list, problem)
		}
	}
	return list
}

func problemOf(p *suite.Problem) *Problem {
	return &Problem{p.Pos.File, p.Pos.Line, p.Pos.Column, p.Message}
}

// public gives the problems in an error this package's type.
func public(err error) error {
	parts := suite.Parts(err)
	for i, part := range parts {
		if problem, ok := errors.AsType[*suite.Problem](part); ok {
			parts[i] = problemOf(problem)
		}
	}
	return errors.Join(parts...)
}
