package yamlsuite

import (
	"iter"
	"maps"
	"slices"

	"tested/internal/format/document"
	"tested/internal/suite/expr"
	"tested/internal/text/spell"
)

// names is what placeholders stand for: one row of a table or one map of
// translations, and all those around it. It is nil where there are none.
type names struct {
	outer *names
	// columns gives each name's place among the cells.
	columns map[string]int
	cells   []*document.Node
	// words is set for translations, which are names in code and not values.
	words bool
	// row is the innermost row, if any.
	row *document.Node
}

func (s *names) inRow() bool { return s != nil && s.row != nil }

// lookup returns the cell for a name, or nil.
func (s *names) lookup(name string) (cell *document.Node, isWord bool) {
	for ; s != nil; s = s.outer {
		if i, ok := s.columns[name]; ok {
			return s.cells[i], s.words
		}
	}
	return nil, false
}

// Has reports whether the name makes a placeholder.
func (s *names) Has(name string) bool {
	cell, _ := s.lookup(name)
	return cell != nil || s != nil && name == expr.Braces
}

func (s *names) hint(name string) string {
	var known []string
	for ; s != nil; s = s.outer {
		known = append(known, slices.Sorted(maps.Keys(s.columns))...)
	}
	return spell.Hint(name, known)
}

// placed returns a copy of n that errors blame the row for.
func (s *names) placed(n *document.Node) *document.Node {
	placed := *n
	if s.inRow() {
		placed.Line, placed.Column = s.row.Line, s.row.Column
	}
	return &placed
}

// translations adds those of the level n to the names around it.
func (e *expander) translations(n *document.Node, outer *names) *names {
	words := n.Get("translations")
	if words == nil || e.stopped {
		return outer
	}
	if words.Kind != document.Map || words.Tag != "" {
		e.Mismatch(words, "a map from names to their translations")
		return outer
	}
	scope := &names{outer: outer, columns: map[string]int{}, words: true}
	if outer != nil {
		scope.row = outer.row
	}
	for _, pair := range words.Pairs {
		word := pair.Value
		if word.Tag != programmingTag {
			word = e.natural(word)
		}
		scope.columns[e.Name(pair.Key)] = len(scope.cells)
		scope.cells = append(scope.cells, e.value(word, outer))
	}
	return scope
}

// rows yields the names for each row of a table: a list of maps with the same
// keys, or a list of lists of which the first names the columns.
func (e *expander) rows(table *document.Node, outer *names) iter.Seq[*names] {
	return func(yield func(*names) bool) {
		table = e.value(table, outer)
		columns, rows := e.header(table)
		for _, row := range rows {
			cells := e.cells(row, table.Items[0], columns)
			if e.stopped || cells != nil && !yield(&names{outer: outer, columns: columns, cells: cells, row: row}) {
				return
			}
		}
	}
}

func (e *expander) header(table *document.Node) (columns map[string]int, rows []*document.Node) {
	if table.Kind != document.List {
		e.Mismatch(table, "a list of rows")
		return nil, nil
	}
	var header []*document.Node
	if rows = table.Items; len(rows) > 0 && rows[0].Kind == document.List {
		header, rows = rows[0].Items, rows[1:]
	} else if len(rows) > 0 {
		for _, pair := range rows[0].Pairs {
			header = append(header, pair.Key)
		}
	}
	if len(rows) == 0 {
		e.Errorf(table, "got a table without rows, want at least one")
	}
	columns = map[string]int{}
	for _, name := range header {
		if _, taken := columns[e.Name(name)]; taken {
			e.Errorf(name, "there already is a column %v", name)
			return nil, nil
		}
		columns[name.Written] = len(columns)
	}
	return columns, rows
}

// cells returns those of a row in the order of the columns, or nil after noting why not.
func (e *expander) cells(row, first *document.Node, columns map[string]int) []*document.Node {
	switch {
	case first.Kind == document.List && row.Kind != document.List:
		e.Mismatch(row, "a row: a list of values")
	case first.Kind == document.List && len(row.Items) != len(columns):
		e.Errorf(row, "got %d values, want %d: one for each column", len(row.Items), len(columns))
	case first.Kind == document.List:
		return row.Items
	case row.Kind != document.Map:
		e.Mismatch(row, "a row: a map from names to values")
	case !e.Full():
		return e.namedCells(row, columns)
	}
	return nil
}

func (e *expander) namedCells(row *document.Node, columns map[string]int) []*document.Node {
	cells := make([]*document.Node, len(columns))
	for _, pair := range row.Pairs {
		i, known := columns[pair.Key.Written]
		if !known {
			e.Errorf(pair.Key, "the first row has no %v%s", pair.Key, (&names{columns: columns}).hint(pair.Key.Written))
			return nil
		}
		cells[i] = pair.Value
	}
	if absent := slices.Index(cells, nil); absent >= 0 {
		for name, i := range columns {
			if i == absent {
				e.Errorf(row, "this row has no %q", name)
			}
		}
		return nil
	}
	return cells
}
