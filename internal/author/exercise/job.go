package exercise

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
	"tested/internal/format/load"
	"tested/internal/judge"
	"tested/internal/judge/submission"
	"tested/internal/judge/workspace"
	"tested/internal/lang/pack"
	"tested/internal/suite"
	"tested/internal/text/files"
	"tested/internal/text/spell"
	"tested/internal/text/textio"
)

// Choice is what an author picks in place of the exercise's own. Each part may be empty.
type Choice struct{ Submission, Suite, Language string }

// Job finds the suite, the submission and its language. The job has no workdir yet.
func (e *Exercise) Job(choice Choice, packs pack.Library) (judge.Job, error) {
	job, err := e.BareJob(choice, packs)
	if err != nil {
		return job, err
	}
	if job.Source = choice.Submission; job.Source == "" {
		solutions, err := e.Solutions(job.ProgrammingLanguage, packs)
		if err != nil {
			return job, err
		}
		if len(solutions) == 0 {
			return job, fmt.Errorf("%s has no solution; name a submission with -s", e.solutionDir())
		}
		job.Source = solutions[0]
	}
	if choice.Language == "" {
		job.ProgrammingLanguage = LanguageOf(job.Source, job.ProgrammingLanguage, packs)
	}
	return job, nil
}

// BareJob finds the suite, and leaves the submission open.
func (e *Exercise) BareJob(choice Choice, packs pack.Library) (job judge.Job, err error) {
	job = judge.Job{Config: e.Config, Packs: packs, Local: true}
	job.ProgrammingLanguage = cmp.Or(choice.Language, job.ProgrammingLanguage)
	job.Resources, job.TestSuite, err = e.FindSuite(choice.Suite)
	return job, err
}

// SetLinter turns the linter on or off, whatever the exercise says for each language.
func SetLinter(job *judge.Job, on bool) {
	job.Options.Linter, job.Options.Language = on, maps.Clone(job.Options.Language)
	for name, options := range job.Options.Language {
		job.Options.Language[name] = maps.Clone(options)
		delete(job.Options.Language[name], "linter")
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
	hint := cmp.Or(spell.Hint(candidates[0], fileNames(resources)), "; name the suite as test_suite in config.json")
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
func LoadSuite(job judge.Job) (*suite.Suite, error) {
	s, err := load.SuiteWith(job.Resources, job.TestSuite, suite.Languages{Natural: job.NaturalLanguage, Programming: job.ProgrammingLanguage}, job.Setup())
	return s, Below(job.Resources, err)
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
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, part := range joined.Unwrap() {
			list = append(list, Problems(part, file)...)
		}
	} else if problem, ok := errors.AsType[*suite.Problem](err); ok {
		list = append(list, problem)
	} else if err != nil {
		list = append(list, suite.Problemf(suite.Position{File: file}, "%v", err))
	}
	return list
}

// Judge runs a job in a temporary copy of Dodona's layout, which teachers' checks count on.
// A job without a Source has an empty submission.
func (e *Exercise) Judge(ctx context.Context, job judge.Job) (_ *feedback.Judgement, err error) {
	root, err := os.MkdirTemp("", "tested-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, workspace.RemoveAll(root)) }()
	return e.JudgeIn(ctx, root, job)
}

// JudgeIn is Judge in an empty folder, which keeps the generated code.
func (e *Exercise) JudgeIn(ctx context.Context, root string, job judge.Job) (*feedback.Judgement, error) {
	if job.Suite != nil {
		fitLimits(&job)
	}
	if err := e.layOut(root, &job); err != nil {
		return nil, err
	}
	return judge.Run(ctx, job), nil
}

// ReadSource returns a submission, or nothing for an empty path. It stops
// well past the size that the judge refuses, so a huge file costs no memory.
func ReadSource(path string) ([]byte, error) {
	const most = 32 << 20
	if path == "" {
		return nil, nil
	}
	file, err := submission.OpenFile(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := files.ReadFrom(file, most)
	if files.IsTooLarge(err) {
		return data, nil
	}
	return data, err
}

// IsBundle reports whether a submission is a folder or a zip.
func IsBundle(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (info.IsDir() || strings.EqualFold(filepath.Ext(path), ".zip"))
}

// SourceText returns a submission to show, or nothing for a folder, a zip or a link.
func SourceText(path string) (string, error) {
	if IsBundle(path) || submission.IsLink(path) {
		return "", nil
	}
	source, err := ReadSource(path)
	return textio.File(source), err
}

// copySource leaves in place what is known by the names of its files, and a student's link, which the judge refuses.
func (e *Exercise) copySource(root string, job *judge.Job) (err error) {
	if e.isAuthors(job.Source) {
		if job.Source, err = submission.Authored(job.Source, filepath.Join(root, "authored"), nil); err != nil {
			return err
		}
	}
	if IsBundle(job.Source) || submission.IsLink(job.Source) || job.Source != "" && (job.Options.OpenData || job.Suite != nil && job.Suite.OpenData) {
		return nil
	}
	source, err := ReadSource(job.Source)
	if err != nil {
		return err
	}
	job.Source, job.SourceName = filepath.Join(root, "submission", "source"), filepath.Base(job.Source)
	return workspace.WriteFile(root, "submission/source", string(source))
}

func (e *Exercise) layOut(root string, job *judge.Job) error {
	resources, err := filepath.Abs(job.Resources)
	if err != nil {
		return err
	}
	job.Private = slices.Concat(job.Private, []string{e.Dir, root})
	if job.Source != "" {
		job.Private = append(job.Private, job.Source)
	}
	job.Workdir, job.CheckDir = filepath.Join(root, "workdir"), filepath.Join(root, "judge")
	if dir := filepath.Join(e.Dir, "workdir"); exists(dir) {
		job.Files = dir
	}
	return errors.Join(
		e.copySource(root, job),
		os.Mkdir(job.CheckDir, 0o755),
		os.Symlink(resources, filepath.Join(root, "resources")),
	)
}
