package expect

import (
	"path"
	"slices"

	"tested/internal/format/document"
	"tested/internal/format/kattis"
	"tested/internal/format/yamlfile"
	"tested/internal/text/spell"
)

var (
	ruleKeys       = []string{"permitted", "required", "score", "message", "use_for_time_limit"}
	submissionKeys = append([]string{"language", "entrypoint", "authors", "model_solution"}, ruleKeys...)
)

// readRules applies submissions.yaml to the submissions that its globs match.
func readRules(folder *yamlfile.Folder, list []Submission) {
	folder.Read(path.Join(submissionsDir, "submissions.yaml"), func(y yamlfile.Reader, root *document.Node) {
		var names []string
		for _, s := range list {
			names = append(names, s.shortName(), s.category())
		}
		// A category's own entry changes its usual rule, which is still a submission's first.
		usual := make([]*rule, len(list))
		for i, s := range list {
			if len(s.rules) > 0 {
				usual[i] = s.rules[0]
			}
		}
		for _, pair := range root.Pairs {
			patterns, matched := readGlob(y, pair.Key), false
			if y.Present(pair.Value) != nil && !pair.Value.Is(document.Map) {
				y.Mismatch(pair.Value, "a map of what to expect")
			}
			for i := range list {
				if s := &list[i]; matches(patterns, s.shortName()) {
					r := &rule{}
					if pair.Key.Written == s.category() && usual[i] != nil {
						r = usual[i]
					}
					matched = true
					s.read(y, pair.Value, r)
				}
			}
			if _, isCategory := usualRules[pair.Key.Written]; !matched && !isCategory {
				y.Warnf(pair.Key, "%v matches no submission%s", pair.Key, spell.Hint(pair.Key.Written, names))
			}
		}
	})
}

func readGlob(y yamlfile.Reader, key *document.Node) []string {
	patterns := expand(key.Written)
	if patterns == nil {
		y.Errorf(key, "the braces stand for more than %d patterns", mostPatterns)
	}
	return patterns
}

func (s *Submission) read(y yamlfile.Reader, entry *document.Node, whole *rule) {
	if value := entry.Get("language"); value != nil {
		s.Language = kattis.Pack(y.Text(value))
	}
	if value := entry.Get("entrypoint"); value != nil {
		s.EntryPoint = y.Text(value)
	}
	if entry.Get("use_for_time_limit").Is(document.Boolean) && !entry.Get("use_for_time_limit").Truthy() {
		s.setsLimit = false
	}
	s.readRule(y, entry, whole, []*Node{s.Root})
	nodes := s.Root.all()[1:]
	for _, pair := range entry.Pairs {
		if slices.Contains(submissionKeys, pair.Key.Written) {
			continue
		}
		r := &rule{scope: pair.Key.Written, patterns: readGlob(y, pair.Key)}
		if !slices.ContainsFunc(nodes, func(n *Node) bool { return r.covers(n.Path) }) {
			known := slices.Clone(submissionKeys)
			for _, n := range nodes {
				known = append(known, n.Path)
			}
			y.Errorf(pair.Key, "%v is no key, and matches no group or case%s", pair.Key, spell.Hint(r.scope, known))
		} else if y.Map(pair.Value, document.Shape{Name: "a map of what to expect", Keys: ruleKeys}) {
			s.readRule(y, pair.Value, r, slices.DeleteFunc(slices.Clone(nodes), func(n *Node) bool { return !matchesItself(r.patterns, n.Path) }))
		}
	}
}

// readRule reads over what r holds. A score is about each of the nodes that the glob names itself.
func (e *Expectation) readRule(y yamlfile.Reader, entry *document.Node, r *rule, named []*Node) {
	if value := entry.Get("permitted"); value != nil {
		r.permitted = readVerdicts(y, value)
	}
	if value := entry.Get("required"); value != nil {
		r.required = readVerdicts(y, value)
	}
	r.message = y.Text(entry.Get("message"))
	if value := entry.Get("use_for_time_limit"); value.Is(document.Boolean) {
		r.forLimit = value.Text
	} else {
		r.forLimit = y.Choice(value, "true", "false", "lower", "upper")
	}
	if value := entry.Get("score"); value != nil {
		if len(named) == 0 {
			y.Errorf(value, "%q is no group, so it has no score", r.scope)
		}
		for _, n := range named {
			n.readScore(y, value)
		}
		e.fullScore = false
	}
	if entry.Get("permitted", "required", "message") != nil || r.forLimit == "lower" {
		if !slices.Contains(e.rules, r) {
			e.rules = append(e.rules, r)
		}
	}
}
