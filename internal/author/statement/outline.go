package statement

import (
	"cmp"
	"slices"

	"tested/internal/lang/render"
	"tested/internal/suite"
	"tested/internal/suite/expr"
)

// outline is what a suite asks a submission to define, as far as its calls and expected values show.
type outline struct {
	code *render.Generator
	// top holds the functions and constants.
	top     class
	classes []*class
	main    bool
	// variables are those of the context that is being read.
	variables map[string]*dataType
}

type class struct {
	name        string
	constructor *member
	members     []*member
	byName      map[memberKey]*member
}

type memberKey struct {
	name           string
	called, static bool
}

// member is a function, method, constructor, field or constant.
type member struct {
	memberKey
	parameters []*parameter
	// counts are the numbers of arguments with which it is called.
	counts []int
	result *dataType
	// used is set if the suite has a use for its result, and raises if it expects an exception of it.
	used, raises bool
}

type parameter struct {
	// label is its name in a call, and variable that of a variable which is passed for it.
	label, variable string
	kind            *dataType
}

func outlineOf(s *suite.Suite, g *render.Generator) *outline {
	o := &outline{code: g, main: s.Programs}
	// The second reading knows the results that the first learnt too late.
	for range 2 {
		for context := range s.Contexts() {
			o.variables = map[string]*dataType{}
			for _, testcase := range context.Testcases {
				o.testcase(testcase)
			}
		}
	}
	return o
}

func (o *outline) testcase(t *suite.Testcase) {
	o.main = o.main || t.IsMain()
	switch n := t.Statement; {
	case n == nil:
	case n.Kind == expr.Assignment:
		o.assignment(n)
	default:
		m := o.member(n)
		if m == nil {
			o.typeOf(n)
			return
		}
		if t.Return.Value != nil {
			m.result = common(m.result, o.typeOf(t.Return.Value))
		} else if t.Return.Expect == suite.Empty && t.Exception.Expect != suite.Checked {
			m.result = common(m.result, &dataType{name: expr.Nothing})
		}
		m.used = m.used || t.Return.Expect == suite.Checked || t.Random != nil
		m.raises = m.raises || t.Exception.Expect == suite.Checked
	}
}

func (o *outline) assignment(n *expr.Node) {
	value := o.typeOf(n.Value)
	kind := declared(n, value)
	if n.Class != "" {
		kind = o.instanceOf(o.code.Pack.Naming.Class.Apply(n.Class))
	}
	if value == nil {
		if source := o.member(n.Value); source != nil {
			source.result = kind
		}
	}
	if n.Target.Kind == expr.Variable {
		o.variables[n.Target.Name] = kind
	} else if field := o.member(n.Target); field != nil {
		field.result, field.used = common(field.result, kind), true
	}
}

// typeOf notes all that an expression uses, and returns its type.
func (o *outline) typeOf(n *expr.Node) *dataType {
	switch n.Kind {
	case expr.Literal:
		return o.typeOfLiteral(n)
	case expr.Variable:
		return o.variables[n.Name]
	case expr.Operation:
		if o.typesOf(n.Items); n.Type.Valid() {
			return bareType(n.Type)
		}
	case expr.Call, expr.Constructor, expr.Property, expr.Constant:
		if m := o.member(n); m != nil {
			m.used = true
			return m.result
		}
	}
	return nil
}

func (o *outline) typesOf(nodes []*expr.Node) []*dataType {
	types := make([]*dataType, len(nodes))
	for i, node := range nodes {
		types[i] = o.typeOf(node)
	}
	return types
}

func (o *outline) typeOfLiteral(n *expr.Node) *dataType {
	switch {
	case n.Type == expr.Fields:
		return nil // its class may have any name
	case n.Type == expr.Tuple && len(n.Items) > 0:
		return &dataType{name: n.Type, inner: o.typesOf(n.Items)}
	case n.Type == expr.Tuple:
		return bareType(n.Type)
	case innerCount(n.Type) == 1:
		return &dataType{name: n.Type, inner: []*dataType{common(o.typesOf(n.Items)...)}}
	case innerCount(n.Type) == 2:
		var key, value *dataType
		for _, pair := range n.Pairs {
			key, value = common(key, o.typeOf(pair.Key)), common(value, o.typeOf(pair.Value))
		}
		return &dataType{name: n.Type, inner: []*dataType{key, value}}
	}
	return typeOfScalar(n)
}

func (o *outline) class(name string) *class {
	at := slices.IndexFunc(o.classes, func(c *class) bool { return c.name == name })
	if at < 0 {
		at, o.classes = len(o.classes), append(o.classes, &class{name: name})
	}
	return o.classes[at]
}

func (o *outline) instanceOf(name string) *dataType {
	return &dataType{name: expr.Any, class: o.class(name).name}
}

// member notes a use of something that the submission defines, and returns it. It is nil for anything else.
func (o *outline) member(n *expr.Node) (m *member) {
	if !slices.Contains([]expr.Kind{expr.Call, expr.Constructor, expr.Property, expr.Constant}, n.Kind) {
		return nil
	}
	if n.Builtin {
		o.typesOf(n.Items)
		return nil
	}
	key := memberKey{name: o.code.Name(n), called: n.Kind == expr.Call || n.Kind == expr.Constructor}
	owner := &o.top
	switch receiver := n.Receiver; {
	case receiver == nil || o.isNamespace(receiver):
	case receiver.Kind == expr.Class:
		owner, key.static = o.class(o.code.Name(receiver)), true
	default:
		if kind := o.typeOf(receiver); kind != nil && kind.class != "" {
			owner = o.class(kind.class)
		} else {
			o.typesOf(n.Items)
			return nil
		}
	}
	if n.Kind == expr.Constructor {
		c := o.class(key.name)
		c.constructor = cmp.Or(c.constructor, &member{memberKey: key, result: o.instanceOf(key.name)})
		m = c.constructor
	} else {
		m = owner.member(key)
	}
	o.arguments(m, n.Items)
	return m
}

func (o *outline) isNamespace(n *expr.Node) bool {
	_, assigned := o.variables[n.Name]
	return !assigned && (n.Kind == expr.Variable || n.Kind == expr.Class) && o.code.Pack.Naming.Namespace.Apply(n.Name) == o.code.Namespace
}

func (c *class) member(key memberKey) *member {
	if c.byName == nil {
		c.byName = map[memberKey]*member{}
	}
	if c.byName[key] == nil {
		c.byName[key] = &member{memberKey: key}
		c.members = append(c.members, c.byName[key])
	}
	return c.byName[key]
}

func (o *outline) arguments(m *member, arguments []*expr.Node) {
	if !slices.Contains(m.counts, len(arguments)) {
		m.counts = append(m.counts, len(arguments))
	}
	for at, argument := range arguments {
		p := m.parameterFor(at, argument.Label)
		p.kind = common(p.kind, o.typeOf(argument))
		if argument.Kind == expr.Variable {
			p.variable = cmp.Or(p.variable, o.code.Name(argument))
		}
	}
}

// parameterFor gives a named argument the parameter of that name, or else the first nameless one from its place on.
func (m *member) parameterFor(at int, label string) *parameter {
	if label != "" {
		if named := slices.IndexFunc(m.parameters, func(p *parameter) bool { return p.label == label }); named >= 0 {
			return m.parameters[named]
		}
		for at < len(m.parameters) && m.parameters[at].label != "" {
			at++
		}
	}
	if at >= len(m.parameters) {
		at, m.parameters = len(m.parameters), append(m.parameters, &parameter{})
	}
	m.parameters[at].label = cmp.Or(m.parameters[at].label, label)
	return m.parameters[at]
}
