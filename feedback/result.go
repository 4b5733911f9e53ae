// Package feedback is the result of a judgement. A Result stores it as JSON,
// a DodonaWriter streams it to Dodona, and ForStudents takes out what is for staff.
//
// A Judgement holds groups (tabs), which hold contexts, which hold testcases,
// which hold one test for each channel that has something to show. Every level
// has a Status: the worst of those below it and of what went wrong at that
// level itself. A judgement that its suite's rules accept with the full score
// is Correct all the same.
package feedback

import "time"

// Status is a verdict. Of two statuses, the greater is the worse.
type Status int

// The statuses, from best to worst.
const (
	Correct Status = iota
	Wrong
	OutputLimitExceeded
	RuntimeError
	CompilationError
	MemoryLimitExceeded
	TimeLimitExceeded
	InternalError
)

var statusNames = [...]string{
	"correct", "wrong", "output limit exceeded", "runtime error", "compilation error",
	"memory limit exceeded", "time limit exceeded", "internal error",
}

// String returns Dodona's name for the status.
func (s Status) String() string { return statusNames[s] }

// Judgement is the whole result for one submission.
type Judgement struct {
	Status Status
	Grade
	// Scored is set if the suite gives scores of its own.
	Scored bool
	// Language is the programming language that the submission was judged in.
	Language    string
	Messages    []Message
	Annotations []Annotation
	Groups      []*Group
}

// Group is a tab, or a part of one.
type Group struct {
	Name   string
	Status Status
	Grade
	// Scored is set if the suite gives scores of its own.
	Scored bool
	// Hidden groups are shown only when something in them fails.
	Hidden bool
	// Permission is who may see the group, as for a Message.
	Permission string
	Messages   []Message
	Contexts   []*Context
	Groups     []*Group
}

// Context is the result of testcases that ran with shared program state.
type Context struct {
	// Name is the suite's for it, or else its number there.
	Name        string
	Description string
	Status      Status
	Grade
	// Summary is what a validator said of it, if one did.
	Summary   string
	Messages  []Message
	Testcases []Testcase
	// ExitCode is minus the signal's number if one ended the program. Killed is set if a limit did.
	ExitCode int
	Killed   bool
	// WallTime, CPUTime and PeakMemory (in bytes) are what the submission used.
	WallTime, CPUTime time.Duration
	PeakMemory        int64
	// Replay is set for languages that Dodona's debugger can run.
	Replay *Replay
}

// Replay is what a debugger needs to run a context again.
type Replay struct{ Statements, Stdin string }

// Testcase is the result of one input.
type Testcase struct {
	Description Message
	Status      Status
	// NotRun is set if the submission never got this input.
	NotRun   bool
	Messages []Message
	Tests    []Test
}

// Test compares one channel with what was expected there.
type Test struct {
	// Channel is "stdout", "stderr", "dialogue", "return", "exception", "exit code", "file" or a file's path.
	Channel string
	Status  Status
	// Summary says in a few words why the test failed. It may be empty.
	Summary             string
	Expected, Generated string
	Messages            []Message
}

// Message is text for a student or for staff.
type Message struct {
	Text string
	// Format is one of Dodona's ("text" if empty, "code", "html", "markdown",
	// a language's name), or FormatTrace.
	Format string
	// Permission is "student" (as if empty), "staff" or "zeus".
	Permission string
	// Links turn the file names in Text into links.
	Links []Link
}

// FormatTrace is the format of preformatted text in which "<code>:N" means line N of the submission.
const FormatTrace = "trace"

// Link says where the file called Name can be seen.
type Link struct{ Name, URL string }

// Annotation is a remark on a part of the submission.
type Annotation struct {
	// Line and Column count from 1. Column, Lines and Columns are 0 if unknown.
	Line, Column   int
	Lines, Columns int
	// Severity is "error", "warning" or "info".
	Severity string
	Text     string
	URL      string
}

// Listener is told of results as they come, in the order of the suite, one call at a time.
type Listener interface {
	// StartGroup is called before anything in the group has been judged.
	StartGroup(*Group)
	Context(*Context)
	EndGroup(*Group)
	// End is called last, once, whatever went wrong.
	End(*Judgement)
}
