package render

import (
	"fmt"

	"tested/internal/suite/expr"
)

// CanExpress returns why the language cannot express a statement, or nil.
func (g *Generator) CanExpress(statement *expr.Node) error {
	check := supportCheck{Generator: g, signatures: map[string][]*Shape{}}
	for node := range statement.All() {
		if check.node(node); check.reason != "" {
			return refusal(check.reason)
		}
	}
	return nil
}

// ShapeOf returns the shape of a type with these parts: its element, its key and value, or a tuple's elements.
func (g *Generator) ShapeOf(t expr.Type, parts []*Shape) (*Shape, error) {
	if err := g.CanExpress(expr.Scalar(t, "")); err != nil {
		return nil, err
	}
	want := map[expr.Type]int{expr.Sequence: 1, expr.Set: 1, expr.Map: 2}[t.Basic()]
	if t == expr.Tuple {
		want = max(len(parts), 1)
	}
	if len(parts) != want {
		return nil, fmt.Errorf("got %d types within %s, want %d", len(parts), t, want)
	}
	s := &Shape{Type: string(g.Effective(t)), Basic: string(t.Basic())}
	if t.Basic() == expr.Map {
		s.Key, parts = parts[0], parts[1:]
	}
	for _, part := range parts {
		s.Element = unify(s.Element, part)
	}
	if g.Effective(t) == expr.Tuple {
		s.Parts = parts
	}
	return s, nil
}

// TypeName returns a type as a student would write it.
func (g *Generator) TypeName(s *Shape) (string, error) { return g.include("type name", s) }
