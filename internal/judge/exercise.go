package judge

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"time"

	"tested/internal/format/config"
	"tested/internal/format/load"
	"tested/internal/lang/pack"
	"tested/internal/suite"
	"tested/internal/text/memo"
)

// Spec says what an exercise is. Its Source is only a sample, for a suite that depends on a file's extension.
type Spec struct {
	config.Config
	// Suite, if set, stands in for TestSuite in the languages that it serves. It then belongs to the exercise.
	Suite *suite.Suite
	// Adjust, if set, changes each suite that is read, as by removing the tests that should not run.
	Adjust func(*suite.Suite) error
	// CaseTime, if set, is the CPU time of every context.
	CaseTime time.Duration
	// Files is the folder with the exercise's files, if a submission's Workdir does not hold them already.
	Files string
	// Private lists further paths that no submission may read.
	Private []string
	// Variables, as NAME=value, are for the suite's reader and for hooks.
	Variables []string
	// Platform says that the time and memory limits are those of a platform, which ends the judge at them.
	Platform bool
}

// Exercise is a prepared exercise. It holds for as long as its files do not change, and is safe for concurrent use.
type Exercise struct {
	engine *Engine
	spec   Spec
	plans  memo.Map[variant, *plan]
	tools  *toolbox
}

// variant is all that a suite can depend on.
type variant struct {
	suite.Languages
	extension string
}

// plan is one variant of the suite, with all that follows from it settled.
type plan struct {
	suite    *suite.Suite
	options  config.Options
	limits   limits
	strategy strategy
	names    map[*suite.Context]string
	// renews is set if every context gets a clean working directory.
	renews bool
	// answers holds what the model solution does with the inputs of each random test.
	answers memo.Map[batchKey, []answer]
	// listed holds, by language, the plan in which each unit test is a context.
	listed memo.Map[string, *plan]
}

// Prepare returns the exercise of a spec, which the caller closes. Each variant of its
// suite is read, and gets its limits, when it is first asked for.
func (e *Engine) Prepare(spec Spec) *Exercise {
	return &Exercise{engine: e, spec: spec, tools: newToolbox(e)}
}

// Vary returns the same exercise under another spec. It shares the validators that were built, and needs no closing.
func (x *Exercise) Vary(spec Spec) *Exercise {
	return &Exercise{engine: x.engine, spec: spec, tools: x.tools}
}

// Close removes the programs that were built. No judgement may be under way.
func (x *Exercise) Close() { x.tools.close() }

// Suite returns the suite for a programming language, or for the exercise's own if that is "". It must not be changed.
func (x *Exercise) Suite(language string) (*suite.Suite, error) {
	p, err := x.plan(context.Background(), x.variant(Submission{Language: language, Source: x.spec.Source}))
	if err != nil {
		return nil, err
	}
	return p.suite, nil
}

func (x *Exercise) variant(s Submission) variant {
	return variant{
		suite.Languages{Natural: cmp.Or(s.NaturalLanguage, x.spec.NaturalLanguage), Programming: cmp.Or(s.Language, x.spec.ProgrammingLanguage)},
		pack.Extension(cmp.Or(s.Name, s.Source)),
	}
}

// plan reads the suite once, and again only for a variant that differs.
func (x *Exercise) plan(ctx context.Context, v variant) (*plan, error) {
	first, err := x.plans.Get(ctx, variant{}, func() (*plan, error) { return x.read(x.spec.Suite, x.spec.Resources, v) })
	if err != nil || first.suite.Serves(v.Languages) && !first.suite.Variants.ByExtension {
		return first, err
	}
	return x.plans.Get(ctx, v, func() (*plan, error) { return x.read(nil, x.spec.Resources, v) })
}

// read makes a plan of the given suite or, without one, of that in dir.
func (x *Exercise) read(s *suite.Suite, dir string, v variant) (_ *plan, err error) {
	if s == nil {
		if s, err = load.SuiteWith(dir, x.spec.TestSuite, v.Languages, x.setup(v)); err != nil {
			return nil, err
		}
	}
	for _, hook := range s.Hooks {
		if !hook.PerTest && hook.Time < loadTime {
			return nil, suite.Problemf(hook.Pos, "got a hook at time %d, want %d or later: only then is the suite read", hook.Time, loadTime)
		}
	}
	if x.spec.CaseTime > 0 {
		s.LimitTime(x.spec.CaseTime)
	}
	if x.spec.Adjust != nil {
		if err := x.spec.Adjust(s); err != nil {
			return nil, err
		}
	}
	return x.settle(s), nil
}

// ownLimits are those that hold until the suite is read.
func (x *Exercise) ownLimits() limits { return limitsOf(x.spec.Config).within(x.engine.ceiling) }

func (x *Exercise) settle(s *suite.Suite) *plan {
	p := &plan{suite: s, options: x.spec.Options, limits: limitsOf(x.spec.Config), names: map[*suite.Context]string{}}
	p.strategy = strategyFor(s, p.options)
	p.options.Sandbox = cmp.Or(x.engine.sandbox, p.options.Sandbox)
	p.options.CompilerOptimizations = p.options.CompilerOptimizations || s.Optimize
	p.options.Parallel = (p.options.Parallel || s.Parallel) && !s.SharedDirectory
	p.renews = p.options.IsolateFiles || p.options.Parallel || s.Programs && !s.SharedDirectory
	if !x.spec.Platform {
		p.limits.makeRoomFor(s)
	}
	p.limits = p.limits.within(x.engine.ceiling)
	for context := range s.Contexts() {
		p.names[context] = cmp.Or(context.Name, strconv.Itoa(len(p.names)+1))
	}
	return p
}

// setup returns what the suite's reader may ask about a judgement.
func (x *Exercise) setup(v variant) suite.Setup {
	return suite.Setup{Variables: x.spec.Variables, Extensions: func() []string {
		language, err := x.engine.Packs.Load(v.Programming)
		if err != nil {
			return nil // loading the language says why
		}
		if slices.Index(language.Extensions, v.extension) > 0 {
			return []string{language.Extensions[0], v.extension}
		}
		return language.Extensions[:1]
	}}
}
