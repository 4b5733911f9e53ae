package render

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"tested/internal/lang/pack"
	"tested/internal/suite/expr"
)

// randomCode returns an expression with every operand in parentheses.
func randomCode(random *rand.Rand, depth int) string {
	if depth == 0 {
		return []string{"a", "f()", "-2", "True"}[random.IntN(4)]
	}
	operand := func() string { return "(" + randomCode(random, random.IntN(depth)) + ")" }
	infixes := []string{" or ", " and ", "==", "!=", "<", ">=", "+", "-", "*", "/", "//", "%"}
	switch form := random.IntN(len(infixes) + 4); form - len(infixes) {
	case 0:
		return "not " + operand()
	case 1:
		return "-" + operand()
	case 2:
		return "(a+" + operand() + ").b"
	case 3:
		return operand() + "[" + operand() + "]"
	default:
		return operand() + infixes[form] + operand()
	}
}

// The language of custom checks has the suite's own syntax, so what it shows can be read back.
func TestParenthesesKeepTheTree(t *testing.T) {
	name, err := pack.CustomCheckLanguage()
	if err != nil {
		t.Fatal(err)
	}
	language, err := pack.Library{}.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	g, err := New(language, "submission")
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(1, 2))
	for tried := 0; tried < 1000; {
		code := randomCode(random, 4)
		tree, _, err := expr.Parse(code)
		if err != nil {
			continue // an operand of the wrong type
		}
		tried++
		shown, err := g.Show(tree)
		if err != nil {
			t.Fatal(err)
		}
		if again, _, err := expr.Parse(shown); !reflect.DeepEqual(again, tree) {
			t.Fatalf("%s is shown as %s (%v)", code, shown, err)
		}
	}
}
