package moe

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"tested/internal/suite"
	"tested/internal/text/files"
)

const (
	standard    = "file"
	interactive = "interactive"
	openData    = "open-data"

	testSuffix = ".config"
	// maxOutput is what a test may write beyond twice its answer.
	maxOutput = 64 << 20
)

func (r *reader) taskType(s scope) string {
	switch kind := r.choice(s["TASK_TYPE"], standard, "standard", "offline", interactive, openData, "opendata"); kind {
	case interactive:
		return kind
	case openData, "opendata":
		return openData
	}
	return standard
}

func (r *reader) addTests(task scope) {
	samples, names := strings.Fields(task["SAMPLE_TESTS"].value), strings.Fields(task["TESTS"].value)
	r.tests = slices.Concat(samples, names)
	if task["EV_SAMPLE"].value != "" {
		names = r.tests
	}
	if len(names) == 0 {
		r.errorf(task["TESTS"].pos, "TESTS: got nothing, want the names of the tests")
	}
	group := &suite.Group{Pos: suite.Position{File: FileName}, Name: task["PROBLEM"].value}
	r.suite.Groups = []*suite.Group{group}
	plainName := regexp.MustCompile(`^[\pL\pN_][\pL\pN_.+-]*$`)
	for _, name := range names {
		if !plainName.MatchString(name) {
			r.errorf(task["TESTS"].pos, "TESTS: got %q, want a name of letters, digits and _.+-", name)
			continue
		}
		s := maps.Clone(task)
		s["TEST"] = variable{name: "TEST", value: name}
		r.sourceFile(s, name+testSuffix, false)
		r.override(s, "TEST_"+name+"_")
		delete(s, "TEST")
		context := r.context(name, s)
		context.Withheld = !slices.Contains(samples, name)
		group.Contexts = append(group.Contexts, context)
		r.addTestHooks(name, s)
	}
}

func (r *reader) context(name string, s scope) *suite.Context {
	kind := r.taskType(s)
	if r.openData != (kind == openData) {
		r.errorf(s["TASK_TYPE"].pos, "TASK_TYPE: either all tests are %s, or none is", openData)
	}
	testcase := &suite.Testcase{
		Pos: suite.Position{File: name + ".in"}, Interactive: kind == interactive,
		Stdout: suite.TextChannel{Expect: suite.Checked}, Stderr: suite.TextChannel{Expect: suite.Ignored}, Return: suite.ValueChannel{Expect: suite.Ignored},
	}
	limits := suite.Limits{CPU: r.seconds(s["TIME_LIMIT"]), Memory: int64(r.number(s["MEM_LIMIT"]) * 1024), Output: maxOutput}
	if limits.CPU > 0 {
		// Moe has no limit on wall time, but a program that sleeps has to end too.
		limits.Time = 4*limits.CPU + 2*time.Second
	}
	// An answer is never looked for among the results, where this name is the submission's output.
	if answer, err := os.Stat(filepath.Join(r.dir, name+".out")); err == nil {
		testcase.Stdout.Source = name + ".out"
		limits.Output += 2 * answer.Size()
	}
	in, out := r.ioType(s, "IN_TYPE", kind, "dir"), r.ioType(s, "OUT_TYPE", kind)
	r.addInput(testcase, name, in, s)
	testcase.Validator = r.validator(name, s, kind, out)
	return &suite.Context{
		Pos: testcase.Pos, Name: name, Description: s["COMMENT"].value, Limits: limits,
		Worth: &suite.Worth{Accepted: r.number(s["POINTS_PER_TEST"])}, Testcases: []*suite.Testcase{testcase},
	}
}

func (r *reader) ioType(s scope, name, kind string, further ...string) string {
	v := s[name]
	if v.value == "" {
		v = s["IO_TYPE"]
	}
	if v.name == "IO_TYPE" && v.value == "dir" && name == "OUT_TYPE" {
		return "stdio"
	}
	chosen := r.choice(v, append([]string{"stdio", "file", "none"}, further...)...)
	switch {
	case kind == interactive && chosen == "stdio":
		return "none" // the judge has both streams
	case kind == openData && name == "IN_TYPE":
		return "none"
	case kind == openData && s[name].value != "none":
		return "stdio"
	}
	return chosen
}

func (r *reader) addInput(testcase *suite.Testcase, name, ioType string, s scope) {
	input := suite.Content{Source: name + ".in"}
	mayBeGenerated := ioType != "dir" && s["HOOKS"].value+s["TEST_HOOKS"].value != ""
	if ioType != "none" && !mayBeGenerated && !r.has(input.Source) {
		r.errorf(s["TESTS"].pos, "TESTS has %q, but the task has no %s", name, input.Source)
		return
	}
	if ioType != "stdio" {
		testcase.Description = suite.Message{Format: "text", Text: name}
	}
	switch ioType {
	case "stdio":
		testcase.Stdin = &suite.File{Content: input}
	case "file":
		testcase.InputFiles = []suite.File{{Path: s["PROBLEM"].value + ".in", Content: input}}
	case "dir":
		err := files.Walk(filepath.Join(r.dir, input.Source), files.FollowLinks, func(path string, info fs.FileInfo) error {
			content := suite.Content{Source: input.Source + "/" + path}
			switch {
			case info.IsDir():
			case path == ".":
				return errors.New("it is a file")
			case path == ".stdin":
				testcase.Stdin = &suite.File{Content: content}
			default:
				testcase.InputFiles = append(testcase.InputFiles, suite.File{Path: path, Content: content})
			}
			return nil
		})
		if err != nil {
			r.errorf(testcase.Pos, "IN_TYPE is dir, but this cannot be read as a folder: %v", err)
		}
	}
}

func (r *reader) validator(name string, s scope, kind, out string) validator {
	v := validator{test: name, hasOutput: out != "none"}
	if out == "file" {
		v.outputFile = s["PROBLEM"].value + ".out"
	}
	add := func(variable, failure string) {
		if line := s[variable]; strings.TrimSpace(line.value) != "" {
			v.stages = append(v.stages, stage{variable, failure, r.command(line, s, "CHECK_TIME_LIMIT")})
		}
	}
	if kind == interactive {
		if add("IA_CHECK", wrongAnswer); len(v.stages) == 0 {
			r.errorf(s["TASK_TYPE"].pos, "an interactive task needs a judge in IA_CHECK")
		}
	}
	if v.hasOutput && kind != openData && s["EV_NOFILTER"].value == "" {
		add("OUTPUT_FILTER", "Filter failed")
	}
	if s["EV_NOCHECK"].value == "" {
		if add("SYNTAX_CHECK", "Wrong syntax"); v.hasOutput {
			add("OUTPUT_CHECK", wrongAnswer)
		}
	}
	return v
}
