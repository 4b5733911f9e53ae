package rules

import (
	"slices"

	"tested/internal/suite"
)

// Checker holds one submission to rules. Where the facts leave doubt, the student has the benefit of it.
type Checker struct {
	Facts *Facts
	// Spell gives a function's name in the language's convention.
	Spell func(string) string
	// Asked reports whether the exercise asks for a function of this name. To call any other function of
	// one's own is never forbidden: a student may well write a "max" because the library's is.
	Asked func(name string) bool
}

// Cause is the way in which a rule is broken.
type Cause int

// The causes.
const (
	Present    Cause = iota // what is forbidden is there
	Absent                  // what is required is not
	Undefined               // the function that the rule is about is not there
	Unreadable              // the parser gave up on a file
)

// Breach is one place where a rule is broken. Line is 0 if there is none to point at.
type Breach struct {
	Cause Cause
	File  string
	Line  int
	// Name is the one among the rule's that it concerns.
	Name string
}

// Check returns nothing if the submission keeps the rule.
func (c Checker) Check(rule *suite.Rule) (breaches []Breach) {
	if unreadable := c.Facts.unreadable; len(unreadable) > 0 {
		return []Breach{{Cause: Unreadable, File: unreadable[0].File, Line: unreadable[0].Line}}
	}
	calls := only(c.Facts.calls, func(call Fact) bool { return rule.Required || !call.Unsure })
	inScope := func(Fact) bool { return true }
	var head Fact
	var roots []string
	if rule.In != "" {
		functions := c.named(rule.In)
		if len(functions) == 0 {
			return []Breach{{Cause: Undefined}}
		}
		for _, function := range functions {
			roots = append(roots, function.ID)
		}
		reached := graphOf(calls).reach(roots)
		head, inScope = functions[0], func(fact Fact) bool { return reached[fact.In] }
	}
	names := rule.Names
	if len(names) == 0 {
		names = []string{""}
	}
	for _, name := range names {
		found := only(c.occurrences(rule, name, calls, roots), inScope)
		if !rule.Required {
			for _, fact := range found {
				breaches = append(breaches, Breach{Present, fact.File, fact.Line, name})
			}
		} else if len(found) == 0 {
			breaches = append(breaches, Breach{Absent, head.File, head.Line, name})
		}
	}
	return slices.Compact(breaches)
}

// occurrences finds a rule's subject in all of the submission. roots are the functions that the rule is about.
func (c Checker) occurrences(rule *suite.Rule, name string, calls []Fact, roots []string) []Fact {
	switch rule.Subject {
	case suite.Loops:
		return c.Facts.loops
	case suite.Imports:
		return only(c.Facts.imports, func(fact Fact) bool { return isWithin(fact, name) })
	case suite.Recursion:
		// A method that passes its work to another class's method of the same name looks just like one that recurses.
		return recursive(only(calls, func(call Fact) bool { return rule.Required || len(call.To) == 1 }))
	}
	ownCounts := rule.Required || len(roots) > 0 && c.Asked(name)
	return only(calls, func(call Fact) bool {
		isRoot := slices.ContainsFunc(call.To, func(callee string) bool { return slices.Contains(roots, callee) })
		return c.isCalled(call, name) && (len(call.To) == 0 || ownCounts && (rule.Required || !isRoot))
	})
}
