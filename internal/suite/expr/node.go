// Package expr holds the values, expressions and statements of a suite, and
// parses them from the Python syntax that suites are written in.
//
// One tree serves all three, because they nest: a list may hold a call, and a
// call takes lists. A tree made of literals alone is a value.
package expr

import "iter"

// Kind says what a Node is, and so which of its fields count.
type Kind string

// The kinds of node. Packs' templates see these names.
const (
	Literal     Kind = "literal"     // Type, with Text, Items or Pairs
	Variable    Kind = "variable"    // Name
	Constant    Kind = "constant"    // Name (in lower case): a global of the submission
	Call        Kind = "call"        // Name, Items, and Receiver for a method
	Constructor Kind = "constructor" // Name, Items, and Receiver for a qualified class
	Property    Kind = "property"    // Receiver, Name
	Assignment  Kind = "assignment"  // Target (a variable or property), Value, and Type or Class if known
	Class       Kind = "class"       // Name: a class of the submission, as a Receiver or for isinstance
	Operation   Kind = "operation"   // Name (an Operator), Items, and a basic Type if that is evident
	Lambda      Kind = "lambda"      // Items (variables), Value
)

// Node is a value, an expression or a statement. Nodes are shared, so never change one.
type Node struct {
	Kind Kind
	Type Type
	// Text is a scalar literal: the text itself, "true" or "false", an integer in
	// decimal, a real as FormatReal writes it, or a fixed-precision number as written.
	Text string
	// Name is as the suite spells it. For a literal of type Unknown it is the
	// type's name in the submission's language.
	Name string
	// Label is the keyword of a node that is a named argument.
	Label string
	// Class is the declared type of a variable, when that is not one of ours.
	Class string
	// Exact marks a Name that no naming convention may change.
	Exact bool
	// Unqualified marks a call whose namespace the suite gives as empty.
	Unqualified bool
	// Builtin marks a call that one of Builtins serves, unless the submission defines that name.
	Builtin bool

	Items    []*Node
	Pairs    []Pair
	Receiver *Node
	Target   *Node
	Value    *Node
}

// Pair is one entry of a map.
type Pair struct{ Key, Value *Node }

// Scalar returns a literal without parts.
func Scalar(t Type, text string) *Node { return &Node{Kind: Literal, Type: t, Text: text} }

// All yields n and every node below it, parents first.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	if n == nil {
		return true
	}
	if !yield(n) || !n.Target.walk(yield) || !n.Value.walk(yield) || !n.Receiver.walk(yield) {
		return false
	}
	for _, item := range n.Items {
		if !item.walk(yield) {
			return false
		}
	}
	for _, pair := range n.Pairs {
		if !pair.Key.walk(yield) || !pair.Value.walk(yield) {
			return false
		}
	}
	return true
}
