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
	"tested/internal/lang/toolchain"
	"tested/internal/sandbox"
	"tested/internal/suite"
)

// setUpOracles starts the host of custom checks, if the suite has any, so that it is ready by the first one.
func (j *judgement) setUpOracles(ctx context.Context) error {
	for _, program := range j.Suite.Tools {
		j.Toolbox.start(j, program)
	}
	found := map[string]bool{}
	for context := range j.Suite.Contexts() {
		for _, testcase := range context.Testcases {
			for _, check := range testcase.CustomChecks() {
				if found[check.File] {
					continue
				}
				file, err := j.resources.Open(suite.Content{Source: check.File})
				if err != nil {
					return suite.Problemf(check.Pos, "%v", err)
				}
				found[check.File] = file.Close() == nil
			}
		}
	}
	if len(found) == 0 {
		return nil
	}
	dir := filepath.Join(j.scratch, "checks")
	command, err := j.checkHostCommand(ctx, dir)
	if err != nil {
		return fmt.Errorf("custom checks: %w", err)
	}
	j.oracles.Host = &checkhost.Host{Command: command, Log: filepath.Join(dir, "log")}
	j.oracles.Call = checkhost.Call{
		EvaluationDirectory: j.Resources, SubmissionPath: j.Source,
		ProgrammingLanguage: j.ProgrammingLanguage, NaturalLanguage: j.NaturalLanguage,
	}
	j.atCleanUp(j.oracles.Host.Close)
	return j.oracles.Host.Start()
}

func (j *judgement) checkHostCommand(ctx context.Context, dir string) (sandbox.Command, error) {
	// A check is the teacher's code: it reads the answers, and gets our own environment.
	command := sandbox.Command{Dir: j.CheckDir, Env: os.Environ(), Policy: sandbox.Policy{Off: true}, Limits: j.baseLimits()}
	writer, tools, err := j.checkLanguage(ctx)
	if err != nil {
		return command, err
	}
	if err := copyFiles(writer.Pack, "runtime", dir); err != nil {
		return command, err
	}
	arguments, err := writer.Command(writer.Pack.CheckHost, &render.Unit{Dir: dir, Setting: render.Setting{Tools: tools.Tools}})
	if err != nil {
		return command, err
	}
	if len(arguments) == 0 {
		return command, fmt.Errorf("the pack %q has no check_host", writer.Pack.Name)
	}
	command.Args, err = tools.Resolve(arguments)
	return command, err
}

func (j *judgement) checkLanguage(ctx context.Context) (*render.Generator, *toolchain.Toolchain, error) {
	name, err := pack.CustomCheckLanguage()
	if err != nil || name == j.generator.Pack.Name && !j.Suite.Programs {
		return j.generator, j.toolchain, err
	}
	language, err := j.Packs.Load(name)
	if err != nil {
		return nil, nil, err
	}
	writer, err := render.New(language, j.Suite.Namespace)
	if err != nil {
		return nil, nil, err
	}
	tools, err := toolchain.Find(ctx, language)
	return writer, tools, err
}

// copyFiles writes one of a pack's folders to dir.
func copyFiles(language *pack.Pack, from, dir string) error {
	files, err := language.Files(from)
	for _, file := range files {
		if err := workspace.WriteFile(dir, file.Name, file.Text); err != nil {
			return err
		}
	}
	return err
}
