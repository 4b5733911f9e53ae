package pack

import (
	"path"
	"slices"
	"strings"

	"tested/internal/suite/expr"
)

// FormatVersion is the version of the pack format that this release writes, and the newest that it reads.
const FormatVersion = 1

// Manifest is a pack's pack.yaml; docs/packs.md describes every key.
type Manifest struct {
	Version int    `yaml:"version"`
	Extends string `yaml:"extends"`
	Title   string `yaml:"title"`
	// Extensions are those of the language's files, the usual one first.
	Extensions []string `yaml:"extensions"`
	// Submission is a template for the name of the student's file.
	Submission string `yaml:"submission"`
	// Sources match the names of the exercise's files that join the compilation.
	Sources  []string `yaml:"sources"`
	Debugger bool     `yaml:"debugger"`

	Constructs []Construct `yaml:"constructs"`
	Types      Types       `yaml:"types"`

	Naming  Naming             `yaml:"naming"`
	Syntax  Syntax             `yaml:"syntax"`
	Quoting map[string]Quoting `yaml:"quoting"`
	// Data is the pack's own, for its templates.
	Data map[string]any `yaml:"data"`

	Tools   map[string]Tool   `yaml:"tools"`
	Env     map[string]string `yaml:"env"`
	PassEnv []string          `yaml:"pass_env"`
	// Read lists templates for further paths that the toolchain needs.
	Read []string `yaml:"read"`

	Harness []HarnessFile `yaml:"harness"`
	// Cache holds, by name, the commands that make what no submission changes.
	Cache   map[string][]Step `yaml:"cache"`
	Compile []Step            `yaml:"compile"`
	Run     string            `yaml:"run"`
	// Reused says that one process of Run serves context after context.
	Reused bool `yaml:"reused"`
	// PipedStdin gives that process a pipe as stdin, in place of a file.
	PipedStdin bool `yaml:"piped_stdin"`
	// StartEarly starts that process while Compile is still running.
	StartEarly bool `yaml:"start_early"`
	// RunAlone, for a context for which it expands to a command, runs that in a process of its own.
	RunAlone string `yaml:"run_alone"`
	// CheckHost is the command that serves teachers' custom checks written in this language.
	CheckHost string `yaml:"check_host"`
	// Facts is the command that reports what rules about the code are held against.
	Facts     string     `yaml:"facts"`
	Outline   *Outline   `yaml:"outline"`
	UnitTests *Framework `yaml:"unit_tests"`

	Diagnostics Diagnostics `yaml:"diagnostics"`
}

// Framework runs the unit tests that teachers write in the language.
type Framework struct {
	Title string `yaml:"title"`
	// Probe is a command that succeeds if the framework is installed, and Install tells staff how to get it.
	Probe   string `yaml:"probe"`
	Install string `yaml:"install"`
	// Beside names the files that go with a file of tests, if its folder has them.
	Beside []string `yaml:"beside"`
	// List is the command that names the tests in a file, without a submission.
	List string `yaml:"list"`
	// Compile, Run and Reused are as the manifest's.
	Compile []Step `yaml:"compile"`
	Run     string `yaml:"run"`
	Reused  bool   `yaml:"reused"`
}

// Construct is something a suite may do that not every language can.
type Construct string

// The constructs that a pack can declare.
const (
	FunctionCalls            Construct = "function_calls"
	Objects                  Construct = "objects"
	Exceptions               Construct = "exceptions"
	Assignments              Construct = "assignments"
	GlobalVariables          Construct = "global_variables"
	NamedArguments           Construct = "named_arguments"
	DefaultParameters        Construct = "default_parameters"
	HeterogeneousCollections Construct = "heterogeneous_collections"
	HeterogeneousArguments   Construct = "heterogeneous_arguments"
	ReadableFields           Construct = "readable_fields"
)

// Constructs lists every construct.
var Constructs = []Construct{
	FunctionCalls, Objects, Exceptions, Assignments, GlobalVariables,
	NamedArguments, DefaultParameters, HeterogeneousCollections, HeterogeneousArguments, ReadableFields,
}

// Types says which types a language has. One that is not listed is unsupported.
type Types struct {
	Supported []expr.Type `yaml:"supported"`
	// Reduced types are treated as their basic type.
	Reduced []expr.Type `yaml:"reduced"`
	// Rounding is a printf format. A real that equals the expected one once it is rounded so is right too.
	Rounding string `yaml:"rounding"`
	// WholeIsInteger says that the runtime reports every whole number as an integer.
	WholeIsInteger bool `yaml:"whole_is_integer"`
	// Keys limits, for a type of map or set, the types within its keys or elements.
	Keys map[expr.Type][]expr.Type `yaml:"keys"`
}

// Naming gives the convention for each kind of name.
type Naming struct {
	Namespace Convention `yaml:"namespace"`
	Function  Convention `yaml:"function"`
	Variable  Convention `yaml:"variable"`
	Property  Convention `yaml:"property"`
	Class     Convention `yaml:"class"`
	Constant  Convention `yaml:"constant"`
}

// Syntax is the little that the judge knows of a language's source text.
type Syntax struct {
	// Highlight is the name by which platforms colour the language, if not the pack's.
	Highlight string `yaml:"highlight"`
	// Comment starts a comment that runs to the end of the line.
	Comment string `yaml:"comment"`
	// Main is the function that a program starts in, if the language has one.
	Main string `yaml:"main"`
	// Opaque matches comments and string literals, which probes and rewrites skip.
	Opaque []Pattern `yaml:"opaque"`
	// Imports match a statement that brings in other code.
	Imports []Pattern `yaml:"imports"`
	// Definitions match, as group "name", what a submission defines.
	Definitions []Pattern `yaml:"definitions"`
}

// Tool is a program that the pack needs, under the name that it has on PATH.
type Tool struct {
	// Install tells staff how to get it.
	Install string `yaml:"install"`
	// Locate holds arguments that make the tool print its real path. It is
	// used when PATH leads to a version manager's stand-in.
	Locate string `yaml:"locate"`
	// Manager names a version manager's program of which the tool may be a copy under another name.
	Manager string `yaml:"manager"`
	// Optional tools may be missing.
	Optional bool `yaml:"optional"`
}

// HarnessFile is a file to generate.
type HarnessFile struct {
	// File is a template for its name. An empty name leaves the file out.
	File     string `yaml:"file"`
	Template string `yaml:"template"`
	// PerContext makes one file for each context.
	PerContext bool `yaml:"per_context"`
}

// Step is one command of the compilation.
type Step struct {
	// Run is a command template. One that expands to nothing is skipped.
	Run string `yaml:"run"`
	// Alongside runs it at the same time as the step before.
	Alongside bool `yaml:"alongside"`
	// Resident is a command template for a process that does what Run does, for one submission after another.
	Resident string `yaml:"resident"`
}

// Diagnostics tells how to read what the toolchain prints.
type Diagnostics struct {
	// Message matches the start of a compiler's message, with the groups
	// file, line and text, and perhaps column and severity.
	Message Pattern `yaml:"message"`
	// Location matches what follows the submission's file name to give a line, as group "line".
	Location Pattern `yaml:"location"`
	// Hide matches what to take out of compiler output and stack traces.
	Hide []Pattern `yaml:"hide"`
	// Missing match a complaint that something, group "name", is not defined.
	Missing []Pattern `yaml:"missing"`
	// OutOfMemory matches an exception's type, or the stderr of a crash, that means that memory ran out.
	OutOfMemory Pattern `yaml:"out_of_memory"`
	// OpenEnded leaves the expected text of an exception's check without a line end of ours.
	OpenEnded bool `yaml:"open_ended"`
	// Habits are those of Python TESTed that can fail a program which is right in a plain run.
	Habits []Habit `yaml:"habits"`
}

// Habit is a hint for a failure that looks like the work of a habit. A pattern that is left out always matches.
type Habit struct {
	// Source is looked for in the submission's code, and Failure in what the toolchain said.
	Source  Pattern `yaml:"source"`
	Failure Pattern `yaml:"failure"`
	// Hint holds the text, by natural language.
	Hint map[string]string `yaml:"hint"`
}

// Joins reports whether a file, given by its path among the exercise's, matches one of some patterns.
// Only a pattern that starts with "**/" looks into folders.
func Joins(patterns []string, file string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		name := file
		if rest, anywhere := strings.CutPrefix(pattern, "**/"); anywhere {
			pattern, name = rest, path.Base(file)
		}
		matches, _ := path.Match(pattern, name)
		return matches
	})
}
