package kattis

import (
	"cmp"
	"maps"
	"math"
	"path"
	"slices"

	"tested/internal/format/document"
	"tested/internal/format/yamlfile"
	"tested/internal/suite"
	"tested/internal/text/spell"
)

const modernFile = "test_group.yaml"

var (
	sharedKeys = []string{
		"args", "output_validator_args", "full_feedback", "input_validator_args", "input_visualizer_args", "output_visualizer_args",
	}
	caseShape  = document.Shape{Name: "a map", Lenient: true, Keys: append([]string{"hint", "description"}, sharedKeys...)}
	groupShape = document.Shape{Name: "a map", Lenient: true, Keys: append([]string{
		"max_score", "score_aggregation", "require_pass", "static_validation_score", "static_validator_args",
		// The drafts had these.
		"scoring", "output_validator_flags", "input_validator_flags",
	}, sharedKeys...)}
	unbounded = math.Inf(1)
)

// modernSettings are those of sample, secret or a group in secret. Only the caseSettings are inherited.
type modernSettings struct {
	caseSettings
	pos         suite.Position
	most        float64
	aggregation string
	required    flags
}

func (s *caseSettings) read(y yamlfile.Reader, n *document.Node) {
	if value := n.Get("args"); value != nil {
		s.arguments = y.Strings(value)
	}
	if value := n.Get("output_validator_args", "output_validator_flags"); value != nil {
		s.flags = readFlags(y, value)
	}
	if value := n.Get("full_feedback"); value != nil {
		s.shown = y.Bool(value)
	}
}

// readGroup reports whether the folder has settings of its own.
func (r *reader) readGroup(folder *node, s *modernSettings) bool {
	s.pos = folder.pos()
	walk := func(y yamlfile.Reader, n *document.Node) {
		y.Map(n, groupShape)
		s.pos = y.Pos(n)
		s.read(y, n)
		draft := n.Get("scoring")
		if value := cmp.Or(n.Get("max_score"), draft.Get("score")); value.IsWord("unbounded") {
			s.most = unbounded
		} else if value != nil {
			if s.most = y.Number(value); s.most < 0 {
				y.Mismatch(value, `0 or more, or "unbounded"`)
			}
		}
		s.aggregation = cmp.Or(y.Choice(cmp.Or(n.Get("score_aggregation"), draft.Get("aggregation")), "pass-fail", "sum", "min"), s.aggregation)
		if value := cmp.Or(n.Get("require_pass"), draft.Get("require_pass")); value != nil {
			s.required = readFlags(y, value)
		}
		if !r.scoring {
			y.Unused(n, `unless the problem's type is "scoring"`, "max_score", "score_aggregation")
		}
		if key := n.Key("static_validation_score"); key != nil {
			y.Errorf(key, "static validators are not supported, and the grade would be wrong without this one")
		}
	}
	return r.Read(path.Join(folder.path(), modernFile), walk) || r.Read(path.Join(folder.path(), legacyFile), walk)
}

func (r *reader) gradeModern(data *node) {
	r.Suite.Grading = suite.Grading{Verdict: suite.FirstError, LastOnly: r.scoring}
	if !r.scoring {
		r.takeShortcut(&r.Suite.Grading)
	}
	earlier := map[string]*suite.Group{}
	for _, folder := range data.children {
		s := modernSettings{caseSettings: caseSettings{flags: r.validatorFlags, shown: folder.isSample()}, most: 100, aggregation: "sum"}
		r.readGroup(folder, &s)
		r.Suite.Groups = append(r.Suite.Groups, r.modernGroup(folder, s, earlier))
	}
}

func (r *reader) takeShortcut(rules *suite.Grading) {
	rules.StopOnReject, r.shortcuts = true, append(r.shortcuts, rules)
}

// modernGroup adds the group to earlier, which holds those that it may require.
func (r *reader) modernGroup(folder *node, s modernSettings, earlier map[string]*suite.Group) *suite.Group {
	group := newGroup(folder)
	group.Pos, group.Grading.Verdict = s.pos, suite.FirstError
	for _, name := range s.required.words {
		if earlier[name] == nil {
			r.Errorf(s.required.pos, "require_pass: got %q, want sample or an earlier group%s", name, spell.Hint(name, slices.Sorted(maps.Keys(earlier))))
		}
		group.DependsOn = append(group.DependsOn, earlier[name])
	}
	var loose []*node
	for _, child := range folder.children {
		inner := modernSettings{caseSettings: s.caseSettings, most: unbounded, aggregation: "pass-fail"}
		if child.isCase || folder.name != "secret" || !r.readGroup(child, &inner) {
			loose = append(loose, child.cases()...)
			continue
		}
		if r.scoring && inner.most == unbounded && s.most != unbounded {
			r.Errorf(inner.pos, "the group needs a max_score, since that of secret is not unbounded")
		}
		group.Groups = append(group.Groups, r.modernGroup(child, inner, earlier))
	}
	switch {
	case len(loose) > 0 && len(group.Groups) > 0:
		r.Errorf(suite.Position{File: loose[0].path() + ".in"}, "the case is in no group, though secret has groups; a group is a folder with a %s", modernFile)
	case len(folder.cases()) == 0 && !folder.isSample():
		r.Errorf(folder.pos(), "the group has no cases")
	}
	r.score(group, &s, folder, len(loose))
	slices.SortStableFunc(loose, func(a, b *node) int { return cmp.Compare(a.name, b.name) })
	for _, one := range loose {
		own := s.caseSettings
		r.Read(one.path()+".yaml", func(y yamlfile.Reader, n *document.Node) {
			y.Map(n, caseShape)
			own.read(y, n)
		})
		addContext(group, r.context(one, own))
	}
	earlier[folder.name] = group
	return group
}

// score sets the group's rules, and in s what each of its cases is worth.
func (r *reader) score(group *suite.Group, s *modernSettings, folder *node, cases int) {
	rules := &group.Grading
	switch {
	case !r.scoring:
		s.worth.Accepted = 1
		r.takeShortcut(rules)
		return
	case folder.isSample():
		s.scoring = scoreIgnored
		return
	case s.aggregation == "pass-fail":
		if s.most == unbounded {
			r.Errorf(s.pos, "a pass-fail group needs a max_score")
		}
		rules.Score, rules.Points = suite.Polar, s.most
		r.takeShortcut(rules)
		return
	case s.aggregation == "min":
		rules.Score, s.worth.Accepted = suite.Minimum, s.most
		// A group that fails may still have a part of its score.
		if cases > 0 {
			r.takeShortcut(rules)
		}
	default:
		// A part of the score is an accepted submission with that score.
		rules.AcceptIfAny, s.worth.Accepted = folder.name == "secret", s.most/float64(max(cases, 1))
	}
	if s.most == unbounded {
		s.scoring, s.worth.Accepted = scoreRequired, 0
		if len(r.validators) == 0 && cases > 0 {
			r.Errorf(s.pos, "an unbounded score needs an output validator that writes score.txt")
		}
	} else {
		s.scoring, rules.Best, rules.Range = scoreOptional, new(s.most), &[2]float64{0, s.most}
	}
}
