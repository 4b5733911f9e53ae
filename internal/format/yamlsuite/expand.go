package yamlsuite

import (
	"slices"

	"tested/internal/format/document"
	"tested/internal/suite"
)

// expander writes out variants, translations and tables, so that the reader meets none of them.
// Only in parsed code do placeholders stay, for the parser to fill in with typed values.
type expander struct {
	*document.Reader
	suite.Variants
	budget
	// tagged is set if the file has variants; without any, most of it needs no visit.
	tagged bool
	// native is set if all code is in a programming language, and so is only text to us.
	native bool
	// code holds the names for each node of code that has placeholders.
	code map[*document.Node]*names
	// doubted holds the unknown names that have been looked into.
	doubted map[doubt]bool
}

// level is a map's place in the structure of a suite.
type level int

const (
	rootLevel level = iota
	tabLevel
	contextLevel
	testcaseLevel
)

// below gives, for the keys of a level that list other levels, which those are.
var below = [testcaseLevel + 1]map[string]level{
	rootLevel:    {"tabs": tabLevel, "units": tabLevel},
	tabLevel:     {"contexts": contextLevel, "cases": contextLevel, "testcases": testcaseLevel, "scripts": testcaseLevel},
	contextLevel: {"testcases": testcaseLevel, "script": testcaseLevel},
}

func (e *expander) root(n *document.Node) *document.Node {
	if n, _ = e.choose(n); n.Kind != document.Map {
		return e.list(n, tabLevel, nil)
	}
	if language := n.Get("language"); language != nil {
		e.native = !e.value(language, nil).IsWord("tested")
	}
	return e.level(n, rootLevel, e.translations(n, nil))
}

// list expands a list of tabs, contexts or testcases, each as often as its table has rows.
func (e *expander) list(n *document.Node, of level, outer *names) *document.Node {
	if n, _ = e.choose(n); n.Kind != document.List || !e.copied(n, outer) {
		return n
	}
	list := *n
	list.Items = make([]*document.Node, 0, len(n.Items))
	for _, item := range n.Items {
		item, _ = e.choose(item)
		scope := e.translations(item, outer)
		table := item.Get("repeat")
		if table == nil || of < contextLevel {
			list.Items = append(list.Items, e.level(item, of, scope))
			continue
		}
		for row := range e.rows(table, scope) {
			list.Items = append(list.Items, e.level(item, of, row))
		}
	}
	return &list
}

func (e *expander) level(n *document.Node, at level, scope *names) *document.Node {
	if n.Kind != document.Map || at == testcaseLevel && scope == nil && !e.tagged || !e.copied(n, scope) {
		return n
	}
	expanded := scope.placed(n)
	expanded.Pairs = slices.Clone(n.Pairs)
	for i, pair := range n.Pairs {
		value := &expanded.Pairs[i].Value
		switch key := pair.Key.Text; {
		case key == "definitions", key == "translations", key == "repeat":
			e.copied(pair.Key, scope)
		case below[at][key] != rootLevel:
			*value = e.list(pair.Value, below[at][key], scope)
		case at == testcaseLevel && (key == "expression" || key == "statement"):
			*value = e.input(pair.Value, scope)
		default:
			*value = e.value(pair.Value, scope)
		}
	}
	return expanded
}

// input expands an expression or statement. The variant of a programming language is code in that language.
func (e *expander) input(n *document.Node, scope *names) *document.Node {
	n, language := e.choose(n)
	switch {
	case language != nil && n.Kind != document.Map:
		code := standIn(n)
		code.Kind, code.Pairs = document.Map, []document.Pair{{Key: language, Value: e.value(n, scope)}}
		return code
	case n.Kind == document.Text && !e.native:
		return e.fill(n, scope, true)
	}
	return e.value(n, scope)
}

// value expands anything that is not a level.
func (e *expander) value(n *document.Node, scope *names) *document.Node {
	if scope == nil && !e.tagged {
		return n
	}
	switch n, _ = e.choose(n); {
	case n.Kind == document.Text:
		return e.fill(n, scope, n.Tag == "!expression")
	case !e.copied(n, scope), len(n.Items)+len(n.Pairs) == 0:
		return n
	}
	e.refuseUnquoted(n, scope)
	expanded := *n
	expanded.Items, expanded.Pairs = slices.Clone(n.Items), slices.Clone(n.Pairs)
	for i, item := range n.Items {
		expanded.Items[i] = e.value(item, scope)
	}
	rekeyed := false
	for i, pair := range n.Pairs {
		expanded.Pairs[i] = document.Pair{Key: e.value(pair.Key, scope), Value: e.value(pair.Value, scope)}
		rekeyed = rekeyed || expanded.Pairs[i].Key != pair.Key
	}
	if rekeyed {
		expanded.Pairs = e.Entries(expanded.Pairs, 0)
	}
	return &expanded
}

// refuseUnquoted catches {{name}} without quotes, which YAML reads as two maps.
func (e *expander) refuseUnquoted(n *document.Node, scope *names) {
	if len(n.Pairs) != 1 || len(n.Pairs[0].Key.Pairs) != 1 {
		return
	}
	if name := n.Pairs[0].Key.Pairs[0].Key.Written; scope.Has(name) {
		e.Errorf(n, `text that starts with a placeholder needs quotes: "{{%s}}"`, name)
	}
}

// copied counts a node if it is written out for a row, and reports whether the suite is still within the limits.
func (e *expander) copied(n *document.Node, scope *names) bool {
	if !scope.inRow() {
		return !e.stopped
	}
	return e.grow(scope.row, size{1 + len(n.Pairs), len(n.Written)})
}

func (e *expander) grow(at *document.Node, by size) bool {
	return e.spend(e.Reader, at.Line, at.Column, by, "tables and translations")
}
