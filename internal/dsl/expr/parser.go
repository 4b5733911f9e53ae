package expr

import (
	"slices"
	"strings"
)

// Parse reads one expression or assignment, and the comment that follows it.
// A failure is an *Error.
func Parse(code string) (node *Node, comment string, err error) {
	p := parser{lexer: lexer{code: code}}
	node, err = p.parse()
	return node, p.comment, err
}

// ParseValue reads an expression that is made of literals alone. A failure is an *Error.
func ParseValue(code string) (*Node, error) {
	p := parser{lexer: lexer{code: code}, valuesOnly: true}
	return p.parse()
}

// parser descends through this grammar, one method a rule:
//
//	statement  = bare [ [":" type] "=" bare ] [";"]
//	bare       = expression { "," expression } [","]
//	expression = unary
//	unary      = [ "-" ] postfix
//	postfix    = primary { "." name [ arguments ] }
//	primary    = literal | name [ arguments ] | "(" … ")" | "[" … "]" | "{" … "}"
type parser struct {
	lexer
	token        token
	valuesOnly   bool
	depth, parts int
}

func (p *parser) parse() (node *Node, err error) {
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case *Error:
			node, err = nil, failure
		default:
			panic(failure)
		}
	}()
	p.advance()
	p.skipLines()
	node = p.statement()
	ended := p.accept(";") || p.token.kind == lineToken
	if p.skipLines(); p.token.kind != endToken {
		if ended {
			failf(p.token.offset, "got a second statement, want one for each testcase")
		}
		p.unexpected("the end")
	}
	if err := node.CheckLimits(); err != nil {
		failf(0, "%v", err)
	}
	return node, nil
}

// advance moves on by one token, and returns the one that it passed.
func (p *parser) advance() token {
	passed := p.token
	p.token = p.scan()
	return passed
}

func (p *parser) accept(symbol string) bool {
	if !p.token.is(symbol) {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(symbol string) {
	if !p.accept(symbol) {
		p.unexpected(`"` + symbol + `"`)
	}
}

func (p *parser) unexpected(want string) {
	failf(p.token.offset, "got %v, want %s", p.token, want)
}

func (p *parser) skipLines() {
	for p.token.kind == lineToken {
		p.advance()
	}
}

func (p *parser) statement() *Node {
	first := p.token
	target := p.bare()
	if p.valuesOnly || !p.token.is("=") && !p.token.is(":") {
		return target
	}
	switch target.Kind {
	case Variable, Property:
	case Constant:
		target = &Node{Kind: Variable, Name: first.text}
		if first.kind != nameToken {
			failf(first.offset, "got %v, want a variable's name", first)
		}
	default:
		failf(first.offset, "got a %s, want a variable or property to assign to", target.Kind)
	}
	declared := ""
	if p.accept(":") {
		if p.token.kind != nameToken && p.token.kind != textToken {
			p.unexpected("a type")
		}
		declared = p.advance().text
		if p.token.is("[") || p.token.is(".") {
			failf(p.token.offset, "a type that is not a single name must be in quotes")
		}
	}
	p.expect("=")
	return Assign(target, p.bare(), declared)
}

// bare reads an expression, or a tuple without brackets.
func (p *parser) bare() *Node {
	first := p.expression()
	if !p.token.is(",") {
		return first
	}
	tuple := &Node{Kind: Literal, Type: Tuple, Items: []*Node{first}}
	for p.accept(",") && p.token.kind != endToken && p.token.kind != lineToken && !p.token.is(";") && !p.token.is("=") {
		tuple.Items = append(tuple.Items, p.expression())
	}
	return tuple
}

func (p *parser) expression() *Node {
	if p.parts++; p.parts > MaxParts {
		failf(p.token.offset, "%v", errTooLarge)
	}
	// A cast or a pair of brackets is a level here, but not in the tree.
	if p.depth > 3*MaxDepth {
		failf(p.token.offset, "%v", errTooDeep)
	}
	p.depth++
	node := p.unary()
	p.depth--
	p.refuseOperator()
	return node
}

var operatorWords = []string{"and", "or", "not", "in", "is", "if"}

func (p *parser) refuseOperator() {
	switch t := p.token; {
	case t.kind == nameToken && t.text == "for":
		failf(t.offset, "comprehensions are not supported")
	case t.kind == nameToken && slices.Contains(operatorWords, t.text),
		t.kind == symbolToken && (t.text == "==" || strings.ContainsAny(t.text, operatorSigns)):
		failf(t.offset, "the operator %v is not supported", t)
	}
}

func (p *parser) unary() *Node {
	if !p.token.is("-") {
		return p.postfix()
	}
	sign := p.advance()
	operand := p.postfix()
	if basic := operand.Type.Basic(); operand.Kind != Literal || basic != Integer && basic != Real {
		failf(sign.offset, `the operator "-" is supported only before a number`)
	}
	if positive, negative := strings.CutPrefix(operand.Text, "-"); negative || positive == "0" || positive == "nan" {
		return Scalar(operand.Type, positive)
	}
	return Scalar(operand.Type, "-"+strings.TrimPrefix(operand.Text, "+"))
}

func (p *parser) postfix() *Node {
	node := p.primary()
	for links := 0; ; links++ {
		switch {
		case links > MaxDepth:
			failf(p.token.offset, "%v", errTooDeep)
		case p.token.is("["):
			failf(p.token.offset, "indexing is not supported")
		case p.token.is("("):
			failf(p.token.offset, "only a function or method can be called, by its name")
		case !p.accept("."):
			return node
		case p.token.kind != nameToken:
			p.unexpected("the name of a property or method")
		}
		p.refuseInValue(p.token, "property")
		node = &Node{Kind: Property, Receiver: node, Name: p.advance().text}
		if p.accept("(") {
			node.Kind, node.Items = Call, p.arguments()
		}
	}
}

func (p *parser) refuseInValue(name token, what string) {
	if !p.valuesOnly {
		return
	}
	hint := ""
	if meant, ok := map[string]string{"true": "True", "false": "False", "null": "None", "none": "None"}[name.text]; ok {
		hint = `; did you mean "` + meant + `"?`
	}
	failf(name.offset, "got the %s %v, want a literal value%s", what, name, hint)
}
