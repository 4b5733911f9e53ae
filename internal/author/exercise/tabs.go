package exercise

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tested/internal/judge"
	"tested/internal/suite"
	"tested/internal/text/spell"
)

// OnlyTabs keeps the tabs with these names, in any letter case, in a job's suite.
func OnlyTabs(job *judge.Job, wanted []string) error {
	job.Narrow = func(s *suite.Suite) error { return keepTabs(s, job.TestSuite, wanted) }
	return job.Narrow(job.Suite)
}

func keepTabs(s *suite.Suite, file string, wanted []string) error {
	var names []string
	for _, group := range s.Groups {
		names = append(names, group.Name)
	}
	among := func(list []string, name string) bool {
		return slices.ContainsFunc(list, func(other string) bool { return strings.EqualFold(other, name) })
	}
	for _, name := range wanted {
		if !among(names, name) {
			return fmt.Errorf("%s has no tab %q%s", file, name, cmp.Or(spell.Hint(name, names), fmt.Sprintf("; it has %q", names)))
		}
	}
	s.Groups = slices.DeleteFunc(s.Groups, func(group *suite.Group) bool { return !among(wanted, group.Name) })
	return nil
}
