package document

import (
	"slices"
	"strconv"
	"strings"

	"tested/internal/text/spell"
)

// Shape is what a map at some place may hold.
type Shape struct {
	// Name completes "want …".
	Name string
	Keys []string
	// Lenient makes an unknown key a warning, where existing suites get away with one.
	Lenient bool
}

// Map reports whether n is a map, and notes each key that the shape lacks.
func (r *Reader) Map(n *Node, shape Shape) bool {
	if n == nil {
		return false
	}
	if n.Kind != Map {
		r.Mismatch(n, shape.Name)
		return false
	}
	for _, pair := range n.Pairs {
		if slices.Contains(shape.Keys, pair.Key.Text) {
			continue
		}
		if !shape.Lenient {
			r.Errorf(pair.Key, unknownKey, pair.Key, spell.Hint(pair.Key.Text, shape.Keys))
		} else if len(r.warnings) <= maxProblems {
			r.Warnf(pair.Key, unknownKey, pair.Key, spell.Hint(pair.Key.Text, shape.Keys))
		}
	}
	return true
}

const unknownKey = "unknown key %v%s"

// Need returns the value of the first of keys that the map n has, and notes it if there is none.
func (r *Reader) Need(n *Node, shape Shape, keys ...string) *Node {
	if value := n.Get(keys...); value != nil {
		return value
	}
	for _, pair := range n.Pairs {
		if hint := spell.Hint(pair.Key.Text, keys); hint != "" && !slices.Contains(shape.Keys, pair.Key.Text) {
			r.Errorf(pair.Key, unknownKey, pair.Key, hint)
			return nil
		}
	}
	r.Errorf(n, "%s needs the key %s", shape.Name, alternatives(keys))
	return nil
}

// Unused warns of each of keys that n has.
func (r *Reader) Unused(n *Node, reason string, keys ...string) {
	for _, key := range keys {
		if at := n.Key(key); at != nil {
			r.Warnf(at, "%q is ignored %s", key, reason)
		}
	}
}

// Exclude notes an error if n has both keys.
func (r *Reader) Exclude(n *Node, key, other string) {
	if at := n.Key(other); at != nil && n.Key(key) != nil {
		r.Errorf(at, "%q cannot stand beside %q", other, key)
	}
}

// Entries makes the pairs of a map out of those written. Of equal keys the first
// gives the place and the last the value. The first merged pairs came from other
// maps, and are there to be replaced.
func (r *Reader) Entries(pairs []Pair, merged int) []Pair {
	if len(pairs) <= fewKeys && !repeatsText(pairs) {
		return pairs
	}
	type identity struct {
		kind      Kind
		tag, text string
	}
	type entry struct {
		place int
		own   bool
	}
	seen := map[identity]entry{}
	unique := pairs[:0]
	for i, pair := range pairs {
		id := identity{pair.Key.Kind, pair.Key.Tag, pair.Key.Text}
		earlier, repeated := seen[id]
		if !repeated || id.kind == List || id.kind == Map {
			seen[id] = entry{len(unique), i >= merged}
			unique = append(unique, pair)
			continue
		}
		if earlier.own {
			r.Warnf(pair.Key, "the key %v is also on line %d; the last one counts", pair.Key, unique[earlier.place].Key.Line)
		}
		seen[id] = entry{earlier.place, i >= merged}
		unique[earlier.place] = pair
	}
	return unique
}

// fewKeys is how many keys are quicker to compare than to hash.
const fewKeys = 8

func repeatsText(pairs []Pair) bool {
	for i, pair := range pairs {
		for _, earlier := range pairs[:i] {
			if earlier.Key.Text == pair.Key.Text {
				return true
			}
		}
	}
	return false
}

// ByLanguage reads a map from languages to what read makes of each value.
func ByLanguage[T any](r *Reader, n *Node, read func(*Node) T) map[string]T {
	if n == nil {
		return nil
	}
	if n.Kind != Map {
		r.Mismatch(n, "a map with languages as keys")
	}
	if len(n.Pairs) == 0 {
		return nil
	}
	values := make(map[string]T, len(n.Pairs))
	for _, pair := range n.Pairs {
		values[r.Language(pair.Key)] = read(pair.Value)
	}
	return values
}

// ForSomeLanguage is ByLanguage for a map that may not be empty.
func ForSomeLanguage[T any](r *Reader, n *Node, read func(*Node) T) map[string]T {
	if n.Is(Map) && len(n.Pairs) == 0 {
		r.Errorf(n, "got an empty map, want at least one language")
	}
	return ByLanguage(r, n, read)
}

// Each reads a list into what read makes of each item.
func Each[T any](r *Reader, n *Node, read func(*Node) T) []T {
	if n == nil {
		return nil
	}
	if n.Kind != List {
		r.Mismatch(n, "a list")
	}
	values := slices.Grow([]T(nil), len(n.Items))
	for _, item := range n.Items {
		values = append(values, read(item))
	}
	return values
}

// Some is Each for a list that may not be empty.
func Some[T any](r *Reader, n *Node, what string, read func(*Node) T) []T {
	if n.Is(List) && len(n.Items) == 0 {
		r.Errorf(n, "got an empty list, want at least one %s", what)
	}
	return Each(r, n, read)
}

func alternatives(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = strconv.Quote(word)
	}
	if last := len(quoted) - 1; last > 0 {
		return strings.Join(quoted[:last], ", ") + " or " + quoted[last]
	}
	return quoted[0]
}
