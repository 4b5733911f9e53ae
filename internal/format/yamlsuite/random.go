package yamlsuite

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"tested/internal/format/document"
	"tested/internal/suite"
	"tested/internal/suite/expr"
	"tested/internal/suite/random"
)

const (
	defaultInputs, mostInputs = 20, 1000
	defaultLength             = 10
	// mostParts bounds one drawn value.
	mostParts       = 10_000
	defaultAlphabet = "abcdefghijklmnopqrstuvwxyz"
)

// random reads the plan of a testcase, whose model solution then supplies all that it expects.
func (r reader) random(t *suite.Testcase, testcase *document.Node, s scope) {
	n := testcase.Get("random")
	if !r.Map(n, randomShape) {
		return
	}
	for _, key := range []string{"statement", "return", "stdout", "exception"} {
		r.Exclude(testcase, "random", key)
	}
	if t.Statement == nil || t.Statement.Kind == expr.Assignment {
		r.Errorf(testcase.Key("random"), `"random" needs an expression in the suite's own syntax`)
		return
	}
	plan := &suite.Random{Count: defaultInputs, Seed: uint64(r.Int(n.Get("seed"))), Solution: r.Path(r.Need(n, randomShape, "solution"))}
	if count := n.Get("count"); count != nil {
		if plan.Count = r.Int(count); plan.Count < 1 || plan.Count > mostInputs {
			r.Mismatch(count, "a count from 1 to 1000")
		}
	}
	arguments := r.Need(n, randomShape, "arguments")
	if arguments == nil {
		return
	} else if len(arguments.Pairs) == 0 {
		r.Mismatch(arguments, "a map from the expression's variables to generators")
	}
	used := slices.Collect(t.Statement.All())
	for _, pair := range arguments.Pairs {
		name := r.Text(pair.Key)
		if !slices.ContainsFunc(used, func(n *expr.Node) bool { return n.Kind == expr.Variable && n.Name == name }) {
			r.Errorf(pair.Key, "the expression has no variable %q", name)
		}
		plan.Names, plan.Generators = append(plan.Names, name), append(plan.Generators, r.generator(pair.Value, mostParts))
	}
	t.Random, t.Return, t.Stdout = plan, suite.ValueChannel{Expect: suite.Ignored, Options: s.value.TextOptions}, suite.TextChannel{Options: s.stdout.TextOptions}
}

// generator reads one whose values may have so many parts.
func (r reader) generator(n *document.Node, room int64) *random.Generator {
	g := &random.Generator{}
	if !r.Map(n, generatorShape) {
		return g
	}
	kinds := []string{"integer", "real", "text", "list", "choice"}
	r.Need(n, generatorShape, kinds...)
	switch kind := r.choose(n, kinds...); kind {
	case "integer":
		g.Type = expr.Integer
		g.Low, g.High = r.bounds(n.Get(kind), 1)
	case "real":
		g.Type = expr.Real
		g.Low, g.High = r.bounds(n.Get(kind), random.RealUnit)
	case "choice":
		g.Choices = document.Some(r.Reader, n.Get(kind), "value", r.value)
	case "text", "list":
		if g.High = min(defaultLength, room); n.Get("length") != nil {
			if g.Low, g.High = r.bounds(n.Get("length"), 1); g.Low < 0 || g.High > room {
				r.Errorf(n.Get("length"), "want a length from 0 to %d: a value has at most %d parts", room, mostParts)
			}
		}
		if kind == "list" {
			g.Type, g.Element = expr.Sequence, r.generator(n.Get(kind), room/max(g.High, 1))
		} else if g.Type, g.Alphabet = expr.Text, []rune(defaultAlphabet); !n.Get(kind).Is(document.Null) {
			g.Alphabet = []rune(cmp.Or(r.Text(n.Get(kind)), defaultAlphabet))
		}
	}
	return g
}

// bounds reads [lowest, highest], in steps of which so many make 1.
func (r reader) bounds(n *document.Node, steps float64) (low, high int64) {
	const largest = 1e15
	var ends []int64
	for _, item := range n.Items {
		number, err := strconv.ParseFloat(item.Text, 64)
		if err == nil && math.Abs(number*steps) <= largest && (steps > 1 || item.Kind == document.Integer) {
			ends = append(ends, int64(math.Round(number*steps)))
		}
	}
	if len(n.Items) != 2 || len(ends) != 2 || ends[0] > ends[1] {
		r.Errorf(n, "got %v, want [lowest, highest], with numbers of its type from -%g to %g", n, largest/steps, largest/steps)
		return 0, 0
	}
	return ends[0], ends[1]
}
