package expr

import (
	"errors"
	"maps"
	"slices"
)

// ErrStrayLambda refuses a lambda in a place where not every language can tell its type.
var ErrStrayLambda = errors.New("a lambda can only be an argument of a call")

// Parse reads one expression or assignment, and the comment that follows it.
// A failure is an *Error.
func Parse(code string) (node *Node, comment string, err error) { return ParseWith(code, nil) }

// ParseWith is Parse for code with placeholders.
func ParseWith(code string, names Names) (node *Node, comment string, err error) {
	p := parser{lexer: lexer{code: code, names: names}}
	node, err = p.parse()
	return node, p.comment, err
}

// ParseValue reads an expression that is made of literals alone. A failure is an *Error.
func ParseValue(code string) (*Node, error) { return ParsePart(code, nil, true) }

// ParsePart reads an expression that is to become part of another, and so may be a lambda.
func ParsePart(code string, names Names, valuesOnly bool) (*Node, error) {
	p := parser{lexer: lexer{code: code, names: names}, valuesOnly: valuesOnly, partial: true}
	return p.parse()
}

// parser descends through this grammar, one method a rule:
//
//	statement  = bare [ [":" type] "=" bare ] [";"]
//	bare       = expression { "," expression } [","]
//	expression = binary
//	binary     = unary { operator binary }
//	unary      = ( "not" | "-" ) binary | postfix
//	postfix    = primary { "." name [ arguments ] | "[" expression "]" }
//	primary    = literal | placeholder | lambda | name [ arguments ] | "(" … ")" | "[" … "]" | "{" … "}"
type parser struct {
	lexer
	token               token
	valuesOnly, partial bool
	depth, parts        int
	// parameters are those of the lambdas that are open.
	parameters []string
	// strays gives the offset of each lambda that is not an argument.
	strays map[*Node]int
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
	if p.partial {
		delete(p.strays, node)
	}
	if len(p.strays) > 0 {
		failf(slices.Min(slices.Collect(maps.Values(p.strays))), "%v", ErrStrayLambda)
	}
	if err := node.CheckLimits(); err != nil {
		failValuef(0, "%v", err)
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

func (p *parser) name(want string) token {
	if p.asName(); p.token.kind != nameToken {
		p.unexpected(want)
	}
	return p.advance()
}

func (p *parser) skipLines() {
	for p.token.kind == lineToken {
		p.advance()
	}
}

func (p *parser) statement() *Node {
	first := p.token
	target := p.bare()
	if p.partial || !p.token.is("=") && !p.token.is(":") {
		return target
	}
	switch target.Kind {
	case Variable, Property:
	case Constant:
		target = &Node{Kind: Variable, Name: first.text, Exact: first.exact}
		if first.kind != nameToken {
			failf(first.offset, "got %v, want a variable's name", first)
		}
	case Operation:
		failf(first.offset, "got the operator %q, want a variable or property to assign to", target.Operator().Symbol())
	default:
		failf(first.offset, "got a %s, want a variable or property to assign to", target.Kind)
	}
	declared := ""
	if p.accept(":") {
		if p.asName(); p.token.kind != nameToken && p.token.kind != textToken {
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

func (p *parser) expression() *Node { return p.binary(OrLevel) }

func (p *parser) postfix() *Node {
	node := p.primary()
	for links := 0; ; links++ {
		switch {
		case links > MaxDepth:
			failf(p.token.offset, "%v", errTooDeep)
		case p.token.is("["):
			node = p.index(node)
		case p.token.is("("):
			failf(p.token.offset, "only a function or method can be called, by its name")
		case p.accept("."):
			node = p.member(node)
		default:
			return node
		}
	}
}

func (p *parser) member(receiver *Node) *Node {
	name := p.name("the name of a property or method")
	p.refuseInValue(name, "property")
	// Scope.Resolve takes this back if the context has such a variable.
	isName := receiver.Kind == Variable || receiver.Kind == Constant && receiver.Exact
	if isName && startsUpper(receiver.Name) && !slices.Contains(p.parameters, receiver.Name) {
		receiver.Kind = Class
	}
	node := &Node{Kind: Property, Receiver: receiver, Name: name.text, Exact: name.exact}
	if p.accept("(") {
		node.Kind, node.Items = Call, p.arguments()
	}
	return node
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
