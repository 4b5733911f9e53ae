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

	"tested/internal/sandbox"
	"tested/internal/suite"
	"tested/internal/text/textio"
)

// authorsCommand readies an author's command. It runs outside the sandbox, with our environment and the variables.
func (j *judgement) authorsCommand(ctx context.Context, c suite.Command, variables map[string]string) (sandbox.Command, error) {
	command := sandbox.Command{Dir: cmp.Or(c.Dir, j.Resources), Policy: sandbox.Policy{Off: true}, Limits: j.baseLimits()}
	command.Limits.Wall = cmp.Or(c.Limit, suite.DefaultCommandLimit)
	var built tool
	err := os.MkdirAll(j.Results, 0o755)
	if c.Program != "" && err == nil {
		built, err = j.Toolbox.get(ctx, j, c.Program)
		command.Limits.DeepStack = true
	}
	if err != nil {
		return command, err
	}
	environment := map[string]string{}
	set := func(entries []string) {
		for _, entry := range entries {
			name, value, _ := strings.Cut(entry, "=")
			environment[name] = value
		}
	}
	set(os.Environ())
	set(built.env)
	maps.Copy(environment, variables)
	set(c.Env)
	for _, name := range slices.Sorted(maps.Keys(environment)) {
		command.Env = append(command.Env, name+"="+environment[name])
	}
	command.Args = slices.Clone(built.args)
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

func (j *judgement) runCommand(ctx context.Context, c suite.Command, variables map[string]string) (suite.Finished, error) {
	command, err := j.authorsCommand(ctx, c, variables)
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
	result, err := sandbox.Run(ctx, command, stdin)
	if err == nil && result.Exceeded != sandbox.None {
		status, _ := limitOutcome(result.Exceeded)
		err = fmt.Errorf("%s was stopped: %s", cmp.Or(c.Program, filepath.Base(command.Args[0])), status)
	}
	return suite.Finished{Code: exitCode(result.Exit), Stdout: textio.Output(result.Stdout), Stderr: textio.Output(result.Stderr)}, err
}

// exitCode is minus the signal's number if one ended the process.
func exitCode(exit sandbox.Exit) int {
	if exit.Signal != 0 {
		return -int(exit.Signal)
	}
	return exit.Code
}
