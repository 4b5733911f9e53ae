package exercise

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"tested/internal/format/config"
	"tested/internal/judge"
	"tested/internal/suite"
	"tested/internal/text/spell"
)

// Choice is what an author picks in place of the exercise's own. Each part may be empty.
type Choice struct{ Submission, Suite, Language string }

// Job is what to prepare, and on which engine. Its Source and language are those of the submission that was chosen, if any.
type Job struct {
	judge.Spec
	Engine *judge.Engine
	// folder is nil for a job that was not found in one.
	folder *Exercise
}

// Job finds the suite, the submission and its language.
func (e *Exercise) Job(choice Choice, engine *judge.Engine) (Job, error) {
	job, err := e.BareJob(choice, engine)
	if err != nil {
		return job, err
	}
	if job.Source = choice.Submission; job.Source == "" {
		solutions, err := e.Solutions(job.ProgrammingLanguage, engine)
		if err != nil {
			return job, err
		}
		if len(solutions) == 0 {
			return job, fmt.Errorf("%s has no solution; name a submission with -s", e.solutionDir())
		}
		job.Source = solutions[0]
	}
	if choice.Language == "" {
		job.ProgrammingLanguage = engine.LanguageOf(job.Source, job.ProgrammingLanguage)
	}
	return job, nil
}

// BareJob finds the suite, and leaves the submission open.
func (e *Exercise) BareJob(choice Choice, engine *judge.Engine) (job Job, err error) {
	job = Job{judge.Spec{Config: e.Config, Private: []string{e.Dir}}, engine, e}
	if dir := filepath.Join(e.Dir, "workdir"); exists(dir) {
		job.Files = dir
	}
	job.ProgrammingLanguage = cmp.Or(choice.Language, job.ProgrammingLanguage)
	job.Resources, job.TestSuite, err = e.FindSuite(choice.Suite)
	return job, err
}

// SetLinter turns the linter on or off, whatever the exercise says for each language. Its choice of a linter stays.
func SetLinter(job *Job, on bool) {
	job.Options.Linter, job.Options.Language = on, maps.Clone(job.Options.Language)
	for name, options := range job.Options.Language {
		if !on || !config.NamesLinter(options["linter"]) {
			job.Options.Language[name] = maps.Clone(options)
			delete(job.Options.Language[name], "linter")
		}
	}
}

// FindSuite returns the exercise's resources, and the path below them of its suite or of the chosen one.
func (e *Exercise) FindSuite(chosen string) (resources, s string, err error) {
	resources = filepath.Join(e.Dir, "evaluation")
	if !exists(resources) || e.Format != nil {
		resources = e.Dir
	}
	if chosen != "" && exists(chosen) {
		from, _ := filepath.Abs(resources)
		to, _ := filepath.Abs(chosen)
		if below, err := filepath.Rel(from, to); err == nil && filepath.IsLocal(below) {
			return resources, below, nil
		}
		return filepath.Dir(chosen), filepath.Base(chosen), nil
	}
	candidates := []string{config.DefaultSuite, "suite.yaml", "suite.yml"}
	if named := cmp.Or(chosen, e.Config.TestSuite); named != "" {
		candidates = []string{named}
	}
	for _, name := range candidates {
		if exists(filepath.Join(resources, name)) {
			return resources, name, nil
		}
	}
	if len(candidates) == 1 && judge.MayGenerateSuite(e.Config.Hooks) {
		return resources, candidates[0], nil
	}
	hint := spell.Hint(candidates[0], fileNames(resources))
	switch {
	case hint != "" || chosen != "":
	case e.Config.TestSuite != "":
		hint = ", which the configuration names as the suite"
	default:
		hint = "; name the suite as test_suite in config.json"
	}
	return "", "", suite.Problemf(suite.Position{File: resources}, "there is no %s%s", strings.Join(candidates, " or "), hint)
}

func fileNames(dir string) (names []string) {
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			names = append(names, entry.Name())
		}
	}
	return names
}

// LoadSuite reads a job's suite. Its problems name the file by its whole path.
func LoadSuite(job Job) (*suite.Suite, error) {
	prepared := job.Prepare()
	defer prepared.Close()
	return prepared.Suite("")
}

// Below makes the problems in an error name their files by way of dir.
func Below(dir string, err error) error {
	for _, problem := range Problems(err, "") {
		if problem.Pos != suite.CommandLine {
			problem.Pos.File = filepath.Join(dir, problem.Pos.File)
		}
	}
	return err
}

// Problems takes an error apart. A part that has no position is placed in file.
func Problems(err error, file string) (list []*suite.Problem) {
	for _, part := range suite.Parts(err) {
		problem, ok := errors.AsType[*suite.Problem](part)
		if !ok {
			problem = suite.Problemf(suite.Position{File: file}, "%v", part)
		}
		list = append(list, problem)
	}
	return list
}
