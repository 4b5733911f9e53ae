package judge

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"tested/internal/format/config"
	"tested/internal/judge/submission"
	"tested/internal/judge/workspace"
	"tested/internal/lang/pack"
	"tested/internal/suite"
)

// Toolbox builds authors' programs, such as validators, once for all the judgements that share it.
type Toolbox struct {
	dir    string
	ctx    context.Context
	cancel context.CancelFunc

	mu       sync.Mutex
	builds   map[string]*build
	building sync.WaitGroup
}

// tool is how a built program starts.
type tool struct{ args, env []string }

type build struct {
	done chan struct{}
	tool tool
	err  error
}

// NewToolbox returns one that builds below dir.
func NewToolbox(dir string) *Toolbox {
	ctx, cancel := context.WithCancel(context.Background())
	return &Toolbox{dir: dir, ctx: ctx, cancel: cancel, builds: map[string]*build{}}
}

// Close stops the builds that are still going on.
func (b *Toolbox) Close() {
	b.cancel()
	b.building.Wait()
}

func (b *Toolbox) start(j *judgement, program string) *build {
	b.mu.Lock()
	defer b.mu.Unlock()
	key := filepath.Join(j.Resources, program)
	if b.builds[key] == nil {
		made := &build{done: make(chan struct{})}
		b.builds[key] = made
		// An author's program goes the way of a submission, outside the sandbox.
		builder := &judgement{Job: j.Job, say: j.say, resources: j.resources, record: newRecorder(nil)}
		builder.Suite, builder.SourceName = &suite.Suite{Programs: true, Constants: j.Suite.Constants}, ""
		builder.scratch = filepath.Join(b.dir, fmt.Sprint(len(b.builds)))
		builder.Options = config.Options{Sandbox: config.SandboxOff, CompilerOptimizations: true}
		b.building.Go(func() {
			defer close(made.done)
			made.err = guarded(func() (err error) {
				made.tool, err = builder.buildTool(b.ctx, program)
				return err
			})
		})
	}
	return b.builds[key]
}

func (b *Toolbox) get(ctx context.Context, j *judgement, program string) (tool, error) {
	made := b.start(j, program)
	select {
	case <-ctx.Done():
		return tool{}, context.Cause(ctx)
	case <-made.done:
	}
	if made.err != nil {
		return tool{}, fmt.Errorf("%s cannot be built: %w", program, made.err)
	}
	return made.tool, nil
}

func (j *judgement) buildTool(ctx context.Context, program string) (_ tool, err error) {
	if j.Source, err = j.resources.Path(program); err != nil {
		return tool{}, err
	}
	if j.Source, err = submission.Authored(j.Source, j.scratch+"-source", j.Suite.Constants); err != nil {
		return tool{}, err
	}
	if isFile(filepath.Join(j.Source, "build")) || isFile(filepath.Join(j.Source, "run")) {
		return j.buildByScript(ctx)
	}
	if j.ProgrammingLanguage, err = LanguageOf(j.Source, j.Packs); err != nil {
		return tool{}, err
	}
	if j.ProgrammingLanguage == "" {
		return tool{args: []string{j.Source}}, nil
	}
	defer func() { _ = j.cleanUp(ctx) }()
	temporary := filepath.Join(j.scratch, "tmp")
	if err := os.MkdirAll(temporary, 0o700); err != nil {
		return tool{}, err
	}
	for _, step := range []func(context.Context) error{j.loadLanguage, j.readSubmission, j.findToolchain, j.findCached} {
		if err := step(ctx); err != nil {
			return tool{}, err
		}
	}
	u, err := j.generate([]part{{contexts: []*suite.Context{{Testcases: []*suite.Testcase{{}}}}}})
	if err != nil {
		return tool{}, err
	}
	if output, ok, err := j.runSteps(ctx, j.generator.Pack.Compile, u.Unit, temporary); !ok {
		return tool{}, errors.Join(err, errors.New(j.diagnostics.Clean(output)))
	}
	command, err := j.confined(j.generator.Pack.Run, u.At(0), place{u.Dir, temporary})
	return tool{command.Args, command.Env}, err
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// buildByScript serves a folder with its own "build", "run" or both.
func (j *judgement) buildByScript(ctx context.Context) (tool, error) {
	seed, err := workspace.NewSeed(j.Source, nil)
	if err != nil {
		return tool{}, err
	}
	dir, err := workspace.New(j.scratch, seed)
	if err != nil {
		return tool{}, err
	}
	defer dir.Root.Close()
	// A zip or a careless checkout loses the mode.
	if err := dir.Root.Chmod("build", 0o755); !errors.Is(err, fs.ErrNotExist) {
		finished, err := j.runCommand(ctx, suite.Command{Args: []string{"./build"}, Dir: dir.Path}, nil)
		if err != nil || finished.Code != 0 {
			return tool{}, errors.Join(err, errors.New(finished.Stdout+finished.Stderr))
		}
	}
	return tool{args: []string{filepath.Join(dir.Path, "run")}}, dir.Root.Chmod("run", 0o755)
}

// LanguageOf names the language of a file, folder or zip by its extensions, or returns "".
func LanguageOf(path string, packs pack.Library) (string, error) {
	handedIn, err := submission.Open(path)
	if err != nil {
		return "", err
	}
	defer handedIn.Close()
	var extensions []string
	for _, name := range handedIn.Names {
		extensions = append(extensions, extensionOf(name))
	}
	return packs.ForExtensions(extensions), nil
}

func extensionOf(name string) string { return strings.TrimPrefix(filepath.Ext(name), ".") }
