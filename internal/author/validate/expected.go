package validate

import (
	"path/filepath"

	"tested/internal/author/exercise"
	"tested/internal/author/expect"
	"tested/internal/author/jury"
	"tested/internal/suite"
)

// expectations checks the grades that the exercise in dir, or the job's package, expects of its own submissions.
func (c *checker) expectations(job exercise.Job, s *suite.Suite, dir string) {
	var warnings []*suite.Problem
	var err error
	if jury.IsPackage(job) {
		dir = job.Resources
		warnings, err = jury.Validate(dir)
	} else {
		_, warnings, err = expect.ForSolutions(dir, s)
	}
	c.add(Error, exercise.Problems(exercise.Below(dir, err), dir)...)
	for _, warning := range warnings {
		warning.Pos.File = filepath.Join(dir, warning.Pos.File)
		c.add(Warning, warning)
	}
}
