// Package lint runs a pack's linter and turns what it finds into annotations.
//
// A linter is data, in a folder of the pack: a command, the files that an
// exercise may configure it with, and how to read its output. It works in the
// sandbox, in a folder of its own with copies of the submission and of those
// files, so it neither sees nor obeys anything that the tests leave behind.
//
// Its remarks never decide a verdict, so it yields to the tests in everything
// that they share: it has a low priority, and when memory or process ids get
// scarce it stops, to start again once the tests are over.
package lint

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os/exec"
	"slices"
	"strings"

	"tested/feedback"
	"tested/internal/lang/pack"
	"tested/internal/lang/render"
	"tested/internal/lang/resident"
	"tested/internal/lang/toolchain"
	"tested/internal/sandbox"
	"tested/internal/suite"
	"tested/internal/text/textio"
)

const (
	// maxProcesses fits beside the tests' own within Dodona's 256 process ids.
	maxProcesses = 40
	maxOutput    = 16 << 20
	// mostShown bounds what staff see of a failing linter's output, in characters.
	mostShown = 2000
)

// Linter is one of a pack's linters.
type Linter struct{ *pack.Linter }

// Load returns the linter that [pack.Pack.Linter] gives for a name, which may be nil.
func Load(p *pack.Pack, name string) (*Linter, error) {
	described, err := p.Linter(name)
	if described == nil || err != nil {
		return nil, err
	}
	return &Linter{described}, nil
}

// Find locates the linter's programs. The error holds a [toolchain.MissingError] for each that is not installed.
func (l *Linter) Find(ctx context.Context) (*toolchain.Toolchain, error) {
	return toolchain.Find(ctx, l.AsPack)
}

// Job is one submission to lint.
type Job struct {
	// Generator expands the linter's templates, and names the submission's file.
	Generator *render.Generator
	Source    string
	// Sources holds, by name, the paths of the exercise's files that the linter asks for.
	Sources map[string]string
	// Options are the exercise's options for this language; the files that they name lie in Resources.
	Options   map[string]any
	Resources Opener
	// Tools are the linter's, and Cached the folders of its cache entries and the pack's, by name.
	Tools  *toolchain.Toolchain
	Cached map[string]string
	// Dir is a folder to make, for the linter alone.
	Dir string
	// Policy gets the linter's own paths added.
	Policy sandbox.Policy
	// Slot is that of the tests.
	Slot *sandbox.Slot
	// Residents, if set, serves a linter that names a resident.
	Residents *resident.Pool
	// Shared is what the linter and the tests may use together.
	Shared sandbox.Limits
	// Alone is closed once the tests are over.
	Alone <-chan struct{}
}

// Lint runs the linter, until ctx ends at the latest. Its errors are for staff.
func (l *Linter) Lint(ctx context.Context, job Job) ([]Finding, error) {
	setting, err := l.layOut(job)
	if err != nil {
		return nil, err
	}
	command, err := l.command(job, setting)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", l.Shown, err)
	}
	if err := l.awaitTurn(ctx, job, setting); err != nil {
		return nil, err
	}
	result, served, err := l.askResident(ctx, job, command, setting)
	if !served && err == nil {
		result, err = runYielding(ctx, command, job.Shared, job.Alone)
	}
	if err != nil {
		return nil, err
	}
	if result.Exceeded != sandbox.None {
		return nil, fmt.Errorf("it was stopped, as it needed more %s than it may have", result.Exceeded)
	}
	findings, err := l.read(result, job, setting.Submission)
	if err != nil {
		output := strings.TrimSpace(textio.Output(result.Stderr) + "\n" + textio.Output(result.Stdout))
		return nil, &FailedError{err, fmt.Sprintf("%.*s", mostShown, output)}
	}
	return findings, nil
}

// FailedError says that the linter ended by itself, but without a report.
type FailedError struct {
	cause  error
	output string
}

func (e *FailedError) Error() string { return strings.TrimSpace(e.cause.Error() + "\n" + e.output) }

func (l *Linter) command(job Job, data *setting) (sandbox.Command, error) {
	tools := job.Tools
	job.Policy.Read = slices.DeleteFunc(slices.Sorted(maps.Values(job.Cached)), func(dir string) bool { return dir == "" })
	command := sandbox.Command{
		Dir: job.Dir, Policy: tools.Grant(job.Policy), Slot: job.Slot, Env: append(tools.Env, "HOME="+job.Dir, "TMPDIR="+job.Dir),
		Limits: sandbox.Limits{Memory: job.Shared.Memory, FileSize: job.Shared.FileSize, Output: maxOutput, Processes: maxProcesses},
	}
	command.Policy.Write = []string{job.Dir}
	for _, name := range slices.Sorted(maps.Keys(l.Env)) {
		value, err := job.Generator.Expand(l.Env[name], data)
		if err != nil {
			return command, err
		}
		command.Env = slices.DeleteFunc(command.Env, func(entry string) bool { return strings.HasPrefix(entry, name+"=") })
		command.Env = append(command.Env, name+"="+value)
	}
	arguments, err := job.Generator.Command(l.Run, data)
	if err != nil {
		return command, err
	}
	if len(arguments) == 0 {
		return command, errors.New("the command is empty")
	}
	if command.Args, err = tools.Resolve(arguments); err != nil {
		return command, err
	}
	command.Args = withLowPriority(command.Args)
	return command, nil
}

func withLowPriority(arguments []string) []string {
	if nice, err := exec.LookPath("nice"); err == nil {
		return append([]string{nice}, arguments...)
	}
	return arguments
}

// Finding is one remark of a linter.
type Finding struct {
	feedback.Annotation
	// SyntaxError is set if it says that the code cannot be parsed.
	SyntaxError bool
}

// Opener gives the exercise's own files.
type Opener interface {
	Open(suite.Content) (io.ReadCloser, error)
}
