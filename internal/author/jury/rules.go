package jury

import (
	"path"
	"path/filepath"
	"slices"
	"strconv"

	"tested/feedback"
	"tested/internal/author/expect"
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
func readRules(folder *yamlfile.Folder, list []*Example) {
	folder.Read(path.Join(kattis.SubmissionsDir, "submissions.yaml"), func(y yamlfile.Reader, root *document.Node) {
		var names []string
		for _, s := range list {
			names = append(names, s.shortName(), s.category())
		}
		// A category's own entry changes its usual rule, which is still a submission's first.
		usual := make([]*expect.Rule, len(list))
		for i, s := range list {
			if len(s.Rules) > 0 {
				usual[i] = s.Rules[0]
			}
		}
		for _, pair := range root.Pairs {
			patterns, matched := readGlob(y, pair.Key), false
			if y.Present(pair.Value) != nil && !pair.Value.Is(document.Map) {
				y.Mismatch(pair.Value, "a map of what to expect")
			}
			for i, s := range list {
				if expect.Matches(patterns, s.shortName()) {
					r := &expect.Rule{}
					if pair.Key.Written == s.category() && usual[i] != nil {
						r = usual[i]
					}
					matched = true
					s.read(y, pair.Value, r, folder.Dir)
				}
			}
			if _, isCategory := usualRules[pair.Key.Written]; !matched && !isCategory {
				y.Warnf(pair.Key, "%v matches no submission%s", pair.Key, spell.Hint(pair.Key.Written, names))
			}
		}
	})
}

func readGlob(y yamlfile.Reader, key *document.Node) []string {
	patterns := expect.Expand(key.Written)
	if patterns == nil {
		y.Errorf(key, "the braces stand for more than %d patterns", expect.MostPatterns)
	}
	return patterns
}

func (s *Example) read(y yamlfile.Reader, entry *document.Node, whole *expect.Rule, dir string) {
	if value := entry.Get("language"); value != nil {
		s.Language = kattis.Pack(y.Text(value))
	}
	if value := entry.Get("entrypoint"); value != nil {
		s.readEntryPoint(y, value, dir)
	}
	if entry.Get("use_for_time_limit").Is(document.Boolean) && !entry.Get("use_for_time_limit").Truthy() {
		s.inTime = false
	}
	s.readRule(y, entry, whole, []*expect.Node{s.Root})
	nodes := s.Root.All()[1:]
	for _, pair := range entry.Pairs {
		if slices.Contains(submissionKeys, pair.Key.Written) {
			continue
		}
		r := &expect.Rule{Scope: pair.Key.Written, Patterns: readGlob(y, pair.Key)}
		covers := slices.ContainsFunc(nodes, func(n *expect.Node) bool { return r.Covers(n.Path) })
		if !covers && r.Scope == "sample" {
			y.Warnf(pair.Key, "the package has no samples")
		} else if !covers {
			known := slices.Clone(submissionKeys)
			for _, n := range nodes {
				known = append(known, n.Path)
			}
			y.Errorf(pair.Key, "%v is no key, and matches no group or case%s", pair.Key, spell.Hint(r.Scope, known))
		} else if y.Map(pair.Value, document.Shape{Name: "a map of what to expect", Keys: ruleKeys}) {
			s.readRule(y, pair.Value, r, slices.DeleteFunc(slices.Clone(nodes), func(n *expect.Node) bool { return !expect.MatchesItself(r.Patterns, n.Path) }))
		}
	}
}

// readEntryPoint finds the file to start. A single file is its own entry point.
func (s *Example) readEntryPoint(y yamlfile.Reader, value *document.Node, dir string) {
	names := filesOf(filepath.Join(dir, s.Name))
	if s.mainFile = kattis.EntryFile(y.Text(value), names); s.mainFile == "" && len(names) > 1 {
		y.Warnf(value, "%s has no file for the entry point %v, so its usual main file is started", s.Name, value)
	}
}

// readRule reads over what r holds. A score is about each of the nodes that the glob names itself.
func (s *Example) readRule(y yamlfile.Reader, entry *document.Node, r *expect.Rule, named []*expect.Node) {
	if value := entry.Get("permitted"); value != nil {
		r.Permitted = expect.ReadVerdicts(y, value)
	}
	if value := entry.Get("required"); value != nil {
		r.Required = expect.ReadVerdicts(y, value)
	}
	r.Message = y.Text(entry.Get("message"))
	s.readUseForLimit(y, entry.Get("use_for_time_limit"), r)
	if value := entry.Get("score"); value != nil {
		if len(named) == 0 {
			y.Errorf(value, "%q is no group, so it has no score", r.Scope)
		}
		for _, n := range named {
			n.ReadScore(y, value)
		}
		s.FullScore = false
	}
	if (len(r.Permitted)+len(r.Required) > 0 || r.Message != "") && !slices.Contains(s.Rules, r) {
		s.Rules = append(s.Rules, r)
	}
}

// readUseForLimit takes "lower" and "upper" for the demands that the format says they are.
func (s *Example) readUseForLimit(y yamlfile.Reader, value *document.Node, r *expect.Rule) {
	var use string
	if value.Is(document.Boolean) {
		use = strconv.FormatBool(value.Truthy())
	} else {
		use = y.Choice(value, "true", "false", "lower", "upper")
	}
	switch bound := (&expect.Rule{Scope: r.Scope, Patterns: r.Patterns}); use {
	case "false":
		s.optedOut = append(s.optedOut, r)
	case "lower":
		bound.Permitted = expect.Verdicts{"AC", "WA", "RTE"}
		s.Rules = append(s.Rules, bound)
	case "upper":
		bound.Required = expect.Verdicts{"TLE"}
		s.Rules = append(s.Rules, bound)
	}
}

// mustBeInTime reports whether the time limit must leave room for the example's run of a case.
func (s *Example) mustBeInTime(name string) bool {
	return s.inTime || slices.ContainsFunc(s.Rules, func(r *expect.Rule) bool {
		return !r.Permitted.Allow(feedback.TL) && r.Covers(name) && !slices.Contains(s.optedOut, r)
	})
}
