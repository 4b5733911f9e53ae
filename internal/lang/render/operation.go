package render

import (
	"math/big"

	"tested/internal/suite/expr"
)

// Operation is what the template of an operator gets. What it writes counts as
// one whole, like a call, unless it uses Infix, Prefix or Usual.
type Operation struct {
	*Term
	// Left is also the only operand of an operator that takes one.
	Left, Right *Term
	loose       bool
}

// Symbol is an operation's operator as the suite spells it.
func (t *Term) Symbol() string { return t.node.Operator().Symbol() }

// Infix writes the symbol between the operands, with the parentheses that these need.
func (o *Operation) Infix(symbol string) (string, error) {
	o.loose = true
	return o.Inside(symbol)
}

// Inside is Infix for a template that puts brackets of its own around it.
func (o *Operation) Inside(symbol string) (string, error) {
	level := o.node.Operator().Level()
	least := level
	if level == expr.ComparisonLevel {
		least++
	}
	left, err := o.generator.operand(o.Left, least)
	if err != nil {
		return "", err
	}
	right, err := o.generator.operand(o.Right, level+1)
	return left + " " + symbol + " " + right, err
}

// Prefix writes the symbol before the operand, with the parentheses that this needs.
func (o *Operation) Prefix(symbol string) (string, error) {
	o.loose = true
	operand, err := o.generator.tight(o.Left)
	return symbol + operand, err
}

// Usual writes the operation with the symbols that most languages have: the suite's, but "!", "&&" and "||".
func (o *Operation) Usual() (string, error) {
	switch o.node.Operator() {
	case expr.Not:
		return o.Prefix("!")
	case expr.Negate:
		return o.Prefix("-")
	case expr.And:
		return o.Infix("&&")
	case expr.Or:
		return o.Infix("||")
	case expr.Index:
		collection, err := o.generator.tight(o.Left)
		if err != nil {
			return "", err
		}
		key, err := o.generator.code(o.Right)
		return collection + "[" + key + "]", err
	default:
		return o.Infix(o.Symbol())
	}
}

// tight writes a term so that nothing before or after it can take it apart.
func (g *Generator) tight(t *Term) (string, error) { return g.operand(t, expr.PostfixLevel) }

// operand writes a term, in parentheses unless it binds at least as tightly as least.
func (g *Generator) operand(t *Term, least expr.Level) (string, error) {
	switch {
	case t.Operator != "":
		return g.operation(t, least)
	case g.defines("operand"):
		return g.include("operand", t)
	}
	return g.code(t)
}

// operation puts every loose one in parentheses in the harness, whose templates may write anything around it.
func (g *Generator) operation(t *Term, least expr.Level) (string, error) {
	o := &Operation{Term: t, Left: t.Items[0], Right: t.Items[len(t.Items)-1]}
	name := "operator " + t.Operator
	if !g.defines(name) {
		if name = "operation"; !g.defines(name) {
			return "", refusal(`the language has no operator "` + o.Symbol() + `"`)
		}
	}
	code, err := g.include(name, o)
	if o.loose && (!t.Shown || t.node.Operator().Level() < least) {
		code = "(" + code + ")"
	}
	return code, err
}

var foldable = map[expr.Operator]func(result, a, b *big.Int) *big.Int{
	expr.Add: (*big.Int).Add, expr.Subtract: (*big.Int).Sub, expr.Multiply: (*big.Int).Mul,
}

// folded works out sums and products of plain integers, which could overflow in a language's own.
// It returns any other node as it is.
func folded(n *expr.Node) *expr.Node {
	apply := foldable[n.Operator()]
	if apply == nil || n.Type != expr.Integer {
		return n
	}
	const mostDigits = 100
	var operands [2]big.Int
	for i, item := range n.Items {
		if item = folded(item); item.Kind != expr.Literal || item.Type != expr.Integer || len(item.Text) > mostDigits {
			return n
		}
		operands[i].SetString(item.Text, 10)
	}
	result := expr.Scalar(expr.Integer, apply(new(big.Int), &operands[0], &operands[1]).String())
	result.Label = n.Label
	return result
}

// Operates reports whether any of the unit's statements has an operator, and so may need the pack's helpers for them.
func (u *Unit) Operates() bool {
	for _, context := range u.Contexts {
		for _, testcase := range context.Testcases {
			if testcase.Statement == nil {
				continue
			}
			for n := range testcase.Statement.node.All() {
				if n.Kind == expr.Operation {
					return true
				}
			}
		}
	}
	return false
}
