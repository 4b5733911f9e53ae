package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"tested/feedback"
	"tested/internal/judge/workspace"
	"tested/internal/lang/build"
	"tested/internal/sandbox"
	"tested/internal/suite"
	"tested/internal/text/excerpt"
	"tested/internal/text/files"
	"tested/internal/text/textio"
)

// authors runs the exercise's own commands for one judgement: hooks, validators and graders.
type authors struct {
	// dir and results are PDIR and TDIR.
	dir, results string
	resources    workspace.Resources
	// variables are added to the environment of every command.
	variables map[string]string
	edits     suite.Edits
	limits    limits
	// toolLimits replace those for the programs that are built.
	toolLimits suite.Limits
	tools      *toolbox
	clock      *clock
	slot       *sandbox.Slot
	// confinement is nil if their code is trusted.
	confinement *confinement
}

// opening returns authors whose commands may also write to these folders.
func (a authors) opening(folders ...string) authors {
	a.confinement = a.confinement.with(folders...)
	return a
}

func nameOf(c suite.Command) string {
	if c.Program == "" && len(c.Args) > 0 {
		return filepath.Base(c.Args[0])
	}
	return c.Program
}

// variablesOf reads settings that are written as NAME=value. A later one wins.
func variablesOf(settings []string) map[string]string {
	variables := map[string]string{}
	for _, setting := range settings {
		name, value, _ := strings.Cut(setting, "=")
		variables[name] = value
	}
	return variables
}

func (a authors) recipe(source string) recipe {
	return recipe{source: source, edits: a.edits, limits: a.limits, runMemory: a.toolLimits.Memory}
}

// startBuilding builds a program ahead of its use, also if that failed for an earlier judgement.
func (a authors) startBuilding(program string) {
	if source, err := a.resources.Path(program); err == nil {
		a.tools.start(a.recipe(source), true)
	}
}

func (a authors) built(ctx context.Context, program string) (*tool, error) {
	source, err := a.resources.Path(program)
	if err != nil {
		return nil, err
	}
	t := a.tools.start(a.recipe(source), false)
	defer a.clock.attend("the build of " + program)()
	select {
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	case <-t.done:
	}
	if t.err != nil {
		return nil, fmt.Errorf("%s cannot be built: %v", program, t.err) //nolint:errorlint // a refusal in it is not the student's
	}
	return t, nil
}

// command readies an author's command, with the variables in its environment.
func (a authors) command(ctx context.Context, c suite.Command, variables map[string]string) (sandbox.Command, error) {
	command := sandbox.Command{Dir: cmp.Or(c.Dir, a.dir), Slot: a.slot, Limits: a.limits.base()}
	command.Limits.Wall = cmp.Or(c.Limit, suite.DefaultCommandLimit)
	built, err := &tool{}, os.MkdirAll(a.results, 0o755)
	if c.Program != "" && err == nil {
		built, err = a.built(ctx, c.Program)
		own, limits := a.toolLimits, &command.Limits
		limits.DeepStack, limits.Wall = true, cmp.Or(c.Limit, own.Time, limits.Wall)
		limits.Memory, limits.Output = cmp.Or(sandbox.Size(own.Memory), limits.Memory), cmp.Or(sandbox.Size(own.Output), limits.Output)
	}
	if err != nil {
		return command, err
	}
	read := built.read
	if c.Program == "" && len(c.Args) > 0 {
		read = a.confinement.installationOf(ctx, c.Args[0])
	}
	var env []string
	if command.Policy, env, err = a.confinement.start(ctx, read...); err != nil {
		return command, err
	}
	environment := variablesOf(slices.Concat(env, built.env))
	for _, layer := range []map[string]string{a.variables, variables, variablesOf(c.Env)} {
		maps.Copy(environment, layer)
	}
	command.Env, command.Args = build.WithVariables(nil, environment), slices.Clone(built.args)
	for _, argument := range c.Args {
		if c.Expand {
			argument = os.Expand(argument, func(name string) string { return environment[name] })
		}
		command.Args = append(command.Args, argument)
	}
	if len(command.Args) == 0 {
		return command, errors.New("the command is empty")
	}
	program := command.Args[0]
	if strings.Contains(program, "/") && !filepath.IsAbs(program) {
		program = filepath.Join(command.Dir, program)
	}
	command.Args[0], err = exec.LookPath(program)
	return command, err
}

func (a authors) run(ctx context.Context, c suite.Command, variables map[string]string) (suite.Finished, error) {
	command, err := a.command(ctx, c, variables)
	if err != nil {
		return suite.Finished{}, err
	}
	var stdin *os.File
	if c.Stdin != "" {
		if stdin, err = os.Open(c.Stdin); err != nil {
			return suite.Finished{}, err
		}
		defer stdin.Close()
	} else if c.StdinText != "" {
		if stdin, err = sandbox.InputFile(strings.NewReader(c.StdinText)); err != nil {
			return suite.Finished{}, err
		}
		defer stdin.Close()
	}
	defer a.clock.attend(nameOf(c))()
	result, err := sandbox.Run(ctx, command, stdin)
	if cause := context.Cause(ctx); err == nil && result.Exceeded == sandbox.WallLimit && cause != nil {
		err = cause
	} else if err == nil && result.Exceeded != sandbox.None {
		err = &stoppedError{nameOf(c), result.Exceeded}
	}
	return suite.Finished{Code: exitCode(result.Exit), Stdout: textio.Output(result.Stdout), Stderr: textio.Output(result.Stderr)}, err
}

// stoppedError says that an author's command passed a limit of its own.
type stoppedError struct {
	name  string
	limit sandbox.Limit
}

func (e *stoppedError) Error() string {
	status, _ := limitOutcome(e.limit)
	return fmt.Sprintf("%s was stopped: %s", e.name, status)
}

// callHook returns what the hook has to say, also if it failed.
func (a authors) callHook(ctx context.Context, hook suite.Hook, variables map[string]string) ([]feedback.Message, error) {
	if hook.Time >= recoveryTime {
		var cancel context.CancelFunc
		ctx, cancel = a.clock.recovery(ctx)
		defer cancel()
	}
	var finished suite.Finished
	var err error
	if hook.Func != nil {
		finished.Stdout, err = a.callFunc(ctx, hook, variables)
	} else if finished, err = a.run(ctx, hook.Command, variables); err == nil && finished.Code != 0 {
		err = fmt.Errorf("it ended with exit code %d", finished.Code)
	}
	var said []feedback.Message
	forStudent, forStaffOnly := finished.Stdout, finished.Stderr
	if hook.Quiet {
		forStudent, forStaffOnly = "", forStudent+forStaffOnly
	}
	if text := strings.TrimSpace(forStudent); text != "" {
		said = append(said, feedback.Message{Text: excerpt.Head(text, keptText)})
	}
	if text := strings.TrimSpace(forStaffOnly); text != "" {
		said = append(said, forStaff(excerpt.Head(text, keptText)))
	}
	if err == nil {
		return said, nil
	}
	// A hook that could not start, or that hangs, has not found fault with the submission. One with a time limit of its own has.
	_, stopped := errors.AsType[*stoppedError](err)
	ruled := hook.Func != nil && !errors.Is(err, context.DeadlineExceeded) || finished.Code > 0 || stopped && hook.Command.Limit > 0
	err = fmt.Errorf("the hook %q failed: %w", hook.Name, err)
	if hook.Pos.File != "" {
		err = suite.Problemf(hook.Pos, "%v", err)
	}
	if hook.Blames && ruled && files.CheckRoom(a.results) == nil {
		err = &refusal{status: feedback.Wrong, messages: []feedback.Message{forStaff(err.Error())}}
	}
	return said, err
}

func (a authors) callFunc(ctx context.Context, hook suite.Hook, variables map[string]string) (string, error) {
	if err := os.MkdirAll(a.results, 0o755); err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(hook.Command.Limit, suite.DefaultCommandLimit))
	defer cancel()
	all := maps.Clone(a.variables)
	maps.Copy(all, variables)
	defer a.clock.attend(fmt.Sprintf("the hook %q", hook.Name))()
	return hook.Func(ctx, all)
}
