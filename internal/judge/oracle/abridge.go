package oracle

import (
	"tested/internal/suite/expr"
	"tested/internal/text/excerpt"
)

const (
	// mostShownNodes is more than fits in the text that feedback keeps of a value.
	mostShownNodes = 50_000
	// abridgedNodes is how much is shown of a value that has more.
	abridgedNodes = 1000
	// leadIn is how many elements are shown ahead of the first that differs.
	leadIn = 3
)

var gap = expr.Scalar(expr.Unknown, excerpt.Gap)

// abridged returns a value that is quick to show: itself, or its parts from
// just before the first that differs from other (which may be nil).
func abridged(value, other *expr.Node) *expr.Node {
	nodes := 0
	for range value.All() {
		if nodes++; nodes > mostShownNodes {
			budget := abridgedNodes
			return abridge(value, other, &budget)
		}
	}
	return value
}

func abridge(value, other *expr.Node, budget *int) *expr.Node {
	*budget--
	short := &expr.Node{Kind: value.Kind, Type: value.Type, Text: value.Text, Name: value.Name}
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
