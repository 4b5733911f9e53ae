// Package config reads the configuration of a judgement, as Dodona gives it.
package config

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"tested/internal/format/document"
	"tested/internal/format/jsonsuite"
	"tested/internal/suite"
	"tested/internal/text/textio"
)

// The defaults are those of Dodona and Python TESTed.
const (
	DefaultSuite       = "plan.json"
	DefaultTimeLimit   = 42 * time.Second
	DefaultMemoryLimit = 512 << 20
	DefaultOutputLimit = 10 << 20
)

// Config says what to judge, and how. docs/configuration.md describes every key.
type Config struct {
	ProgrammingLanguage, NaturalLanguage string
	// Resources, Source and Workdir are paths; TestSuite lies below Resources.
	Resources, Source, Workdir, TestSuite string

	TimeLimit                time.Duration
	MemoryLimit, OutputLimit int64
	NetworkEnabled           bool
	Options                  Options
	Hooks                    []suite.Hook
}

// Options are the settings under "options".
type Options struct {
	Parallel              bool `json:"parallel"`
	AllowFallback         bool `json:"allow_fallback"`
	Linter                bool `json:"linter"`
	CompilerOptimizations bool `json:"compiler_optimizations"`
	IsolateFiles          bool `json:"isolate_files"`
	Hints                 bool `json:"hints"`
	// Conventions is TestedConventions or NativeConventions.
	Conventions string `json:"conventions"`
	// OpenData takes the submission as output files, and not as code.
	OpenData bool `json:"open_data"`
	// Sandbox is one of the three modes below.
	Sandbox  string                    `json:"sandbox"`
	Language map[string]map[string]any `json:"language"`
}

// LinterFor says whether a language is to be linted, and by which of its linters. The name of the default is "".
func (o Options) LinterFor(language string) (name string, wanted bool) {
	switch given := o.Language[language]["linter"].(type) {
	case string:
		return given, true
	case bool:
		return "", given
	}
	return "", o.Linter
}

// NamesLinter reports whether a value of a language's option "linter" is a name, and not a switch.
func NamesLinter(value any) bool {
	text, _ := value.(string)
	return !slices.Contains([]string{"", "true", "false", "yes", "no", "on", "off", "1", "0"}, strings.ToLower(text))
}

// givenOptions reads the switches that Python TESTed has too as that does.
type givenOptions struct {
	*Options
	Parallel              *truthy `json:"parallel"`
	AllowFallback         *truthy `json:"allow_fallback"`
	Linter                *truthy `json:"linter"`
	CompilerOptimizations *truthy `json:"compiler_optimizations"`
}

type truthy bool

func (t *truthy) UnmarshalJSON(data []byte) error {
	var value any
	err := json.Unmarshal(data, &value)
	*t = truthy(Truthy(value))
	return err
}

// Truthy reports whether Python takes a decoded JSON value for true. It does so for the text "false".
func Truthy(value any) bool {
	switch value := value.(type) {
	case []any:
		return len(value) > 0
	case map[string]any:
		return len(value) > 0
	}
	return value != nil && value != false && value != 0.0 && value != ""
}

// The values of the option "sandbox".
const (
	SandboxOn       = "on"
	SandboxOff      = "off"
	SandboxRequired = "required"
)

// The values of the option "conventions": keep the habits of Python TESTed, or drop them.
const (
	TestedConventions = "tested"
	NativeConventions = "native"
)

// Default returns the configuration that holds where a key is left out.
func Default() Config {
	return Config{
		NaturalLanguage: "en", TestSuite: DefaultSuite,
		TimeLimit: DefaultTimeLimit, MemoryLimit: DefaultMemoryLimit, OutputLimit: DefaultOutputLimit,
		Options: Options{AllowFallback: true, Linter: true, Hints: true, Conventions: TestedConventions, Sandbox: SandboxOn},
	}
}

// Parse reads a configuration over the defaults. Unknown keys are normal: the
// platform passes on all of an exercise's settings. After an error, the result
// still holds what could be read.
func Parse(name string, data []byte) (Config, error) {
	c := Default()
	text := textio.File(data)
	keys := struct {
		ProgrammingLanguage *string `json:"programming_language"`
		NaturalLanguage     *string `json:"natural_language"`
		Resources           *string `json:"resources"`
		Source              *string `json:"source"`
		Workdir             *string `json:"workdir"`

		TestSuite string `json:"test_suite"`
		TestPlan  string `json:"testplan"`
		PlanName  string `json:"plan_name"`

		TimeLimit      any           `json:"time_limit"`
		MemoryLimit    any           `json:"memory_limit"`
		OutputLimit    any           `json:"output_limit"`
		NetworkEnabled any           `json:"network_enabled"`
		Options        *givenOptions `json:"options"`
		Hooks          any           `json:"hooks"`
	}{
		ProgrammingLanguage: &c.ProgrammingLanguage, NaturalLanguage: &c.NaturalLanguage,
		Resources: &c.Resources, Source: &c.Source, Workdir: &c.Workdir,
		Options: &givenOptions{
			&c.Options, (*truthy)(&c.Options.Parallel), (*truthy)(&c.Options.AllowFallback),
			(*truthy)(&c.Options.Linter), (*truthy)(&c.Options.CompilerOptimizations),
		},
	}
	if err := Decode(name, text, &keys); err != nil {
		return c, err
	}
	for _, options := range c.Options.Language {
		if given := options["linter"]; given != nil && !NamesLinter(given) {
			options["linter"] = Truthy(given)
		}
	}
	c.TestSuite = cmp.Or(keys.TestSuite, keys.TestPlan, keys.PlanName, c.TestSuite)
	c.NetworkEnabled = keys.NetworkEnabled == true
	var problems []error
	complain := func(key, format string, args ...any) {
		problems = append(problems, suite.Problemf(position(name, text, strings.Index(text, strconv.Quote(key))+1), key+": "+format, args...))
	}
	limit := func(key string, given any, unit float64, into *int64) {
		if given == nil {
			return
		}
		number, err := strconv.ParseFloat(strings.TrimSpace(fmt.Sprint(given)), 64)
		if err != nil || !(number > 0) {
			complain(key, "got %#v, want a positive number", given)
			return
		}
		*into = int64(math.Ceil(min(number*unit, math.MaxInt64/16)))
	}
	limit("time_limit", keys.TimeLimit, float64(time.Second), (*int64)(&c.TimeLimit))
	limit("memory_limit", keys.MemoryLimit, 1, &c.MemoryLimit)
	limit("output_limit", keys.OutputLimit, 1, &c.OutputLimit)
	if mode := c.Options.Sandbox; mode != SandboxOn && mode != SandboxOff && mode != SandboxRequired {
		complain("sandbox", "got %q, want %q, %q or %q", mode, SandboxOn, SandboxOff, SandboxRequired)
	}
	if given := c.Options.Conventions; given != TestedConventions && given != NativeConventions {
		complain("conventions", "got %q, want %q or %q", given, TestedConventions, NativeConventions)
	}
	if keys.Hooks != nil {
		r := document.NewReader(name, text)
		c.Hooks = document.Each(r, jsonsuite.Tree(r, text).Get("hooks"), r.Hook)
		_, err := r.Finish(&suite.Suite{})
		problems = append(problems, err)
	}
	return c, errors.Join(problems...)
}

// Decode reads JSON, with errors that name the file and line.
func Decode(name, text string, into any) error {
	err := json.Unmarshal([]byte(text), into)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return suite.Problemf(position(name, text, int(syntax.Offset)), "%v", syntax)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		want := cmp.Or(map[string]string{"bool": "true or false", "string": "a string"}[mismatch.Type.Kind().String()], "an object")
		return suite.Problemf(position(name, text, int(mismatch.Offset)), "%s: got %s, want %s",
			cmp.Or(strings.Replace(mismatch.Field, ".Options.", ".", 1), "the configuration"), mismatch.Value, want)
	}
	return err
}

// position is that of the last of the first length bytes.
func position(name, text string, length int) suite.Position {
	before := text[:max(min(length, len(text))-1, 0)]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	return suite.Position{File: name, Line: strings.Count(before, "\n") + 1, Column: len([]rune(line)) + 1}
}

// CheckWithin checks the configuration that a file holds under one of its top-level keys.
func CheckWithin(name, text, key string) error {
	var outer map[string]json.RawMessage
	if err := Decode(name, text, &outer); err != nil || outer[key] == nil {
		return err
	}
	// Blanking what comes before keeps every position.
	before, _, _ := strings.Cut(text, string(outer[key]))
	blanked := strings.Map(func(r rune) rune {
		if r == '\n' {
			return r
		}
		return ' '
	}, before)
	_, err := Parse(name, append([]byte(blanked), outer[key]...))
	return err
}
