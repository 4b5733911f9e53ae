package expect

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"tested/feedback"
)

// rule is what submissions.yaml demands of a set of cases.
type rule struct {
	// scope is the glob of those cases, or empty for all; patterns is that without braces.
	scope    string
	patterns []string
	// Every case has a permitted verdict, and at least one a required verdict.
	permitted, required verdicts
	message             string
	// forLimit is "true", "false", "lower", "upper" or empty.
	forLimit string
	broken   bool
}

func (r *rule) covers(name string) bool { return r.scope == "" || matches(r.patterns, name) }

func (r *rule) setsLimit() bool {
	return r.forLimit == "lower" || r.forLimit != "false" && !r.permitted.allow(feedback.TL)
}

func (r *rule) checkCase(e *Expectation, n *Node) {
	if n.Got.Verdict == feedback.NC || !r.covers(n.Path) || r.permitted.allow(n.Got.Verdict) {
		return
	}
	if n.Unexpected = cmp.Or(n.Unexpected, r.permitted.String()); !r.broken {
		r.broken = true
		e.surprise(n, "got %s, want %s", Word(n.Got.Verdict), r.permitted)
	}
}

func (r *rule) checkWhole(e *Expectation) {
	cases := slices.DeleteFunc(e.Root.all(), func(n *Node) bool { return !n.IsCase || !r.covers(n.Path) })
	demand := func(what string, meets func(*Node) bool) {
		if slices.ContainsFunc(cases, meets) {
			return
		}
		if r.scope != "" {
			what += " in " + r.scope
		}
		if slices.ContainsFunc(cases, func(n *Node) bool { return n.Got.Verdict == feedback.NC }) && r.scope != "" {
			e.warnf("%s is unchecked, as not all cases were run", what)
			return
		}
		e.Root.Unexpected = cmp.Or(e.Root.Unexpected, what)
		e.surprise(e.Root, "want %s, got none", what)
	}
	if len(r.required) > 0 {
		demand("a case with "+r.required.String(), func(n *Node) bool { return r.required.allow(n.Got.Verdict) })
	}
	if r.message != "" {
		demand(`a judge message with "`+r.message+`"`, func(n *Node) bool { return strings.Contains(n.said, r.message) })
	}
}

// mostPatterns bounds what the braces of one glob may stand for.
const mostPatterns = 1000

// expand writes out a glob's braces. It returns nil if they stand for too much.
func expand(glob string) []string {
	var done []string
	for todo := []string{glob}; len(todo) > 0; todo = todo[1:] {
		end := strings.IndexByte(todo[0], '}')
		start := strings.LastIndexByte(todo[0][:max(end, 0)], '{')
		if start < 0 {
			done = append(done, todo[0])
			continue
		}
		for choice := range strings.SplitSeq(todo[0][start+1:end], ",") {
			todo = append(todo, todo[0][:start]+choice+todo[0][end+1:])
		}
		if len(done)+len(todo) > mostPatterns {
			return nil
		}
	}
	return done
}

// onlyStars leaves "*" as the one character with a meaning.
var onlyStars = strings.NewReplacer(`\`, `\\`, "?", `\?`, "[", `\[`)

func matchesItself(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := path.Match(onlyStars.Replace(strings.TrimSuffix(pattern, "/")), name)
		return matched
	})
}
