package render

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tested/internal/lang/pack"
	"tested/internal/suite"
	"tested/internal/suite/expr"
)

// Unsupported returns the first thing in the suite that the language cannot express, or nil.
func (g *Generator) Unsupported(s *suite.Suite) *suite.Problem {
	if unavailable := s.Variants.Unavailable; len(unavailable) > 0 {
		return unavailable[0]
	}
	check := supportCheck{Generator: g, signatures: map[string][]*Shape{}}
	for context := range s.Contexts() {
		for _, testcase := range context.Testcases {
			if check.testcase(testcase); check.reason != "" {
				return suite.Problemf(testcase.Pos, "this testcase cannot be run in %s: %s", g.Pack.Title, check.reason)
			}
		}
	}
	return nil
}

// refusal is why a pack's templates cannot write a statement.
type refusal string

func (r refusal) Error() string { return string(r) }

type supportCheck struct {
	*Generator
	// signatures holds the arguments that each function has been called with so far.
	signatures map[string][]*Shape
	reason     string
}

func (c *supportCheck) refuse(format string, args ...any) {
	if c.reason == "" {
		c.reason = fmt.Sprintf(format, args...)
	}
}

func (c *supportCheck) has(construct pack.Construct) bool {
	return slices.Contains(c.Pack.Constructs, construct)
}

func (c *supportCheck) need(construct pack.Construct) {
	if !c.has(construct) {
		c.refuse("the language has no %s", strings.ReplaceAll(string(construct), "_", " "))
	}
}

func (c *supportCheck) needLanguage(what string, languages []string) {
	if len(languages) > 0 && !slices.Contains(languages, c.Pack.Name) {
		c.refuse("its %s is given only for %s", what, strings.Join(languages, ", "))
	}
}

func keys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

func (c *supportCheck) testcase(t *suite.Testcase) {
	if t.Rule != nil && !c.Pack.ChecksRules() {
		c.refuse("the language's pack cannot check rules about the code")
	}
	if t.UnitTest != nil {
		if c.Pack.UnitTests == nil {
			c.refuse("the language's pack cannot run unit tests")
		}
		c.needLanguage("file of unit tests", keys(t.UnitTest.Files))
	}
	c.needLanguage("code", keys(t.Code))
	c.needLanguage("exception type", keys(t.Exception.Types))
	c.needLanguage("check", keys(t.Exception.Specific))
	c.needLanguage("check", keys(t.Return.Specific))
	for _, custom := range t.CustomChecks() {
		c.needLanguage("check", custom.Languages)
	}
	if t.Dialogue != nil && c.Pack.Reused && !c.Pack.PipedStdin {
		c.refuse("a dialogue needs a pack with piped_stdin")
	}
	if t.Exception.Expect == suite.Checked {
		c.need(pack.Exceptions)
	}
	for node := range t.Statement.All() {
		c.node(node)
	}
	if c.reason == "" && c.isRich(t.Statement) {
		// Any other error comes up again when the harness is written.
		_, err := c.code(c.term(t.Statement, false))
		if reason, refused := errors.AsType[refusal](err); refused {
			c.refuse("%s", reason)
		}
	}
	for node := range t.Return.Value.All() {
		c.node(node)
	}
}

func (c *supportCheck) node(n *expr.Node) {
	if n.Label != "" {
		c.need(pack.NamedArguments)
	}
	switch n.Kind {
	case expr.Literal:
		c.literalNode(n)
	case expr.Constant:
		c.need(pack.GlobalVariables)
	case expr.Assignment:
		c.need(pack.Assignments)
	case expr.Property:
		c.need(pack.Objects)
	case expr.Constructor:
		c.need(pack.Objects)
		c.signature(n)
	case expr.Call:
		c.need(pack.FunctionCalls)
		// The other built-in functions are names that a submission can define in any language.
		if n.Builtin && (n.Name == expr.ListFunction || n.Name == expr.IsInstanceFunction) && c.builtinTemplate(n.Name) == "" {
			c.refuse("the language has no built-in %s", n.Name)
		}
		// A plain name before the dot may be a module.
		if n.Receiver != nil && n.Receiver.Kind != expr.Variable && n.Receiver.Kind != expr.Class {
			c.need(pack.Objects)
		}
		c.signature(n)
	}
}

func (c *supportCheck) literalNode(n *expr.Node) {
	if n.Type == expr.Fields {
		c.need(pack.ReadableFields)
		return
	}
	types := c.Pack.Types
	if !slices.Contains(types.Supported, n.Type) && !slices.Contains(types.Reduced, n.Type) {
		c.refuse("the language has no type %s", n.Type)
	}
	isRecord := n.Type == expr.Tuple && slices.Contains(types.Supported, expr.Tuple)
	if len(n.Items) > 1 && !isRecord && !c.has(pack.HeterogeneousCollections) && c.shape(n).Element.Mixed {
		c.need(pack.HeterogeneousCollections)
	}
	allowed, limited := types.Keys[n.Type]
	if !limited {
		allowed, limited = types.Keys[n.Type.Basic()]
	}
	if !limited {
		return
	}
	members := slices.Clone(n.Items)
	for _, pair := range n.Pairs {
		members = append(members, pair.Key)
	}
	for _, member := range members {
		if member.HasFields() {
			continue // an object can be a key whatever it holds
		}
		for part := range member.All() {
			if part.Kind == expr.Literal && !slices.Contains(allowed, c.Effective(part.Type)) {
				c.refuse("the language's %s cannot have a %s as its key or element", n.Type, part.Type)
			}
		}
	}
}

// signature holds a call against the earlier calls of the same function.
func (c *supportCheck) signature(call *expr.Node) {
	if c.has(pack.DefaultParameters) && c.has(pack.HeterogeneousArguments) {
		return
	}
	key := call.Name
	for receiver := call.Receiver; receiver != nil; receiver = receiver.Receiver {
		key = receiver.Name + "." + key
	}
	arguments, seen := c.signatures[key]
	if seen && len(arguments) != len(call.Items) {
		c.need(pack.DefaultParameters)
	}
	for i, item := range call.Items {
		if i == len(arguments) {
			arguments = append(arguments, anyShape())
		}
		if item.Kind == expr.Operation {
			continue // only its basic type is known
		}
		own := c.shape(item)
		arguments[i] = unify(arguments[i], own)
		if common := arguments[i]; common.Mixed || common.Element != nil && own.Element != nil && common.Element.Mixed && !own.Element.Mixed {
			c.need(pack.HeterogeneousArguments)
		}
	}
	c.signatures[key] = arguments
}

// Effective returns the type that the language uses for t.
func (g *Generator) Effective(t expr.Type) expr.Type {
	if slices.Contains(g.Pack.Types.Reduced, t) {
		return t.Basic()
	}
	return t
}
