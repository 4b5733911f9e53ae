package expr

import (
	"slices"
	"strings"
)

// infix returns the operator between two operands that the token is, or "".
func (t token) infix() Operator {
	if t.kind != symbolToken && (t.kind != nameToken || t.exact) {
		return ""
	}
	return infixes[t.text]
}

var infixes = map[string]Operator{
	"or": Or, "and": And, "==": Equal, "!=": Unequal, "<": Less, "<=": AtMost, ">": Greater, ">=": AtLeast,
	"+": Add, "-": Subtract, "*": Multiply, "/": Divide, "//": FloorDivide, "%": Modulo,
}

// binary reads an expression whose operators bind at least as tightly as least.
func (p *parser) binary(least Level) *Node {
	if p.parts++; p.parts > MaxParts {
		failf(p.token.offset, "%v", errTooLarge)
	}
	// A cast or a pair of brackets is a level here, but not in the tree.
	if p.depth > 3*MaxDepth {
		failf(p.token.offset, "%v", errTooDeep)
	}
	p.depth++
	node := p.unary(least)
	for compared := false; !p.token.closes(); {
		operator := p.token.infix()
		if operator == "" {
			p.refuseOperator()
			break
		}
		if operator.Level() < least {
			break
		}
		sign := p.advance()
		if compared && operator.Level() == ComparisonLevel {
			failf(sign.offset, `comparisons cannot be chained; join them with "and"`)
		}
		compared = operator.Level() == ComparisonLevel
		node = p.operation(sign, operator, node, p.binary(operator.Level()+1))
	}
	p.depth--
	return node
}

// closes spares the commonest tokens after an operand a search among the operators.
func (t token) closes() bool { return t.kind == endToken || t.is(",") || t.is(")") || t.is("]") }

func (p *parser) unary(least Level) *Node {
	if p.token.isWord("not") && least <= NotLevel {
		sign := p.advance()
		return p.operation(sign, Not, p.binary(NotLevel))
	}
	if !p.token.is("-") {
		return p.postfix()
	}
	sign := p.advance()
	operand := p.binary(SignLevel)
	if basic := operand.Type.Basic(); operand.Kind != Literal || basic != Integer && basic != Real {
		return p.operation(sign, Negate, operand)
	}
	if positive, negative := strings.CutPrefix(operand.Text, "-"); negative || positive == "0" || positive == "nan" {
		return Scalar(operand.Type, positive)
	}
	return Scalar(operand.Type, "-"+strings.TrimPrefix(operand.Text, "+"))
}

func (p *parser) operation(sign token, operator Operator, operands ...*Node) *Node {
	p.refuseInValue(sign, "operator")
	node, err := operate(operator, operands...)
	if err != nil {
		failValuef(sign.offset, "%v", err)
	}
	return node
}

var operatorHints = map[string]string{"is": `; use "=="`, "&": `; use "and"`, "|": `; use "or"`, "!": `; use "not"`}

// refuseOperator fails at one of Python's operators that suites lack.
func (p *parser) refuseOperator() {
	switch t := p.token; {
	case t.isWord("for"):
		failf(t.offset, "comprehensions are not supported")
	case t.isWord("in"), t.isWord("is"), t.isWord("if"), t.kind == symbolToken && strings.ContainsAny(t.text, operatorSigns):
		failf(t.offset, "the operator %v is not supported%s", t, operatorHints[t.text])
	case t.isWord("not"):
		failf(t.offset, `"not" must start an expression, or follow "and" or "or"`)
	}
}

func (p *parser) index(collection *Node) *Node {
	bracket := p.advance()
	var key *Node
	if !p.token.is(":") {
		key = p.expression()
	}
	if p.token.is(":") {
		failf(p.token.offset, "slices are not supported")
	}
	p.expect("]")
	return p.operation(bracket, Index, collection, key)
}

func (p *parser) lambda() *Node {
	keyword := p.advance()
	p.refuseInValue(keyword, "keyword")
	node, outer := &Node{Kind: Lambda}, len(p.parameters)
	p.each(":", func() {
		name := p.name("the name of a parameter")
		if slices.Contains(p.parameters, name.text) {
			failf(name.offset, "there already is a parameter %v", name)
		}
		if len(p.parameters) == MaxDepth {
			failf(name.offset, "there are more than %d parameters", MaxDepth)
		}
		p.parameters = append(p.parameters, name.text)
		node.Items = append(node.Items, &Node{Kind: Variable, Name: name.text, Exact: name.exact})
	})
	node.Value = p.expression()
	p.parameters = p.parameters[:outer]
	return p.stray(keyword, node)
}

// stray notes a lambda until it turns out to be an argument.
func (p *parser) stray(at token, node *Node) *Node {
	if node.Kind == Lambda {
		if p.strays == nil {
			p.strays = map[*Node]int{}
		}
		p.strays[node] = at.offset
	}
	return node
}
