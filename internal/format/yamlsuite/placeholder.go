package yamlsuite

import (
	"errors"
	"fmt"
	"strings"

	"tested/internal/format/document"
	"tested/internal/suite/expr"
)

// fill expands the placeholders in text. In code it only checks them.
func (e *expander) fill(n *document.Node, scope *names, isCode bool) *document.Node {
	if !e.copied(n, scope) || scope == nil || !strings.Contains(n.Written, "{{") {
		return n
	}
	if name, length := expr.Placeholder(n.Written); length == len(n.Written) {
		if cell, _ := scope.lookup(name); cell != nil {
			return e.whole(n, cell, scope)
		}
	}
	var text strings.Builder
	rest := n.Written
	for start := strings.Index(rest, "{{"); start >= 0; start = strings.Index(rest, "{{") {
		name, length := expr.Placeholder(rest[start:])
		if !scope.Has(name) {
			e.unknown(n, name, scope)
			text.WriteString(rest[:start+1])
			rest = rest[start+1:]
			continue
		}
		if text.WriteString(rest[:start]); !isCode {
			part, err := e.text(name, scope)
			if err != nil {
				e.Errorf(scope.placed(n), "%v", err)
			}
			text.WriteString(part)
		}
		rest = rest[start+length:]
	}
	if isCode {
		code := *n
		e.code[&code] = scope
		return &code
	}
	filled := scope.placed(n)
	filled.Text = text.String() + rest
	filled.Written = filled.Text
	return filled
}

// whole returns the cell that takes the place of n, with the tag of n if that has one.
func (e *expander) whole(n, cell *document.Node, scope *names) *document.Node {
	if !e.grow(scope.placed(n), measure(cell)) {
		return n
	}
	if n.Tag == "" || n.Tag == cell.Tag || n.Tag == "!expression" && (cell.Kind != document.Text || cell.Tag != "") {
		return cell
	}
	tagged := *cell
	if tagged.Tag = n.Tag; cell.Kind != document.List && cell.Kind != document.Map {
		tagged.Kind, tagged.Text = document.Text, cell.Written
	}
	return &tagged
}

type doubt struct {
	name  string
	inRow bool
}

// unknown notes a name that a table lacks. Elsewhere it may well be meant as text.
func (e *expander) unknown(n *document.Node, name string, scope *names) {
	if name == "" {
		return
	}
	key := doubt{name, scope.inRow()}
	if e.doubted[key] || len(e.doubted) >= maxMissing && (!key.inRow || e.Failed()) {
		return
	}
	e.doubted[key] = true
	if hint := scope.hint(name); key.inRow {
		e.Errorf(n, "no column or translation is called %q%s", name, hint)
	} else if hint != "" {
		e.Warnf(n, "no translation is called %q%s", name, hint)
	}
}

var errStopped = errors.New("the suite is too large")

// text returns a placeholder's value as the file spells it.
func (e *expander) text(name string, scope *names) (string, error) {
	cell, _ := scope.lookup(name)
	switch {
	case cell == nil:
		return "{{", nil
	case cell.Kind == document.List, cell.Kind == document.Map, cell.Kind == document.Null:
		return "", fmt.Errorf("got %v for {{%s}}, want text", cell, name)
	case e.code[cell] != nil:
		return e.fill(cell, e.code[cell], false).Written, nil
	case !e.grow(scope.placed(cell), size{bytes: len(cell.Written)}):
		return "", errStopped
	}
	return cell.Written, nil
}

// codeNames serves the parser the names around a piece of code.
type codeNames struct {
	*names
	reader
}

func (c codeNames) Text(name string) (string, error) { return c.expansion.text(name, c.names) }

func (c codeNames) Value(name string) (*expr.Node, error) {
	cell, isWord := c.lookup(name)
	if cell == nil || isWord && cell.Kind == document.Text && cell.Tag == "" {
		return nil, nil //nolint:nilnil // expr.Names takes nil for a word
	}
	if !c.expansion.grow(c.placed(cell), measure(cell)) {
		return nil, errStopped
	}
	value := c.part(cell)
	if value == nil {
		// The cell has its own error; any expression will do to read on.
		return &expr.Node{Kind: expr.Variable, Name: name}, nil
	}
	return value, nil
}
