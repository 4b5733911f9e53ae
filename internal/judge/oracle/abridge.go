package oracle

import (
	"cmp"

	"tested/internal/suite/expr"
	"tested/internal/text/excerpt"
)

const (
	// mostShownNodes is more than fits in the text that feedback keeps of a value.
	mostShownNodes = 50_000
	// abridgedNodes is how much is shown of a value that has more.
	abridgedNodes = 1000
	// mostSpareText is how much more text a value may have than the other; past that, each text keeps abridgedText more.
	mostSpareText, abridgedText = 1 << 20, 64 << 10
	// leadIn is how many elements are shown ahead of the first that differs.
	leadIn = 3
)

var gap = expr.Scalar(expr.Unknown, excerpt.Gap)

// abridged returns a value that is quick to show: itself, or its parts from
// just before the first that differs from other (which may be nil).
func abridged(value, other *expr.Node) *expr.Node {
	nodes, text := measure(value)
	if _, otherText := measure(other); nodes <= mostShownNodes && text <= otherText+mostSpareText {
		return value
	}
	return abridge(value, other, new(abridgedNodes))
}

func measure(value *expr.Node) (nodes, text int) {
	for n := range value.All() {
		nodes, text = nodes+1, text+len(n.Text)
	}
	return nodes, text
}

func abridge(value, other *expr.Node, budget *int) *expr.Node {
	short := &expr.Node{Kind: value.Kind, Type: value.Type, Text: value.Text, Name: value.Name}
	if !isNumber(value) {
		short.Text = excerpt.Head(value.Text, len(cmp.Or(other, gap).Text)+abridgedText)
	}
	*budget -= 1 + len(short.Text)/(abridgedText/16)
	differing := firstDifference(value, other)
	start := max(differing-leadIn, 0)
	if start > 0 {
		short.Items = append(short.Items, gap)
	}
	for i := start; i < len(value.Items); i++ {
		switch {
		case i < differing:
			few := leadIn
			short.Items = append(short.Items, abridge(value.Items[i], nil, &few))
		case *budget <= 0:
			short.Items = append(short.Items, gap)
			return short
		case i == differing && other != nil && i < len(other.Items):
			short.Items = append(short.Items, abridge(value.Items[i], other.Items[i], budget))
		default:
			short.Items = append(short.Items, abridge(value.Items[i], nil, budget))
		}
	}
	for _, pair := range value.Pairs {
		if *budget <= 0 {
			short.Pairs = append(short.Pairs, expr.Pair{Key: gap, Value: gap})
			break
		}
		short.Pairs = append(short.Pairs, expr.Pair{Key: abridge(pair.Key, nil, budget), Value: abridge(pair.Value, nil, budget)})
	}
	return short
}

// firstDifference is 0 where there is none.
func firstDifference(value, other *expr.Node) int {
	if other == nil {
		return 0
	}
	shared := min(len(value.Items), len(other.Items))
	for i := range shared {
		if order(value.Items[i], other.Items[i]) != 0 {
			return i
		}
	}
	if len(value.Items) == len(other.Items) {
		return 0
	}
	return shared
}
