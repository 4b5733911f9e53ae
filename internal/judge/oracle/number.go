package oracle

import (
	"cmp"
	"math"
	"strconv"
	"strings"

	"tested/internal/suite/expr"
)

func isNumber(n *expr.Node) bool {
	return n.Type.Basic() == expr.Integer || n.Type.Basic() == expr.Real
}

func asFloat(n *expr.Node) float64 {
	// Out of range gives an infinity, which is the nearest there is.
	number, _ := strconv.ParseFloat(n.Text, 64)
	return number
}

// compareNumbers is exact, and looks at the digits only when floating point cannot tell two apart.
// Its time is linear in their length, whatever their exponents.
func compareNumbers(a, b *expr.Node) int {
	if a.Text == b.Text {
		return 0
	}
	if rough := cmp.Compare(asFloat(a), asFloat(b)); rough != 0 {
		return rough
	}
	x, xIsFinite := decimalOf(a)
	y, yIsFinite := decimalOf(b)
	if !xIsFinite || !yIsFinite {
		return cmp.Compare(strings.ToLower(a.Text), strings.ToLower(b.Text))
	}
	return cmp.Or(cmp.Compare(x.sign, y.sign), x.sign*cmp.Or(cmp.Compare(x.exponent, y.exponent), strings.Compare(x.digits, y.digits)))
}

// decimal is sign × 0.digits × 10^exponent, without zeros at either end of digits.
type decimal struct {
	sign     int
	digits   string
	exponent int64
}

func decimalOf(n *expr.Node) (d decimal, finite bool) {
	// No float64 has more digits than this.
	const allDigits = 767
	text := strings.ToLower(n.Text)
	if f := asFloat(n); n.Type != expr.FixedPrecision && strings.ContainsAny(n.Text, ".e") && !math.IsInf(f, 0) {
		text = strconv.FormatFloat(f, 'e', allDigits, 64)
	}
	mantissa, power, _ := strings.Cut(strings.TrimLeft(text, "+-"), "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	exponent, err := strconv.ParseInt(cmp.Or(power, "0"), 10, 63)
	digits := strings.TrimLeft(whole+fraction, "0")
	d = decimal{1, strings.TrimRight(digits, "0"), exponent + int64(len(digits)-len(fraction))}
	if digits == "" {
		d.sign = 0
	} else if text[0] == '-' {
		d.sign = -1
	}
	return d, err == nil && strings.Trim(digits, "0123456789") == ""
}
