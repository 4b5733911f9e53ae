package compare

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"sync"
)

var embeddedNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`-?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][+-]?\d+)?`) })

// numbered is a text taken apart into its numbers and what stands around them.
type numbered struct {
	around  []string
	numbers []float64
}

// takeApart finds at most so many numbers, or all of them if most is negative.
func takeApart(text string, most int) (n numbered) {
	end := 0
	for _, at := range embeddedNumber().FindAllStringIndex(text, most) {
		// A number out of range becomes an infinity, which is the nearest there is.
		number, _ := strconv.ParseFloat(text[at[0]:at[1]], 64)
		n.around, n.numbers, end = append(n.around, text[end:at[0]]), append(n.numbers, number), at[1]
	}
	n.around = append(n.around, text[end:])
	return n
}

func (t Tolerance) near(expected, actual numbered) bool {
	return slices.Equal(expected.around, actual.around) && slices.EqualFunc(expected.numbers, actual.numbers, t.Allows)
}

// Within reports whether two texts are the same but for their numbers, and those are near enough.
func (t Tolerance) Within(expected, actual string) bool {
	want := takeApart(expected, -1)
	return t.near(want, takeApart(actual, len(want.numbers)+1))
}

// WithinAnyOrder is Within for lines that may come in any order.
func (t Tolerance) WithinAnyOrder(expected, actual []string) bool {
	var want, got []numbered
	numbersLeft := 0
	for _, line := range expected {
		want = append(want, takeApart(line, -1))
		numbersLeft += len(want[len(want)-1].numbers)
	}
	for _, line := range actual {
		got = append(got, takeApart(line, numbersLeft+1))
		if numbersLeft -= len(got[len(got)-1].numbers); numbersLeft < 0 {
			return false
		}
	}
	byContent := func(a, b numbered) int {
		return cmp.Or(slices.Compare(a.around, b.around), slices.Compare(a.numbers, b.numbers))
	}
	slices.SortFunc(want, byContent)
	slices.SortFunc(got, byContent)
	return InAnyOrder(want, got, t.near)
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
	// tried holds the round in which each actual item was last taken from its partner.
	tried, round, last := make([]int, len(actual)), 0, 0
	var pair func(i int) bool
	pair = func(i int) bool {
		for _, wantFree := range []bool{true, false} {
			// In sorted lists the next partner lies near the last one, on either side.
			from := last
			for step := range actual {
				j := (from + (step+1)/2*(step%2*2-1) + len(actual)) % len(actual)
				if tried[j] == round || wantFree != (partner[j] < 0) || !same(expected[i], actual[j]) {
					continue
				}
				if tried[j], last = round, j; wantFree || pair(partner[j]) {
					partner[j] = i
					return true
				}
			}
		}
		return false
	}
	for _, i := range unpaired {
		if round++; !pair(i) {
			return false
		}
	}
	return true
}
