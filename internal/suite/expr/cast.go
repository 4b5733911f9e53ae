package expr

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
)

// Cast returns the literal n with type t, if t can hold it.
func Cast(n *Node, t Type) (*Node, error) {
	if n.Kind != Literal {
		return nil, fmt.Errorf("got a %s, want a literal value to cast to %s", n.Kind, t)
	}
	cast := *n
	cast.Type = t
	switch from, to := n.Type.Basic(), t.Basic(); {
	case from == to, from == Integer && to == Real, from == Sequence && to == Set, from == Set && to == Sequence:
		return &cast, nil
	case from == Real && to == Integer, from == Text && t == FixedPrecision:
		return Number(n.Text, t)
	}
	return nil, fmt.Errorf("cannot cast %s to %s", n.Type, t)
}

var (
	wholeSyntax   = regexp.MustCompile(`^[-+]?\d+$`)
	decimalSyntax = regexp.MustCompile(`^[-+]?(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`)
)

// Number reads decimal text, "nan" or "inf" as a literal of the numeric type t.
func Number(text string, t Type) (*Node, error) {
	if len(text) > MaxDigits {
		return nil, ErrTooManyDigits
	}
	digits := strings.ReplaceAll(strings.TrimSpace(text), "_", "")
	f, ok := parseReal(digits)
	switch {
	case !ok:
		return nil, fmt.Errorf("got %.40q, want a number for type %s", text, t)
	case t == FixedPrecision && decimalSyntax.MatchString(digits):
		return Scalar(t, digits), nil
	case t.Basic() == Real:
		return Scalar(t, FormatReal(f)), nil
	case wholeSyntax.MatchString(digits):
		n, _ := new(big.Int).SetString(digits, 10)
		return Scalar(t, n.String()), nil
	case f != math.Trunc(f) || math.IsInf(f, 0):
		return nil, fmt.Errorf("got %.40s, want a whole number for type %s", digits, t)
	}
	n, _ := big.NewFloat(f).Int(nil)
	return Scalar(t, n.String()), nil
}

// parseReal reads a decimal real; one that is too large is infinite, as in Python.
func parseReal(text string) (float64, bool) {
	f, err := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64)
	return f, (err == nil || errors.Is(err, strconv.ErrRange)) && !strings.ContainsAny(text, "xX")
}

// Assign returns the assignment of value to target. The declared type is one of
// ours or a class; if it is "", the value's own is taken where that is evident.
func Assign(target, value *Node, declared string) *Node {
	n := &Node{Kind: Assignment, Target: target, Value: value}
	switch t := Type(declared); {
	case t.Valid(), t == Any:
		n.Type = t
	case declared != "":
		n.Class = declared
	case value.Kind == Literal:
		n.Type = value.Type
	case value.Kind == Constructor:
		n.Class = value.Name
	}
	return n
}
