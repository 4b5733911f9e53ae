package document

import (
	"slices"

	"tested/internal/suite"
	"tested/internal/text/spell"
)

// Scores reads "points", "depends_on" and the scoring rule, under ruleKey, from the map of each of the suite's groups.
func (r *Reader) Scores(s *suite.Suite, maps []*Node, ruleKey string) {
	s.Scored = slices.ContainsFunc(maps, func(n *Node) bool { return n.Get("points") != nil })
	places := map[string][]int{}
	for i, group := range s.Groups {
		places[group.Name] = append(places[group.Name], i)
	}
	for i, n := range maps {
		group, points := s.Groups[i], r.Int(n.Get("points"))
		if points < 0 {
			r.Mismatch(n.Get("points"), "a number of points from 0 up")
		}
		rule := suite.Graded
		if r.Choice(n.Get(ruleKey), "graded", "polar") == "polar" {
			rule = suite.Polar
		}
		if s.Scored {
			group.Grading.Score, group.Grading.Points = rule, float64(points)
		} else {
			r.Unused(n, `without "points"`, ruleKey)
		}
		for _, name := range OneOrMore(n.Get("depends_on")) {
			if r.Full() {
				return
			}
			if needed := r.dependency(name, s.Groups, places, i); needed != nil {
				group.DependsOn = append(group.DependsOn, needed)
			}
		}
	}
}

// dependency finds the group that another, at index from, needs. It must come earlier, so there are no circles.
// places has the indices of the groups with each name.
func (r *Reader) dependency(n *Node, groups []*suite.Group, places map[string][]int, from int) *suite.Group {
	name := r.Text(n)
	if len(places[name]) == 0 {
		var names []string
		for _, group := range groups {
			names = append(names, group.Name)
		}
		r.Errorf(n, "there is no group %q to depend on%s", name, spell.Hint(name, names))
		return nil
	}
	switch at := places[name][0]; {
	case len(places[name]) > 1:
		r.Errorf(n, "more than one group is called %q", name)
	case at == from:
		r.Errorf(n, "%q depends on itself, which is circular", name)
	case at > from:
		r.Errorf(n, "%q comes later; a group can depend only on earlier ones, so that nothing is circular", name)
	default:
		return groups[at]
	}
	return nil
}

// OneOrMore returns the items of a list, or else n alone.
func OneOrMore(n *Node) []*Node {
	switch {
	case n == nil:
		return nil
	case n.Kind == List:
		return n.Items
	}
	return []*Node{n}
}
