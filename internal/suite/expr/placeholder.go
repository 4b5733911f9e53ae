package expr

import "strings"

// Names gives what the placeholders in code stand for.
type Names interface {
	// Value returns a new tree for a placeholder in the place of an expression,
	// or nil if it is a word, which is then read as a name.
	Value(name string) (*Node, error)
	// Text returns the text for a placeholder in a string or a name.
	Text(name string) (string, error)
	// Has reports whether a name makes a placeholder. With any other, the braces are code.
	Has(name string) bool
}

// Braces is the placeholder's name that stands for two opening braces.
const Braces = `"{{"`

// Placeholder returns the name and length of the "{{ name }}" that text starts with, or else 0.
func Placeholder(text string) (name string, length int) {
	rest, ok := strings.CutPrefix(text, "{{")
	if !ok {
		return "", 0
	}
	rest = strings.TrimLeft(rest, " ")
	if name = rest[:nameLength(rest)]; strings.HasPrefix(rest, Braces) {
		name = Braces
	} else if !IsName(name) {
		return "", 0
	}
	if rest, ok = strings.CutPrefix(strings.TrimLeft(rest[len(name):], " "), "}}"); !ok {
		return "", 0
	}
	return name, len(text) - len(rest)
}

// placeholder returns the one at the current offset.
func (l *lexer) placeholder() (name string, length int) {
	if l.names == nil {
		return "", 0
	}
	if name, length = Placeholder(l.code[l.offset:]); length == 0 || !l.names.Has(name) {
		return "", 0
	}
	return name, length
}

func (l *lexer) atPlaceholder() bool {
	_, length := l.placeholder()
	return length > 0
}

// scanPlaceholder passes the placeholder at the current offset, and returns its text.
func (l *lexer) scanPlaceholder() string {
	name, length := l.placeholder()
	text, err := l.names.Text(name)
	if err != nil {
		failValuef(l.offset, "%v", err)
	}
	l.offset += length
	return text
}

// scanFilledName reads a name with placeholders in it.
func (l *lexer) scanFilledName(start int) token {
	var name strings.Builder
	for l.offset = start; ; {
		length := nameLength(l.code[l.offset:])
		name.WriteString(l.code[l.offset : l.offset+length])
		if l.offset += length; !l.atPlaceholder() {
			break
		}
		name.WriteString(l.scanPlaceholder())
	}
	if !IsName(name.String()) {
		failValuef(start, "got %.40q, want a name", name.String())
	}
	return token{kind: nameToken, offset: start, text: name.String()}
}

// scanLeadingPlaceholder reads a placeholder on its own, or the name that it starts.
func (l *lexer) scanLeadingPlaceholder() token {
	start := l.offset
	name, length := l.placeholder()
	l.offset += length
	if rest := l.code[l.offset:]; nameLength(rest) > 0 || strings.HasPrefix(rest, "(") || l.atPlaceholder() {
		return l.scanFilledName(start)
	}
	return token{kind: placeholderToken, offset: start, text: name}
}

// asName reads the current token again as a name, if it is a placeholder.
func (p *parser) asName() {
	if p.token.kind == placeholderToken {
		p.token = p.scanFilledName(p.token.offset)
	}
}

// filled reads a placeholder in the place of an expression.
func (p *parser) filled() *Node {
	value, err := p.names.Value(p.token.text)
	if err != nil {
		failValuef(p.token.offset, "%v", err)
	}
	if value == nil {
		p.asName()
		return p.named()
	}
	return p.stray(p.advance(), value)
}
