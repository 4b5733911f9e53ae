package judge

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"tested/internal/judge/submission"
	"tested/internal/judge/workspace"
	"tested/internal/lang/build"
	"tested/internal/lang/diagnostics"
	"tested/internal/lang/render"
	"tested/internal/sandbox"
	"tested/internal/suite"
	"tested/internal/text/files"
	"tested/internal/text/messages"
)

// toolbox builds an exercise's own programs, such as validators, once for all its judgements.
type toolbox struct {
	engine *Engine
	// dir is made when it is first needed.
	dir   string
	alive context.Context
	stop  context.CancelFunc

	mu       sync.Mutex
	tools    map[string]*tool
	building sync.WaitGroup
}

// tool is a program that is being built. Its other fields are set once done is closed.
type tool struct {
	done      chan struct{}
	args, env []string
	// read lists the paths that it needs.
	read []string
	err  error
}

// recipe is all that building a tool takes.
type recipe struct {
	source string
	edits  suite.Edits
	limits limits
	// runMemory, if set, is what the program may take when it runs.
	runMemory int64
}

func newToolbox(e *Engine) *toolbox {
	b := &toolbox{engine: e, dir: filepath.Join(os.TempDir(), "tested-tools-"+rand.Text()), tools: map[string]*tool{}}
	b.alive, b.stop = context.WithCancel(context.Background())
	return b
}

func (b *toolbox) close() {
	b.stop()
	b.building.Wait()
	_ = files.Remove(b.dir)
}

// start returns the tool of a recipe, and begins to build it if nobody has. With retry, it does so after a failure too.
func (b *toolbox) start(r recipe, retry bool) *tool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if t := b.tools[r.source]; t != nil && (!retry || !endsWithin(t.done, 0) || t.err == nil) {
		return t
	}
	t, dir := &tool{done: make(chan struct{})}, filepath.Join(b.dir, rand.Text())
	b.tools[r.source] = t
	b.building.Go(func() {
		defer close(t.done)
		if t.err = guarded(func() error { return b.build(t, r, dir) }); t.err != nil {
			_ = files.Remove(dir)
		}
	})
	return t
}

func (b *toolbox) build(t *tool, r recipe, dir string) (err error) {
	if err := os.MkdirAll(filepath.Join(dir, "tmp"), 0o700); err != nil {
		return err
	}
	if r.source, err = submission.Authored(r.source, filepath.Join(dir, "source"), r.edits); err != nil {
		return err
	}
	slot, err := sandbox.NewSlot(filepath.Join(dir, "slot"), sandbox.SlotOptions{Plain: !b.engine.confineAuthors})
	if err != nil {
		return err
	}
	defer slot.Close()
	t.read = []string{dir, r.source}
	if isFile(filepath.Join(r.source, "build")) || isFile(filepath.Join(r.source, "run")) {
		t.args = []string{filepath.Join(dir, "files", "run")}
		return b.buildByScript(r, dir, slot)
	}
	language := b.engine.LanguageOf(r.source, "")
	if language == "" {
		t.args = []string{r.source}
		return nil
	}
	command, err := b.buildByPack(r, language, dir, slot)
	t.args, t.env, t.read = command.Args, command.Env, append(t.read, command.Policy.Read...)
	if b.engine.confineAuthors { // the tool serves other judgements too, so it writes only to the folders of each
		t.env = slices.DeleteFunc(t.env, func(entry string) bool {
			return strings.HasPrefix(entry, "HOME=") || strings.HasPrefix(entry, "TMPDIR=")
		})
	}
	return err
}

// buildByPack builds an author's program as a whole program.
func (b *toolbox) buildByPack(r recipe, language, dir string, slot *sandbox.Slot) (none sandbox.Command, err error) {
	p, err := wholeProgram{}.pack(b.engine.Packs, language)
	if err != nil {
		return none, err
	}
	builder, err := b.engine.builder(b.alive, p, "")
	if err != nil {
		return none, err
	}
	files, err := submission.Open(r.source)
	if err != nil {
		return none, err
	}
	defer files.Close()
	program, err := wholeProgram{}.read(sourceReader{handedIn: files, suite: &suite.Suite{}, say: messages.For("en")}, builder.Generator)
	if err != nil {
		return none, err
	}
	g := program.Generator
	builder.Generator, builder.Policy.Off, builder.Slot, builder.Limits = g, !b.engine.confineAuthors, slot, r.limits.base()
	setting := render.Setting{
		Source: g.Source(program.Main()), Sources: program.Companions(), Tools: builder.Toolchain.Tools,
		Optimize: true, MemoryLimit: int64(builder.Limits.Memory),
	}
	if setting.Cached, _, err = builder.Cached(b.engine.cache, true); err != nil {
		return none, err
	}
	u, err := g.Unit(setting, harnessDir(dir, 1), []*suite.Context{{Testcases: []*suite.Testcase{{}}}}, workspace.Resources{}.Text)
	if err == nil {
		err = builder.Write(u, program.Files)
	}
	if err != nil {
		return none, err
	}
	at := build.Place{Dir: u.Dir, Temporary: filepath.Join(dir, "tmp")}
	if outcome, err := builder.Compile(b.alive, u, at.Temporary); outcome.Exceeded != sandbox.None {
		status, _ := limitOutcome(outcome.Exceeded)
		return none, fmt.Errorf("the compiler was stopped: %s", status)
	} else if !outcome.OK {
		return none, errors.Join(err, errors.New(diagnostics.Reader{Rules: p.Diagnostics, Scratch: dir}.Clean(outcome.Output)))
	}
	run := u.At(0)
	run.MemoryLimit = cmp.Or(r.runMemory, run.MemoryLimit)
	return builder.RunCommand(p.Run, run, at)
}

// buildByScript serves a folder with its own "build", "run" or both.
func (b *toolbox) buildByScript(r recipe, home string, slot *sandbox.Slot) error {
	into := filepath.Join(home, "files")
	seed, err := workspace.NewSeed(r.source, nil)
	if err != nil {
		return err
	}
	dir, err := workspace.New(into, seed)
	if err != nil {
		return err
	}
	defer dir.Root.Close()
	// A zip or a careless checkout loses the mode.
	if err := dir.Root.Chmod("build", 0o755); !errors.Is(err, fs.ErrNotExist) {
		a := authors{dir: into, results: into, limits: r.limits, clock: newClock(), slot: slot}
		if b.engine.confineAuthors {
			a.confinement = &confinement{engine: b.engine, temporary: filepath.Join(home, "tmp"), write: []string{into}}
		}
		finished, err := a.run(b.alive, suite.Command{Args: []string{"./build"}}, nil)
		if err != nil || finished.Code != 0 {
			return errors.Join(err, errors.New(finished.Stdout+finished.Stderr))
		}
	}
	return dir.Root.Chmod("run", 0o755)
}
