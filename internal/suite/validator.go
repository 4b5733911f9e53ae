package suite

import (
	"context"
	"os"
	"time"
)

// Validator rules on a run of a whole program from its files, which may be of
// any size. A format that has its own way to do so implements it, and the
// engine needs to know nothing of that way. It must be safe for concurrent use.
type Validator interface {
	// Validate returns an error if the exercise is at fault.
	Validate(ctx context.Context, x Exchange) (Ruling, error)
}

// Exchange is what a validator has to work with.
type Exchange struct {
	// Input, Answer and Output are the paths of the testcase's stdin, the stdout that it expects, and the one that it got.
	Input, Answer, Output string
	// Scratch is an empty folder, and Results the judgement's; the submission reaches neither.
	Scratch, Results string
	// Dir is where the submission ran. Its files may be links or pipes, so open them with files.OpenRegular.
	Dir *os.Root
	// Sources holds the text of the submission's files, and of those that were laid over them, by path.
	Sources map[string]string
	// MaxFile is the most bytes to take from one of those.
	MaxFile int64
	Run     RunFunc
	// Interact runs the submission and a command with each one's stdout as the other's stdin.
	// For an Interactive testcase, nothing else runs the submission.
	Interact RunFunc
	// Rerun runs the submission again on another input file, to the same Output.
	// It reports whether that ended well; if not, the ruling does not count.
	Rerun func(ctx context.Context, input string) (bool, error)
}

// RunFunc runs an author's command, outside the sandbox. Ending badly is no error, but running out of time is.
type RunFunc func(ctx context.Context, command Command) (Finished, error)

// Command is an author's program to run. It gets PDIR, TDIR, BOXDIR, TEST and so on in its environment.
type Command struct {
	// Program, if set, is a file or folder below the resources, which is built first and gets Args as its arguments.
	Program string
	// Args otherwise start with a program's path, or its name on PATH.
	Args []string
	// Expand replaces $NAME in each of Args with that variable.
	Expand bool
	// Env holds further variables, as NAME=value.
	Env []string
	// Stdin is a file's path; without one, the command reads StdinText.
	Stdin, StdinText string
	// Dir is the resources' folder by default.
	Dir string
	// Limit is its wall time. If zero, it is that of the suite's ToolLimits or else DefaultCommandLimit.
	Limit time.Duration
	// Decides, if set, picks the exit codes after which a submission that it interacts with is stopped.
	Decides func(code int) bool
}

// DefaultCommandLimit bounds an author's command that has no limit of its own.
const DefaultCommandLimit = time.Minute

// Finished is how a command ended.
type Finished struct {
	// Code is minus the signal's number if one ended it.
	Code           int
	Stdout, Stderr string
	// First is set if it ended before the submission that it interacted with.
	First bool
	// SubmissionFailed is set if that submission crashed or passed a limit.
	SubmissionFailed bool
}

// Ruling is a validator's decision.
type Ruling struct {
	Accepted bool
	// Malformed marks a rejection as a presentation error.
	Malformed bool
	// MissingFile names a file that the submission should have written, if that is why it is rejected.
	MissingFile string
	// Overrides makes a rejection stand even if the submission then failed.
	Overrides bool
	// Score, if set, replaces the context's Worth.
	Score *float64
	// Share makes the Score of an accepted run a part of that Worth, from 0 to 1.
	Share bool
	// Message is for the student, and StaffMessage is not.
	Message, StaffMessage string
	// Comparisons are shown in place of the starts of Answer and Output.
	Comparisons []Comparison
}

// Comparison is one thing that a validator looked at.
type Comparison struct {
	Channel, Expected, Generated string
	Same                         bool
}
