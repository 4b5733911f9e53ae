package oracle

import (
	"cmp"
	"slices"
	"strconv"

	"tested/internal/suite/expr"
)

// metBefore is the text of an object without fields that stands for one of the objects around it.
const metBefore = "cycle"

// Unfolded returns a reported value as a tree. Its objects have the fields that the expected value names at their
// place, and are followed as far as that goes, also round a cycle. An object in any other place has all the fields that
// were reported, and is followed until it meets itself. A value that was reported without objects stays as it is.
func Unfolded(expected, reported *expr.Node) *expr.Node {
	if reported == nil || reported.Type != expr.Objects {
		return reported
	}
	u := unfolding{objects: reported.Items[1:], spare: mostShownNodes, left: expr.MaxParts + mostShownNodes}
	return u.value(expected, reported.Items[0], 0)
}

type unfolding struct {
	objects []*expr.Node
	// around holds the objects on the way to the value at hand.
	around []*expr.Node
	// Shared objects can make a tree of any size. So left bounds all parts, and spare those that nothing expects.
	left, spare int
}

func (u *unfolding) value(guide, n *expr.Node, depth int) *expr.Node {
	if u.left--; guide == nil {
		u.spare--
	}
	if u.left < 0 || guide == nil && u.spare < 0 || depth > expr.MaxDepth+2 {
		return gap
	}
	if n.Type == expr.Reference {
		index, err := strconv.Atoi(n.Text)
		if err != nil || index < 0 || index >= len(u.objects) {
			return gap
		}
		n = u.objects[index]
	}
	if n.Type == expr.Fields {
		return u.object(guide, n, depth)
	}
	if len(n.Items)+len(n.Pairs) == 0 {
		return n
	}
	return u.collection(guide, n, depth)
}

func (u *unfolding) object(guide, n *expr.Node, depth int) *expr.Node {
	result := &expr.Node{Kind: expr.Literal, Type: expr.Fields, Name: n.Name}
	isNamed, contents := guide != nil && guide.Type == expr.Fields, field(n, "")
	isAsked := isNamed || contents != nil && guide != nil && guide.Type.Basic() == contents.Type.Basic()
	if !isAsked && slices.Contains(u.around, n) {
		result.Text = metBefore
		return result
	}
	u.around = append(u.around, n)
	defer func() { u.around = u.around[:len(u.around)-1] }()
	switch {
	case isNamed:
		for _, pair := range guide.Pairs {
			if own := field(n, pair.Key.Text); own != nil {
				result.Pairs = append(result.Pairs, expr.Pair{Key: pair.Key, Value: u.value(pair.Value, own, depth+1)})
			}
		}
	case contents != nil && contents.Type != expr.Reference && contents.Type != expr.Fields:
		return u.value(guide, contents, depth)
	default:
		for _, pair := range n.Pairs {
			result.Pairs = append(result.Pairs, expr.Pair{Key: pair.Key, Value: u.value(nil, pair.Value, depth+1)})
		}
	}
	return result
}

func (u *unfolding) collection(guide, n *expr.Node, depth int) *expr.Node {
	if guide == nil || guide.Type == expr.Fields {
		guide = &expr.Node{}
	}
	result := &expr.Node{Kind: expr.Literal, Type: n.Type}
	// Without an order, any expected part may turn out to be the one for a reported part.
	var anyItem *expr.Node
	if n.Type == expr.Set {
		anyItem = merged(guide.Items)
	}
	for i, item := range n.Items {
		own := anyItem
		if n.Type != expr.Set && i < len(guide.Items) {
			own = guide.Items[i]
		}
		result.Items = append(result.Items, u.value(own, item, depth+1))
		if result.Items[i] == gap && u.spare < 0 {
			break
		}
	}
	byKey := map[scalar]*expr.Node{}
	for _, pair := range guide.Pairs {
		if pair.Key.Text != "" {
			byKey[scalarOf(pair.Key)] = pair.Value
		}
	}
	anyKey, anyValue := mergedPairs(guide.Pairs)
	for _, pair := range n.Pairs {
		key := u.value(anyKey, pair.Key, depth+1)
		result.Pairs = append(result.Pairs, expr.Pair{Key: key, Value: u.value(cmp.Or(byKey[scalarOf(key)], anyValue), pair.Value, depth+1)})
		if key == gap && u.spare < 0 {
			break
		}
	}
	return result
}

// scalar tells the keys of a map apart, where these have no parts.
type scalar struct {
	basic expr.Type
	text  string
}

func scalarOf(n *expr.Node) scalar { return scalar{n.Type.Basic(), n.Text} }

func mergedPairs(pairs []expr.Pair) (key, value *expr.Node) {
	keys, values := make([]*expr.Node, len(pairs)), make([]*expr.Node, len(pairs))
	for i, pair := range pairs {
		keys[i], values[i] = pair.Key, pair.Value
	}
	return merged(keys), merged(values)
}

// merged returns a guide that asks for all that any of these does.
func merged(guides []*expr.Node) *expr.Node {
	if len(guides) == 0 {
		return nil
	}
	if slices.ContainsFunc(guides, func(n *expr.Node) bool { return n.Type == expr.Fields }) {
		return mergedObject(guides)
	}
	result := &expr.Node{Type: guides[0].Type}
	var items []*expr.Node
	var pairs []expr.Pair
	longest := 0
	for _, guide := range guides {
		if len(guide.Items)+len(guide.Pairs) > 0 {
			result.Type = guide.Type
		}
		items, longest = append(items, guide.Items...), max(longest, len(guide.Items))
		pairs = append(pairs, guide.Pairs...)
	}
	if key, value := mergedPairs(pairs); key != nil {
		result.Pairs = []expr.Pair{{Key: key, Value: value}}
	}
	result.Items = slices.Repeat([]*expr.Node{merged(items)}, longest)
	return result
}

func mergedObject(guides []*expr.Node) *expr.Node {
	result := &expr.Node{Type: expr.Fields}
	byName := map[string][]*expr.Node{}
	for _, guide := range guides {
		if guide.Type != expr.Fields {
			continue
		}
		for _, pair := range guide.Pairs {
			if byName[pair.Key.Text] == nil {
				result.Pairs = append(result.Pairs, expr.Pair{Key: pair.Key})
			}
			byName[pair.Key.Text] = append(byName[pair.Key.Text], pair.Value)
		}
	}
	for i, pair := range result.Pairs {
		result.Pairs[i].Value = merged(byName[pair.Key.Text])
	}
	return result
}

// field returns the value of an object's field, or nil.
func field(object *expr.Node, name string) *expr.Node {
	for _, pair := range object.Pairs {
		if pair.Key.Text == name {
			return pair.Value
		}
	}
	return nil
}
