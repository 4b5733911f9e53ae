package statement

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tested/internal/lang/pack"
	"tested/internal/suite/expr"
	"tested/internal/text/jinja"
)

// functions are those that a template may call; docs/statements.md describes them.
func (w *writer) functions() map[string]jinja.Function {
	naming := w.code.Pack.Naming
	return map[string]jinja.Function{
		"function": w.namer(naming.Function), "identifier": w.namer(naming.Variable), "property": w.namer(naming.Property),
		"clazz": w.namer(naming.Class), "namespace": w.namer(naming.Namespace), "global_identifier": w.namer(naming.Constant),
		"datatype": w.datatype,
		"examples": w.examples,
		"t": func(arguments []any) (any, error) {
			code, ok := onlyArgument(arguments).(string)
			if !ok {
				return nil, errors.New("want one statement or expression, in quotes")
			}
			return w.translate(code, &expr.Scope{})
		},
	}
}

func onlyArgument(arguments []any) any {
	if len(arguments) != 1 {
		return nil
	}
	return arguments[0]
}

func (w *writer) namer(convention pack.Convention) jinja.Function {
	return func(arguments []any) (any, error) {
		switch name := onlyArgument(arguments).(type) {
		case string:
			return convention.Apply(name), nil
		case map[string]any:
			return w.ownText(name)
		}
		return nil, errors.New("want one name in quotes, or a dictionary from languages to names")
	}
}

// ownText picks the language's entry of a dictionary.
func (w *writer) ownText(byLanguage map[string]any) (string, error) {
	text, found := byLanguage[w.code.Pack.Name]
	if !found {
		return "", fmt.Errorf("the dictionary has no entry for %s, only for %s", w.code.Pack.Name, strings.Join(slices.Sorted(maps.Keys(byLanguage)), ", "))
	}
	return fmt.Sprint(text), nil
}

// translate writes a suite's statement or expression in the language.
func (w *writer) translate(code string, scope *expr.Scope) (string, error) {
	node, comment, err := expr.Parse(strings.TrimSpace(code))
	if err != nil {
		return "", err
	}
	scope.Resolve(node)
	return w.show(node, comment)
}

func (w *writer) show(node *expr.Node, comment string) (string, error) {
	if err := w.code.CanExpress(node); err != nil {
		return "", fmt.Errorf("this cannot be written in %s: %w", w.code.Pack.Title, err)
	}
	code, err := w.code.Show(node)
	if code = strings.TrimRight(code, " "); comment != "" {
		code += " " + w.code.Pack.Syntax.Comment + " " + comment
	}
	return code, err
}
