// Package generator writes a statement, value, name or type in a programming language.
//
// It takes code as suites have it, in Python's syntax with names in snake case,
// and gives the text that students see in their feedback. That lets one exercise's
// description serve every language. It needs no toolchain.
package generator

import (
	"cmp"
	"fmt"

	"tested/internal/lang/pack"
	"tested/internal/lang/render"
	"tested/internal/suite/expr"
)

// Generator writes code in one language. It is safe for concurrent use.
type Generator struct{ render *render.Generator }

// New returns the generator of a language such as "java". The namespace is the suite's, or ""
// for "submission". Packs are folders with packs that go before the built-in ones.
func New(language, namespace string, packs ...string) (*Generator, error) {
	p, err := pack.Library{Dirs: packs}.Load(language)
	if err != nil {
		return nil, err
	}
	g, err := render.New(p, cmp.Or(namespace, "submission"))
	if err != nil {
		return nil, err
	}
	return &Generator{g}, nil
}

// Statement writes a value, an expression or an assignment.
// It fails on wrong syntax, and on what the language cannot express.
func (g *Generator) Statement(code string) (string, error) {
	node, _, err := expr.Parse(code)
	if err == nil {
		err = g.render.CanExpress(node)
	}
	if err != nil {
		return "", fmt.Errorf("%.60s: %w", code, err)
	}
	return g.render.Show(node)
}

// Role says what a name stands for.
type Role int

// The roles.
const (
	Function Role = iota
	Variable
	Property
	Class
	Constant
	Namespace
)

// Name writes a name in the language's convention for its role.
func (g *Generator) Name(role Role, name string) string {
	naming := g.render.Pack.Naming
	return map[Role]pack.Convention{
		Function: naming.Function, Variable: naming.Variable, Property: naming.Property,
		Class: naming.Class, Constant: naming.Constant, Namespace: naming.Namespace,
	}[role].Apply(name)
}

// Type is one of the types of docs/dsl.md, such as "integer" or "list".
type Type struct {
	Name string
	// Of has the type of a sequence's or set's elements, of a map's keys and values, or of each element of a tuple.
	Of []Type
}

// Type writes a type. It fails on one that the language lacks.
func (g *Generator) Type(t Type) (string, error) {
	shape, err := g.shape(t)
	if err != nil {
		return "", err
	}
	return g.render.TypeName(shape)
}

func (g *Generator) shape(t Type) (*render.Shape, error) {
	parts := make([]*render.Shape, len(t.Of))
	for i, part := range t.Of {
		var err error
		if parts[i], err = g.shape(part); err != nil {
			return nil, err
		}
	}
	return g.render.ShapeOf(expr.Type(t.Name), parts)
}
