// Package dsl is the model of a test suite, which every input format is read into.
//
// A suite is a tree of groups (a tab is a group) whose leaves are contexts. A
// context is a run of the submission from fresh state; its testcases each give
// one input and say what they expect on each channel. An oracle decides whether
// a channel holds what was expected.
package dsl

import (
	"iter"
	"time"

	"tested/internal/dsl/expr"
)

// Suite is a whole test suite.
type Suite struct {
	// Namespace names the submission's file, module or class, in snake case.
	Namespace string
	Groups    []*Group
	// Warnings are slips that do not stop the suite from being used.
	Warnings []*Problem
	Variants Variants
}

// Group is a tab, or a part of one.
type Group struct {
	Pos  Position
	Name string
	// Hidden groups are shown only when something in them fails.
	Hidden bool
	// Permission is "", "student", "staff" or "zeus".
	Permission string
	Contexts   []*Context
	Groups     []*Group
}

// Context is a series of testcases that share program state.
type Context struct {
	Pos         Position
	Description string
	// Before and After hold code to run around the testcases, by language.
	Before, After map[string]Content
	// Limits holds those of the context, or else the nearest ones above it.
	Limits    Limits
	Testcases []*Testcase
}

// Limits bound one context. Zero means that only the judgement's limit holds.
type Limits struct {
	Time   time.Duration
	Memory int64
}

// Message is text with one of Dodona's formats.
type Message struct{ Format, Text string }

// Testcase is one input and what it should bring about. Its input is Statement,
// or Code, or else a run of the whole program (the first testcase only).
type Testcase struct {
	Pos Position
	// Description, if it has text, is shown in place of the input.
	Description Message

	Statement *expr.Node
	// Comment is the comment that followed Statement, without its "#".
	Comment string
	// Code is an expression or statement in the submission's own language, by language.
	Code map[string]string

	Arguments []string
	// Stdin is given to the first testcase only, and serves the whole context.
	// If it has a Path and is not InPlace, it is also laid out as that file.
	Stdin      *File
	InputFiles []File
	// Links are the files to link to where the shown input names them.
	Links []Link

	Stdout, Stderr TextChannel
	Files          FileChannel
	Exception      ExceptionChannel
	// Return is Ignored for a statement, an assignment and a run of the program.
	Return ValueChannel
	// ExitCode is checked if set, on the last testcase only.
	ExitCode *int
}

// IsMain reports whether the testcase runs the whole program.
func (t *Testcase) IsMain() bool { return t.Statement == nil && t.Code == nil }

// Content is text that a suite holds inline or, if Source is set, in a file.
type Content struct {
	Text string
	// Source is a path below the exercise's resources.
	Source string
}

// File is content with a place in the working directory.
type File struct {
	// Path is relative to the working directory, and cannot leave it.
	Path string
	Content
}

// InPlace reports whether the file only names itself, as a file does that
// the exercise's workdir already holds.
func (f File) InPlace() bool { return f.Source != "" && f.Source == f.Path }

// Link says where a student can see a file.
type Link struct{ Name, URL string }

// Contexts yields every context of the suite, in order.
func (s *Suite) Contexts() iter.Seq[*Context] { return (&Group{Groups: s.Groups}).AllContexts() }

// AllContexts yields the group's own contexts, then those of the groups below it.
func (g *Group) AllContexts() iter.Seq[*Context] {
	return func(yield func(*Context) bool) {
		for _, context := range g.Contexts {
			if !yield(context) {
				return
			}
		}
		for _, group := range g.Groups {
			for context := range group.AllContexts() {
				if !yield(context) {
					return
				}
			}
		}
	}
}
