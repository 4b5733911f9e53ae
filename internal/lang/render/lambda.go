package render

import (
	"slices"

	"tested/internal/suite/expr"
)

// Captures reports whether a lambda uses a variable that is not its own parameter.
func (t *Term) Captures() bool {
	for n := range t.node.Value.All() {
		if n.Kind == expr.Variable && !slices.ContainsFunc(t.node.Items, func(own *expr.Node) bool { return own.Name == n.Name }) {
			return true
		}
	}
	return false
}

// Suffixed returns a lambda with a suffix on its parameters, for a language in which these cannot hide a variable.
func (t *Term) Suffixed(suffix string) *Term { return t.renamed(t.Items, suffix) }

func (t *Term) renamed(variables []*Term, suffix string) *Term {
	if t == nil {
		return nil
	}
	c := *t
	if t.Kind == string(expr.Variable) && slices.ContainsFunc(variables, func(v *Term) bool { return v.Name == t.Name }) {
		c.Name += suffix
	}
	c.Receiver, c.Value, c.Items, c.Pairs = t.Receiver.renamed(variables, suffix), t.Value.renamed(variables, suffix), nil, nil
	for _, item := range t.Items {
		c.Items = append(c.Items, item.renamed(variables, suffix))
	}
	for _, pair := range t.Pairs {
		c.Pairs = append(c.Pairs, Pair{pair.Key.renamed(variables, suffix), pair.Value.renamed(variables, suffix)})
	}
	return &c
}
