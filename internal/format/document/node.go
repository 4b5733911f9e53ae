// Package document is the ground that the suite readers share.
//
// A reader first parses its syntax, YAML or JSON, into a tree of Nodes that know
// their place in the file. It then walks that tree with a Reader, whose methods
// each return a Go value or else note a problem and return the zero value. So a
// walk never stops halfway, and an author hears of every problem at once. The
// methods take a nil node, an absent key, without complaint.
package document

import (
	"fmt"
	"strings"
)

// The limits on a suite's file.
const (
	MaxBytes = 32 << 20
	// MaxNesting leaves room for the deepest value, of which JSON needs three levels for one.
	MaxNesting = 400
	// MaxNodes and MaxTextBytes hold with every alias counted as a copy.
	MaxNodes     = 2_000_000
	MaxTextBytes = 128 << 20
)

// Kind says what a Node holds.
type Kind uint8

// The kinds of node.
const (
	Null Kind = iota
	Boolean
	Integer
	Real
	Text
	List
	Map
)

// Node is a scalar, list or map. An alias shares its anchor's node.
type Node struct {
	Kind Kind
	// Bare is set for a YAML scalar without quotes or a tag.
	Bare         bool
	Line, Column int
	// Tag is a YAML tag that the kind does not already express, such as "!path".
	Tag string
	// Text is a scalar as expr.Node holds it; Written is the same before it was resolved.
	Text, Written string
	Items         []*Node
	Pairs         []Pair
}

// Pair is an entry of a map.
type Pair struct{ Key, Value *Node }

// Is reports whether n is present and of the given kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// IsWord reports whether n is the given text.
func (n *Node) IsWord(word string) bool { return n.Is(Text) && n.Text == word }

// Get returns the value of the first of keys that n has, or nil.
func (n *Node) Get(keys ...string) *Node {
	for _, key := range keys {
		if pair := n.find(key); pair != nil {
			return pair.Value
		}
	}
	return nil
}

// Key returns the node of the key itself, or nil.
func (n *Node) Key(key string) *Node {
	if pair := n.find(key); pair != nil {
		return pair.Key
	}
	return nil
}

func (n *Node) find(key string) *Pair {
	if n == nil {
		return nil
	}
	for i := range n.Pairs {
		if n.Pairs[i].Key.Text == key {
			return &n.Pairs[i]
		}
	}
	return nil
}

// Truthy reports whether Python takes n for true.
func (n *Node) Truthy() bool {
	switch n.Kind {
	case Boolean:
		return n.Text == "true"
	case Integer, Real:
		return strings.Trim(n.Text, "-0.") != ""
	default:
		return n.Text != "" || len(n.Items)+len(n.Pairs) > 0
	}
}

// String describes n for the "got" of a message.
func (n *Node) String() string {
	switch {
	case n.Tag != "":
		return "a value tagged " + n.Tag
	case n.Kind == Null:
		return "nothing"
	case n.Kind == List:
		return "a list"
	case n.Kind == Map:
		return "a map"
	case n.Kind == Text:
		return fmt.Sprintf("%.40q", n.Text)
	}
	return fmt.Sprintf("%.40s", n.Written)
}
