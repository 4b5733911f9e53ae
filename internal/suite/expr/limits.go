package expr

import "fmt"

// The limits on one value or statement.
const (
	MaxDepth = 100
	MaxParts = 1_000_000
	// MaxDigits bounds a number as written, since changing its base takes more than linear time.
	MaxDigits = 100_000
)

var (
	errTooDeep  = fmt.Errorf("the value is nested more than %d levels deep", MaxDepth)
	errTooLarge = fmt.Errorf("the value has more than %d parts", MaxParts)
	// ErrTooManyDigits refuses a number that is longer than MaxDigits.
	ErrTooManyDigits = fmt.Errorf("the number has more than %d digits", MaxDigits)
)

// CheckLimits refuses a tree that is deeper than MaxDepth or larger than MaxParts.
func (n *Node) CheckLimits() error {
	var size extent
	switch size.measure(n, 0); {
	case size.depth > MaxDepth:
		return errTooDeep
	case size.parts > MaxParts:
		return errTooLarge
	}
	return nil
}

// Depth returns how many levels lie below the node.
func (n *Node) Depth() int {
	var size extent
	size.measure(n, 0)
	return size.depth
}

type extent struct{ parts, depth int }

func (e *extent) measure(n *Node, depth int) {
	if n == nil || e.depth > MaxDepth || e.parts > MaxParts {
		return
	}
	e.parts++
	e.depth = max(e.depth, depth)
	e.measure(n.Receiver, depth+1)
	e.measure(n.Target, depth)
	if n.Kind == Lambda {
		depth++
	}
	e.measure(n.Value, depth)
	for _, item := range n.Items {
		e.measure(item, depth+1)
	}
	for _, pair := range n.Pairs {
		e.measure(pair.Key, depth+1)
		e.measure(pair.Value, depth+1)
	}
}
