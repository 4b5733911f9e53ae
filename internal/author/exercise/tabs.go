package exercise

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tested/internal/suite"
	"tested/internal/text/spell"
)

// KeepTabs keeps the tabs with these names, in any letter case, in the suite of a file.
func KeepTabs(s *suite.Suite, file string, wanted []string) error {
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
