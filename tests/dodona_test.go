package tests

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/xeipuuv/gojsonschema"

	"tested/schema"
)

// layout is a judgement's folders as Dodona lays them out, below one root.
type layout string

func (l layout) path(parts ...string) string {
	return filepath.Join(append([]string{string(l)}, parts...)...)
}

// write adds files, by their paths below the root.
func (l layout) write(files map[string]string) error {
	for name, text := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(l.path(name)), 0o755), os.WriteFile(l.path(name), []byte(text), 0o644)); err != nil {
			return err
		}
	}
	return nil
}

// command returns the judge, ready to start, with settings over the usual configuration.
func (l layout) command(language string, settings map[string]any) (*exec.Cmd, error) {
	config := map[string]any{
		"programming_language": language, "natural_language": "en", "test_suite": "suite.yaml",
		"resources": l.path("resources"), "source": l.path("submission", "source"), "workdir": l.path("workdir"), "judge": l.path("judge"),
		"time_limit": 120, "memory_limit": 512 << 20, "options": map[string]any{"linter": false},
	}
	maps.Copy(config, settings)
	encoded, err := json.Marshal(config)
	command := exec.Command(binary)
	command.Dir, command.Stdin = l.path("judge"), bytes.NewReader(encoded)
	return command, errors.Join(err, os.MkdirAll(l.path("judge"), 0o755), os.MkdirAll(l.path("workdir"), 0o755))
}

// judge runs the binary in production mode.
func (l layout) judge(language string, settings map[string]any) (folded, error) {
	command, err := l.command(language, settings)
	if err != nil {
		return folded{}, err
	}
	return finish(command)
}

func finish(command *exec.Cmd) (folded, error) {
	var stderr bytes.Buffer
	command.Stderr = &stderr
	stream, err := command.Output()
	if err != nil || stderr.Len() > 0 {
		return folded{}, errors.Join(err, fmt.Errorf("stderr: %s", &stderr))
	}
	return fold(string(stream))
}

// folded is a feedback stream as Dodona sees it.
type folded struct {
	stream, status string
	// marks has a "+" for each accepted testcase and a "-" for each other.
	marks string
}

var (
	levels     = []string{"judgement", "tab", "context", "testcase", "test"}
	severities = []string{
		"correct", "wrong", "output limit exceeded", "runtime error", "compilation error",
		"memory limit exceeded", "time limit exceeded", "internal error",
	}
	dodonaSplit       = regexp.MustCompile(`\}\s*\{`)
	feedbackSchema, _ = gojsonschema.NewSchema(gojsonschema.NewStringLoader(schema.Feedback))
)

// fold refuses what Dodona would, and a final status that is better than one before it.
func fold(stream string) (folded, error) {
	f := folded{stream: stream}
	depth, worst := 0, 0
	for piece := range strings.SplitSeq(dodonaSplit.ReplaceAllString(stream, "}\x00{"), "\x00") {
		result, err := feedbackSchema.Validate(gojsonschema.NewStringLoader(piece))
		if err != nil || !result.Valid() {
			return f, errors.Join(err, fmt.Errorf("not one of Dodona's commands: %.300s", piece))
		}
		var update struct {
			Command  string
			Accepted bool
			Status   struct{ Enum string }
		}
		if err := json.Unmarshal([]byte(piece), &update); err != nil {
			return f, err
		}
		verb, noun, _ := strings.Cut(update.Command, "-")
		if verb == "close" {
			depth--
		}
		if (verb == "start" || verb == "close") && slices.Index(levels, noun) != depth || f.status != "" {
			return f, fmt.Errorf("%s is out of place", update.Command)
		}
		if verb == "start" {
			depth++
		}
		worst = max(worst, slices.Index(severities, update.Status.Enum))
		switch update.Command {
		case "close-testcase":
			f.marks += map[bool]string{true: "+", false: "-"}[update.Accepted]
		case "close-judgement":
			f.status = update.Status.Enum
		}
	}
	if f.status != severities[worst] {
		return f, fmt.Errorf("the feedback closes with %q, want %q:\n%.2000s", f.status, severities[worst], stream)
	}
	return f, nil
}
