package pack

import (
	"errors"
	"fmt"
	"maps"
	"path"
	"reflect"
	"regexp/syntax"
	"slices"
	"strings"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/lexer"
	"github.com/goccy/go-yaml/parser"
	"github.com/goccy/go-yaml/token"

	"tested/internal/suite"
	"tested/internal/suite/expr"
	"tested/internal/text/files"
	"tested/internal/text/spell"
)

// manifest reads and validates the folder's pack.yaml.
func (f folder) manifest() (layerManifest, error) { return f.manifestIn(manifestName) }

func (f folder) manifestIn(name string) (layerManifest, error) {
	var m layerManifest
	v := validator{file: path.Join(f.shown, name)}
	text, err := f.read(name, files.MaxSettings)
	if err != nil {
		return m, fmt.Errorf("%s: %w", f.shown, err)
	}
	tokens := lexer.Tokenize(text)
	if deep := tooDeep(tokens); deep != nil {
		return m, suite.Problemf(suite.Position{File: v.file, Line: deep.Line, Column: deep.Column}, "the manifest is nested more than %d levels deep", maxNesting)
	}
	tree, err := parser.Parse(tokens, 0)
	if err != nil {
		return m, v.positioned(err)
	}
	if len(tree.Docs) == 0 || tree.Docs[0].Body == nil {
		return m, suite.Problemf(suite.Position{File: v.file, Line: 1}, "the manifest is empty")
	}
	root := tree.Docs[0].Body
	v.check(root, reflect.TypeFor[Manifest]())
	if err := yaml.NodeToValue(root, &m.Manifest); err != nil {
		return m, v.positioned(err)
	}
	if m.Version < 1 || m.Version > FormatVersion {
		// Keys of a newer format would only confuse.
		return m, suite.Problemf(suite.Position{File: v.file, Line: 1}, "got version %d, want version: %d", m.Version, FormatVersion)
	}
	for _, entry := range entries(root) {
		m.given = append(m.given, entry.Key.GetToken().Value)
	}
	return m, errors.Join(v.problems...)
}

const maxNesting = 100

// tooDeep finds where brackets, or the dashes on one line, nest so deeply that the parser would run out of memory.
func tooDeep(tokens token.Tokens) *token.Position {
	var brackets, dashes, line int
	for _, t := range tokens {
		if t.Position.Line != line {
			line, dashes = t.Position.Line, 0
		}
		switch t.Type {
		case token.SequenceStartType, token.MappingStartType:
			brackets++
		case token.SequenceEndType, token.MappingEndType:
			brackets = max(brackets-1, 0)
		case token.SequenceEntryType, token.MappingKeyType:
			dashes++
		}
		if brackets+dashes > maxNesting {
			return t.Position
		}
	}
	return nil
}

// validator holds a manifest's syntax tree against the Go types, to give every problem a position.
type validator struct {
	file     string
	problems []error
}

func (v *validator) positioned(err error) error {
	if cause, ok := errors.AsType[yaml.Error](err); ok && cause.GetToken() != nil {
		at := cause.GetToken().Position
		return suite.Problemf(suite.Position{File: v.file, Line: at.Line, Column: at.Column}, "%s", cause.GetMessage())
	}
	return fmt.Errorf("%s: %w", v.file, err)
}

func (v *validator) complain(node ast.Node, format string, args ...any) {
	at := node.GetToken().Position
	v.problems = append(v.problems, suite.Problemf(suite.Position{File: v.file, Line: at.Line, Column: at.Column}, format, args...))
}

func entries(node ast.Node) []*ast.MappingValueNode {
	if mapping, ok := node.(*ast.MappingNode); ok {
		return mapping.Values
	}
	return nil
}

func scalarText(node ast.Node) string {
	if block, ok := node.(*ast.LiteralNode); ok {
		return block.Value.Value
	}
	return node.GetToken().Value
}

func (v *validator) check(node ast.Node, want reflect.Type) {
	switch wrapped := node.(type) {
	case *ast.AnchorNode:
		node = wrapped.Value
	case *ast.AliasNode:
		return
	}
	switch want.Kind() {
	case reflect.Pointer:
		v.check(node, want.Elem())
	case reflect.Struct:
		v.checkFields(node, want)
	case reflect.Map:
		for _, entry := range entries(node) {
			v.check(entry.Key, want.Key())
			v.check(entry.Value, want.Elem())
		}
	case reflect.Slice:
		if list, ok := node.(*ast.SequenceNode); ok {
			for _, item := range list.Values {
				v.check(item, want.Elem())
			}
		}
	default:
		v.checkScalar(node, want)
	}
}

func (v *validator) checkFields(node ast.Node, want reflect.Type) {
	fields := map[string]reflect.Type{}
	for field := range want.Fields() {
		fields[field.Tag.Get("yaml")] = field.Type
	}
	given := map[string]ast.Node{}
	for _, entry := range entries(node) {
		key := scalarText(entry.Key)
		given[key] = entry.Value
		if fields[key] == nil {
			oneOf(v, entry.Key, "key", slices.Sorted(maps.Keys(fields)))
		} else {
			v.check(entry.Value, fields[key])
		}
	}
	if want == reflect.TypeFor[Quoting]() {
		v.checkQuoting(node, given)
	}
}

func (v *validator) checkQuoting(node ast.Node, given map[string]ast.Node) {
	if unit := given["unit"]; unit != nil {
		oneOf(v, unit, "unit", []string{"rune", "utf16", "utf8"})
	}
	keep := given["keep"]
	if keep == nil {
		v.complain(node, `the key "keep" is missing`)
		return
	}
	oneOf(v, keep, "class of characters", slices.Sorted(maps.Keys(keepers)))
	if formats, _ := given["numeric"].(*ast.SequenceNode); scalarText(keep) != "all" && (formats == nil || len(formats.Values) == 0) {
		v.complain(keep, `characters that are not kept need a list of "numeric" formats`)
	}
}

func (v *validator) checkScalar(node ast.Node, want reflect.Type) {
	switch want {
	case reflect.TypeFor[expr.Type]():
		if node.Type() == ast.NullType {
			v.complain(node, `write the type "null" in quotes`)
		}
		oneOf(v, node, "type", expr.Types())
	case reflect.TypeFor[Construct]():
		oneOf(v, node, "construct", Constructs)
	case reflect.TypeFor[Convention]():
		oneOf(v, node, "convention", slices.Sorted(maps.Keys(conventions)))
	case reflect.TypeFor[Pattern]():
		if _, err := syntax.Parse(scalarText(node), syntax.Perl); err != nil {
			v.complain(node, "%v", err)
		}
	}
}

func oneOf[Name ~string](v *validator, node ast.Node, what string, allowed []Name) {
	got := scalarText(node)
	if slices.Contains(allowed, Name(got)) {
		return
	}
	names := make([]string, len(allowed))
	for i, name := range allowed {
		names[i] = string(name)
	}
	if nearest := spell.Nearest(got, names); nearest != "" {
		v.complain(node, "unknown %s %q; did you mean %q?", what, got, nearest)
	} else {
		v.complain(node, "unknown %s %q; want one of %s", what, got, strings.Join(names, ", "))
	}
}
