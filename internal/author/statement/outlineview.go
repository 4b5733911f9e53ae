package statement

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"tested/internal/lang/render"
	"tested/internal/suite/expr"
)

// outlineView is what a pack's template "boilerplate" gets; docs/statements.md describes it.
type outlineView struct {
	Namespace string
	Main      bool
	Functions []memberView
	Constants []memberView
	Classes   []classView
	// Types joins all the types' names, for a template to see what it has to import.
	Types string
}

type classView struct {
	Name            string
	Constructor     *memberView
	Fields, Methods []memberView
}

type memberView struct {
	Name       string
	Parameters []parameterView
	// Overloads has the parameters for each number of arguments with which it is called.
	Overloads [][]parameterView
	// Type is that of its value or result, and empty for a function that returns nothing.
	Type           string
	Static, Raises bool
}

type parameterView struct {
	Name, Type string
	Optional   bool
}

// viewer names the types of an outline, and keeps the first error in that.
type viewer struct {
	code  *render.Generator
	types []string
	err   error
}

func (o *outline) view() (outlineView, error) {
	v := &viewer{code: o.code}
	whole := outlineView{Namespace: o.code.Namespace, Main: o.main}
	whole.Constants, whole.Functions = v.members(&o.top)
	for _, c := range o.classes {
		view := classView{Name: c.name}
		if view.Fields, view.Methods = v.members(c); c.constructor != nil {
			view.Constructor = new(v.member(c.constructor))
		}
		whole.Classes = append(whole.Classes, view)
	}
	whole.Types = strings.Join(v.types, " ")
	return whole, v.err
}

func (v *viewer) typeName(t *dataType) string {
	name, err := typeName(v.code, t, true)
	v.types, v.err = append(v.types, name), cmp.Or(v.err, err)
	return name
}

func (v *viewer) members(c *class) (values, functions []memberView) {
	for _, m := range c.members {
		if m.called {
			functions = append(functions, v.member(m))
		} else {
			values = append(values, v.member(m))
		}
	}
	return values, functions
}

func (v *viewer) member(m *member) memberView {
	view := memberView{Name: m.name, Static: m.static, Raises: m.raises}
	if returnsNothing := m.result != nil && m.result.name.Basic() == expr.Nothing; !m.called || m.used && !returnsNothing {
		view.Type = v.typeName(m.result)
	}
	counts := slices.Sorted(slices.Values(m.counts))
	for i, name := range v.parameterNames(m) {
		view.Parameters = append(view.Parameters, parameterView{name, v.typeName(m.parameters[i].kind), i >= counts[0]})
	}
	for _, count := range counts {
		view.Overloads = append(view.Overloads, view.Parameters[:min(count, len(view.Parameters))])
	}
	return view
}

// parameterNames keeps the names that the suite uses, and calls other parameters after their types.
func (v *viewer) parameterNames(m *member) []string {
	byType := map[expr.Type]string{
		expr.Integer: "number", expr.Real: "number", expr.Text: "text", expr.Boolean: "flag", expr.Sequence: "items", expr.Set: "items", expr.Map: "entries",
	}
	names, uses := make([]string, len(m.parameters)), map[string]int{}
	for i, p := range m.parameters {
		var usual string
		if p.kind != nil {
			usual = byType[p.kind.name.Basic()]
		}
		names[i] = cmp.Or(p.label, p.variable, usual, "value")
		uses[names[i]]++
	}
	numbers := map[string]int{}
	for i, name := range names {
		for m.parameters[i].label == "" && uses[names[i]] > 0 && uses[name] > 1 {
			numbers[name]++
			names[i] = name + strconv.Itoa(numbers[name])
		}
	}
	return names
}
