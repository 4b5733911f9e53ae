package rules

import (
	"slices"
	"strings"
)

// partsOf splits a qualified name. A receiver that is not known leaves an empty first part.
func partsOf(name string) []string { return strings.Split(strings.ReplaceAll(name, "::", "."), ".") }

// endsIn reports whether a name's last parts are the wanted ones, as the suite or as the language spells them.
func (c Checker) endsIn(parts []string, wanted string) bool {
	want := partsOf(wanted)
	return len(parts) >= len(want) && slices.EqualFunc(parts[len(parts)-len(want):], want, func(got, want string) bool {
		return got == want || got == c.Spell(want)
	})
}

func (c Checker) isCalled(fact Fact, wanted string) bool {
	return slices.ContainsFunc(fact.Names, func(name string) bool { return c.endsIn(partsOf(name), wanted) })
}

// named returns the functions with a name, or else the methods of such a class.
// Of those, it takes the least deeply nested: a function goes before a method of the same name.
func (c Checker) named(wanted string) (found []Fact) {
	for _, ownParts := range []int{0, 1} {
		least := 0
		for _, function := range c.Facts.functions {
			for _, name := range function.Names {
				parts := partsOf(name)
				// A constructor has the name of its class, but does not stand for all of that.
				isConstructor := len(parts) > 1 && parts[len(parts)-1] == wanted && parts[len(parts)-2] == wanted
				if ownParts == 0 && isConstructor || !c.endsIn(parts[:len(parts)-ownParts], wanted) {
					continue
				}
				if found == nil || len(parts) < least {
					found, least = []Fact{function}, len(parts)
				} else if len(parts) == least {
					found = append(found, function)
				}
			}
		}
		if found != nil {
			break
		}
	}
	return found
}

// isWithin reports whether an import is of a module, or of a part of that.
func isWithin(fact Fact, module string) bool {
	return slices.ContainsFunc(fact.Names, func(name string) bool {
		rest, starts := strings.CutPrefix(name, module)
		return starts && (rest == "" || strings.ContainsAny(rest[:1], "./:"))
	})
}
