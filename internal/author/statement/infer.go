package statement

import (
	"cmp"
	"slices"
	"strconv"

	"tested/internal/suite/expr"
)

// typeOfScalar widens an integer that does not fit the 32 bits that some languages give it.
func typeOfScalar(n *expr.Node) *dataType {
	if n.Type == expr.Unknown {
		return nil
	}
	if n.Type == expr.Integer {
		if _, err := strconv.ParseInt(n.Text, 10, 64); err != nil {
			return &dataType{name: "bigint"}
		} else if _, err := strconv.ParseInt(n.Text, 10, 32); err != nil {
			return &dataType{name: "int64"}
		}
	}
	return &dataType{name: n.Type}
}

// common returns the narrowest type that suits values of all these.
func common(types ...*dataType) (t *dataType) {
	for _, next := range types {
		t = commonOfTwo(t, next)
	}
	return t
}

func commonOfTwo(a, b *dataType) *dataType {
	if a == nil || b == nil {
		return cmp.Or(a, b)
	}
	if a.name.Basic() == expr.Nothing {
		a, b = b, a
	}
	t := *a
	t.nullable = a.nullable || b.nullable
	switch basicA, basicB := a.name.Basic(), b.name.Basic(); {
	case basicB == expr.Nothing:
		t.nullable = basicA != expr.Nothing
	case basicA == expr.Real && basicB == expr.Integer:
	case basicA == expr.Integer && basicB == expr.Real:
		t.name = b.name
	case basicA != basicB || a.class != b.class:
		return &dataType{name: expr.Any, nullable: t.nullable}
	case basicA == expr.Sequence && (a.name != b.name && (a.name == expr.Tuple || b.name == expr.Tuple) || len(a.inner) != len(b.inner)):
		t.name, t.inner = expr.Sequence, []*dataType{common(slices.Concat(a.inner, b.inner)...)}
	default:
		t.name, t.inner = widerOf(a.name, b.name), make([]*dataType, len(a.inner))
		for i := range t.inner {
			t.inner[i] = commonOfTwo(a.inner[i], b.inner[i])
		}
	}
	return &t
}

// widerOf chooses between two kinds of one basic type.
func widerOf(a, b expr.Type) expr.Type {
	switch {
	case a == b:
		return a
	case a == "bigint" || b == "bigint":
		return "bigint"
	case a.Basic() == expr.Integer:
		return "int64"
	case a.Basic() == expr.Sequence && a == expr.Sequence:
		return b
	case a.Basic() == expr.Sequence && b == expr.Sequence:
		return a
	}
	return a.Basic()
}

// declared returns the type of a variable, given what its assignment says and the type of its value.
func declared(assignment *expr.Node, value *dataType) *dataType {
	switch name := assignment.Type; {
	case !name.Valid() || value != nil && (name == value.name || name == value.name.Basic()):
		return value
	case value != nil && name.Basic() == value.name.Basic() && (name == expr.Tuple) == (value.name == expr.Tuple):
		return &dataType{name: name, inner: value.inner}
	default:
		return bareType(name)
	}
}

// bareType returns a type of whose parts nothing is known.
func bareType(name expr.Type) *dataType {
	if name == expr.Tuple {
		name = expr.Sequence
	}
	return &dataType{name: name, inner: make([]*dataType, innerCount(name))}
}

// innerCount is the number of types within any but a tuple.
func innerCount(name expr.Type) int {
	return map[expr.Type]int{expr.Sequence: 1, expr.Set: 1, expr.Map: 2}[name.Basic()]
}
