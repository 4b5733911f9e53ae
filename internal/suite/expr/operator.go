package expr

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// Operator names what an Operation does. Packs' templates see these names.
type Operator string

// The operators. Negate and Not take one operand, the others two.
const (
	Or          Operator = "or"
	And         Operator = "and"
	Not         Operator = "not"
	Equal       Operator = "equal"
	Unequal     Operator = "unequal"
	Less        Operator = "less"
	AtMost      Operator = "at_most"
	Greater     Operator = "greater"
	AtLeast     Operator = "at_least"
	Add         Operator = "add"
	Subtract    Operator = "subtract"
	Multiply    Operator = "multiply"
	Divide      Operator = "divide"
	FloorDivide Operator = "floor_divide"
	Modulo      Operator = "modulo"
	Negate      Operator = "negate"
	Index       Operator = "index"
)

// Level says how tightly an operator binds; a higher one binds tighter.
type Level int

// The levels, which are Python's.
const (
	OrLevel Level = iota + 1
	AndLevel
	NotLevel
	ComparisonLevel
	SumLevel
	ProductLevel
	SignLevel
	PostfixLevel
)

// domain is the basic types that an operand may have.
type domain struct {
	name  string
	types []Type
}

var (
	booleans  = domain{"a boolean", []Type{Boolean}}
	integers  = domain{"an integer", []Type{Integer}}
	numbers   = domain{"a number", []Type{Integer, Real}}
	summands  = domain{"a number or text", []Type{Integer, Real, Text}}
	indexable = domain{"a sequence, map or text", []Type{Sequence, Map, Text}}
	values    = domain{"a value", []Type{Integer, Real, Text, Boolean, Nothing, Sequence, Set, Map, Unknown}}
)

var operators = map[Operator]struct {
	symbol string
	level  Level
	takes  domain
	// gives is "" where it depends on the operands.
	gives Type
}{
	Or: {"or", OrLevel, booleans, Boolean}, And: {"and", AndLevel, booleans, Boolean}, Not: {"not", NotLevel, booleans, Boolean},
	Equal: {"==", ComparisonLevel, values, Boolean}, Unequal: {"!=", ComparisonLevel, values, Boolean},
	Less: {"<", ComparisonLevel, numbers, Boolean}, AtMost: {"<=", ComparisonLevel, numbers, Boolean},
	Greater: {">", ComparisonLevel, numbers, Boolean}, AtLeast: {">=", ComparisonLevel, numbers, Boolean},
	Add: {"+", SumLevel, summands, ""}, Subtract: {"-", SumLevel, numbers, ""},
	Multiply: {"*", ProductLevel, numbers, ""}, Divide: {"/", ProductLevel, numbers, Real},
	FloorDivide: {"//", ProductLevel, integers, Integer}, Modulo: {"%", ProductLevel, integers, Integer},
	Negate: {"-", SignLevel, numbers, ""}, Index: {"[]", PostfixLevel, indexable, ""},
}

// Symbol returns the operator as a suite spells it.
func (o Operator) Symbol() string { return operators[o].symbol }

// Level returns how tightly the operator binds.
func (o Operator) Level() Level { return operators[o].level }

// Operator returns what an Operation does, and "" for any other node.
func (n *Node) Operator() Operator {
	if n.Kind != Operation {
		return ""
	}
	return Operator(n.Name)
}

// evident returns the basic type of an expression if the code shows it, and else "".
func (n *Node) evident() Type {
	if n.Kind == Constructor {
		return Unknown
	}
	return n.Type.Basic()
}

func (d domain) check(o Operator, operand *Node) error {
	t := operand.evident()
	if t == "" || slices.Contains(d.types, t) {
		return nil
	}
	got := string(t)
	if t == Unknown {
		got = "an object"
	}
	return fmt.Errorf("got %s, want %s for %q", got, d.name, o.Symbol())
}

// operate applies an operator, unless the code shows that an operand does not suit it.
// Languages disagree about what such an operation gives.
func operate(o Operator, operands ...*Node) (*Node, error) {
	about := operators[o]
	n := &Node{Kind: Operation, Name: string(o), Type: about.gives, Items: operands}
	first, last := operands[0], operands[len(operands)-1]
	if o == Index {
		return n, checkIndex(first, last)
	}
	if err := cmp.Or(about.takes.check(o, first), about.takes.check(o, last)); err != nil {
		return nil, err
	}
	a, b := first.evident(), last.evident()
	switch {
	case (o == Divide || o == FloorDivide || o == Modulo) && last.Kind == Literal && strings.Trim(last.Text, "-0.") == "":
		return nil, errors.New("this divides by zero")
	case o == Add && a != "" && b != "" && (a == Text) != (b == Text):
		return nil, fmt.Errorf(`got %s and %s, want two numbers or two texts for "+"`, a, b)
	case n.Type != "":
	case a == Text || b == Text:
		n.Type = Text
	case a == Real || b == Real:
		n.Type = Real
	case a == b:
		n.Type = a
	}
	return n, nil
}

func checkIndex(collection, key *Node) error {
	if t := collection.evident(); t == Sequence || t == Text {
		return integers.check(Index, key)
	}
	return indexable.check(Index, collection)
}
