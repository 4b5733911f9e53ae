package judge

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"tested/internal/format/config"
	"tested/internal/judge/workspace"
	"tested/internal/lang/pack"
	"tested/internal/lang/render"
	"tested/internal/lang/toolchain"
	"tested/internal/sandbox"
	"tested/internal/suite"
)

const (
	// On Dodona the judge shares the submission's memory and 256 process ids, so it acts just below both.
	ownMemory    = 24 << 20
	maxProcesses = 200
	maxFileSize  = 256 << 20
	// leastOutput keeps a small output_limit, which is about feedback, from failing ordinary programs.
	leastOutput = 1 << 20
	mostOutput  = 64 << 20
)

func (j *judgement) setUpSandbox(context.Context) (err error) {
	if j.Options.Sandbox != config.SandboxOff {
		for _, feature := range sandbox.Features() {
			if feature.Available {
				continue
			}
			if j.Options.Sandbox == config.SandboxRequired {
				return fmt.Errorf("the sandbox is required, but this machine lacks %s: %s", feature.Name, feature.Detail)
			}
			j.Log.Warn("the sandbox lacks "+feature.Name, "detail", feature.Detail)
		}
	}
	files := cmp.Or(j.Files, j.Workdir)
	// Where the workdir holds the exercise itself, the answers stay out of the copy.
	if j.seed, err = workspace.NewSeed(files, append(j.private(), filepath.Join(j.Resources, j.TestSuite), filepath.Join(files, scratchName))); err != nil {
		return err
	}
	for name, text := range j.extras {
		j.seed.Put(name, text)
	}
	if !j.Options.OpenData {
		j.seed.Put(j.generator.Submission, j.source)
	}
	j.sources = j.seed.Matching(j.generator.Pack.Sources)
	return nil
}

func (j *judgement) private() []string {
	paths := []string{j.Resources, j.Source, j.Results}
	for _, path := range j.Private {
		if absolute, err := filepath.Abs(path); err == nil {
			paths = append(paths, absolute)
		}
	}
	return paths
}

func (j *judgement) findToolchain(ctx context.Context) (err error) {
	if j.toolchain, err = toolchain.Find(ctx, j.generator.Pack); err != nil {
		return err
	}
	sources := slices.Collect(maps.Keys(j.sources))
	for name := range j.extras {
		if pack.Joins(j.generator.Pack.Sources, filepath.Base(name)) {
			sources = append(sources, name)
		}
	}
	slices.Sort(sources)
	j.setting = render.Setting{
		Source: j.generator.Source(j.source), Sources: sources, Tools: j.toolchain.Tools,
		Options: j.Options.Language[j.ProgrammingLanguage], Optimize: j.Options.CompilerOptimizations,
		Native:      j.Options.Conventions == config.NativeConventions,
		MemoryLimit: int64(j.baseLimits().Memory),
	}
	return nil
}

// baseLimits hold for everything that runs on the submission's behalf.
func (j *judgement) baseLimits() sandbox.Limits {
	return sandbox.Limits{
		Memory:    sandbox.Size(j.MemoryLimit - min(ownMemory, j.MemoryLimit/10)),
		Output:    sandbox.Size(min(max(j.OutputLimit/5*2, leastOutput), mostOutput)),
		FileSize:  maxFileSize,
		Processes: maxProcesses,
	}
}

// contextLimits adds a context's own limits, and room for the output that it expects.
func (j *judgement) contextLimits(context *suite.Context) sandbox.Limits {
	limits := j.baseLimits()
	limits.Wall, limits.CPU = context.Limits.Time, cmp.Or(context.Limits.CPU, context.Limits.Time)
	limits.Memory = j.memoryFor(context)
	if own := context.Limits.Output; own > 0 {
		limits.Output = sandbox.Size(own)
		return limits
	}
	for _, testcase := range context.Testcases {
		expected := j.resources.Size(testcase.Stdout.Content) + j.resources.Size(testcase.Stderr.Content)
		for _, file := range testcase.Files.Expected {
			expected += j.resources.Size(file.Content)
		}
		for node := range testcase.Return.Value.All() {
			expected += int64(len(node.Text) + len(node.Type))
		}
		limits.Output += sandbox.Size(2 * expected)
	}
	return limits
}

func (j *judgement) memoryFor(context *suite.Context) sandbox.Size {
	most := j.baseLimits().Memory
	return min(cmp.Or(sandbox.Size(context.Limits.Memory), most), most)
}

// withVariables returns an environment in which these variables are set.
func withVariables(env []string, variables map[string]string) []string {
	for _, name := range slices.Sorted(maps.Keys(variables)) {
		env = slices.DeleteFunc(env, func(entry string) bool { return strings.HasPrefix(entry, name+"=") })
		env = append(env, name+"="+variables[name])
	}
	return env
}

// place is where a confined command runs, and may write.
type place struct{ dir, temporary string }

// confined expands one of the pack's commands, to run in the sandbox. Its Args are empty if it expands to nothing.
func (j *judgement) confined(line string, data *render.Unit, at place) (sandbox.Command, error) {
	command := sandbox.Command{
		Dir: at.dir, Limits: j.baseLimits(),
		Env: append(slices.Clone(j.toolchain.Env), "HOME="+at.temporary, "TMPDIR="+at.temporary),
		Policy: sandbox.Policy{
			Off: j.Options.Sandbox == config.SandboxOff, Network: j.NetworkEnabled,
			Read: append(slices.Clone(j.toolchain.Read), data.Dir), Write: []string{at.dir, at.temporary},
			Hidden: append(j.private(), j.Workdir),
		},
	}
	command.Policy.Hidden = slices.DeleteFunc(command.Policy.Hidden, func(path string) bool { return path == "" })
	for _, name := range slices.Sorted(maps.Keys(data.Cached)) {
		if dir := data.Cached[name]; dir != "" {
			command.Policy.Read = append(command.Policy.Read, dir)
		}
	}
	language := j.generator.Pack
	variables := map[string]string{}
	for name, template := range language.Env {
		var err error
		if variables[name], err = j.generator.Expand(template, data); err != nil {
			return command, err
		}
	}
	maps.Copy(variables, j.Suite.Env)
	command.Env = withVariables(command.Env, variables)
	for _, template := range language.Read {
		path, err := j.generator.Expand(template, data)
		if err != nil {
			return command, err
		}
		if path != "" {
			command.Policy.Read = append(command.Policy.Read, path)
		}
	}
	arguments, err := j.generator.Command(line, data)
	if err == nil && len(arguments) > 0 {
		command.Args, err = j.toolchain.Resolve(arguments)
		j.Log.Debug("command", "dir", at.dir, "arguments", command.Args)
	}
	return command, err
}
