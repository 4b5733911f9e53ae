package validate

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tested/internal/author/exercise"
	"tested/internal/suite"
	"tested/internal/text/spell"
)

// suite checks the suite of a job, for the exercise in dir.
func (c *checker) suite(job exercise.Job, dir string) {
	path := filepath.Join(job.Resources, job.TestSuite)
	if !c.isNew(path) {
		return
	}
	s, err := exercise.LoadSuite(job)
	if c.add(Error, exercise.Problems(err, path)...); err != nil {
		return
	}
	// A suite's positions name it from its resources.
	add := func(severity string, problems ...*suite.Problem) {
		for _, problem := range problems {
			if problem.Pos.File = filepath.Join(job.Resources, problem.Pos.File); !s.Programs || problem.Pos.File == filepath.Clean(job.Resources) {
				problem.Pos.File = path
			}
			c.add(severity, problem)
		}
	}
	failures, warnings := variantProblems(job, s)
	add(Error, failures...)
	add(Warning, warnings...)
	slips := slips{resources: job.Resources, workdir: filepath.Join(dir, "workdir"), languages: c.engine.Packs.Names()}
	slips.generated = slices.ContainsFunc(slices.Concat(job.Hooks, s.Hooks), func(hook suite.Hook) bool { return hook.Func == nil })
	slips.suite(s)
	slips.variables(s)
	add(Error, slips.errors...)
	add(Warning, slips.warnings...)

	c.expectations(job, s, dir)

	summary := Suite{File: path, Testcases: slips.testcases, Languages: []string{}, Unsupported: map[string]string{}}
	for _, name := range slices.Sorted(maps.Keys(c.languages)) {
		if c.languages[name] == nil {
			continue
		}
		problem, runs := c.unsupported(job, s, name)
		if problem == nil {
			summary.Languages = append(summary.Languages, name)
			continue
		}
		summary.Unsupported[name] = fmt.Sprintf("line %d: %s", problem.Pos.Line, problem.Message)
		if isOwn := name == job.ProgrammingLanguage; isOwn && !runs {
			add(Error, problem)
		} else if runs && (isOwn || job.ProgrammingLanguage == "") {
			add(Warning, problem)
		}
	}
	if len(summary.Languages) == 0 && job.ProgrammingLanguage == "" {
		add(Warning, suite.Problemf(suite.Position{}, "the suite can be solved in no language; --format json says why"))
	}
	c.Suites = append(c.Suites, summary)
}

// slips finds what a reader cannot know: what the suite needs of the files and packs around it.
type slips struct {
	resources, workdir string
	languages          []string
	errors, warnings   []*suite.Problem
	testcases          int
	// generated is set if a hook may make the data that the resources lack.
	generated bool
}

func (s *slips) warnf(pos suite.Position, format string, args ...any) {
	s.warnings = append(s.warnings, suite.Problemf(pos, format, args...))
}

func (s *slips) suite(whole *suite.Suite) {
	tabs := map[string]int{}
	for _, group := range whole.Groups {
		if line, ok := tabs[group.Name]; ok {
			s.warnf(group.Pos, "the tab on line %d is also called %q", line, group.Name)
		}
		tabs[group.Name] = group.Pos.Line
	}
	for context := range whole.Contexts() {
		for _, code := range slices.Concat(slices.Collect(maps.Values(context.Before)), slices.Collect(maps.Values(context.After))) {
			s.need(context.Pos, "file", code.Source)
		}
		for _, testcase := range context.Testcases {
			s.testcase(testcase)
		}
	}
}

func (s *slips) testcase(t *suite.Testcase) {
	s.testcases++
	s.need(t.Pos, "expected file", t.Stdout.Source)
	s.need(t.Pos, "expected file", t.Stderr.Source)
	for _, file := range t.Files.Expected {
		s.need(t.Pos, "expected file", file.Source)
	}
	if t.Stdin != nil {
		s.need(t.Pos, "input file", t.Stdin.Source)
	}
	for _, file := range t.InputFiles {
		if !file.InPlace() {
			s.need(t.Pos, "input file", file.Source)
		} else if !exists(s.workdir, file.Path) && !exists(s.resources, file.Path) {
			s.warnf(t.Pos, "the input file %q is neither in workdir nor beside the suite", file.Path)
		}
	}
	languages := slices.Concat(slices.Collect(maps.Keys(t.Code)), slices.Collect(maps.Keys(t.Exception.Types)))
	if t.UnitTest != nil {
		for _, language := range slices.Sorted(maps.Keys(t.UnitTest.Files)) {
			for _, file := range t.UnitTest.Files[language] {
				s.need(t.Pos, "file of unit tests", file)
			}
			languages = append(languages, language)
		}
	}
	for _, check := range t.CustomChecks() {
		s.function(check.Function, true)
		languages = append(languages, check.Languages...)
	}
	for _, checks := range []map[string]suite.SpecificCheck{t.Return.Specific, t.Exception.Specific} {
		for _, language := range slices.Sorted(maps.Keys(checks)) {
			s.function(checks[language].Function, false)
			languages = append(languages, language)
		}
	}
	slices.Sort(languages)
	for _, language := range languages {
		if !slices.Contains(s.languages, language) {
			s.warnf(t.Pos, "there is no pack for the language %q%s", language, spell.Hint(language, s.languages))
		}
	}
}

func exists(dir, name string) bool {
	_, err := os.Stat(filepath.Join(dir, name))
	return err == nil
}

// need reports whether the resources have a file, and notes it if they lack one that is named.
func (s *slips) need(pos suite.Position, role, name string) bool {
	if name == "" || exists(s.resources, name) {
		return true
	}
	if s.generated && role != "oracle file" {
		return false
	}
	var beside []string
	entries, _ := os.ReadDir(filepath.Join(s.resources, filepath.Dir(name)))
	for _, entry := range entries {
		beside = append(beside, filepath.Join(filepath.Dir(name), entry.Name()))
	}
	s.errors = append(s.errors, suite.Problemf(pos, "the %s %q is not in %s%s", role, name, s.resources, spell.Hint(name, beside)))
	return false
}

// function looks for an oracle's file and, if its name is used as it is written, for that in the file.
func (s *slips) function(f suite.Function, asWritten bool) {
	if !s.need(f.Pos, "oracle file", f.File) || !asWritten {
		return
	}
	if text, err := os.ReadFile(filepath.Join(s.resources, f.File)); err == nil && !strings.Contains(string(text), f.Name) {
		s.warnf(f.Pos, "%s does not mention the function %q", f.File, f.Name)
	}
}
