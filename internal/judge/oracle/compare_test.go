package oracle

import (
	"strings"
	"testing"

	"tested/feedback"
	"tested/internal/suite"
	"tested/internal/suite/expr"
)

func TestCompareText(t *testing.T) {
	number := suite.TextOptions{TryFloatingPoint: true}
	rounded := func(decimals int) suite.TextOptions {
		return suite.TextOptions{TryFloatingPoint: true, ApplyRounding: true, RoundTo: decimals}
	}
	for _, c := range []struct {
		expected, actual string
		options          suite.TextOptions
		same             bool
	}{
		{"a\n", "a", suite.TextOptions{}, false},
		{"a\r\n", "a\n", suite.TextOptions{}, true},
		{"a\n", "a \t\n\n", suite.TextOptions{IgnoreWhitespace: true}, true},
		{"a\n", " a\n", suite.TextOptions{IgnoreWhitespace: true}, false},
		{"Één", "éÉN", suite.TextOptions{CaseInsensitive: true}, true},
		{"1000\n", " 1_0e+2 ", number, true},
		{"16", "0x10", number, false},
		{"1", "1.0000000001", number, true},
		{"1", "1.00000001", number, false},
		{"0", "1e-300", number, false},
		{"inf", "1e308", number, false},
		{"nan", "NaN", number, true},
		{"word", "1", number, false},
		{"word", "word", number, true},
		{"2.67", "2.675", rounded(2), true},
		{"2", "2.5", rounded(0), true},
		{"4", "3.5", rounded(0), true},
		{"1200", "1249", rounded(-2), true},
		{"1\n2\n", "1.0\n2e0\n", suite.TextOptions{TryFloatingPoint: true, ByLine: true}, true},
		{"a\nb\n", "a\nb", suite.TextOptions{ByLine: true}, false},
		{"a\nb\n", "a\nb", suite.TextOptions{ByLine: true, StripNewlines: true}, true},
		{"a\n", "a\n\n", suite.TextOptions{ByLine: true, IgnoreWhitespace: true}, false},
	} {
		test := feedback.Test{Expected: c.expected, Generated: c.actual}
		if compareText(&test, c.options); test.Status != statusOf(c.same) {
			t.Errorf("%q against %q with %+v is %s", c.actual, c.expected, c.options, test.Status)
		}
	}
}

func value(t *testing.T, code string) *expr.Node {
	t.Helper()
	node, err := expr.ParseValue(code)
	if err != nil {
		t.Fatal(err)
	}
	return node
}

func TestCompareValues(t *testing.T) {
	onlyInt8IsReduced := func(of expr.Type) expr.Type {
		if of == "int8" {
			return expr.Integer
		}
		return of
	}
	huge := "1" + strings.Repeat("0", 400)
	for _, c := range []struct {
		expected, actual string
		same             bool
	}{
		{"1", "int64(1)", true},
		{"int64(1)", "1", false},
		{"int8(1)", "int64(1)", true},
		{"1", "1.0", false},
		{"string('a')", "'a'", true},
		{"string('a')", "char('a')", false},
		{"1", "True", false},
		{"'1'", "1", false},
		{"9007199254740993", "9007199254740992", false},
		{huge, huge[:400] + "1", false},
		{"0.3", "0.30000000000000004", true},
		{"fixed_precision('1.10')", "fixed_precision('1.1')", true},
		{"fixed_precision('1.1')", "fixed_precision('1.1000000000000000001')", false},
		{"None", "Undefined", true},
		{"Undefined", "None", false},
		{"[1, 2]", "(1, 2)", true},
		{"(1, 2)", "[1, 2]", false},
		{"[1, 2]", "[2, 1]", false},
		{"[1]", "[1, 1]", false},
		{"[1]", "{1}", false},
		{"{1, 'a', (2, 10), (2, 9)}", "{(2, 9), 'a', (2, 10), 1, 1}", true},
		{"{{1, 2}, {3}}", "{{3}, {2, 1}}", true},
		{"{'a': 1, 'b': 2}", "{'b': 2, 'a': 1}", true},
		{"{'a': 1}", "{'a': 1, 'b': 2}", false},
		{"{'a': 1}", "{}", false},
		{"{'a': [1]}", "{'a': [1.0]}", false},
	} {
		comparison := valueComparison{effective: onlyInt8IsReduced}
		if got := comparison.same(normalised(value(t, c.expected)), normalised(value(t, c.actual))); got != c.same {
			t.Errorf("%.40s against %.40s gives %v", c.actual, c.expected, got)
		}
	}
}

func TestAbridgedKeepsTheFirstDifference(t *testing.T) {
	zeros := strings.Repeat("0, ", mostShownNodes)
	short := abridged(value(t, "[["+zeros+"7, "+zeros+"]]"), value(t, "[["+zeros+zeros+"]]"))
	var texts []string
	for node := range short.All() {
		texts = append(texts, node.Text)
	}
	if got := strings.Join(texts, " "); !strings.HasPrefix(got, "  […] 0 0 0 7 0") || len(texts) > 2*abridgedNodes {
		t.Errorf("got %d nodes: %.60q", len(texts), got)
	}
}

func TestRealsMayBeRoundedAsTheLanguageOnceDid(t *testing.T) {
	comparison := valueComparison{effective: expr.Type.Basic, rounding: "%.6f"}
	for expected, want := range map[string]bool{"2.666667": true, "2.6666666666666665": true, "2.66667": false} {
		if got := comparison.same(value(t, expected), value(t, "2.6666666666666665")); got != want {
			t.Errorf("expecting %s gives %v", expected, got)
		}
	}
}
