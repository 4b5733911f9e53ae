package document

import (
	"cmp"
	"maps"
	"regexp"
	"strings"

	"github.com/google/shlex"

	"tested/internal/suite"
	"tested/internal/text/pyregex"
)

// What authors can add around the tests.
var (
	SourceCheckShape = Shape{Name: "a precompile check", Keys: []string{"type", "patterns", "args", "message"}, Lenient: true}
	HookShape        = Shape{Name: "a hook", Keys: []string{"time", "run", "pipeline", "name", "time_limit", "on_failure"}}
)

// SourceCheck reads a rule for the submission's text.
func (r *Reader) SourceCheck(n *Node) suite.SourceCheck {
	if !r.Map(n, SourceCheckShape) {
		return suite.SourceCheck{}
	}
	check := suite.SourceCheck{Pos: r.Pos(n), Message: r.Text(n.Get("message")), Patterns: map[string][]suite.Pattern{}}
	switch r.Choice(r.Need(n, SourceCheckShape, "type"), "has_pattern", "no_pattern", "no_import") {
	case "has_pattern":
		check.Kind = suite.HasPattern
	case "no_pattern":
		check.Kind = suite.NoPattern
	default:
		check.Kind = suite.NoImport
		return check
	}
	patterns := n.Get("args").Get("patterns")
	if patterns == nil {
		patterns = r.Need(n, SourceCheckShape, "patterns")
	}
	if !patterns.Is(Map) {
		check.Patterns[suite.AnyFile] = r.patterns(patterns)
		return check
	}
	for _, pair := range patterns.Pairs {
		check.Patterns[r.Text(pair.Key)] = r.patterns(pair.Value)
	}
	return check
}

func (r *Reader) patterns(n *Node) []suite.Pattern {
	var all []suite.Pattern
	for _, item := range OneOrMore(n) {
		if pattern, err := pyregex.Compile(r.Text(item)); err != nil {
			r.Errorf(item, "%v", err)
		} else {
			all = append(all, pattern)
		}
	}
	return all
}

// Hook reads a command with its place on the timeline.
func (r *Reader) Hook(n *Node) suite.Hook {
	if !r.Map(n, HookShape) {
		return suite.Hook{}
	}
	const lastTime = 1000
	hook := suite.Hook{
		Pos: r.Pos(n), Time: r.Int(r.Need(n, HookShape, "time")),
		PerTest: r.Choice(n.Get("pipeline"), "main", "test") == "test",
		Blames:  r.Choice(n.Get("on_failure"), "internal error", "wrong") == "wrong",
		Command: suite.Command{Expand: true, Limit: r.Limits(n, suite.Limits{}).Time},
	}
	if hook.Time < 0 || hook.Time > lastTime {
		r.Mismatch(n.Get("time"), "a time from 0 to 1000")
	}
	run := r.Need(n, HookShape, "run")
	var err error
	if run.Is(List) {
		hook.Command.Args = Each(r, run, r.Text)
	} else if hook.Command.Args, err = shlex.Split(r.Text(run)); err != nil {
		r.Errorf(run, "the command cannot be split into words: %v", err)
	}
	if run != nil && err == nil && len(hook.Command.Args) == 0 {
		r.Mismatch(run, "a command")
	}
	hook.Name = cmp.Or(r.Text(n.Get("name")), strings.Join(hook.Command.Args, " "))
	return hook
}

var variableName = regexp.MustCompile(`^[^=\x00]+$`)

// Env returns the inherited environment variables, with those of the map n over them.
func (r *Reader) Env(n *Node, inherited map[string]string) map[string]string {
	if n == nil {
		return inherited
	}
	if n.Kind != Map {
		r.Mismatch(n, "a map of environment variables")
	}
	env := map[string]string{}
	maps.Copy(env, inherited)
	for _, pair := range n.Pairs {
		name, value := r.Text(pair.Key), r.Text(pair.Value)
		if env[name] = value; !variableName.MatchString(name) || strings.Contains(value, "\x00") {
			r.Mismatch(pair.Key, `a variable's name without "=", and a value without NUL`)
		}
	}
	r.Spend(n, len(env))
	return env
}
