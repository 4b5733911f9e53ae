package jsonsuite

import (
	"encoding/json"
	"regexp"
	"strings"
	"unicode/utf8"

	"tested/internal/format/document"
	"tested/internal/suite/expr"
)

// parser builds a document tree. The standard decoder will not do: it keeps no
// positions, and refuses the NaN and Infinity that Python writes into generated suites.
type parser struct {
	*document.Reader
	rest         string
	line, column int
	nodes        int
}

// Tree returns the one value in source, or nil after noting why not.
func Tree(r *document.Reader, source string) *document.Node {
	p := parser{Reader: r, rest: source, line: 1, column: 1}
	root := p.value(0)
	if p.skipSpace(); p.rest != "" {
		p.unexpected("the end of the file")
	}
	if p.Failed() {
		return nil
	}
	return root
}

func (p *parser) here() *document.Node { return &document.Node{Line: p.line, Column: p.column} }

// take passes bytes that hold no line end.
func (p *parser) take(bytes int) string {
	taken := p.rest[:bytes]
	p.rest, p.column = p.rest[bytes:], p.column+utf8.RuneCountInString(taken)
	return taken
}

func (p *parser) skipSpace() {
	for ; p.rest != ""; p.rest = p.rest[1:] {
		switch p.rest[0] {
		case '\n':
			p.line, p.column = p.line+1, 1
		case ' ', '\t', '\r':
			p.column++
		default:
			return
		}
	}
}

func (p *parser) accept(symbol string) bool {
	if p.skipSpace(); !strings.HasPrefix(p.rest, symbol) {
		return false
	}
	p.take(len(symbol))
	return true
}

// failf notes only the first error, since the others follow from it.
func (p *parser) failf(at *document.Node, format string, args ...any) {
	if !p.Failed() {
		p.Errorf(at, format, args...)
	}
}

func (p *parser) unexpected(want string) {
	if p.rest == "" {
		p.failf(p.here(), "invalid JSON: got the end of the file, want %s", want)
	} else {
		p.failf(p.here(), "invalid JSON: got %.1q, want %s", p.rest, want)
	}
}

func (p *parser) value(depth int) *document.Node {
	p.skipSpace()
	n := p.here()
	switch p.nodes++; {
	case depth > document.MaxNesting:
		p.failf(n, "the suite is nested more than %d levels deep", document.MaxNesting)
	case p.nodes > document.MaxNodes:
		p.failf(n, "the suite has more than %d parts", document.MaxNodes)
	case p.accept("["):
		n.Kind = document.List
		p.each("]", func() { n.Items = append(n.Items, p.value(depth+1)) })
	case p.accept("{"):
		n.Kind = document.Map
		p.each("}", func() { n.Pairs = append(n.Pairs, p.pair(depth+1)) })
		n.Pairs = p.Entries(n.Pairs, 0)
	case strings.HasPrefix(p.rest, `"`):
		p.text(n)
	default:
		p.word(n)
	}
	return n
}

func (p *parser) each(closing string, element func()) {
	if p.accept(closing) {
		return
	}
	for element(); !p.Failed() && p.accept(","); {
		element()
	}
	if !p.accept(closing) {
		p.unexpected(`"," or "` + closing + `"`)
	}
}

func (p *parser) pair(depth int) document.Pair {
	if p.skipSpace(); !strings.HasPrefix(p.rest, `"`) {
		p.unexpected("a key in double quotes")
	}
	key := p.value(depth)
	if !p.accept(":") {
		p.unexpected(`":"`)
	}
	return document.Pair{Key: key, Value: p.value(depth)}
}

func (p *parser) text(n *document.Node) {
	plain, end := true, 1
	for ; end < len(p.rest) && p.rest[end] != '"' && p.rest[end] != '\n'; end++ {
		plain = plain && p.rest[end] != '\\' && p.rest[end] >= ' '
		if p.rest[end] == '\\' {
			end++
		}
	}
	if end >= len(p.rest) || p.rest[end] != '"' {
		p.failf(n, "invalid JSON: this string does not end on its line")
		return
	}
	quoted := p.take(end + 1)
	if plain {
		n.Text = quoted[1:end]
	} else if err := json.Unmarshal([]byte(quoted), &n.Text); err != nil {
		p.failf(n, "invalid JSON: %v", err)
	}
	n.Kind, n.Written = document.Text, n.Text
}

var numberSyntax = regexp.MustCompile(`^(-?(0|[1-9]\d*)(\.\d+)?([eE][-+]?\d+)?|NaN|-?Infinity)$`)

func (p *parser) word(n *document.Node) {
	end := strings.IndexAny(p.rest, " \t\r\n,]}")
	if end < 0 {
		end = len(p.rest)
	}
	switch n.Written = p.take(end); {
	case end == 0:
		p.unexpected("a value")
	case n.Written == "null":
	case n.Written == "true", n.Written == "false":
		n.Kind, n.Text = document.Boolean, n.Written
	case !numberSyntax.MatchString(n.Written):
		p.failf(n, "invalid JSON: got %.40q, want a value", n.Written)
	case strings.TrimLeft(n.Written, "-0123456789") == "":
		p.number(n, document.Integer, expr.Integer)
	default:
		p.number(n, document.Real, expr.Real)
	}
}

func (p *parser) number(n *document.Node, kind document.Kind, t expr.Type) {
	if number, err := expr.Number(n.Written, t); err != nil {
		p.failf(n, "%v", err)
	} else {
		n.Kind, n.Text = kind, number.Text
	}
}
