package generator

import (
	"strings"

	"tested/internal/dsl/expr"
)

// Term is an expr.Node as templates see it, with its names in the language's conventions.
type Term struct {
	Kind, Type, Basic string
	Text              string
	Name, Label       string
	// Class is an assignment's declared class.
	Class                   string
	Items                   []*Term
	Pairs                   []Pair
	Receiver, Target, Value *Term

	// Shown is set when the text is for a student, and not for the harness.
	Shown bool
	// Namespace is the submission's, for a call, constructor or constant without a receiver.
	Namespace string
	// Leading marks the statement's first term that has a Namespace.
	Leading bool
	// Number tells the terms of one statement apart, for temporary variables. Calls count from 0.
	Number int
	// Outermost marks the statement itself.
	Outermost bool
	// Redeclared marks an assignment to a variable that the context has assigned before.
	Redeclared bool

	node      *expr.Node
	generator *Generator
}

// Pair is one entry of a map.
type Pair struct{ Key, Value *Term }

// Special reports whether a number is "nan", "inf" or "-inf".
func (t *Term) Special() bool { return t.Text == "nan" || t.Text == "inf" || t.Text == "-inf" }

// Shape is the term's type with that of its parts; for an assignment, the variable's.
func (t *Term) Shape() *Shape { return t.generator.shape(t.node) }

func (g *Generator) term(node *expr.Node, shown bool) *Term {
	builder := termBuilder{generator: g, shown: shown}
	t := builder.build(node)
	t.Outermost = true
	return t
}

type termBuilder struct {
	generator    *Generator
	shown        bool
	sawNamespace bool
	calls        int
}

func (b *termBuilder) build(n *expr.Node) *Term {
	if n == nil {
		return nil
	}
	naming := b.generator.Pack.Naming
	t := &Term{
		Kind: string(n.Kind), Type: string(n.Type), Basic: string(n.Type.Basic()), Text: n.Text,
		Name: b.generator.Name(n), Label: n.Label, Class: naming.Class.Apply(n.Class),
		Shown: b.shown, node: n, generator: b.generator,
	}
	if n.Type == expr.Unknown && !strings.Contains(n.Text, n.Name) {
		t.Text = "(" + n.Name + ") " + n.Text
	}
	if isSubmissions(n) {
		t.Namespace, t.Leading, b.sawNamespace = b.generator.Namespace, !b.sawNamespace, true
	}
	if n.Kind == expr.Call {
		t.Number = b.calls
		b.calls++
	}
	t.Target, t.Value, t.Receiver = b.build(n.Target), b.build(n.Value), b.build(n.Receiver)
	for _, item := range n.Items {
		t.Items = append(t.Items, b.build(item))
	}
	for _, pair := range n.Pairs {
		t.Pairs = append(t.Pairs, Pair{b.build(pair.Key), b.build(pair.Value)})
	}
	return t
}

// isSubmissions reports whether a node names something at the submission's top level.
func isSubmissions(n *expr.Node) bool {
	return n.Receiver == nil && (n.Kind == expr.Call || n.Kind == expr.Constructor || n.Kind == expr.Constant)
}

// Name returns a node's name in the language's convention.
func (g *Generator) Name(n *expr.Node) string {
	naming := g.Pack.Naming
	switch n.Kind {
	case expr.Variable:
		return naming.Variable.Apply(n.Name)
	case expr.Constant:
		return naming.Constant.Apply(n.Name)
	case expr.Call:
		return naming.Function.Apply(n.Name)
	case expr.Constructor:
		return naming.Class.Apply(n.Name)
	case expr.Property:
		return naming.Property.Apply(n.Name)
	default:
		return n.Name
	}
}
