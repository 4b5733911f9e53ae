// Package moe reads a task folder of the Moe contest environment as a suite of whole programs.
//
// A task is a set of variables, which come in layers: the defaults, a global
// file, the command line, the task's file, and overrides for a language and for
// a test. The files are shell scripts that are parsed and never run. Some
// variables hold command lines, which become hooks and each test's validator.
package moe

import (
	"cmp"
	_ "embed"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tested/internal/suite"
)

// FileName is the file that makes a folder a task.
const FileName = "config"

//go:embed defaults.cf
var defaults string

// Recognises tells a task's file from a JSON suite that happens to have its name.
func Recognises(name, source string) bool {
	return name == FileName && !strings.HasPrefix(strings.TrimSpace(source), "{")
}

// IsTask reports whether a folder looks like a task. Many other programs have a file called "config".
func IsTask(dir string) bool {
	text, err := readText(filepath.Join(dir, FileName))
	if err != nil || !Recognises(FileName, text) {
		return false
	}
	entries, _ := os.ReadDir(dir)
	return strings.Contains("\n"+text, "\nTESTS=") ||
		slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return strings.HasSuffix(entry.Name(), ".in") })
}

// reader is a task while it is being read.
type reader struct {
	// dir is the task's folder, and home the one that its commands run in.
	dir, home string
	suite     *suite.Suite
	openData  bool
	// known holds the variables that we act on, fixed those that can no longer change, and used those that a value mentions.
	known, fixed, used map[string]bool
	// assigned lists what the author has set, in order.
	assigned []variable
	tests    []string
	// testHooks holds each test hook's place among the suite's.
	testHooks map[hookKey]int
	problems  []error
	// said keeps what is wrong for every test from being told for each.
	said map[suite.Problem]bool
}

// Suite reads the task in dir. Positions name files from there, and the error joins every *suite.Problem found.
func Suite(dir string, languages suite.Languages, setup suite.Setup) (*suite.Suite, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	r := &reader{
		dir: dir, suite: &suite.Suite{Programs: true, Optimize: true, Scored: true, Variants: suite.Variants{Chosen: languages}}, testHooks: map[hookKey]int{},
		known: map[string]bool{}, fixed: map[string]bool{}, used: map[string]bool{}, said: map[suite.Problem]bool{},
	}
	task := r.readLayers(setup.Variables)
	if len(r.problems) > 0 {
		return nil, errors.Join(r.problems...)
	}
	if r.openData = r.taskType(task) == openData; !r.openData {
		r.overrideForLanguage(task, setup)
		r.placeExtras(task)
	}
	r.suite.OpenData = r.openData
	r.addMainHooks(task)
	r.addTests(task)
	r.warnOfUnhonoured()
	if len(r.problems) > 0 {
		return nil, errors.Join(r.problems...)
	}
	return r.suite, nil
}

// readLayers returns the variables that hold for the whole task.
func (r *reader) readLayers(settings []string) scope {
	s := scope{}
	r.source(s, FileName, defaults)
	for name, v := range s {
		r.known[name], v.pos = true, suite.Position{File: FileName}
		s[name] = v
	}
	r.assigned = nil
	given := map[string]string{}
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		given[name] = value
	}
	if r.home = r.dir; filepath.Base(filepath.Dir(r.dir)) == "problems" {
		r.home = filepath.Dir(filepath.Dir(r.dir))
	}
	r.home, _ = filepath.Abs(cmp.Or(given["HDIR"], given["HOME"], r.home))
	r.suite.Variables = map[string]string{"HDIR": r.home}
	for _, name := range slices.Concat(lateVariables, []string{"HOME", "CONFIG", "LOG", "USER_LOG"}) {
		r.fixed[name] = true
	}
	for _, name := range []string{"PROBLEM", "TASK_CONFIG_FILE"} {
		r.known[name] = true
	}
	s["PROBLEM"] = variable{"PROBLEM", filepath.Base(r.dir), suite.Position{File: FileName}}

	global, _ := filepath.Abs(cmp.Or(given["CONFIG"], filepath.Join(r.home, "cf", "eval")))
	r.sourceFile(s, global, given["CONFIG"] != "")
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if !slices.Contains([]string{"HOME", "HDIR", "CONFIG", "LOG", "USER_LOG", "TDIR"}, name) {
			r.assign(s, variable{name, given[name], suite.CommandLine})
		}
	}
	r.fixed["TASK_CONFIG_FILE"] = true
	r.sourceFile(s, strings.TrimPrefix(cmp.Or(s["TASK_CONFIG_FILE"].value, FileName), "${PDIR}/"), true)
	for _, name := range slices.Sorted(maps.Keys(given)) {
		if v, set := s[name]; set && v.pos != suite.CommandLine && !r.fixed[name] && v.value != given[name] {
			r.warnf(v.pos, "%s is set here, which outweighs --set %s=%s", name, name, given[name])
		}
	}
	r.fixed["PROBLEM"] = true
	return s
}

func (r *reader) overrideForLanguage(task scope, setup suite.Setup) {
	for name := range task {
		r.suite.Variants.ByExtension = r.suite.Variants.ByExtension || strings.HasPrefix(name, "EXT_")
	}
	if !r.suite.Variants.ByExtension || setup.Extensions == nil {
		return
	}
	for _, extension := range setup.Extensions() {
		r.override(task, "EXT_"+cmp.Or(task["ALIAS_EXT_"+extension].value, extension)+"_")
	}
}

func (r *reader) placeExtras(task scope) {
	extras := task["COMP_EXTRAS"]
	for name := range strings.FieldsSeq(extras.value) {
		if !r.has(name) && task["HOOKS"].value == "" || !filepath.IsLocal(name) {
			r.errorf(extras.pos, "COMP_EXTRAS: the task has no file %q", name)
		}
		if r.suite.Placed == nil {
			r.suite.Placed = map[string][]suite.File{}
		}
		r.suite.Placed[suite.AnyFile] = append(r.suite.Placed[suite.AnyFile], suite.File{Path: filepath.Base(name), Content: suite.Content{Source: name}})
	}
}

func (r *reader) has(name string) bool {
	_, err := os.Stat(filepath.Join(r.dir, name))
	return err == nil
}

func (r *reader) errorf(pos suite.Position, format string, args ...any) {
	if problem := suite.Problemf(pos, format, args...); !r.said[*problem] {
		r.said[*problem], r.problems = true, append(r.problems, problem)
	}
}

func (r *reader) warnf(pos suite.Position, format string, args ...any) {
	if problem := suite.Problemf(pos, format, args...); !r.said[*problem] {
		r.said[*problem], r.suite.Warnings = true, append(r.suite.Warnings, problem)
	}
}
