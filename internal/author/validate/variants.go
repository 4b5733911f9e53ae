package validate

import (
	"strings"

	"tested/internal/author/exercise"
	"tested/internal/format/load"
	"tested/internal/suite"
)

// variantProblems returns what is wrong with a suite in any of the languages that it has variants for.
func variantProblems(job exercise.Job, s *suite.Suite) (errors, warnings []*suite.Problem) {
	if !s.Varies() {
		return nil, s.Warnings
	}
	missing, warnings, err := load.Translations(job.Resources, job.TestSuite)
	if err != nil {
		return exercise.Problems(err, job.TestSuite), s.Warnings
	}
	return nil, append(missing, warnings...)
}

// unsupported returns why its own variant of a suite cannot be solved in a language, or nil. It also says whether the judge runs it all the same.
func (c *checker) unsupported(job exercise.Job, s *suite.Suite, language string) (problem *suite.Problem, runs bool) {
	if !s.Allows(language) {
		return suite.Problemf(suite.Position{}, "only %s may be used", strings.Join(s.OnlyLanguages, ", ")), false
	}
	if s.Programs {
		if _, err := c.languages[language].Pack.AsProgram(); err != nil {
			return suite.Problemf(suite.Position{}, "%v", err), false
		}
		return nil, true
	}
	job.ProgrammingLanguage = language
	if !s.Serves(suite.Languages{Natural: job.NaturalLanguage, Programming: language}) {
		var err error
		if s, err = exercise.LoadSuite(job); err != nil {
			return exercise.Problems(err, job.TestSuite)[0], false
		}
	}
	if problem := c.languages[language].Unsupported(s); problem != nil {
		return problem, false
	}
	return unreachable(s, c.languages[language].Pack), true
}
