package jsonsuite

import (
	"strconv"
	"strings"

	"tested/internal/format/document"
	"tested/internal/suite/expr"
)

var (
	assignmentShape = strict("an assignment", "variable", "property", "expression", "type")
	classShape      = strict("a type", "data", "type")
	callShape       = strict("a call", "type", "name", "namespace", "arguments")
	argumentShape   = strict("a named argument", "name", "value")
	literalShape    = strict("a value with a type", "type", "data", "diagnostic")
	pairShape       = strict("a pair", "key", "value")
)

var callKinds = map[string]expr.Kind{"function": expr.Call, "constructor": expr.Constructor, "property": expr.Property}

// invalid stands in for what could not be read, so that the walk can go on.
func invalid() *expr.Node { return expr.Scalar(expr.Nothing, "") }

func (r reader) statement(n *document.Node) *expr.Node {
	if n.Get("expression", "variable", "property") == nil {
		return r.expression(n)
	}
	r.object(n, assignmentShape)
	r.Exclude(n, "variable", "property")
	target := &expr.Node{Kind: expr.Variable}
	if property := n.Get("property"); property == nil {
		target.Name = r.Name(r.Need(n, assignmentShape, "variable"))
	} else if target = r.expression(property); target.Kind != expr.Property && target.Kind != expr.Constant {
		r.Errorf(property, "got a %s, want a property to assign to", target.Kind)
	}
	value, declared := r.expression(r.Need(n, assignmentShape, "expression")), n.Get("type")
	if declared.Is(document.Map) {
		r.object(declared, classShape)
		r.Choice(declared.Get("type"), "custom")
		return &expr.Node{Kind: expr.Assignment, Target: target, Value: value, Class: r.Text(r.Need(declared, classShape, "data"))}
	}
	if declared != nil && !declared.IsWord(string(expr.Any)) {
		r.dataType(declared)
	}
	return expr.Assign(target, value, r.Text(declared))
}

func (r reader) expression(n *document.Node) *expr.Node {
	if n.Is(document.Text) {
		return &expr.Node{Kind: expr.Variable, Name: r.Name(n)}
	}
	if kind := n.Get("type"); kind != nil && callKinds[kind.Text] != "" || n.Get("name") != nil {
		return r.call(n)
	}
	return r.literal(n, r.expression)
}

func (r reader) call(n *document.Node) *expr.Node {
	r.object(n, callShape)
	call := &expr.Node{
		Kind:  callKinds[r.Choice(r.Need(n, callShape, "type"), "function", "constructor", "property")],
		Name:  r.Name(r.Need(n, callShape, "name")),
		Items: document.Each(r.Reader, n.Get("arguments"), r.argument),
	}
	if receiver := n.Get("namespace"); receiver.IsWord("") {
		call.Unqualified = true
	} else if receiver != nil {
		call.Receiver = r.expression(receiver)
	}
	if call.Kind == expr.Property && len(call.Items) > 0 {
		r.Errorf(n.Key("arguments"), "a property takes no arguments")
	}
	if call.Kind == expr.Property && call.Receiver == nil {
		call.Kind, call.Name = expr.Constant, strings.ToLower(call.Name)
	}
	return call
}

func (r reader) argument(n *document.Node) *expr.Node {
	if n.Get("name") == nil || n.Get("type") != nil {
		return r.expression(n)
	}
	r.object(n, argumentShape)
	argument := r.expression(r.Need(n, argumentShape, "value"))
	argument.Label = r.Name(r.Need(n, argumentShape, "name"))
	return argument
}

// value reads a whole value: an expected result or an oracle's argument.
func (r reader) value(n *document.Node) *expr.Node { return r.Bounded(n, r.valuePart(n)) }

func (r reader) valuePart(n *document.Node) *expr.Node { return r.literal(n, r.valuePart) }

func (r reader) dataType(n *document.Node) expr.Type {
	t := expr.Type(r.Text(n))
	if n != nil && !t.Valid() {
		r.Errorf(n, "unknown type %v%s", n, document.TypeHint(string(t), ""))
	}
	return t
}

// literal reads a value whose parts are read by part.
func (r reader) literal(n *document.Node, part func(*document.Node) *expr.Node) *expr.Node {
	if !r.object(n, literalShape) {
		return invalid()
	}
	t := r.dataType(r.Need(n, literalShape, "type"))
	value := expr.Scalar(t, "")
	if !t.Valid() || t.Basic() == expr.Nothing {
		return value
	}
	switch data := r.Need(n, literalShape, "data"); {
	case data == nil:
	case t.Basic() == expr.Text:
		value.Text = r.Data(data)
	case t.Basic() == expr.Boolean:
		value.Text = strconv.FormatBool(r.Switch(data))
	case t.Basic() == expr.Sequence, t == expr.Set:
		value.Items = document.Each(r.Reader, data, part)
	case t.Basic() == expr.Map:
		value.Pairs = document.Each(r.Reader, data, func(n *document.Node) expr.Pair {
			if !r.object(n, pairShape) {
				return expr.Pair{}
			}
			return expr.Pair{Key: part(r.Need(n, pairShape, "key")), Value: part(r.Need(n, pairShape, "value"))}
		})
	default:
		value.Text = r.number(data, t)
	}
	return value
}

func (r reader) number(n *document.Node, t expr.Type) string {
	switch n.Kind {
	case document.Integer:
		return n.Text
	case document.Real, document.Text:
		number, err := expr.Number(n.Text, t)
		if err == nil {
			return number.Text
		}
		r.Errorf(n, "%v", err)
	default:
		r.Mismatch(n, "a number")
	}
	return ""
}
