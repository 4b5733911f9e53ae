package validate

import (
	"maps"
	"os"
	"slices"

	"tested/internal/author/exercise"
	"tested/internal/judge/workspace"
	"tested/internal/lang/lint"
	"tested/internal/suite"
)

// linterFiles warns of the options whose files a linter could not read. Students would get no remarks, and not know it.
func (c *checker) linterFiles(job exercise.Job, config string) {
	root, err := os.OpenRoot(job.Resources)
	if err != nil {
		return
	}
	defer root.Close()
	for _, language := range slices.Sorted(maps.Keys(job.Options.Language)) {
		name, wanted := job.Options.LinterFor(language)
		if !wanted || c.languages[language] == nil {
			continue
		}
		linter, _ := lint.Load(c.languages[language].Pack, name)
		if linter == nil {
			continue
		}
		for _, err := range linter.CheckOptions(language, job.Options.Language[language], workspace.Resources{Root: root}) {
			c.add(Warning, suite.Problemf(suite.Position{File: config}, "%v", err))
		}
	}
}
