package suite

import "slices"

// UnitTest is a teacher's own test, for a framework of the submission's language. Its testcase is alone in its context.
// A suite is read with one for all tests of a tab, since only that framework can tell them apart.
type UnitTest struct {
	// Files holds paths among the resources, by language.
	Files map[string][]string
	// File and ID say which test it is, once they have been listed.
	File, ID string
}

// RunsInHarness reports whether the context's input is code or a run of the program, and so neither a rule nor a unit test.
func (c *Context) RunsInHarness() bool {
	return !slices.ContainsFunc(c.Testcases, func(t *Testcase) bool { return t.Rule != nil || t.UnitTest != nil })
}

// Replaced returns a copy of the suite in which each context has given way to those that replace returns.
func (s *Suite) Replaced(replace func(*Context) []*Context) *Suite {
	copies := map[*Group]*Group{}
	var copyOf func(*Group) *Group
	copyOf = func(original *Group) *Group {
		group := *original
		group.Contexts, group.Groups, group.DependsOn = nil, nil, nil
		for _, needed := range original.DependsOn {
			group.DependsOn = append(group.DependsOn, copies[needed])
		}
		for context, inner := range original.Children() {
			if inner != nil {
				group.Groups = append(group.Groups, copyOf(inner))
				continue
			}
			added := replace(context)
			group.Contexts = append(group.Contexts, added...)
			for _, earlier := range group.Groups {
				earlier.Ahead += len(added)
			}
		}
		group.Ahead, copies[original] = 0, &group
		return &group
	}
	whole := *s
	whole.Groups = copyOf(s.Root()).Groups
	return &whole
}
