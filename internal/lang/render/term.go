package render

import (
	"strings"

	"tested/internal/suite/expr"
)

// Term is an expr.Node as templates see it, with its names in the language's conventions.
type Term struct {
	Kind, Type, Basic string
	Text              string
	Name, Label       string
	// Operator names what an operation does, and Gives is its result's basic type if that is evident.
	Operator, Gives string
	// Class is an assignment's declared class.
	Class                   string
	Items                   []*Term
	Pairs                   []Pair
	Receiver, Target, Value *Term

	// Shown is set when the text is for a student, and not for the harness.
	Shown bool
	// Namespace is the submission's, for a class, and for a call, constructor or constant without a receiver.
	Namespace string
	// Leading marks the statement's first term that has a Namespace. In a statement
	// with an operator, lambda or static member it marks them all.
	Leading bool
	// Unqualified marks a call whose namespace a JSON suite gives as empty.
	Unqualified bool
	// Number tells the terms of one statement apart, for temporary variables. Calls count from 0.
	Number int
	// Outermost marks the statement itself.
	Outermost bool
	// Redeclared marks an assignment to a variable that the context has assigned before.
	Redeclared bool

	isReceiver bool
	node       *expr.Node
	generator  *Generator
}

// Pair is one entry of a map.
type Pair struct{ Key, Value *Term }

// Special reports whether a number is "nan", "inf" or "-inf".
func (t *Term) Special() bool { return t.Text == "nan" || t.Text == "inf" || t.Text == "-inf" }

// Negative reports whether the term is a number below zero, written out.
func (t *Term) Negative() bool {
	return t.Kind == string(expr.Literal) && t.Basic != string(expr.Text) && strings.HasPrefix(t.Text, "-")
}

// Shape is the term's type with that of its parts; for an assignment, the variable's.
func (t *Term) Shape() *Shape { return t.generator.shape(t.node) }

func (g *Generator) term(node *expr.Node, shown bool) *Term {
	builder := termBuilder{generator: g, shown: shown, allLead: g.isRich(node)}
	t := builder.build(node)
	t.Outermost = true
	return t
}

type termBuilder struct {
	generator             *Generator
	shown                 bool
	sawNamespace, allLead bool
	calls                 int
}

func (b *termBuilder) build(n *expr.Node) *Term {
	if n == nil {
		return nil
	}
	if !b.shown {
		n = folded(n)
	}
	if b.generator.isNamespace(n) {
		n = &expr.Node{Kind: expr.Variable, Name: n.Name, Exact: n.Exact}
	}
	if n.Builtin {
		n = b.withBuiltin(n)
	}
	naming := b.generator.Pack.Naming
	t := &Term{
		Kind: string(n.Kind), Type: string(n.Type), Basic: string(n.Type.Basic()), Text: n.Text,
		Name: b.generator.Name(n), Label: n.Label, Class: naming.Class.Apply(n.Class),
		Operator: string(n.Operator()), Shown: b.shown, Unqualified: n.Unqualified, node: n, generator: b.generator,
	}
	if n.Kind == expr.Operation {
		t.Gives, t.Type, t.Basic = t.Type, "", ""
	}
	if n.Type == expr.Unknown && !strings.Contains(n.Text, n.Name) {
		t.Text = "(" + n.Name + ") " + n.Text
	}
	if isSubmissions(n) {
		t.Namespace, t.Leading, b.sawNamespace = b.generator.Namespace, b.allLead || !b.sawNamespace, true
	}
	if n.Kind == builtinKind {
		t.Namespace = b.generator.Namespace
	}
	if n.Kind == expr.Call {
		t.Number = b.calls
		b.calls++
	}
	t.Target, t.Value, t.Receiver = b.build(n.Target), b.build(n.Value), b.build(n.Receiver)
	if t.Receiver != nil {
		t.Receiver.isReceiver = true
	}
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
	return n.Receiver == nil && (n.Kind == expr.Call || n.Kind == expr.Constructor || n.Kind == expr.Constant || n.Kind == expr.Class)
}

// isNamespace reports whether what looks like a class is the submission's own module, and so a mere name.
func (g *Generator) isNamespace(n *expr.Node) bool {
	return n.Kind == expr.Class && (g.Pack.Naming.Variable.Apply(n.Name) == g.Namespace ||
		!g.defines("static") && strings.EqualFold(n.Name, strings.ReplaceAll(g.Namespace, "_", "")))
}

// isRich reports whether a statement has an operator, a lambda or a static member.
func (g *Generator) isRich(statement *expr.Node) bool {
	for n := range statement.All() {
		if n.Kind == expr.Operation || n.Kind == expr.Lambda || n.Kind == expr.Class && !g.isNamespace(n) {
			return true
		}
	}
	return false
}

// Name returns a node's name in the language's convention.
func (g *Generator) Name(n *expr.Node) string {
	if n.Exact {
		return n.Name
	}
	naming := g.Pack.Naming
	switch n.Kind {
	case expr.Operation:
		return ""
	case expr.Variable:
		return naming.Variable.Apply(n.Name)
	case expr.Constant:
		return naming.Constant.Apply(n.Name)
	case expr.Call:
		return naming.Function.Apply(n.Name)
	case expr.Constructor, expr.Class:
		return naming.Class.Apply(n.Name)
	case expr.Property:
		if n.Receiver != nil && n.Receiver.Kind == expr.Class && n.Name == strings.ToUpper(n.Name) && !g.isNamespace(n.Receiver) {
			return naming.Constant.Apply(strings.ToLower(n.Name))
		}
		return naming.Property.Apply(n.Name)
	default:
		return n.Name
	}
}
