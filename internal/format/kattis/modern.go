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
	caseShape = document.Shape{Name: "a map", Lenient: true, Keys: append([]string{"hint", "description"}, sharedKeys...)}
	// The drafts had "scoring", and the two keys that end in "_flags".
	scoringKeys = []string{"max_score", "score_aggregation", "require_pass", "scoring"}
	staticKeys  = []string{"static_validation_score", "static_validator_args"}
	groupShape  = document.Shape{Name: "a map", Lenient: true, Keys: slices.Concat(
		scoringKeys, staticKeys, sharedKeys, []string{"output_validator_flags", "input_validator_flags"},
	)}
	draftShape = document.Shape{Name: "a map", Lenient: true, Keys: []string{"score", "aggregation", "require_pass"}}
	unbounded  = math.Inf(1)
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
	if value := n.Get("input_validator_args", "input_validator_flags"); value != nil {
		s.inputArguments = readInputArguments(y, value)
	}
	if value := n.Get("full_feedback"); value != nil {
		s.shown = y.Bool(value)
	}
	y.Unused(n, "here, where visualizers are not run", "input_visualizer_args", "output_visualizer_args")
}

// readSettings has walk go through a folder's settings, and reports whether it has any. The drafts had another name for them.
func (r *reader) readSettings(folder *node, walk func(yamlfile.Reader, *document.Node)) bool {
	older := path.Join(folder.path(), legacyFile)
	if r.Read(path.Join(folder.path(), modernFile), walk) {
		r.warnIfThere(older, "there is a "+modernFile)
		return true
	}
	return r.Read(older, walk)
}

// readCaseSettings reads those of a folder that is no group, and so has no score.
func (r *reader) readCaseSettings(folder *node, s *caseSettings) {
	r.readSettings(folder, func(y yamlfile.Reader, n *document.Node) {
		y.Map(n, groupShape)
		y.Unused(n, "except in secret and the folders directly in it", slices.Concat(scoringKeys, staticKeys)...)
		s.read(y, n)
	})
}

// settle gives a case, or those in and below a folder that is no group, their own settings.
func (r *reader) settle(n *node, s caseSettings) (cases []settledCase) {
	if !n.isCase {
		r.readCaseSettings(n, &s)
		for _, child := range n.children {
			cases = append(cases, r.settle(child, s)...)
		}
		return cases
	}
	if n.has(".yaml") {
		r.Read(n.path()+".yaml", func(y yamlfile.Reader, root *document.Node) {
			y.Map(root, caseShape)
			s.read(y, root)
			s.hint, s.purpose = y.Text(y.Present(root.Get("hint"))), y.Text(y.Present(root.Get("description")))
		})
	}
	return []settledCase{{n, s}}
}

// readGroup reports whether the folder has settings of its own.
func (r *reader) readGroup(folder *node, s *modernSettings) bool {
	s.pos = folder.pos()
	return r.readSettings(folder, func(y yamlfile.Reader, n *document.Node) {
		y.Map(n, groupShape)
		s.pos = y.Pos(n)
		s.read(y, n)
		draft := y.Present(n.Get("scoring"))
		y.Map(draft, draftShape)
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
		if !r.Suite.Scored {
			y.Unused(n, `unless the problem's type is "scoring"`, "max_score", "score_aggregation", "scoring")
		} else if folder.isSample() {
			y.Unused(n, "in sample, which scores nothing", "max_score", "score_aggregation", "scoring")
		}
		y.Unused(n, "here, where static validators are not run", "static_validator_args")
		if key := n.Key("static_validation_score"); key != nil {
			y.Errorf(key, "static validators are not supported, and the grade would be wrong without this one")
		}
	})
}

func (r *reader) gradeModern(data *node) {
	r.Suite.Grading = suite.Grading{Verdict: suite.FirstError, LastOnly: r.Suite.Scored}
	if !r.Suite.Scored {
		r.takeShortcut(&r.Suite.Grading)
	}
	earlier := map[string]*suite.Group{}
	r.readCaseSettings(data, &r.rootSettings)
	for _, folder := range data.children {
		s := modernSettings{caseSettings: r.rootSettings, most: 100, aggregation: "sum"}
		s.shown = s.shown || folder.isSample()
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
		if name == "sample" && !r.isDir("data/sample") {
			continue // every submission passes samples that are not there
		} else if earlier[name] == nil {
			r.Errorf(s.required.pos, "require_pass: got %q, want sample or an earlier group%s", name, spell.Hint(name, slices.Sorted(maps.Keys(earlier))))
		}
		group.DependsOn = append(group.DependsOn, earlier[name])
	}
	var loose []*node
	count := 0
	for _, child := range folder.children {
		inner := modernSettings{caseSettings: s.caseSettings, most: unbounded, aggregation: "pass-fail"}
		if child.isCase || folder.name != "secret" || !r.readGroup(child, &inner) {
			loose, count = append(loose, child), count+len(child.cases())
			continue
		}
		if r.Suite.Scored && inner.most == unbounded && s.most != unbounded {
			r.Errorf(inner.pos, "the group needs a max_score, since that of secret is not unbounded")
		}
		group.Groups = append(group.Groups, r.modernGroup(child, inner, earlier))
	}
	switch {
	case count > 0 && len(group.Groups) > 0:
		r.Errorf(suite.Position{File: (&node{children: loose}).cases()[0].path() + ".in"}, "the case is in no group, though secret has groups; a group is a folder with a %s", modernFile)
	case len(folder.cases()) == 0 && !folder.isSample():
		r.Errorf(folder.pos(), "the group has no cases")
	}
	r.score(group, &s, folder, count)
	var cases []settledCase
	for _, child := range loose {
		cases = append(cases, r.settle(child, s.caseSettings)...)
	}
	slices.SortStableFunc(cases, func(a, b settledCase) int { return cmp.Compare(a.name, b.name) })
	for _, one := range cases {
		addContext(group, r.context(one))
	}
	earlier[folder.name] = group
	return group
}

// score sets the group's rules, and in s what each of its cases is worth.
func (r *reader) score(group *suite.Group, s *modernSettings, folder *node, cases int) {
	rules := &group.Grading
	switch {
	case !r.Suite.Scored:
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
		s.scoring, s.worth.Capped = scoreOptional, true
		rules.Best, rules.Range = new(s.most), &[2]float64{0, s.most}
	}
}
