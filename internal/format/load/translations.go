package load

import (
	"cmp"
	"slices"

	"tested/internal/suite"
)

const mostReadings = 200

// Translations reads a suite for every pair of languages that it has variants for.
// It returns the places that lack one of those languages, and the warnings of each
// reading. The error joins the *suite.Problem values of the first reading that fails.
func Translations(dir, name string) (missing, warnings []*suite.Problem, err error) {
	parse, err := open(dir, name, suite.Setup{})
	if err != nil {
		return nil, nil, err
	}
	// Reading for no language in particular finds the first ones, and tries each default.
	natural, programming := []string{""}, []string{""}
	done := map[suite.Languages]bool{}
	for len(done) < len(natural)*len(programming) {
		for i := range len(natural) * len(programming) {
			languages := suite.Languages{Natural: natural[i%len(natural)], Programming: programming[i/len(natural)]}
			if done[languages] {
				continue
			}
			if len(done) == mostReadings {
				unread := suite.Problemf(suite.Position{File: name}, "only %d of the pairs of languages that the suite has variants for were checked", mostReadings)
				return missing, append(warnings, unread), nil
			}
			done[languages] = true
			s, err := parse(languages)
			if err != nil {
				return nil, nil, err
			}
			variants := s.Variants
			missing = addProblems(missing, slices.Concat(variants.Untranslated, variants.Unavailable))
			warnings = addProblems(warnings, s.Warnings)
			natural, programming = addNames(natural, variants.Natural), addNames(programming, variants.Programming)
		}
	}
	slices.SortStableFunc(missing, func(a, b *suite.Problem) int { return cmp.Or(a.Pos.Line-b.Pos.Line, a.Pos.Column-b.Pos.Column) })
	return missing, warnings, nil
}

func addProblems(all, more []*suite.Problem) []*suite.Problem {
	known := map[suite.Problem]bool{}
	return slices.DeleteFunc(append(all, more...), func(problem *suite.Problem) bool {
		repeated := known[*problem]
		known[*problem] = true
		return repeated
	})
}

func addNames(all, more []string) []string {
	for _, name := range more {
		if !slices.Contains(all, name) {
			all = append(all, name)
		}
	}
	return all
}
