package statement

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"tested/internal/lang/render"
	"tested/internal/suite/expr"
	"tested/internal/text/jinja"
	"tested/internal/text/spell"
)

// dataType is one of a suite's types with those within it, or else a class. A nil one is not known.
type dataType struct {
	name  expr.Type
	class string
	inner []*dataType
	// nullable is set if the value may also be nothing.
	nullable bool
}

// typeView is what a pack's template "statement type" gets. Its Shape has no parts.
type typeView struct {
	*render.Shape
	// Inner holds the names of the types within it.
	Inner []string
	// Code is set for a type in boilerplate, which must compile, and not for one in a sentence.
	Code, Nullable bool
}

// typeName writes a type. One that the language lacks keeps the name that suites have for it.
func typeName(g *render.Generator, t *dataType, inCode bool) (name string, err error) {
	t = cmp.Or(t, &dataType{name: expr.Any})
	view := typeView{Shape: &render.Shape{Type: string(t.name), Basic: string(t.name.Basic()), Class: t.class}, Code: inCode, Nullable: t.nullable}
	inner := t.inner
	if t.name == expr.Tuple && g.Effective(t.name) != t.name && len(inner) > 1 {
		inner = []*dataType{common(inner...)}
	}
	for _, part := range inner {
		if name, err = typeName(g, part, inCode); err != nil {
			return "", err
		}
		view.Inner = append(view.Inner, name)
	}
	if types := g.Pack.Types; t.name != expr.Any && !slices.Contains(slices.Concat(types.Supported, types.Reduced), t.name.Basic()) {
		return withInner(view.Type, view.Inner), nil
	}
	if name, err = g.Optional("statement type", view); name != "" || err != nil {
		return name, err
	}
	if t.class != "" {
		return withInner(t.class, view.Inner), nil
	}
	name, err = g.Optional("type name", view.Shape)
	return withInner(cmp.Or(name, view.Type), view.Inner), err
}

func withInner(name string, inner []string) string {
	if len(inner) == 0 {
		return name
	}
	return name + "[" + strings.Join(inner, ", ") + "]"
}

// These stand for the backticks around a printed type, until it is known whether the author has typed some too.
// Unicode keeps such characters for a program's own use.
const openingTick, closingTick = "\uFDD0", "\uFDD1"

func withBackticks(text string) string {
	var out strings.Builder
	for {
		before, rest, _ := strings.Cut(text, openingTick)
		names, after, found := strings.Cut(rest, closingTick)
		if out.WriteString(before); !found {
			return out.String() + rest
		}
		if !strings.HasSuffix(before, "`") || !strings.HasPrefix(after, "`") {
			names = "`" + names + "`"
		}
		out.WriteString(names)
		text = after
	}
}

func (w *writer) datatype(arguments []any) (any, error) {
	if byLanguage, ok := onlyArgument(arguments).(map[string]any); ok {
		text, err := w.ownText(byLanguage)
		return jinja.Object{Text: text, Attributes: map[string]string{"simple": text, "singular": text, "plural": text}}, err
	}
	if len(arguments) == 0 {
		return nil, errors.New("want the name of a type")
	}
	t, err := readType(arguments[0], arguments[1:])
	if err != nil {
		return nil, err
	}
	if t.class != "" {
		return nil, fmt.Errorf("there is no type %q%s", t.class, spell.Hint(t.class, typeNames()))
	}
	simple, err := typeName(w.code, t, false)
	if err != nil {
		return nil, err
	}
	names, err := w.alternatives(t)
	names = slices.Compact(slices.Sorted(slices.Values(append(names, simple))))
	printed := names[len(names)-1]
	if len(names) > 1 {
		printed = strings.Join(names[:len(names)-1], "`, `") + "` " + w.words.Or + " `" + printed
	}
	words := w.words.Types[t.name]
	return jinja.Object{
		Text: openingTick + printed + closingTick, Attributes: map[string]string{"simple": simple, "singular": words[0], "plural": words[1]},
	}, err
}

func typeNames() (names []string) {
	for _, t := range expr.Types() {
		names = append(names, string(t))
	}
	return names
}

// alternatives names the language's kinds of a basic type. The sizes of a number or text would only be noise.
func (w *writer) alternatives(t *dataType) (names []string, err error) {
	if len(t.inner) > 0 || !slices.Contains([]expr.Type{expr.Sequence, expr.Map, expr.Nothing}, t.name) {
		return nil, nil
	}
	for _, kind := range w.code.Pack.Types.Supported {
		if kind.Basic() == t.name {
			name, err := typeName(w.code, &dataType{name: kind}, false)
			if err != nil {
				return nil, err
			}
			names = append(names, name)
		}
	}
	return names, nil
}

// readType reads a name and its inner types, each of which is a name, or a pair of a name and a tuple of types.
func readType(head any, parts []any) (*dataType, error) {
	name, isName := head.(string)
	if !isName || name == "" {
		return nil, fmt.Errorf("got %v, want the name of a type in quotes", head)
	}
	t := &dataType{name: expr.Type(name)}
	if !t.name.Valid() && t.name != expr.Any {
		t = &dataType{name: expr.Any, class: name}
	}
	for _, part := range parts {
		var within []any
		if pair, ok := part.([]any); ok && len(pair) == 2 {
			if within, ok = pair[1].([]any); !ok {
				within = pair[1:]
			}
			part = pair[0]
		}
		inner, err := readType(part, within)
		if err != nil {
			return nil, err
		}
		t.inner = append(t.inner, inner)
	}
	want := innerCount(t.name)
	if len(parts) > 0 && len(parts) != want && t.name != expr.Tuple && t.class == "" {
		return nil, fmt.Errorf("got %d types within %s, want %d", len(parts), name, want)
	}
	return t, nil
}
