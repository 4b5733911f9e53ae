package oracle

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tested/internal/suite"
	"tested/internal/suite/expr"
	"tested/internal/text/compare"
	"tested/internal/text/textio"
)

// valueComparison compares values by type and content.
type valueComparison struct {
	// effective gives the type that the submission's language uses for one.
	effective func(expr.Type) expr.Type
	options   suite.TextOptions
	// rounding is the format, if any, to which the language's reals may have been rounded in the suite.
	rounding string
	// wanted and found are the first types that differed.
	wanted, found expr.Type
}

// same takes normalised values. A basic type accepts any type that refines it; an advanced one only itself.
func (c *valueComparison) same(expected, actual *expr.Node) bool {
	// Within a tolerance, whether a number is whole does not count.
	if c.options.Tolerance != (compare.Tolerance{}) && isNumber(expected) && isNumber(actual) {
		return c.options.Tolerance.Allows(asFloat(expected), asFloat(actual))
	}
	wanted := c.effective(expected.Type)
	// Most runtimes report their one kind of string as plain text.
	if wanted == "string" && actual.Type == expr.Text {
		wanted = expr.Text
	}
	if wanted != actual.Type && wanted != actual.Type.Basic() {
		c.wanted, c.found = wanted, actual.Type
		return false
	}
	basic := wanted.Basic()
	switch {
	case basic == expr.Fields:
		return c.sameFields(expected, actual)
	case basic == expr.Set && expected.HasFields():
		return compare.InAnyOrder(expected.Items, actual.Items, c.same)
	case basic == expr.Map && slices.ContainsFunc(expected.Pairs, func(pair expr.Pair) bool { return pair.Key.HasFields() }):
		return compare.InAnyOrder(expected.Pairs, actual.Pairs, c.samePair)
	case basic == expr.Set && c.options != suite.TextOptions{}:
		return len(expected.Items) == len(actual.Items) && compare.InAnyOrder(c.inLooseOrder(expected.Items), c.inLooseOrder(actual.Items), c.same)
	case basic == expr.Text && c.options != suite.TextOptions{}:
		// Loading has refused a broken pattern.
		same, _ := matches(expected.Text, actual.Text, c.options)
		return same
	case basic == expr.Sequence || basic == expr.Set:
		return slices.EqualFunc(expected.Items, actual.Items, c.same)
	case basic == expr.Map:
		return slices.EqualFunc(expected.Pairs, actual.Pairs, c.samePair)
	case basic == expr.Integer || wanted == expr.FixedPrecision:
		return compareNumbers(expected, actual) == 0
	case basic == expr.Real:
		want, got := asFloat(expected), asFloat(actual)
		return closeEnough(want, got) || c.rounding != "" && closeEnough(want, asFloat(&expr.Node{Text: fmt.Sprintf(c.rounding, got)}))
	}
	return basic == expr.Nothing || expected.Text == actual.Text
}

func (c *valueComparison) samePair(expected, actual expr.Pair) bool {
	return (&valueComparison{effective: c.effective}).same(expected.Key, actual.Key) && c.same(expected.Value, actual.Value)
}

// inLooseOrder sorts the items of a set so that those which the options take for the same come at the same place.
func (c *valueComparison) inLooseOrder(items []*expr.Node) []*expr.Node {
	keyed := make([]expr.Pair, len(items))
	for i, item := range items {
		keyed[i] = expr.Pair{Key: normalised(c.loosened(item)), Value: item}
	}
	slices.SortStableFunc(keyed, func(a, b expr.Pair) int {
		if isNumber(a.Key) && isNumber(b.Key) {
			return compareNumbers(a.Key, b.Key)
		}
		return order(a.Key, b.Key)
	})
	sorted := make([]*expr.Node, len(items))
	for i, pair := range keyed {
		sorted[i] = pair.Value
	}
	return sorted
}

// loosened returns a value without the case and whitespace that the options ignore.
func (c *valueComparison) loosened(n *expr.Node) *expr.Node {
	result := &expr.Node{Type: n.Type, Text: n.Text}
	if c.options.CaseInsensitive {
		result.Text = strings.ToLower(result.Text)
	}
	if c.options.IgnoreWhitespace {
		result.Text = strings.TrimRightFunc(result.Text, textio.IsSpace)
	}
	for _, item := range n.Items {
		result.Items = append(result.Items, c.loosened(item))
	}
	for _, pair := range n.Pairs {
		result.Pairs = append(result.Pairs, expr.Pair{Key: pair.Key, Value: c.loosened(pair.Value)})
	}
	return result
}

// normalised returns a value whose sets and maps are in order, without repeats.
func normalised(n *expr.Node) *expr.Node {
	if len(n.Items) == 0 && len(n.Pairs) == 0 {
		return n
	}
	result := &expr.Node{Kind: n.Kind, Type: n.Type, Name: n.Name, Items: make([]*expr.Node, len(n.Items))}
	for i, item := range n.Items {
		result.Items[i] = normalised(item)
	}
	if n.Type == expr.Set {
		result.Items = sortedOnce(result.Items, func(item *expr.Node) *expr.Node { return item })
	}
	for _, pair := range n.Pairs {
		result.Pairs = append(result.Pairs, expr.Pair{Key: normalised(pair.Key), Value: normalised(pair.Value)})
	}
	if n.Type != expr.Fields {
		result.Pairs = sortedOnce(result.Pairs, func(pair expr.Pair) *expr.Node { return pair.Key })
	}
	if slices.Equal(result.Items, n.Items) && slices.Equal(result.Pairs, n.Pairs) {
		return n // so that a large value is not held twice
	}
	return result
}

// sortedOnce keeps objects whose known fields are the same, since they may differ in others.
func sortedOnce[T any](items []T, key func(T) *expr.Node) []T {
	slices.SortStableFunc(items, func(a, b T) int { return order(key(a), key(b)) })
	return slices.CompactFunc(items, func(a, b T) bool { return order(key(a), key(b)) == 0 && !key(a).HasFields() })
}

// order is a total order on normalised values that looks at basic types only.
func order(a, b *expr.Node) int {
	basic := a.Type.Basic()
	switch {
	case basic != b.Type.Basic():
		return cmp.Compare(basic, b.Type.Basic())
	case basic == expr.Integer || basic == expr.Real:
		return compareNumbers(a, b)
	case basic == expr.Nothing:
		return 0
	}
	return cmp.Or(
		strings.Compare(a.Text, b.Text),
		slices.CompareFunc(a.Items, b.Items, order),
		slices.CompareFunc(a.Pairs, b.Pairs, func(x, y expr.Pair) int { return cmp.Or(order(x.Key, y.Key), order(x.Value, y.Value)) }),
	)
}
