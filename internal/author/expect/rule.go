package expect

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"tested/feedback"
)

// Rule is a demand on a set of cases.
type Rule struct {
	// Scope is the glob of those cases, or empty for all; Patterns is that without braces.
	Scope    string
	Patterns []string
	// Every case has a Permitted verdict, and at least one a Required verdict.
	Permitted, Required Verdicts
	// Message is a part of what the validator tells staff of one of them.
	Message string

	broken bool
}

// Covers reports whether the rule is about a case.
func (r *Rule) Covers(name string) bool { return r.Scope == "" || Matches(r.Patterns, name) }

func (r *Rule) checkCase(e *Expectation, n *Node) {
	if n.Got.Verdict == feedback.NC || !r.Covers(n.Path) || r.Permitted.Allow(n.Got.Verdict) {
		return
	}
	if n.Unexpected = cmp.Or(n.Unexpected, r.Permitted.String()); !r.broken {
		r.broken = true
		e.surprise(n, "got %s, want %s", Word(n.Got.Verdict), r.Permitted)
	}
}

func (r *Rule) checkWhole(e *Expectation) {
	cases := slices.DeleteFunc(e.Root.All(), func(n *Node) bool { return !n.IsCase || !r.Covers(n.Path) })
	demand := func(what string, meets func(*Node) bool) {
		if slices.ContainsFunc(cases, meets) {
			return
		}
		if r.Scope != "" {
			what += " in " + r.Scope
		}
		if slices.ContainsFunc(cases, func(n *Node) bool { return n.Got.Verdict == feedback.NC }) && r.Scope != "" {
			e.warnf("%s is unchecked, as not all cases were run", what)
			return
		}
		e.Root.Unexpected = cmp.Or(e.Root.Unexpected, what)
		e.surprise(e.Root, "want %s, got none", what)
	}
	if len(r.Required) > 0 {
		demand("a case with "+r.Required.String(), func(n *Node) bool { return r.Required.Allow(n.Got.Verdict) })
	}
	if r.Message != "" {
		demand(`a judge message with "`+r.Message+`"`, func(n *Node) bool { return strings.Contains(n.said, r.Message) })
	}
}

// MostPatterns bounds what the braces of one glob may stand for.
const MostPatterns = 1000

// Expand writes out a glob's braces. It returns nil if they stand for too much.
func Expand(glob string) []string {
	var done []string
	for todo := []string{glob}; len(todo) > 0; todo = todo[1:] {
		end := strings.IndexByte(todo[0], '}')
		start := strings.LastIndexByte(todo[0][:max(end, 0)], '{')
		if start < 0 {
			done = append(done, todo[0])
			continue
		}
		for choice := range strings.SplitSeq(todo[0][start+1:end], ",") {
			todo = append(todo, todo[0][:start]+strings.TrimSpace(choice)+todo[0][end+1:])
		}
		if len(done)+len(todo) > MostPatterns {
			return nil
		}
	}
	return done
}

// onlyStars leaves "*" as the one character with a meaning.
var onlyStars = strings.NewReplacer(`\`, `\\`, "?", `\?`, "[", `\[`)

// MatchesItself reports whether one of some patterns matches a path.
func MatchesItself(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := path.Match(onlyStars.Replace(strings.TrimSuffix(pattern, "/")), name)
		return matched
	})
}
