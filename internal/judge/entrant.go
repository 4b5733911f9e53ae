package judge

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"

	"tested/internal/format/config"
	"tested/internal/judge/oracle"
	"tested/internal/judge/rules"
	"tested/internal/judge/submission"
	"tested/internal/judge/workspace"
	"tested/internal/lang/build"
	"tested/internal/lang/render"
	"tested/internal/sandbox"
	"tested/internal/suite"
	"tested/internal/text/files"
	"tested/internal/text/memo"
	"tested/internal/text/messages"
	"tested/internal/text/textio"
)

// site is what the programs of one judgement share.
type site struct {
	engine          *Engine
	plan            *plan
	resources       workspace.Resources
	clock           *clock
	say             messages.Catalogue
	naturalLanguage string
	log             *slog.Logger

	slot   *sandbox.Slot
	policy sandbox.Policy
	// sharesTmp lets the submission use the machine's /tmp, if the slot has none.
	sharesTmp bool
	// files is the folder that a working directory starts as, apart from the paths in leftOut.
	files   string
	leftOut []string
}

// entrant is a program that is put to the tests: the submission, or the model solution of a random test.
type entrant struct {
	narrator
	overseer
	// scratch is the folder for its harnesses, and box the one in the slot for its working directories.
	scratch, box string
	handedIn     *submission.Submission
	program      build.Program
	seed         *workspace.Seed

	builder build.Builder
	setting render.Setting
	// sources holds the text of the exercise's files that join the compilation, by path.
	sources map[string]string
	// uncached are the cache entries that it had to do without.
	uncached []build.Entry
	// facts are what its code is made of, once a rule has asked.
	facts memo.Map[struct{}, *rules.Facts]

	unitCount atomic.Int64
	hiring    sync.Mutex
	workers   []*worker
}

// overseer is the exercise's side of each trial. A model solution has none.
type overseer struct {
	authors authors
	hooks   hookQueue
	// keepsOutput is set if a hook or the caller may look for a context's output in TDIR.
	keepsOutput bool
	observe     func(*suite.Testcase, oracle.Observed)
}

func newEntrant(ctx context.Context, at *site, language, scratch string) (*entrant, error) {
	p, err := at.plan.strategy.pack(at.engine.Packs, language)
	if err != nil {
		return nil, err
	}
	g, err := at.engine.Generator(ctx, p, at.plan.suite.Namespace)
	if err != nil {
		return nil, err
	}
	// The submission's box has the same path every time. Further ones are for model solutions.
	box := filepath.Join(at.slot.Dir(), "box")
	if err = os.Mkdir(box, 0o755); errors.Is(err, fs.ErrExist) {
		box, err = os.MkdirTemp(at.slot.Dir(), "box-")
	}
	return &entrant{narrator: newNarrator(at, g, scratch, box), scratch: scratch, box: box}, err
}

func (en *entrant) close() {
	for _, w := range en.workers {
		w.close()
	}
	_ = files.Remove(en.box)
	if en.handedIn != nil {
		_ = en.handedIn.Close()
	}
}

func (en *entrant) read(source, name string) (err error) {
	if en.handedIn, err = submission.Open(source); err != nil {
		return unreadableSource(en.say, err)
	}
	reader := sourceReader{handedIn: en.handedIn, name: name, suite: en.plan.suite, resources: en.resources, say: en.say}
	if en.program, err = en.plan.strategy.read(reader, en.generator); err != nil {
		return err
	}
	// Only now is the name of the main file known.
	en.narrator = newNarrator(en.site, en.program.Generator, en.scratch, en.box)
	return nil
}

// gatherFiles settles what a clean working directory holds.
func (en *entrant) gatherFiles() (err error) {
	if en.seed, err = workspace.NewSeed(en.files, en.leftOut); err != nil {
		return err
	}
	for name, text := range en.program.Files {
		en.seed.Put(name, text)
	}
	en.sources = map[string]string{}
	for name, path := range en.seed.Matching(en.generator.Pack.Sources) {
		data, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		en.sources[name] = textio.File(data)
	}
	texts := slices.AppendSeq(slices.Collect(maps.Values(en.program.Files)), maps.Values(en.sources))
	slices.Sort(texts)
	en.narrator = newNarrator(en.site, en.generator.Knowing(texts), en.scratch, en.box)
	return nil
}

func (en *entrant) findToolchain(ctx context.Context) error {
	tools, err := en.engine.Toolchain(ctx, en.generator.Pack)
	if err != nil {
		return err
	}
	s, options := en.plan.suite, en.plan.options
	en.builder = build.Builder{
		Generator: en.generator, Toolchain: tools, Policy: en.policy, Slot: en.slot, Limits: en.plan.limits.base(), StepTime: s.CompileTime, Env: s.Env, Log: en.log,
		Residents: en.engine.residents,
	}
	if s.CompileMemory > 0 {
		en.builder.Limits.Memory = min(en.builder.Limits.Memory, sandbox.Size(s.CompileMemory))
	}
	sources := slices.AppendSeq(en.program.Companions(), maps.Keys(en.sources))
	slices.Sort(sources)
	en.setting = render.Setting{
		Source: en.generator.Source(en.program.Main()), Sources: sources, Tools: tools.Tools,
		Options: options.Language[en.generator.Pack.Name], Optimize: options.CompilerOptimizations,
		Native: options.Conventions == config.NativeConventions, MemoryLimit: int64(en.builder.Limits.Memory),
	}
	return nil
}

func (en *entrant) findCached() (err error) {
	en.setting.Cached, en.uncached, err = en.builder.Cached(en.engine.cache, en.setting.Optimize)
	return err
}
