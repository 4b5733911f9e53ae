package tests

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"tested/feedback"
	"tested/internal/author/packkit"
	"tested/internal/judge"
	"tested/internal/lang/pack"
	"tested/internal/suite"
	"tested/internal/suite/expr"
)

// TestValuesSurvive sends generated values through each pack's conformance
// solution, in one judgement. Each must come back right, and must be judged
// wrong where the suite expects a slightly different one.
func TestValuesSurvive(t *testing.T) {
	for _, language := range (pack.Library{}).Names() {
		t.Run(language, func(t *testing.T) {
			need(t, language)
			t.Parallel()
			engine := judge.New(judge.Settings{})
			defer engine.Close(t.Context())
			trial, err := packkit.NewTrial(engine, language, t.TempDir())
			if err != nil {
				t.Fatal(err)
			}
			same, changed := &suite.Group{Name: "same"}, &suite.Group{Name: "changed"}
			for _, source := range valueSources(dice{rand.New(rand.NewPCG(2026, 4))}) {
				values := make([]*expr.Node, source.count)
				for i := range values {
					values[i] = source.next()
				}
				if echo := packkit.Echo(source.function, values...); packkit.Unsupported(trial.Generator, echo) == "" {
					other := packkit.Echo(source.function, values[:(len(values)+3)/4]...)
					for _, testcase := range other.Testcases {
						testcase.Return.Value = different(testcase.Return.Value)
					}
					same.Contexts, changed.Contexts = append(same.Contexts, echo), append(changed.Contexts, other)
				}
			}
			result, err := trial.Judge(t.Context(), "values", "solution", &suite.Suite{Groups: []*suite.Group{same, changed}})
			if err != nil {
				t.Fatal(err)
			}
			if result.Status != feedback.Wrong {
				t.Fatalf("got %s, want %s: %v", result.Status, feedback.Wrong, result.Messages)
			}
			wantReturns(t, result.Groups[0], feedback.Correct)
			wantReturns(t, result.Groups[1], feedback.Wrong)
		})
	}
}

func wantReturns(t *testing.T, group *feedback.Group, want feedback.Status) {
	t.Helper()
	for _, context := range group.Contexts {
		for _, testcase := range context.Testcases {
			if tests := testcase.Tests; testcase.NotRun || len(tests) != 1 || tests[0].Status != want || tests[0].Summary != "" {
				t.Errorf("%q: got %+v, want a returned value that is %s", testcase.Description.Text, tests, want)
			}
		}
	}
}

// valueSource makes arguments for one function of docs/pack-kit.md.
type valueSource struct {
	function string
	count    int
	next     func() *expr.Node
}

func valueSources(d dice) []valueSource {
	of := func(t expr.Type, text func() string) func() *expr.Node {
		return func() *expr.Node { return expr.Scalar(t, text()) }
	}
	integers := func(t expr.Type, bits int, signed bool) func() *expr.Node {
		return of(t, func() string { return d.integer(bits, signed) })
	}
	integer, text, fraction := integers(expr.Integer, 32, true), of(expr.Text, d.text), of(expr.Real, d.real)
	sources := []valueSource{
		{"echo_text", 24, text},
		{"echo_char", 4, of(expr.Char, func() string { return string(rune(' ' + d.IntN(95))) })},
		{"echo_integer", 4, integer},
		{"echo_bigint", 8, integers("bigint", 1500, true)},
		{"echo_real", 12, fraction},
		{"echo_double_precision", 4, of("double_precision", d.real)},
		{"echo_fixed_precision", 4, of(expr.FixedPrecision, func() string { return d.integer(40, true) + "." + d.integer(30, false) })},
		{"echo_set", 4, d.items(expr.Set, integer)},
		{"echo_array", 4, d.items("array", integer)},
		{"echo_map", 4, d.pairs(text, integer)},
		{"echo_nested", 6, d.items(expr.Sequence, d.items(expr.Sequence, integer))},
		{"echo_table", 6, d.pairs(text, d.items(expr.Sequence, fraction))},
	}
	for _, bits := range []int{8, 16, 32, 64} {
		name := "int" + strconv.Itoa(bits)
		sources = append(sources,
			valueSource{"echo_" + name, 2, integers(expr.Type(name), bits, true)},
			valueSource{"echo_u" + name, 2, integers(expr.Type("u"+name), bits, false)})
	}
	return sources
}

type dice struct{ *rand.Rand }

var awkwardPieces = strings.Split("a|F|7|u|x| |\t|\n|\r|\x01|\x1b|\x7f|\\|\"|'|`|$|${|%|{|}|*/|//|??|é|\u0085|\u00a0|e\u0301|\u2028|\ufeff|€|字|😀|\U0010fffd", "|")

func (d dice) text() string {
	var text strings.Builder
	for range d.IntN(12) {
		text.WriteString(awkwardPieces[d.IntN(len(awkwardPieces))])
	}
	return strings.TrimRight(text.String(), "\n")
}

// integer fits so many bits, and usually needs more than half of them.
func (d dice) integer(bits int, signed bool) string {
	if signed {
		bits--
	}
	n := new(big.Int)
	for i := range bits - d.IntN(bits/2) {
		n.SetBit(n, i, d.UintN(2))
	}
	if signed && d.IntN(2) == 0 {
		n.Not(n)
	}
	return n.String()
}

// real is never whole, as a language with one type of number would report an integer.
func (d dice) real() string {
	if d.IntN(4) == 0 {
		return []string{"nan", "inf", "-inf"}[d.IntN(3)]
	}
	return expr.FormatReal(d.NormFloat64() * math.Pow10(6-d.IntN(40)))
}

// distinct returns up to four nodes, of which no two scalars are the same.
func (d dice) distinct(next func() *expr.Node) []*expr.Node {
	var nodes []*expr.Node
	for range d.IntN(5) {
		node := next()
		if node.Type == expr.Sequence || !slices.ContainsFunc(nodes, func(n *expr.Node) bool { return n.Text == node.Text }) {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

func (d dice) items(t expr.Type, item func() *expr.Node) func() *expr.Node {
	return func() *expr.Node { return &expr.Node{Kind: expr.Literal, Type: t, Items: d.distinct(item)} }
}

func (d dice) pairs(key, value func() *expr.Node) func() *expr.Node {
	return func() *expr.Node {
		node := expr.Scalar(expr.Map, "")
		for _, key := range d.distinct(key) {
			node.Pairs = append(node.Pairs, expr.Pair{Key: key, Value: value()})
		}
		return node
	}
}

// different returns a value that differs in one place, as deep as there is one.
func different(n *expr.Node) *expr.Node {
	other, one := *n, expr.Scalar(expr.Integer, "1")
	switch basic := n.Type.Basic(); {
	case len(n.Items) > 0:
		other.Items = append([]*expr.Node{different(n.Items[0])}, n.Items[1:]...)
	case len(n.Pairs) > 0:
		other.Pairs = append([]expr.Pair{{Key: n.Pairs[0].Key, Value: different(n.Pairs[0].Value)}}, n.Pairs[1:]...)
	case basic == expr.Map:
		other.Pairs = []expr.Pair{{Key: expr.Scalar(expr.Text, "a"), Value: one}}
	case basic == expr.Sequence || basic == expr.Set:
		other.Items = []*expr.Node{one}
	case basic == expr.Integer:
		number, _ := new(big.Int).SetString(n.Text, 10)
		other.Text = number.Xor(number, big.NewInt(1)).String()
	case n.Type == expr.FixedPrecision:
		other.Text += "1"
	case basic == expr.Real:
		number, _ := strconv.ParseFloat(n.Text, 64)
		if math.IsNaN(number) || math.IsInf(number, 0) {
			number = 0
		}
		other.Text = expr.FormatReal(number + 0.5)
	case n.Type == expr.Char:
		other.Text = string(rune(n.Text[0] ^ 1))
	default:
		other.Text += " "
	}
	return &other
}
