package judge

import (
	"context"
	"fmt"
	"path/filepath"

	"tested/internal/judge/checkhost"
	"tested/internal/judge/workspace"
	"tested/internal/lang/build"
	"tested/internal/lang/pack"
	"tested/internal/lang/render"
	"tested/internal/sandbox"
	"tested/internal/suite"
)

// hasCustomChecks reports whether a suite has any, and makes sure that their files can be read.
func hasCustomChecks(s *suite.Suite, resources workspace.Resources) (bool, error) {
	found := map[string]bool{}
	for context := range s.Contexts() {
		for _, testcase := range context.Testcases {
			for _, check := range testcase.CustomChecks() {
				if found[check.File] {
					continue
				}
				file, err := resources.Open(suite.Content{Source: check.File})
				if err != nil {
					return false, suite.Problemf(check.Pos, "%v", err)
				}
				found[check.File] = file.Close() == nil
			}
		}
	}
	return len(found) > 0, nil
}

// leastCheckMemory keeps a tight limit for the submission from failing a check that loads large libraries.
const leastCheckMemory = 2 << 30

// checkHost readies the process for custom checks, with its files in dir and its current directory in current.
func (a authors) checkHost(ctx context.Context, e *Engine, dir, current string) (*checkhost.Host, error) {
	name, err := pack.CustomCheckLanguage()
	if err != nil {
		return nil, err
	}
	language, err := e.Packs.Load(name)
	if err != nil {
		return nil, err
	}
	b, err := e.builder(ctx, language, "")
	if err == nil {
		err = b.CopyFiles("runtime", dir)
	}
	if err != nil {
		return nil, err
	}
	arguments, err := b.Generator.Command(language.CheckHost, &render.Unit{Dir: dir, Setting: render.Setting{Tools: b.Toolchain.Tools}})
	if err != nil {
		return nil, err
	}
	if len(arguments) == 0 {
		return nil, fmt.Errorf("the pack %q has no check_host", language.Name)
	}
	command := sandbox.Command{Dir: current, Slot: a.slot, Limits: a.limits.base()}
	command.Limits.Memory = max(command.Limits.Memory, leastCheckMemory)
	read := []string{dir}
	if current != "" {
		read = append(read, current, filepath.Join(current, "..", "resources")) // checks expect a platform's layout
	}
	if command.Policy, command.Env, err = a.confinement.start(ctx, read...); err != nil {
		return nil, err
	}
	if a.confinement != nil {
		command.Policy = b.Toolchain.Grant(command.Policy)
		command.Env = build.WithVariables(b.Toolchain.Env, variablesOf(command.Env))
	}
	command.Args, err = b.Toolchain.Resolve(arguments)
	return &checkhost.Host{Command: command, Log: filepath.Join(dir, "log"), Attend: a.clock.attend}, err
}
