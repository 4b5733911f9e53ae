package main

import (
	"bytes"
	_ "embed" // for the workloads
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"time"

	"tested/internal/text/files"

	"github.com/rogpeppe/go-internal/txtar"
)

//go:embed workloads.txtar
var archive []byte

// language is what workloads.txtar holds for one.
type language struct{ name, function, programName, program, floor string }

func languages() []*language {
	var all []*language
	for _, file := range txtar.Parse(archive).Files {
		name, role := path.Split(file.Name)
		if name = path.Clean(name); len(all) == 0 || all[len(all)-1].name != name {
			all = append(all, &language{name: name})
		}
		switch l := all[len(all)-1]; role {
		case "function":
			l.function = string(file.Data)
		case "floor":
			l.floor = string(file.Data)
		default:
			l.programName, l.program = role, string(file.Data)
		}
	}
	return all
}

// workload is a suite of contexts that all look like one row.
type workload struct {
	name, row string
	contexts  int
	source    func(*language) string
}

var workloads = []workload{
	{"calls", `{expression: "reflect('w%[1]d')", return: w%[1]d}`, 50, func(l *language) string { return l.function }},
	{"stdio", `{stdin: w%[1]d, stdout: w%[1]d}`, 30, func(l *language) string { return l.program }},
}

func (w workload) suite(scale int) string {
	var suite strings.Builder
	suite.WriteString("- tab: Benchmark\n  testcases:\n")
	for i := range w.contexts * scale {
		fmt.Fprintf(&suite, "    - "+w.row+"\n", i)
	}
	return suite.String()
}

// timed runs a shell command in a new folder with these files.
func timed(line string, texts map[string]string, input func(dir string) []byte, env ...string) (time.Duration, []byte, error) {
	dir, err := os.MkdirTemp("", "benchmark-")
	if err != nil {
		return 0, nil, err
	}
	defer func() { _ = files.Remove(dir) }()
	for name, text := range texts {
		if err := files.Write(dir, name, text); err != nil {
			return 0, nil, err
		}
	}
	command := exec.Command("sh", "-c", line)
	command.Dir, command.Stdin, command.Stderr, command.Env = dir, bytes.NewReader(input(dir)), os.Stderr, os.Environ()
	for _, entry := range env {
		command.Env = append(command.Env, strings.ReplaceAll(entry, "$DIR", dir))
	}
	started := time.Now()
	output, err := command.Output()
	return time.Since(started), output, err
}

func (l *language) timeFloor() (time.Duration, error) {
	took, output, err := timed(l.floor, map[string]string{l.programName: l.program}, func(string) []byte { return []byte("word\n") })
	if err != nil || !bytes.HasSuffix(output, []byte("word\n")) {
		return 0, errors.Join(err, fmt.Errorf("the floor of %s printed %q", l.name, output))
	}
	return took, nil
}

// contender is a way to have a submission judged.
type contender interface {
	heading() string
	time(l *language, w workload, scale int) (time.Duration, error)
}

// production is a judge that gets one submission, as on a platform.
type production struct {
	title, command, judgeDir string
	cold                     bool
	options                  map[string]any
}

func (c production) heading() string { return c.title }

func (c production) environment() []string {
	if c.cold {
		return []string{"TESTED_CACHE=$DIR/cache"}
	}
	return nil
}

// config returns the configuration for a folder in a platform's layout.
func (c production) config(dir, language, suite string) []byte {
	config, _ := json.Marshal(map[string]any{ // strings and numbers always encode
		"programming_language": language, "natural_language": "en", "test_suite": suite, "judge": c.judgeDir,
		"resources": filepath.Join(dir, "resources"), "source": filepath.Join(dir, "submission", "source"), "workdir": filepath.Join(dir, "workdir"),
		"time_limit": 600, "memory_limit": 1 << 30, "options": c.options,
	})
	return config
}

func (c production) time(l *language, w workload, scale int) (time.Duration, error) {
	files := map[string]string{"resources/suite.yaml": w.suite(scale), "submission/source": w.source(l), "workdir/.keep": ""}
	took, output, err := timed("exec "+c.command, files, func(dir string) []byte { return c.config(dir, l.name, "suite.yaml") }, c.environment()...)
	if passed, _ := countTests(output); err != nil || passed != w.contexts*scale {
		return 0, errors.Join(err, fmt.Errorf("%s passed %d of the %s tests in %s", c.title, passed, w.name, l.name))
	}
	return took, nil
}

func countTests(stream []byte) (passed, failed int) {
	for decoder := json.NewDecoder(bytes.NewReader(stream)); ; {
		var update struct {
			Command string
			Status  struct{ Enum string }
		}
		if decoder.Decode(&update) != nil {
			return passed, failed
		}
		if update.Command == "close-test" && update.Status.Enum == "correct" {
			passed++
		} else if update.Command == "close-test" {
			failed++
		}
	}
}
