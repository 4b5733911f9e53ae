package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tested/feedback"
	"tested/internal/format/config"
	"tested/internal/judge/checkhost"
	"tested/internal/judge/grade"
	"tested/internal/judge/workspace"
	"tested/internal/sandbox"
	"tested/internal/suite"
	"tested/internal/text/files"
)

// scratchName is our folder in the workdir, with the harnesses and working directories.
const scratchName = ".tested"

func (j *judgement) scratch() string { return filepath.Join(j.submission.Workdir, scratchName) }

// results returns TDIR.
func (j *judgement) results() string {
	return cmp.Or(j.submission.Results, filepath.Join(j.scratch(), "results"))
}

func (j *judgement) resourcesDir() string { return absolute(j.exercise.spec.Resources) }

func absolute(path string) string {
	if whole, err := filepath.Abs(path); path != "" && err == nil {
		return whole
	}
	return path
}

func (j *judgement) checkDirectories(context.Context) (err error) {
	s := &j.submission
	s.Source, s.Workdir, s.Results = absolute(s.Source), absolute(s.Workdir), absolute(s.Results)
	for _, given := range [][2]string{{"resources", j.resourcesDir()}, {"source", s.Source}, {"workdir", s.Workdir}} {
		if given[1] == "" {
			err = errors.Join(err, fmt.Errorf("the configuration lacks the key %q", given[0]))
		}
	}
	if err != nil {
		return err
	}
	if err := os.MkdirAll(s.Workdir, 0o755); err != nil {
		return fmt.Errorf("workdir: %w", err)
	}
	// Toolchains print resolved paths, which must be recognised to be taken out.
	if s.Workdir, err = filepath.EvalSymlinks(s.Workdir); err != nil {
		return fmt.Errorf("workdir: %w", err)
	}
	if err := files.Remove(j.scratch()); err != nil {
		return err
	}
	if err := os.Mkdir(j.scratch(), 0o755); err != nil {
		return err
	}
	off := cmp.Or(j.engine.sandbox, j.exercise.spec.Options.Sandbox) == config.SandboxOff
	j.slot, err = sandbox.NewSlot(filepath.Join(j.scratch(), "slot"), sandbox.SlotOptions{Plain: off && !j.engine.confineAuthors})
	return err
}

func (j *judgement) openResources(context.Context) error {
	root, err := os.OpenRoot(j.resourcesDir())
	if err != nil {
		return fmt.Errorf("resources: %w", err)
	}
	j.resources = workspace.Resources{Root: root, Generated: j.results()}
	return nil
}

func (j *judgement) loadSuite(ctx context.Context) (err error) {
	x, s := j.exercise, &j.submission
	// A suite can vary with the language, which the submission may name.
	if named := languageNamedIn(s.Source); named != "" && (s.Language == "" || x.engine.Packs.Has(named)) {
		s.Language = named
	}
	switch name := x.spec.TestSuite; {
	case x.spec.Suite != nil || !MayGenerateSuite(x.spec.Hooks):
		j.plan, err = x.plan(ctx, x.variant(*s))
	case !isFile(filepath.Join(j.resourcesDir(), name)) && isFile(filepath.Join(j.results(), name)):
		j.plan, err = x.read(nil, j.results(), x.variant(*s))
	default:
		j.plan, err = x.read(nil, j.resourcesDir(), x.variant(*s))
	}
	if err != nil {
		return err
	}
	j.clock.set(j.plan.limits.time)
	j.add(j.plan.suite.Hooks, false)
	j.record.note(feedback.Correct, notesOf(j.plan.suite), nil)
	return nil
}

func notesOf(s *suite.Suite) (notes []feedback.Message) {
	const mostShown = 20
	for _, note := range s.Notes {
		notes = append(notes, feedback.Message{Text: note.Text, Format: note.Format})
	}
	var lines []string
	for _, problem := range s.Warnings[:min(len(s.Warnings), mostShown)] {
		lines = append(lines, fmt.Sprintf("%s: warning: %s", problem.Pos, problem.Message))
	}
	if more := len(s.Warnings) - mostShown; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more warnings", more))
	}
	if len(lines) > 0 {
		notes = append(notes, forStaff(strings.Join(lines, "\n")))
	}
	return notes
}

// authors returns what runs hooks, validators and graders, with all that is known so far.
func (j *judgement) authors() authors {
	s, spec := j.submission, j.exercise.spec
	a := authors{
		dir: j.resourcesDir(), results: j.results(), resources: j.resources, limits: j.exercise.ownLimits(),
		tools: j.exercise.tools, clock: j.clock, slot: j.slot, variables: variablesOf(spec.Variables),
	}
	maps.Copy(a.variables, map[string]string{
		"PDIR": a.dir, "TDIR": a.results, "BOXDIR": harnessDir(j.scratch(), 1), "SOURCE": s.Source, "WORKDIR": s.Workdir,
		"LANGUAGE": s.Language, "NATURAL_LANGUAGE": s.NaturalLanguage,
	})
	if j.engine.confineAuthors {
		a.confinement = &confinement{
			engine: j.engine, network: spec.NetworkEnabled, temporary: filepath.Join(j.scratch(), "authors"),
			read: []string{a.dir, s.Source, s.Workdir}, write: []string{a.results}, hidden: []string{j.scratch()},
		}
	}
	if j.plan != nil {
		a.limits, a.toolLimits, a.edits = j.plan.limits, j.plan.suite.ToolLimits, j.plan.suite.Edits
		maps.Copy(a.variables, j.plan.suite.Variables)
	}
	return a
}

func (j *judgement) loadLanguage(ctx context.Context) (err error) {
	if j.entrant, err = newEntrant(ctx, &j.site, j.submission.Language, j.scratch()); err != nil {
		return err
	}
	j.atCleanUp(j.entrant.close)
	g := j.entrant.generator
	if problem := g.Unsupported(j.plan.suite); problem != nil {
		refused := refuse(feedback.InternalError, j.say.Text("judge.unsupported", "language", g.Pack.Title))
		refused.messages = append(refused.messages, forStaff(problem.Error()))
		return refused
	}
	if err := j.listUnitTests(ctx); err != nil {
		return err
	}
	graders := j.authors()
	j.record.expect(j.entrant.narrator, func(group *suite.Group, children []grade.Child) (feedback.Grade, error) {
		return graders.gradeGroup(ctx, group, children)
	})
	return nil
}

func (j *judgement) readSubmission(context.Context) error {
	return j.entrant.read(j.submission.Source, j.submission.Name)
}

func (j *judgement) setUpSandbox(context.Context) error {
	if err := j.settlePolicy(); err != nil {
		return err
	}
	if err := j.entrant.gatherFiles(); err != nil {
		return err
	}
	return j.slot.Enlarge(roomFor(j.plan.suite, j.resources, j.entrant.seed, j.plan.workers()))
}

// settlePolicy decides what programs may see, and which of the exercise's files they get.
func (j *judgement) settlePolicy() error {
	spec, s, mode := j.exercise.spec, j.submission, j.plan.options.Sandbox
	if err := j.checkSandbox(mode); err != nil {
		return err
	}
	var private []string
	for _, path := range slices.Concat([]string{spec.Resources, s.Source, j.results(), j.exercise.tools.dir}, spec.Private, s.Private) {
		if path != "" {
			private = append(private, absolute(path))
		}
	}
	j.policy = sandbox.Policy{Off: mode == config.SandboxOff, Network: spec.NetworkEnabled, Hidden: append(slices.Clone(private), s.Workdir)}
	// Where the workdir holds the exercise itself, the answers stay out of the copy.
	j.files = cmp.Or(spec.Files, s.Workdir)
	j.leftOut = append(private, filepath.Join(spec.Resources, spec.TestSuite), filepath.Join(j.files, scratchName))
	// Where /tmp is the machine's, names in it could clash with those of other judgements. A platform runs only one.
	j.sharesTmp = spec.Platform
	return nil
}

func (j *judgement) checkSandbox(mode string) error {
	if mode == config.SandboxOff {
		return nil
	}
	for _, feature := range sandbox.Features() {
		if !feature.Available && mode == config.SandboxRequired {
			return fmt.Errorf("the sandbox is required, but this machine lacks %s: %s", feature.Name, feature.Detail)
		} else if !feature.Available {
			j.log.Warn("the sandbox lacks "+feature.Name, "detail", feature.Detail)
		}
	}
	return nil
}

func (j *judgement) findToolchain(ctx context.Context) error { return j.entrant.findToolchain(ctx) }
func (j *judgement) findCached(context.Context) error        { return j.entrant.findCached() }

// setUpOracles starts what the suite's own checks need, so that it is ready by the first one.
func (j *judgement) setUpOracles(ctx context.Context) error {
	a, s := j.authors(), j.submission
	for _, program := range j.plan.suite.Tools {
		a.startBuilding(program)
	}
	var hooks hookQueue
	hooks.add(slices.Concat(j.exercise.spec.Hooks, j.plan.suite.Hooks), true)
	j.entrant.overseer = overseer{authors: a, hooks: hooks, keepsOutput: s.Results != "" || len(j.exercise.spec.Hooks)+len(j.plan.suite.Hooks) > 0, observe: s.Observe}
	if needed, err := hasCustomChecks(j.plan.suite, j.resources); !needed {
		return err
	}
	host, err := a.opening(j.entrant.box).checkHost(ctx, j.engine, filepath.Join(j.scratch(), "checks"), s.CheckDir)
	if err != nil {
		return fmt.Errorf("custom checks: %w", err)
	}
	j.entrant.oracles.Host, j.entrant.oracles.Call = host, checkhost.Call{
		EvaluationDirectory: a.dir, SubmissionPath: s.Source, ProgrammingLanguage: s.Language, NaturalLanguage: s.NaturalLanguage,
	}
	j.atCleanUp(host.Close)
	return host.Start()
}

// startLinter never fails, and nor does collectLinter: a linter's trouble is for staff alone.
func (j *judgement) startLinter(ctx context.Context) error {
	if j.linting = startLinting(ctx, j.entrant, j.record); j.linting != nil {
		j.atCleanUp(j.linting.stop)
	}
	return nil
}

func (j *judgement) collectLinter(context.Context) error {
	if j.linting != nil {
		j.linting.collect(j.record)
	}
	return nil
}

func (j *judgement) generateHarness(context.Context) error {
	j.tester = newTester(j.entrant, j.record)
	return j.tester.generateFirst()
}

func (j *judgement) compile(ctx context.Context) error { return j.tester.compile(ctx) }

func (j *judgement) runTests(ctx context.Context) error {
	if j.tester == nil {
		j.tester = newTester(j.entrant, j.record)
	}
	return j.tester.runTests(ctx)
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
