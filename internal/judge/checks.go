package judge

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"tested/internal/judge/checkhost"
	"tested/internal/judge/workspace"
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

// newCheckHost readies the process for custom checks, with its files in dir and its current directory in current.
func newCheckHost(ctx context.Context, e *Engine, dir, current string, limits sandbox.Limits) (*checkhost.Host, error) {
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
	// A check is the teacher's code: it reads the answers, and gets our own environment.
	command := sandbox.Command{Dir: current, Env: os.Environ(), Policy: sandbox.Policy{Off: true}, Limits: limits}
	command.Args, err = b.Toolchain.Resolve(arguments)
	return &checkhost.Host{Command: command, Log: filepath.Join(dir, "log")}, err
}
