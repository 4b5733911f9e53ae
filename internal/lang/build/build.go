// Package build turns a pack, its toolchain and a program's files into a command that runs the program.
//
// A [Builder] writes a harness folder, runs the pack's compile steps in it, and expands
// the pack's other commands for the sandbox. It serves submissions, model solutions,
// authors' validators and cache entries alike.
package build

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"slices"
	"strings"
	"time"

	"tested/internal/lang/pack"
	"tested/internal/lang/render"
	"tested/internal/lang/resident"
	"tested/internal/lang/toolchain"
	"tested/internal/sandbox"
	"tested/internal/text/files"
	"tested/internal/text/pool"
	"tested/internal/text/textio"
)

// Builder builds and starts programs in one language.
type Builder struct {
	Generator *render.Generator
	Toolchain *toolchain.Toolchain
	// Policy is what every command starts from. The builder adds the folders that each one needs.
	Policy sandbox.Policy
	Limits sandbox.Limits
	Slot   *sandbox.Slot
	// Residents, if set, does the steps that name a resident.
	Residents *resident.Pool
	// StepTime bounds each step of a compilation, if set.
	StepTime time.Duration
	// Env is laid over the pack's variables.
	Env map[string]string
	Log *slog.Logger
}

// Place is where a command runs, and where its temporary files go. It may write to both.
type Place struct{ Dir, Temporary string }

// Write fills a unit's folder with some files, the pack's runtime, the submission and the generated harness.
// Each of those replaces a file of the same name that came before it.
func (b Builder) Write(u *render.Unit, texts map[string]string) error {
	write := func(name, text string) error { return files.Write(u.Dir, name, text) }
	if err := errors.Join(b.WriteBare(u, texts), write(u.Submission, u.Source.String())); err != nil {
		return err
	}
	return b.Generator.Harness(u, write)
}

// CopyFiles writes one of the pack's folders to dir.
func (b Builder) CopyFiles(from, dir string) error {
	texts, err := b.Generator.Pack.Files(from)
	for _, file := range texts {
		if err := files.Write(dir, file.Name, file.Text); err != nil {
			return err
		}
	}
	return err
}

// Outcome is how a compilation went.
type Outcome struct {
	OK bool
	// Output is what the step that failed printed, or else what all of them did.
	Output string
	// Exceeded is the limit that stopped a step, if one did.
	Exceeded sandbox.Limit
}

// Compile runs the pack's compile steps for a unit. Code that does not compile is no error.
func (b Builder) Compile(ctx context.Context, u *render.Unit, temporary string) (Outcome, error) {
	return b.Steps(ctx, b.Generator.Pack.Compile, u, temporary)
}

// Steps is Compile with other steps of the pack's.
func (b Builder) Steps(ctx context.Context, steps []pack.Step, u *render.Unit, temporary string) (Outcome, error) {
	all := ""
	for len(steps) > 0 {
		var jobs []resident.Job
		for first := true; len(steps) > 0 && (first || steps[0].Alongside); steps, first = steps[1:], false {
			job, err := b.job(steps[0], u, temporary)
			if err != nil {
				return Outcome{}, err
			}
			if len(job.Command.Args) > 0 {
				jobs = append(jobs, job)
			}
		}
		results, errs := make([]sandbox.Result, len(jobs)), make([]error, len(jobs))
		pool.Run(ctx, len(jobs), len(jobs), func(_, i int) { results[i], errs[i] = b.do(ctx, jobs[i]) })
		if err := cmp.Or(cmp.Or(errs...), context.Cause(ctx)); err != nil {
			return Outcome{}, err
		}
		for _, result := range results {
			output := textio.Output(result.Stdout) + textio.Output(result.Stderr)
			switch {
			// Past the output limit there is an avalanche of errors, whose start is what counts.
			case result.Exceeded != sandbox.None && result.Exceeded != sandbox.OutputLimit:
				return Outcome{Output: output, Exceeded: result.Exceeded}, nil
			case result.Exceeded != sandbox.None || result.Exit != sandbox.Exit{}:
				return Outcome{Output: output}, files.CheckRoom(u.Dir)
			}
			all += output
		}
	}
	return Outcome{OK: true, Output: all}, nil
}

// job expands a step's command, and that of its resident if one can be had.
func (b Builder) job(step pack.Step, u *render.Unit, temporary string) (job resident.Job, err error) {
	job.Title, job.Pack = "compiler", b.Generator.Pack
	job.Command, err = b.Command(step.Run, u, Place{u.Dir, temporary})
	job.Command.Limits.Wall = b.StepTime
	if err == nil && b.Residents != nil {
		job.Start, err = b.arguments(step.Resident, u)
	}
	return job, err
}

func (b Builder) do(ctx context.Context, job resident.Job) (sandbox.Result, error) {
	if result, served, err := b.Residents.Serve(ctx, job); served {
		return result, err
	}
	return sandbox.Run(ctx, job.Command, nil)
}

// Command expands one of the pack's commands. Its Args are empty if it expands to nothing.
func (b Builder) Command(line string, u *render.Unit, at Place) (command sandbox.Command, err error) {
	command = sandbox.Command{Dir: at.Dir, Limits: b.Limits, Policy: b.Policy, Slot: b.Slot}
	command.Policy.Write = []string{at.Dir, at.Temporary}
	if command.Policy.Read, err = b.readable(u); err != nil {
		return command, err
	}
	command.Policy = b.Toolchain.Grant(command.Policy)
	variables := map[string]string{"HOME": at.Temporary, "TMPDIR": at.Temporary}
	for name, template := range b.Generator.Pack.Env {
		if variables[name], err = b.Generator.Expand(template, u); err != nil {
			return command, err
		}
	}
	maps.Copy(variables, b.Env)
	command.Env = WithVariables(b.Toolchain.Env, variables)
	if command.Args, err = b.arguments(line, u); len(command.Args) > 0 {
		b.Log.Debug("command", "dir", at.Dir, "arguments", command.Args)
	}
	return command, err
}

func (b Builder) arguments(line string, u *render.Unit) ([]string, error) {
	words, err := b.Generator.Command(line, u)
	if err != nil || len(words) == 0 {
		return nil, err
	}
	return b.Toolchain.Resolve(words)
}

// RunCommand is Command for a line that has to start a process.
func (b Builder) RunCommand(line string, u *render.Unit, at Place) (sandbox.Command, error) {
	command, err := b.Command(line, u, at)
	if err == nil && len(command.Args) == 0 {
		err = fmt.Errorf("the run command of the pack %q is empty", b.Generator.Pack.Name)
	}
	return command, err
}

func (b Builder) readable(u *render.Unit) ([]string, error) {
	paths := slices.Concat([]string{u.Dir}, slices.Sorted(maps.Values(u.Cached)))
	for _, template := range b.Generator.Pack.Read {
		path, err := b.Generator.Expand(template, u)
		if err != nil {
			return nil, err
		}
		paths = append(paths, path)
	}
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" }), nil
}

// WithVariables returns a copy of an environment in which these variables are set.
func WithVariables(env []string, variables map[string]string) []string {
	env = slices.DeleteFunc(slices.Clone(env), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		_, replaced := variables[name]
		return replaced
	})
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		env = append(env, name+"="+variables[name])
	}
	return env
}
