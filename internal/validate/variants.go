package validate

import (
	"tested/internal/dsl"
	"tested/internal/dsl/load"
	"tested/internal/exercise"
	"tested/internal/judge"
)

// variantProblems returns what is wrong with a suite in any of the languages that it has variants for.
func variantProblems(job judge.Job, suite *dsl.Suite) (errors, warnings []*dsl.Problem) {
	if !suite.Varies() {
		return nil, suite.Warnings
	}
	missing, warnings, err := load.Translations(job.Resources, job.TestSuite)
	if err != nil {
		return exercise.Problems(err, job.TestSuite), suite.Warnings
	}
	return nil, append(missing, warnings...)
}

// unsupported returns why a language cannot run its own variant of a suite, or nil.
func (c *checker) unsupported(job judge.Job, suite *dsl.Suite, language string) *dsl.Problem {
	if suite.Programs {
		if _, err := c.languages[language].Pack.AsProgram(); err != nil {
			return dsl.Problemf(dsl.Position{}, "%v", err)
		}
		return nil
	}
	job.ProgrammingLanguage = language
	if !suite.Serves(dsl.Languages{Natural: job.NaturalLanguage, Programming: language}) {
		var err error
		if suite, err = exercise.LoadSuite(job); err != nil {
			return exercise.Problems(err, job.TestSuite)[0]
		}
	}
	return c.languages[language].Unsupported(suite)
}
