// Package suite is the model of a test suite, which every input format is read into.
//
// A suite is a tree of groups (a tab is a group) whose leaves are contexts. A
// context is a run of the submission from fresh state; its testcases each give
// one input and say what they expect on each channel. An oracle decides whether
// a channel holds what was expected.
package suite

import (
	"iter"
	"slices"
	"strings"
	"time"

	"tested/internal/suite/expr"
)

// Suite is a whole test suite.
type Suite struct {
	// Namespace names the submission's file, module or class, in snake case.
	Namespace string
	Groups    []*Group
	// Grading gives the whole its grade from those of the groups. Scored says that students see scores.
	Grading Grading
	Scored  bool

	// Programs says that submissions are whole programs, started as such. A
	// context then has one testcase, and fails on an exit code other than 0.
	Programs bool
	// FileStreams gives such a program regular files as stdin and stdout, which it can measure, map and seek in.
	FileStreams bool
	// ReadOnly keeps it from changing its working directory.
	ReadOnly bool
	// Optimize compiles as contests do, whose time limits count on that.
	Optimize bool
	// OpenData says that a submission is no code, but an output file for each context.
	OpenData bool
	// SharedDirectory never renews the working directory, and removes only a context's own files after it.
	SharedDirectory bool
	// Parallel lets contexts run side by side, whatever the configuration says.
	Parallel bool

	// OnlyLanguages, if set, are those in which a submission may be.
	OnlyLanguages []string
	// MaxCode, if set, is the most bytes that a submission's files may take together.
	MaxCode      int64
	SourceChecks []SourceCheck
	// Placed files are laid over the submission before it is compiled, by language or under AnyFile.
	// One that is named as a program's main file is a driver: the program starts there.
	Placed map[string][]File
	// Env reaches the compiler and every context.
	Env map[string]string
	// CompileTime and CompileMemory, in bytes, bound each command of the compilation, if set.
	CompileTime   time.Duration
	CompileMemory int64
	// Tools are the Programs of its commands, to build ahead of their use.
	Tools []string
	// ToolLimits bound each run of those by its Time, Memory and Output, in place of the judgement's limits.
	ToolLimits Limits
	// Edits are made to the files of those before they are built.
	Edits Edits
	Hooks []Hook
	// Variables are added to the environment of authors' commands.
	Variables map[string]string
	// Notes are shown to the student, and have no other effect.
	Notes []Message

	// Warnings are slips that do not stop the suite from being used.
	Warnings []*Problem
	Variants Variants
}

// Edits are what a format changes in an author's program before it is built. Each may be nil.
type Edits struct {
	// Constants are replaced in every file.
	Constants *strings.Replacer
	// Ignores picks, by their names, the files and folders to leave out.
	Ignores func(name string) bool
}

// Allows reports whether a submission may be in a language.
func (s *Suite) Allows(language string) bool {
	return len(s.OnlyLanguages) == 0 || slices.Contains(s.OnlyLanguages, language)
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
	// Ahead is the number of its parent's contexts that come after this group.
	Ahead   int
	Grading Grading
	// DependsOn holds earlier groups. Unless all of their contexts pass, this one is skipped.
	DependsOn []*Group
}

// Context is a series of testcases that share program state.
type Context struct {
	Pos Position
	// Name identifies it in records, hooks and open data; by default, its number in the suite.
	Name        string
	Description string
	// Secret contexts tell a student only whether they passed.
	Secret bool
	// Withheld contexts tell a student their verdict, and nothing of their data.
	Withheld bool
	// Worth is 1 if accepted and 0 if not, unless set.
	Worth *Worth
	// Key, if set, is shared by contexts that must have the same outcome, of which one is run.
	Key string
	// Env is added to the suite's.
	Env map[string]string
	// Before and After hold code to run around the testcases, by language.
	Before, After map[string]Content
	// Limits holds those of the context, or else the nearest ones above it.
	Limits    Limits
	Testcases []*Testcase
}

// Limits bound one context. Zero means that only the judgement's limit holds.
type Limits struct {
	// Time is wall time, and CPU time too unless CPU is set.
	Time, CPU time.Duration
	// Memory and Output are in bytes.
	Memory, Output int64
	// OutputLast lets a program with a validator run on past Output, so that running out of time or crashing goes first.
	OutputLast bool
	// OutputInAll counts that program's stderr, and the files that it writes, towards Output too.
	OutputInAll bool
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
	Stdin *File
	// Dialogue, if set, takes the place of Stdin and of what Stdout expects.
	Dialogue   *Dialogue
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

	// Example says that the statement shows the testcase.
	Example bool
	// Hint is shown if the testcase fails.
	Hint Message
	// Purpose tells staff what a testcase with a Validator is for, if it fails.
	Purpose string
	// ShownAnswer, if it has a Source, is shown in place of a Validator's answer.
	ShownAnswer Content
	// Random, if set, supplies the values of Statement's variables and all that is expected. The testcase is alone in its context.
	Random *Random
	// Rule or UnitTest, if set, takes the place of the input and of all that is expected.
	Rule     *Rule
	UnitTest *UnitTest

	// Validator judges a whole program in place of the channels' oracles, with Stdout's content as the answer.
	Validator Validator
	// Interactive leaves it to the validator to run the submission.
	Interactive bool
	// Outputs names the files that the validator reads in the working directory.
	Outputs []string
}

// IsMain reports whether the testcase runs the whole program.
func (t *Testcase) IsMain() bool {
	return t.Statement == nil && t.Code == nil && t.Rule == nil && t.UnitTest == nil
}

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

// Root returns the group that holds all others.
func (s *Suite) Root() *Group { return &Group{Groups: s.Groups, Grading: s.Grading} }

// Contexts yields every context of the suite, in order.
func (s *Suite) Contexts() iter.Seq[*Context] { return s.Root().AllContexts() }

// Children yields the group's contexts and groups, in order. One of each pair is nil.
func (g *Group) Children() iter.Seq2[*Context, *Group] {
	return func(yield func(*Context, *Group) bool) {
		contexts, groups := g.Contexts, g.Groups
		for len(contexts)+len(groups) > 0 {
			var context *Context
			var group *Group
			if len(groups) > 0 && groups[0].Ahead >= len(contexts) {
				group, groups = groups[0], groups[1:]
			} else {
				context, contexts = contexts[0], contexts[1:]
			}
			if !yield(context, group) {
				return
			}
		}
	}
}

// AllContexts yields the contexts in and below the group, in order.
func (g *Group) AllContexts() iter.Seq[*Context] {
	return func(yield func(*Context) bool) { g.walk(yield) }
}

func (g *Group) walk(yield func(*Context) bool) bool {
	for context, group := range g.Children() {
		if group != nil && !group.walk(yield) || context != nil && !yield(context) {
			return false
		}
	}
	return true
}
