package yamlsuite

import (
	"math/big"
	"strconv"
	"strings"

	"tested/internal/format/document"
	"tested/internal/suite/expr"
	"tested/internal/text/lazy"
)

// The numbers of YAML 1.1, which existing suites were written against.
var (
	integerSyntax = lazy.Regexp(`^[-+]?(0b[01_]+|0x[\da-fA-F_]+|0[0-7_]*|[1-9][\d_]*(:[0-5]?\d)*)$`)
	realSyntax    = lazy.Regexp(`^(([-+]?\d[\d_]*\.[\d_]*|\.\d[\d_]*)([eE][-+]\d+)?|[-+]?\d[\d_]*(:[0-5]?\d)+\.[\d_]*)$`)
)

// resolve gives a scalar without quotes its kind and value.
func (b *builder) resolve(n *document.Node) {
	if len(n.Written) > expr.MaxDigits && (integerSyntax().MatchString(n.Written) || realSyntax().MatchString(n.Written)) {
		b.Errorf(n, "%v", expr.ErrTooManyDigits)
		return
	}
	n.Kind, n.Text = resolvePlain(n.Written)
}

// force reads a scalar as the kind that a standard tag asks for, if it can be.
func (b *builder) force(n *document.Node, kind document.Kind) {
	switch kind {
	case document.Null:
		n.Kind, n.Text = kind, ""
	case document.List, document.Map:
		if b.resolve(n); n.Written == "" {
			n.Kind = kind
		}
	case document.Real:
		if number, err := expr.Number(n.Written, expr.Real); err == nil {
			n.Kind, n.Text = kind, number.Text
			return
		}
		fallthrough
	default:
		b.resolve(n)
	}
}

func resolvePlain(written string) (document.Kind, string) {
	switch written {
	case "", "~", "null", "Null", "NULL":
		return document.Null, ""
	case "true", "True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON":
		return document.Boolean, "true"
	case "false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF":
		return document.Boolean, "false"
	case ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF":
		return document.Real, "inf"
	case "-.inf", "-.Inf", "-.INF":
		return document.Real, "-inf"
	case ".nan", ".NaN", ".NAN":
		return document.Real, "nan"
	}
	switch first := written[0]; {
	case strings.IndexByte("+-.0123456789", first) < 0, len(written) > expr.MaxDigits:
	case (first != '0' || len(written) == 1) && !strings.ContainsFunc(written, func(r rune) bool { return r < '0' || r > '9' }):
		return document.Integer, written
	case integerSyntax().MatchString(written):
		if n, ok := plainInteger(written); ok {
			return document.Integer, n.String()
		}
	case realSyntax().MatchString(written):
		return document.Real, expr.FormatReal(plainReal(written))
	}
	return document.Text, written
}

// unsigned returns the parts of a number between its colons, which count in sixties.
func unsigned(written string) []string {
	return strings.Split(strings.ReplaceAll(strings.TrimLeft(written, "+-"), "_", ""), ":")
}

func plainInteger(written string) (*big.Int, bool) {
	parts := unsigned(written)
	n, ok := new(big.Int).SetString(parts[0], 0)
	if !ok {
		return nil, false
	}
	for _, part := range parts[1:] {
		units, _ := strconv.ParseInt(part, 10, 64) // integerSyntax let only digits through
		n.Add(n.Mul(n, big.NewInt(60)), big.NewInt(units))
	}
	if written[0] == '-' {
		n.Neg(n)
	}
	return n, true
}

func plainReal(written string) float64 {
	total := 0.0
	for _, part := range unsigned(written) {
		units, _ := strconv.ParseFloat(part, 64) // only too large a number fails, and is then infinite
		total = total*60 + units
	}
	if written[0] == '-' {
		return -total
	}
	return total
}
