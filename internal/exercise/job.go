package exercise

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tested/feedback"
	"tested/internal/config"
	"tested/internal/judge"
	"tested/internal/pack"
	"tested/internal/workspace"
)

// Choice is what an author picks in place of the exercise's own. Each part may be empty.
type Choice struct{ Submission, Suite, Language string }

// Job finds the suite, the submission and its language. The job has no workdir yet.
func (e *Exercise) Job(choice Choice, packs pack.Library) (judge.Job, error) {
	job := judge.Job{Config: e.Config, Packs: packs}
	var err error
	if job.Resources, job.TestSuite, err = e.FindSuite(choice.Suite); err != nil {
		return job, err
	}
	job.ProgrammingLanguage = cmp.Or(choice.Language, job.ProgrammingLanguage)
	if job.Source = choice.Submission; job.Source == "" {
		if job.Source, err = e.findSolution(job.ProgrammingLanguage, packs); err != nil {
			return job, err
		}
	}
	if choice.Language == "" {
		job.ProgrammingLanguage = LanguageOf(job.Source, job.ProgrammingLanguage, packs)
	}
	return job, nil
}

// FindSuite returns the exercise's resources, and the path below them of its suite or of the chosen one.
func (e *Exercise) FindSuite(chosen string) (resources, suite string, err error) {
	resources = filepath.Join(e.Dir, "evaluation")
	if !exists(resources) {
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
	return "", "", fmt.Errorf("%s has no %s; name a suite with -t, or as test_suite in config.json", resources, strings.Join(candidates, " or "))
}

// findSolution prefers a file that is named as a solution, and one in the language if that is known.
func (e *Exercise) findSolution(language string, packs pack.Library) (string, error) {
	var extensions []string
	for _, name := range packs.Names() {
		if language == "" || name == language {
			extensions = append(extensions, extensionsOf(name, packs)...)
		}
	}
	if len(extensions) == 0 {
		_, err := packs.Load(language)
		return "", err
	}
	for _, dir := range []string{filepath.Join(e.Dir, "solution"), e.Dir} {
		entries, _ := os.ReadDir(dir)
		var named, others []string
		for _, entry := range entries {
			name := strings.ToLower(entry.Name())
			switch {
			case entry.IsDir() || !slices.Contains(extensions, strings.TrimPrefix(filepath.Ext(name), ".")):
			case slices.ContainsFunc(solutionNames, func(start string) bool { return strings.HasPrefix(name, start) }):
				named = append(named, entry.Name())
			case dir != e.Dir:
				others = append(others, entry.Name())
			}
		}
		if found := append(named, others...); len(found) > 0 {
			return filepath.Join(dir, found[0]), nil
		}
	}
	return "", fmt.Errorf("%s has no solution (*.%s); name a submission with -s", filepath.Join(e.Dir, "solution"), strings.Join(slices.Compact(extensions), ", *."))
}

var solutionNames = []string{"solution", "correct", "oplossing"}

func extensionsOf(language string, packs pack.Library) []string {
	if p, err := packs.Load(language); err == nil {
		return p.Extensions
	}
	return nil
}

// LanguageOf goes by a file's extension, and keeps to usual unless that points at another language.
func LanguageOf(file, usual string, packs pack.Library) string {
	extension := strings.TrimPrefix(filepath.Ext(file), ".")
	if extension == "" || usual != "" && !packs.Has(usual) {
		return usual
	}
	for _, name := range append([]string{usual}, packs.Names()...) {
		if slices.Contains(extensionsOf(name, packs), extension) {
			return name
		}
	}
	return usual
}

// Judge runs a job in a temporary copy of Dodona's layout, which teachers' checks count on.
func (e *Exercise) Judge(ctx context.Context, job judge.Job) (_ *feedback.Judgement, err error) {
	root, err := os.MkdirTemp("", "tested-")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, workspace.RemoveAll(root)) }()
	if err := e.layOut(root, &job); err != nil {
		return nil, err
	}
	return judge.Run(ctx, job), nil
}

func (e *Exercise) layOut(root string, job *judge.Job) error {
	source, err := os.ReadFile(job.Source)
	if err != nil {
		return err
	}
	resources, err := filepath.Abs(job.Resources)
	if err != nil {
		return err
	}
	job.Private = append(job.Private, e.Dir, job.Source, root)
	job.Source, job.Workdir, job.CheckDir = filepath.Join(root, "submission", "source"), filepath.Join(root, "workdir"), filepath.Join(root, "judge")
	if files := filepath.Join(e.Dir, "workdir"); exists(files) {
		job.Files = files
	}
	return errors.Join(
		workspace.WriteFile(root, "submission/source", string(source)),
		os.Mkdir(job.CheckDir, 0o755),
		os.Symlink(resources, filepath.Join(root, "resources")),
	)
}
