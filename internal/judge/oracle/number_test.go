package oracle

import (
	"fmt"
	"math/big"
	"testing"

	"pgregory.net/rapid"

	"tested/internal/suite"
	"tested/internal/suite/expr"
)

func TestNumbersCompareAsFractionsDo(t *testing.T) {
	// Few different digits and extreme exponents make floating point see ties.
	number := rapid.StringMatching(`-?[01]{1,20}(\.[01]{1,20})?(e-?(0|1|400|401))?`)
	rapid.Check(t, func(t *rapid.T) {
		a, b := number.Draw(t, "a"), number.Draw(t, "b")
		x, _ := new(big.Rat).SetString(a)
		y, _ := new(big.Rat).SetString(b)
		if got := compareNumbers(expr.Scalar(expr.FixedPrecision, a), expr.Scalar(expr.FixedPrecision, b)); got != x.Cmp(y) {
			t.Fatalf("got %d, want %d", got, x.Cmp(y))
		}
	})
	if got := compareNumbers(expr.Scalar(expr.FixedPrecision, "10e99999999999"), expr.Scalar(expr.FixedPrecision, "1E+100000000000")); got != 0 {
		t.Errorf("got %d for one huge number in two spellings", got)
	}
	if got := compareNumbers(expr.Scalar(expr.Integer, "1e+22"), expr.Scalar(expr.Integer, "10000000000000000000001")); got != -1 {
		t.Errorf("got %d for integers that differ in their last digit", got)
	}
}

func TestLooseSetsTakeAComparisonOrTwoForEachItem(t *testing.T) {
	const size = 2000
	expected, actual := &expr.Node{Type: expr.Set}, &expr.Node{Type: expr.Set}
	for i := range size {
		expected.Items = append(expected.Items, expr.Scalar(expr.Text, fmt.Sprint([]string{"a", "A"}[i%2], i)))
		actual.Items = append(actual.Items, expr.Scalar(expr.Text, fmt.Sprint([]string{"A", "a"}[i%2], i)))
	}
	for _, want := range []bool{true, false} {
		comparisons := 0
		c := valueComparison{options: suite.TextOptions{CaseInsensitive: true}, effective: func(t expr.Type) expr.Type { comparisons++; return t }}
		if got := c.same(normalised(expected), normalised(actual)); got != want || comparisons > 6*size {
			t.Errorf("got %v after %d comparisons, want %v", got, comparisons, want)
		}
		actual.Items[0] = expr.Scalar(expr.Text, "z")
	}
}
