package document

import (
	"math"
	"slices"

	"tested/internal/suite"
	"tested/internal/text/spell"
)

// Scores reads "points", "depends_on" and the scoring rule, under ruleKey, from the map of each of the suite's groups.
func (r *Reader) Scores(s *suite.Suite, maps []*Node, ruleKey string) {
	s.Scored = slices.ContainsFunc(maps, func(n *Node) bool { return n.Get("points") != nil })
	for context := range s.Contexts() {
		s.Scored = s.Scored || context.Worth != nil
	}
	places := map[string][]int{}
	for i, group := range s.Groups {
		places[group.Name] = append(places[group.Name], i)
	}
	for i, n := range maps {
		group := s.Groups[i]
		rule := r.Choice(n.Get(ruleKey), "graded", "proportional", "polar")
		if s.Scored {
			r.score(group, n.Get("points"), rule)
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

// Worth reads the "points" of a context's map. It returns nil if there are none.
func (r *Reader) Worth(n *Node) *suite.Worth {
	if n.Get("points") == nil {
		return nil
	}
	return &suite.Worth{Accepted: r.points(n.Get("points"))}
}

func (r *Reader) points(n *Node) float64 {
	if n == nil {
		return 0
	}
	return r.amount(n, 0, math.MaxInt32, "points from 0 up")
}

// score settles what a group and its contexts are worth. Contexts without points share what the others leave of the group's.
func (r *Reader) score(group *suite.Group, points *Node, rule string) {
	rules := map[string]suite.ScoreRule{"": suite.Graded, "graded": suite.Graded, "proportional": suite.Proportional, "polar": suite.Polar}
	group.Grading.Score, group.Grading.Points = rules[rule], r.points(points)
	var others []*suite.Context
	taken := 0.0
	for _, context := range group.Contexts {
		if context.Worth == nil {
			others = append(others, context)
		} else {
			taken += context.Worth.Accepted
		}
	}
	if len(others) == len(group.Contexts) {
		return
	}
	if rule == "" {
		group.Grading.Score = suite.Proportional
	}
	if taken = suite.RoundScore(taken); points == nil {
		group.Grading.Points = taken
	}
	rest := group.Grading.Points - taken
	if rest < 0 && len(others) > 0 {
		r.Errorf(points, "the contexts with points are worth %v together, which is more than this; give the others points too", taken)
	}
	for _, context := range others {
		context.Worth = &suite.Worth{Accepted: rest / float64(len(others))}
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
