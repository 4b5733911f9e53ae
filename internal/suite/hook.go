package suite

import (
	"context"
	"errors"
)

// Hook is an author's step on the timeline; see docs/timeline.md.
type Hook struct {
	Pos Position
	// Name says what it is, in listings and messages.
	Name string
	// Time places it after the steps that already have that time.
	Time int
	// PerTest puts it in the pipeline of every context, and not in the main one.
	PerTest bool
	// Only, if set, names the contexts that it is for, each with further variables as NAME=value.
	Only map[string][]string
	// OnSuccess leaves it out once the submission has failed to compile, or its run has ended badly.
	OnSuccess bool

	// Command's stdout is a message for the student, unless Quiet, and its stderr one for staff.
	// An exit code other than 0 fails the pipeline.
	Command Command
	Quiet   bool
	// Func, if set, runs in place of Command. It returns the student's message.
	Func func(ctx context.Context, variables map[string]string) (string, error)
	// Blames makes its failure the submission's ("wrong"), and not an internal error.
	Blames bool
}

// SourceCheck is a rule for the submission's text. Breaking one ends the judgement before compiling.
type SourceCheck struct {
	Pos  Position
	Kind SourceCheckKind
	// Patterns are chosen by a file's extension (without the dot), by the language's name, and by AnyFile.
	Patterns map[string][]Pattern
	// Message, if set, is what the student is told.
	Message string
}

// AnyFile is the key of the patterns that hold for every file.
const AnyFile = "*"

// SourceCheckKind says what a SourceCheck demands.
type SourceCheckKind int

// The kinds of source check.
const (
	HasPattern SourceCheckKind = iota // every pattern occurs in one of the files that it holds for
	NoPattern                         // none does
	NoImport                          // nothing is imported, as the language's pack recognises it
)

// Pattern is a regular expression, which may give up on a text.
type Pattern interface {
	// Find returns the line of the first match, counted from 1, or 0.
	Find(text string) (line int, err error)
	String() string
}

// ErrHung says that it was an author's code that used up a judgement's time.
var ErrHung = errors.New("seems to hang")
