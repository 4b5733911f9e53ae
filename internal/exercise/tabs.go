package exercise

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tested/internal/dsl"
	"tested/internal/judge"
	"tested/internal/spell"
)

// OnlyTabs keeps the tabs with these names, in any letter case, in a job's suite.
func OnlyTabs(job *judge.Job, wanted []string) error {
	job.Narrow = func(suite *dsl.Suite) error { return keepTabs(suite, job.TestSuite, wanted) }
	return job.Narrow(job.Suite)
}

func keepTabs(suite *dsl.Suite, file string, wanted []string) error {
	var names []string
	for _, group := range suite.Groups {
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
	suite.Groups = slices.DeleteFunc(suite.Groups, func(group *dsl.Group) bool { return !among(wanted, group.Name) })
	return nil
}
