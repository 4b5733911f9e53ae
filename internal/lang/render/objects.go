package render

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"tested/internal/suite"
	"tested/internal/suite/expr"
	"tested/internal/text/excerpt"
)

// builtinKind is the kind of a term that the pack's own str, len, list, next or isinstance serves.
const builtinKind = "builtin"

// Knowing returns the generator for a submission whose source files, and the exercise's, have these texts.
func (g *Generator) Knowing(texts []string) *Generator {
	knowing := *g
	knowing.program = g.Source(strings.Join(texts, "\n"))
	return &knowing
}

// Program is all the source that is compiled with the harness, or nothing while there is no submission.
func (t *Term) Program() *Source {
	if t.generator.program == nil {
		return t.generator.Source("")
	}
	return t.generator.program
}

// builtinTemplate names the template that writes a built-in function, or is "" if the pack has none.
func (g *Generator) builtinTemplate(function string) string {
	for _, name := range []string{builtinKind + " " + function, builtinKind} {
		if g.defines(name) {
			return name
		}
	}
	return ""
}

// withBuiltin decides who serves the call of a built-in function. It returns a node of builtinKind, or an ordinary call.
func (b *termBuilder) withBuiltin(n *expr.Node) *expr.Node {
	g, settled := b.generator, *n
	if g.builtinTemplate(n.Name) != "" && !b.isDefined(n) {
		settled.Kind = builtinKind
	} else if n.Name == expr.IsInstanceFunction {
		settled.Items = []*expr.Node{n.Items[0], {Kind: expr.Constant, Name: g.Name(n.Items[1]), Exact: true}}
	}
	return &settled
}

func (b *termBuilder) isDefined(call *expr.Node) bool {
	g := b.generator
	if !g.defines("is defined") {
		return false
	}
	found, err := g.include("is defined", &Term{Name: g.Name(call), Namespace: g.Namespace, Shown: b.shown, node: call, generator: g})
	return err != nil || strings.TrimSpace(found) != ""
}

// UsesBuiltins reports whether any of the unit's statements needs the pack's built-in functions.
func (u *Unit) UsesBuiltins() bool {
	return slices.ContainsFunc(u.Contexts, func(c *Context) bool {
		return slices.ContainsFunc(c.Testcases, func(t *Testcase) bool { return t.Statement.usesBuiltin() })
	})
}

func (t *Term) usesBuiltin() bool {
	return t != nil && (t.Kind == builtinKind || t.Receiver.usesBuiltin() || t.Target.usesBuiltin() || t.Value.usesBuiltin() ||
		slices.ContainsFunc(t.Items, (*Term).usesBuiltin) ||
		slices.ContainsFunc(t.Pairs, func(p Pair) bool { return p.Key.usesBuiltin() || p.Value.usesBuiltin() }))
}

// HasOwnCode reports whether a testcase of the context, or what follows them, is written in the language itself.
func (c *Context) HasOwnCode() bool {
	return c.After != "" || slices.ContainsFunc(c.Testcases, func(t *Testcase) bool { return t.Code != "" })
}

// FieldRequest tells a harness what to report of the objects in a value. It gives away neither values nor their places.
type FieldRequest struct {
	// Names are as the suite spells them, in its order.
	Names []string
	// Depth is how many objects in a row are to be followed.
	Depth int
}

// String gives the depth and the names, with spaces between them.
func (r *FieldRequest) String() string {
	return strings.Join(append([]string{strconv.Itoa(r.Depth)}, r.Names...), " ")
}

// FieldNames lists the names that any of the unit's testcases asks for.
func (u *Unit) FieldNames() (names []string) {
	for _, context := range u.Contexts {
		for _, testcase := range context.Testcases {
			if testcase.Fields != nil {
				names = append(names, testcase.Fields.Names...)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func fieldRequest(channel suite.ValueChannel) *FieldRequest {
	if !channel.Value.HasFields() {
		return nil
	}
	// One level more shows what stands where nothing should.
	request := &FieldRequest{Depth: channel.Value.Depth() + 2}
	if channel.Explores {
		request.Depth = expr.MaxDepth + 2
	}
	seen := map[string]bool{}
	for n := range channel.Value.All() {
		for _, pair := range n.Pairs {
			if name := pair.Key.Text; n.Type == expr.Fields && !seen[name] {
				request.Names, seen[name] = append(request.Names, name), true
			}
		}
	}
	return request
}

// withObjectsAsText returns a value whose objects are text, such as Node(value=2), which any pack can show.
func (g *Generator) withObjectsAsText(value *expr.Node) (*expr.Node, error) {
	if value.Type == expr.Fields {
		text, err := g.objectText(value)
		return expr.Scalar(expr.Unknown, text), err
	}
	if !value.HasFields() {
		return value, nil
	}
	var failures []error
	asText := func(part *expr.Node) *expr.Node {
		part, err := g.withObjectsAsText(part)
		failures = append(failures, err)
		return part
	}
	result := &expr.Node{Kind: expr.Literal, Type: value.Type}
	for _, item := range value.Items {
		result.Items = append(result.Items, asText(item))
	}
	for _, pair := range value.Pairs {
		result.Pairs = append(result.Pairs, expr.Pair{Key: asText(pair.Key), Value: asText(pair.Value)})
	}
	return result, errors.Join(failures...)
}

func (g *Generator) objectText(object *expr.Node) (string, error) {
	if object.Text != "" {
		return object.Text, nil
	}
	parts := make([]string, len(object.Pairs))
	for i, pair := range object.Pairs {
		held, err := g.ShowField(pair.Value)
		if err != nil {
			return "", err
		}
		if parts[i] = excerpt.Gap; pair.Key.Type == expr.Text {
			parts[i] = g.FieldName(pair.Key.Text) + "=" + held
		}
	}
	return cmp.Or(object.Name, "object") + "(" + cmp.Or(strings.Join(parts, ", "), excerpt.Gap) + ")", nil
}

// ShowField is Show without the width of an integer, which would make every field differ from the expected one.
func (g *Generator) ShowField(value *expr.Node) (string, error) {
	if value.Type.Basic() == expr.Integer {
		return value.Text, nil
	}
	return g.Show(value)
}

// FieldName returns the name of a field in the language's convention.
func (g *Generator) FieldName(name string) string { return g.Pack.Naming.Property.Apply(name) }
