package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"tested/feedback"
	"tested/internal/format/config"
	"tested/internal/format/load"
	"tested/internal/judge/oracle"
	"tested/internal/judge/workspace"
	"tested/internal/lang/diagnostics"
	"tested/internal/lang/pack"
	"tested/internal/lang/render"
	"tested/internal/suite"
)

// scratchName is our folder in the workdir, with the harnesses and working directories.
const scratchName = ".tested"

func (j *judgement) checkDirectories(context.Context) (err error) {
	var problems []error
	for _, path := range []struct {
		key   string
		value *string
	}{{"resources", &j.Resources}, {"source", &j.Source}, {"workdir", &j.Workdir}} {
		if *path.value == "" {
			problems = append(problems, fmt.Errorf("the configuration lacks the key %q", path.key))
		}
		*path.value, err = filepath.Abs(*path.value)
		problems = append(problems, err)
	}
	if err := errors.Join(problems...); err != nil {
		return err
	}
	if err := os.MkdirAll(j.Workdir, 0o755); err != nil {
		return fmt.Errorf("workdir: %w", err)
	}
	// Toolchains print resolved paths, which must be recognised to be taken out.
	if j.Workdir, err = filepath.EvalSymlinks(j.Workdir); err != nil {
		return fmt.Errorf("workdir: %w", err)
	}
	j.scratch, j.keepsResults = filepath.Join(j.Workdir, scratchName), j.Results != ""
	if j.Results, err = filepath.Abs(cmp.Or(j.Results, filepath.Join(j.scratch, "results"))); err != nil {
		return err
	}
	if j.Toolbox == nil {
		j.Toolbox = NewToolbox(filepath.Join(j.scratch, "tools"))
		j.atCleanUp(j.Toolbox.Close)
	}
	if err := workspace.RemoveAll(j.scratch); err != nil {
		return err
	}
	return os.Mkdir(j.scratch, 0o755)
}

func (j *judgement) openResources(context.Context) error {
	root, err := os.OpenRoot(j.Resources)
	if err != nil {
		return fmt.Errorf("resources: %w", err)
	}
	// Closed when it is collected, since the contexts that never ran are shown after the clean-up.
	j.resources = workspace.Resources{Root: root, Generated: j.Results}
	return nil
}

func (j *judgement) loadSuite(context.Context) (err error) {
	// A suite can vary with the language, which the submission may name.
	j.heedLanguageLine()
	languages := suite.Languages{Natural: j.NaturalLanguage, Programming: j.ProgrammingLanguage}
	if j.Suite == nil || !j.Suite.Serves(languages) {
		dir := j.Resources
		if !isFile(filepath.Join(dir, j.TestSuite)) && isFile(filepath.Join(j.Results, j.TestSuite)) {
			dir = j.Results // a hook has made it
		}
		if j.Suite, err = load.SuiteWith(dir, j.TestSuite, languages, j.Setup()); err == nil && j.Narrow != nil {
			err = j.Narrow(j.Suite)
		}
		if err != nil {
			return err
		}
	}
	for _, hook := range j.Suite.Hooks {
		if !hook.PerTest && hook.Time < loadTime {
			return suite.Problemf(hook.Pos, "got a hook at time %d, want %d or later: only then is the suite read", hook.Time, loadTime)
		}
	}
	j.addHooks(j.Suite.Hooks)
	j.Options.OpenData = j.Options.OpenData || j.Suite.OpenData
	j.Options.Parallel = j.Options.Parallel || j.Suite.Parallel
	j.names = map[*suite.Context]string{}
	for context := range j.Suite.Contexts() {
		j.names[context] = cmp.Or(context.Name, strconv.Itoa(len(j.names)+1))
	}
	var notes []feedback.Message
	for _, note := range j.Suite.Notes {
		notes = append(notes, feedback.Message{Text: note.Text, Format: note.Format})
	}
	if len(j.Suite.Warnings) > 0 {
		notes = append(notes, forStaff(warnings(j.Suite.Warnings)))
	}
	j.record.note(feedback.Correct, notes, nil)
	return nil
}

// Setup returns what the suite's reader may ask about the job.
func (job Job) Setup() suite.Setup {
	return suite.Setup{Variables: job.Variables, Extensions: func() []string {
		language, err := job.Packs.Load(job.ProgrammingLanguage)
		if err != nil || len(language.Extensions) == 0 {
			return nil // loading the language says why
		}
		if own := extensionOf(cmp.Or(job.SourceName, job.Source)); slices.Index(language.Extensions, own) > 0 {
			return []string{language.Extensions[0], own}
		}
		return language.Extensions[:1]
	}}
}

func warnings(problems []*suite.Problem) string {
	const mostShown = 20
	var lines []string
	for _, problem := range problems[:min(len(problems), mostShown)] {
		lines = append(lines, fmt.Sprintf("%s: warning: %s", problem.Pos, problem.Message))
	}
	if more := len(problems) - mostShown; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more warnings", more))
	}
	return strings.Join(lines, "\n")
}

func (j *judgement) loadLanguage(ctx context.Context) error {
	language, err := j.loadPack()
	if err != nil {
		return err
	}
	if j.generator, err = render.New(language, cmp.Or(j.Suite.Namespace, "submission")); err != nil {
		return err
	}
	if problem := j.generator.Unsupported(j.Suite); problem != nil {
		return &refusal{status: feedback.InternalError, messages: []feedback.Message{
			{Text: j.say.Text("judge.unsupported", "language", language.Title)}, forStaff(problem.Error()),
		}}
	}
	j.setDiagnostics()
	j.record.expect(ctx, j.Suite, language.Name, j)
	return nil
}

func (j *judgement) setDiagnostics() {
	j.diagnostics = diagnostics.Reader{Rules: j.generator.Pack.Diagnostics, Submission: j.generator.Submission, Scratch: j.scratch}
	j.oracles = &oracle.Oracles{Generator: j.generator, Diagnostics: j.diagnostics, Say: j.say, Resources: j.resources, Hints: j.Options.Hints,
		Subtypes: j.Options.Conventions == config.NativeConventions}
}

func (j *judgement) loadPack() (*pack.Pack, error) {
	if j.Options.OpenData {
		j.Options.Linter, j.Options.Language = false, nil
		return pack.None(), nil
	}
	if j.ProgrammingLanguage == "" {
		return nil, errors.New(`the configuration has no "programming_language", and the submission no "#!tested LANGUAGE" line`)
	}
	language, err := j.Packs.Load(j.ProgrammingLanguage)
	if err != nil || !j.Suite.Programs {
		return language, err
	}
	return language.AsProgram()
}
