package expr

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

func (p *parser) primary() *Node {
	switch {
	case p.token.kind == integerToken:
		return Scalar(Integer, p.advance().text)
	case p.token.kind == realToken:
		return Scalar(Real, p.advance().text)
	case p.token.kind == textToken:
		texts := []string{p.advance().text}
		for p.token.kind == textToken {
			texts = append(texts, p.advance().text)
		}
		return Scalar(Text, strings.Join(texts, ""))
	case p.token.kind == placeholderToken:
		return p.filled()
	case p.token.isWord("lambda"):
		return p.lambda()
	case p.accept("("):
		return p.parenthesised()
	case p.accept("["):
		return &Node{Kind: Literal, Type: Sequence, Items: p.items("]")}
	case p.accept("{"):
		return p.braced()
	}
	if p.refuseOperator(); p.token.kind != nameToken || p.token.infix() != "" {
		p.unexpected("an expression")
	}
	return p.named()
}

// each calls element for every element of a list with commas, and passes its closing bracket.
func (p *parser) each(closing string, element func()) {
	for !p.accept(closing) {
		if p.token.kind == endToken {
			p.unexpected(`"` + closing + `"`)
		}
		if element(); !p.token.is(closing) && !p.accept(",") {
			p.unexpected(`"," or "` + closing + `"`)
		}
	}
}

func (p *parser) items(closing string) (items []*Node) {
	p.each(closing, func() { items = append(items, p.expression()) })
	return items
}

func (p *parser) parenthesised() *Node {
	tuple, comma := &Node{Kind: Literal, Type: Tuple}, false
	p.each(")", func() {
		tuple.Items = append(tuple.Items, p.expression())
		comma = comma || p.token.is(",")
	})
	if len(tuple.Items) == 1 && !comma {
		return tuple.Items[0]
	}
	return tuple
}

// braced reads a map or a set; its first element tells which.
func (p *parser) braced() *Node {
	node := &Node{Kind: Literal, Type: Map}
	p.each("}", func() {
		key := p.expression()
		if node.Type == Set || node.Pairs == nil && !p.token.is(":") {
			node.Type, node.Items = Set, append(node.Items, key)
			return
		}
		p.expect(":")
		node.Pairs = append(node.Pairs, Pair{Key: key, Value: p.expression()})
	})
	return node
}

var keywords = []string{
	"as", "assert", "async", "await", "break", "class", "continue", "def", "del", "elif", "else", "except", "finally",
	"from", "global", "import", "lambda", "nonlocal", "pass", "raise", "return", "try", "while", "with", "yield",
}

func (p *parser) named() *Node {
	if !p.token.exact && slices.Contains(keywords, p.token.text) {
		failf(p.token.offset, "%v is not supported", p.token)
	}
	name := p.advance()
	if p.accept("(") {
		return p.call(name)
	}
	if slices.Contains(p.parameters, name.text) {
		return &Node{Kind: Variable, Name: name.text, Exact: name.exact}
	}
	if name.exact {
		p.refuseInValue(name, "name")
		return &Node{Kind: Constant, Name: name.text, Exact: true}
	}
	switch name.text {
	case "True", "False":
		return Scalar(Boolean, strings.ToLower(name.text))
	case "None", "Null":
		return Scalar(Nothing, "")
	case "Undefined":
		return Scalar(Undefined, "")
	}
	p.refuseInValue(name, "name")
	if strings.ContainsFunc(name.text, unicode.IsUpper) && !strings.ContainsFunc(name.text, unicode.IsLower) {
		return &Node{Kind: Constant, Name: strings.ToLower(name.text)}
	}
	return &Node{Kind: Variable, Name: name.text}
}

func (p *parser) call(name token) *Node {
	if !name.exact && Type(name.text).Valid() {
		return p.cast(name)
	}
	p.refuseInValue(name, "call of")
	if slices.Contains(p.parameters, name.text) {
		failf(name.offset, "a lambda cannot call its parameter")
	}
	node := &Node{Kind: Call, Name: name.text, Exact: name.exact, Items: p.arguments()}
	if !name.exact && startsUpper(name.text) {
		node.Kind = Constructor
	}
	if node.Name == IsInstanceFunction && !name.exact && len(node.Items) == 2 {
		node.Items[1] = p.asClass(node.Items[1])
	}
	node.Builtin = fitsBuiltin(node)
	node.settleBuiltin(noVariable)
	return node
}

// asClass takes a name that starts with a capital for a class. Scope.Resolve takes this back if the context has such a variable.
func (p *parser) asClass(n *Node) *Node {
	name := n.Name
	if n.Kind == Constant && !n.Exact {
		name = strings.ToUpper(name)
	}
	if n.Kind != Variable && n.Kind != Constant || !n.Exact && !startsUpper(name) || n.Label != "" || slices.Contains(p.parameters, name) {
		return n
	}
	return &Node{Kind: Class, Name: name, Exact: n.Exact}
}

func startsUpper(name string) bool {
	first, _ := utf8.DecodeRuneInString(name)
	return unicode.IsUpper(first)
}

func (p *parser) cast(name token) *Node {
	t, operands := Type(name.text), p.items(")")
	if basic := t.Basic(); len(operands) == 0 && (basic == Sequence || basic == Set || basic == Map) {
		return &Node{Kind: Literal, Type: t}
	}
	if len(operands) != 1 {
		failf(name.offset, "got %d arguments, want one for a cast to %s", len(operands), t)
	}
	if call := (&Node{Kind: Call, Name: name.text, Items: operands, Builtin: true}); operands[0].Kind != Literal && fitsBuiltin(call) {
		return call
	}
	node, err := Cast(operands[0], t)
	if err != nil {
		failValuef(name.offset, "%v", err)
	}
	return node
}

func (p *parser) arguments() (arguments []*Node) {
	var labels map[string]bool
	p.each(")", func() {
		start, label := p.token, ""
		// Scanning a copy of the lexer looks ahead without moving on.
		if ahead := p.lexer; (start.kind == nameToken || start.kind == placeholderToken) && ahead.scan().is("=") {
			label = p.name("").text
			p.advance()
		}
		switch {
		case label == "" && labels != nil:
			failf(start.offset, "an argument without a name cannot follow a named one")
		case labels[label]:
			failf(start.offset, "the argument %q is given twice", label)
		case label != "":
			if labels == nil {
				labels = map[string]bool{}
			}
			labels[label] = true
		}
		argument := p.expression()
		delete(p.strays, argument)
		argument.Label = label
		arguments = append(arguments, argument)
	})
	return arguments
}
