package compare

import (
	"regexp"
	"strconv"
	"sync"
)

var embeddedNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`-?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][+-]?\d+)?`) })

// Within reports whether two texts are the same but for their numbers, and those are near enough.
func (t Tolerance) Within(expected, actual string) bool {
	want, got := embeddedNumber().FindAllStringIndex(expected, -1), embeddedNumber().FindAllStringIndex(actual, -1)
	if len(want) != len(got) {
		return false
	}
	wantEnd, gotEnd := 0, 0
	for i := range want {
		// A number out of range becomes an infinity, which is the nearest there is.
		a, _ := strconv.ParseFloat(expected[want[i][0]:want[i][1]], 64)
		b, _ := strconv.ParseFloat(actual[got[i][0]:got[i][1]], 64)
		if expected[wantEnd:want[i][0]] != actual[gotEnd:got[i][0]] || !t.Allows(a, b) {
			return false
		}
		wantEnd, gotEnd = want[i][1], got[i][1]
	}
	return expected[wantEnd:] == actual[gotEnd:]
}

// InAnyOrder reports whether each expected item can be paired with an actual one of its own that is the same.
// Sameness need not be transitive, as with a tolerance it is not. It is quickest if both are sorted.
func InAnyOrder[T any](expected, actual []T, same func(expected, actual T) bool) bool {
	if len(expected) != len(actual) {
		return false
	}
	// partner holds, for each actual item, its expected one; unpaired are the expected ones without.
	partner := make([]int, len(actual))
	var unpaired []int
	for i := range expected {
		if partner[i] = i; !same(expected[i], actual[i]) {
			partner[i], unpaired = -1, append(unpaired, i)
		}
	}
	var pair func(i int, tried []bool) bool
	pair = func(i int, tried []bool) bool {
		for _, wantFree := range []bool{true, false} {
			for j := range actual {
				if tried[j] || wantFree != (partner[j] < 0) || !same(expected[i], actual[j]) {
					continue
				}
				if tried[j] = true; wantFree || pair(partner[j], tried) {
					partner[j] = i
					return true
				}
			}
		}
		return false
	}
	for _, i := range unpaired {
		if !pair(i, make([]bool, len(actual))) {
			return false
		}
	}
	return true
}
