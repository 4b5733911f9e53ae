package render

import "tested/internal/suite/expr"

// Shape is a type with the types of its parts, as far as a suite shows them.
// Type is "any" where they differ or are not known.
type Shape struct {
	Type, Basic string
	// Class is set, and Type is "any", for an instance of a class.
	Class string
	// Element is what the elements of a sequence or set, or the values of a map, have in common.
	Element *Shape
	// Key is what the keys of a map have in common.
	Key *Shape
	// Parts are the shapes of a tuple's elements, one by one.
	Parts []*Shape
	// Mixed is set when Type is "any" because types differ.
	Mixed bool
}

func anyShape() *Shape { return &Shape{Type: string(expr.Any), Basic: string(expr.Any)} }

// Open reports whether nothing is known, as of a call's result or the elements of an empty list.
func (s *Shape) Open() bool { return s.Type == string(expr.Any) && s.Class == "" && !s.Mixed }

func (g *Generator) shape(n *expr.Node) *Shape {
	s := anyShape()
	switch {
	case n.Kind == expr.Constructor:
		s.Class = g.Name(n)
	case n.Kind == expr.Assignment && n.Class != "":
		s.Class = g.Pack.Naming.Class.Apply(n.Class)
	case n.Kind == expr.Assignment && n.Type != "":
		return g.containerShape(n.Type, n.Value)
	case n.Kind == expr.Literal, n.Kind == expr.Operation && n.Type != "":
		return g.containerShape(n.Type, n)
	}
	return s
}

// containerShape is the shape of type t, with the parts that content has if it is a literal.
func (g *Generator) containerShape(t expr.Type, content *expr.Node) *Shape {
	s := &Shape{Type: string(t), Basic: string(t.Basic())}
	if content.Kind != expr.Literal {
		content = &expr.Node{}
	}
	switch t.Basic() {
	case expr.Sequence, expr.Set:
		s.Element = anyShape()
		for _, item := range content.Items {
			part := g.shape(item)
			s.Element = unify(s.Element, part)
			if t == expr.Tuple {
				s.Parts = append(s.Parts, part)
			}
		}
	case expr.Map:
		s.Key, s.Element = anyShape(), anyShape()
		for _, pair := range content.Pairs {
			s.Key, s.Element = unify(s.Key, g.shape(pair.Key)), unify(s.Element, g.shape(pair.Value))
		}
	}
	return s
}

// unify returns what two shapes have in common.
func unify(a, b *Shape) *Shape {
	switch {
	case a == nil || a.Open():
		return b
	case b.Open():
		return a
	case a.Type != b.Type || a.Class != b.Class || a.Mixed || b.Mixed:
		mixed := anyShape()
		mixed.Mixed = true
		return mixed
	case a.Element == nil:
		return a
	}
	common := &Shape{Type: a.Type, Basic: a.Basic, Element: unify(a.Element, b.Element), Key: unify(a.Key, b.Key)}
	if len(a.Parts) == len(b.Parts) {
		for i := range a.Parts {
			common.Parts = append(common.Parts, unify(a.Parts[i], b.Parts[i]))
		}
	}
	return common
}
