// Package validate checks suites and configurations without running any code.
package validate

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"tested/internal/author/exercise"
	"tested/internal/format/config"
	"tested/internal/format/document"
	"tested/internal/judge"
	"tested/internal/lang/render"
	"tested/internal/suite"
	"tested/internal/text/files"
)

// Report is what was found. It is also the JSON format, of version 1.
type Report struct {
	Version  int                   `json:"version"`
	Errors   int                   `json:"errors"`
	Warnings int                   `json:"warnings"`
	Problems []Problem             `json:"problems"`
	Suites   []Suite               `json:"suites"`
	Skipped  map[exercise.Skip]int `json:"skipped"`
}

// Problem is an error or a likely slip.
type Problem struct {
	File     string `json:"file"`
	Line     int    `json:"line,omitempty"`
	Column   int    `json:"column,omitempty"`
	Severity string `json:"severity"`
	Message  string `json:"message"`
}

// The severities of a problem.
const (
	Error   = "error"
	Warning = "warning"
)

// Suite is one that could be read.
type Suite struct {
	File      string `json:"file"`
	Testcases int    `json:"testcases"`
	// Languages are those in which it can be solved; Unsupported says why not, for each other one.
	Languages   []string          `json:"languages"`
	Unsupported map[string]string `json:"unsupported"`
}

type checker struct {
	Report
	engine *judge.Engine
	// languages has a generator for each pack, or nil for one that does not load.
	languages map[string]*render.Generator
	told      map[Problem]bool
	checked   map[string]bool
}

// Paths checks some files, and all exercises and suites below some folders.
func Paths(paths []string, engine *judge.Engine) (*Report, error) {
	c := &checker{
		Report: Report{Version: 1, Problems: []Problem{}, Suites: []Suite{}, Skipped: map[exercise.Skip]int{}},
		engine: engine, told: map[Problem]bool{}, checked: map[string]bool{},
	}
	c.loadLanguages()
	var folders []string
	for _, path := range paths {
		switch info, err := os.Stat(path); {
		case err != nil:
			return nil, err
		case info.IsDir():
			folders = append(folders, path)
		case filepath.Base(path) == "config.json":
			folders = append(folders, filepath.Dir(path))
		default:
			c.file(path)
		}
	}
	found, err := exercise.Find(folders, func(path string) {
		if filepath.Base(path) == "dirconfig.json" || looksLikeSuite(path) {
			c.file(path)
		}
	})
	for _, one := range found {
		c.exercise(one)
	}
	if err == nil && len(found)+len(c.checked) == 0 {
		err = fmt.Errorf("found no exercise or suite in %s", strings.Join(paths, ", "))
	}
	return &c.Report, err
}

func (c *checker) loadLanguages() {
	c.languages = map[string]*render.Generator{}
	for _, name := range c.engine.Packs.Names() {
		language, err := c.engine.Packs.Load(name)
		if err == nil {
			c.languages[name], err = c.engine.Generator(context.Background(), language, "")
		}
		c.add(Warning, exercise.Problems(err, name)...)
	}
}

// add tells each problem once, though many exercises inherit the file that has it.
func (c *checker) add(severity string, problems ...*suite.Problem) {
	for _, p := range problems {
		problem := Problem{p.Pos.File, p.Pos.Line, p.Pos.Column, severity, p.Message}
		if c.told[problem] {
			continue
		}
		c.told[problem], c.Problems = true, append(c.Problems, problem)
		if severity == Error {
			c.Errors++
		} else {
			c.Warnings++
		}
	}
}

func (c *checker) isNew(path string) bool {
	seen := c.checked[filepath.Clean(path)]
	c.checked[filepath.Clean(path)] = true
	return !seen
}

// looksLikeSuite tells a suite outside any exercise from other programs' YAML and JSON.
func looksLikeSuite(path string) bool {
	if !slices.Contains([]string{".yaml", ".yml", ".json", ".tson"}, strings.ToLower(filepath.Ext(path))) {
		return false
	}
	data, _ := files.Read(path, document.MaxBytes)
	hasKey := func(names string) bool { return regexp.MustCompile(`(^|[^\w])"?(` + names + `)"? *:`).Match(data) }
	return hasKey("tabs?|units?") && hasKey("testcases|contexts|cases|scripts|runs") && !hasKey(`properties"`)
}

func (c *checker) file(path string) {
	if filepath.Base(path) == "dirconfig.json" {
		c.configFile(path)
		return
	}
	dir := filepath.Dir(path)
	c.suite(exercise.Job{Spec: judge.Spec{Config: config.Config{Resources: dir, TestSuite: filepath.Base(path)}}, Engine: c.engine}, filepath.Join(dir, ".."))
}

func (c *checker) exercise(found exercise.Found) {
	if found.Skip != "" {
		c.Skipped[found.Skip]++
		return
	}
	own := filepath.Join(found.Dir, "config.json")
	files, _ := exercise.ConfigFiles(found.Dir)
	for _, file := range files {
		c.configFile(file)
	}
	if c.add(Error, exercise.Problems(found.Err, own)...); found.Exercise == nil {
		return
	}
	job, err := found.BareJob(exercise.Choice{}, c.engine)
	if language := job.ProgrammingLanguage; language != "" && c.languages[language] == nil {
		_, err := c.engine.Packs.Load(language)
		c.add(Error, exercise.Problems(err, own)...)
	}
	if err != nil {
		// A configuration that cannot be read may well name the suite.
		if found.Err == nil {
			c.add(Error, exercise.Problems(err, own)...)
		}
		return
	}
	if found.Err == nil && found.Handler != "" && found.Config.TestSuite == "" && job.TestSuite != config.DefaultSuite {
		c.add(Warning, suite.Problemf(suite.Position{File: own},
			`the platform will look for %s; add "test_suite": %q under "evaluation"`, config.DefaultSuite, job.TestSuite))
	}
	c.suite(job, found.Dir)
	c.linterFiles(job, own)
	c.statements(found.Exercise)
}
