package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"tested/feedback"
	"tested/internal/diagnostics"
	"tested/internal/dsl"
	"tested/internal/dsl/load"
	"tested/internal/generator"
	"tested/internal/oracle"
	"tested/internal/sandbox"
	"tested/internal/textio"
	"tested/internal/workspace"
)

const (
	maxSourceSize = 16 << 20
	// scratchName is our folder in the workdir, with the harnesses and working directories.
	scratchName = ".tested"
)

func (j *judgement) openResources(context.Context) (err error) {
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
	root, err := os.OpenRoot(j.Resources)
	if err != nil {
		return fmt.Errorf("resources: %w", err)
	}
	// Closed when it is collected, since the contexts that never ran are shown after the clean-up.
	j.resources = workspace.Resources{Root: root}
	return nil
}

// loadSuite follows readSubmission, since the submission may name its own language.
func (j *judgement) loadSuite(context.Context) (err error) {
	languages := dsl.Languages{Natural: j.NaturalLanguage, Programming: j.ProgrammingLanguage}
	if j.Suite == nil || !j.Suite.Serves(languages) {
		if j.Suite, err = load.SuiteFor(j.Resources, j.TestSuite, languages); err != nil {
			return err
		}
	}
	if len(j.Suite.Warnings) > 0 {
		j.record.note(feedback.Correct, []feedback.Message{forStaff(warnings(j.Suite.Warnings))}, nil)
	}
	return nil
}

func warnings(problems []*dsl.Problem) string {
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

var languageLine = regexp.MustCompile(`\A\s*(#!tested\b[ \t]*(.*))`)

func (j *judgement) readSubmission(context.Context) error {
	file, err := os.Open(j.Source)
	if err != nil {
		return fmt.Errorf("source: %w", err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxSourceSize+1))
	if err != nil {
		return fmt.Errorf("source: %w", err)
	}
	if len(data) > maxSourceSize {
		text := j.say.Text("source.large", "size", sandbox.Size(maxSourceSize))
		return &refusal{feedback.CompilationError, []feedback.Message{{Text: text}}}
	}
	j.source = textio.File(data)
	if at := languageLine.FindStringSubmatchIndex(j.source); at != nil {
		if name := strings.TrimSpace(j.source[at[4]:at[5]]); j.Packs.Has(name) || j.ProgrammingLanguage == "" {
			j.ProgrammingLanguage = name
		}
		// The line stays, empty, so that the others keep their numbers.
		j.source = j.source[:at[2]] + j.source[at[3]:]
	}
	return nil
}

func (j *judgement) loadLanguage(context.Context) error {
	if j.ProgrammingLanguage == "" {
		return errors.New(`the configuration has no "programming_language", and the submission no "#!tested LANGUAGE" line`)
	}
	language, err := j.Packs.Load(j.ProgrammingLanguage)
	if err != nil {
		return err
	}
	if j.generator, err = generator.New(language, cmp.Or(j.Suite.Namespace, "submission")); err != nil {
		return err
	}
	if problem := j.generator.Unsupported(j.Suite); problem != nil {
		return &refusal{feedback.InternalError, []feedback.Message{
			{Text: j.say.Text("judge.unsupported", "language", language.Title)}, forStaff(problem.Error()),
		}}
	}
	if err := os.MkdirAll(j.Workdir, 0o755); err != nil {
		return fmt.Errorf("workdir: %w", err)
	}
	// Toolchains print resolved paths, which must be recognised to be taken out.
	if j.Workdir, err = filepath.EvalSymlinks(j.Workdir); err != nil {
		return fmt.Errorf("workdir: %w", err)
	}
	j.scratch = filepath.Join(j.Workdir, scratchName)
	j.diagnostics = diagnostics.Reader{Rules: language.Diagnostics, Submission: j.generator.Submission, Scratch: j.scratch}
	j.oracles = &oracle.Oracles{Generator: j.generator, Diagnostics: j.diagnostics, Say: j.say, Resources: j.resources}
	j.record.expect(j.Suite, language.Name, func(c *dsl.Context) *feedback.Context { return j.notRun(c, feedback.Wrong) })
	return nil
}
