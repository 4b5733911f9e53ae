package random

import (
	"slices"
	"testing"

	"tested/internal/suite/expr"
)

func numbers(low, high, shortest, longest int64) []*Generator {
	return []*Generator{{Type: expr.Sequence, Low: shortest, High: longest, Element: &Generator{Type: expr.Integer, Low: low, High: high}}}
}

func elements(input Input) (all []int64) {
	for _, part := range input[0].parts {
		all = append(all, part.number)
	}
	return all
}

// Suites store only the seed, so these must never change.
func TestASeedKeepsItsInputs(t *testing.T) {
	var got [][]int64
	for _, input := range drawn(t, numbers(-50, 50, 1, 3), 3, 7) {
		got = append(got, elements(input))
	}
	if want := [][]int64{{0}, {-36}, {50, 45, -43}}; !slices.EqualFunc(got, want, slices.Equal) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestSmallerInputsAreSmallerAndWithinBounds(t *testing.T) {
	generators := numbers(-90, -3, 2, 9)
	for _, input := range drawn(t, generators, 200, 1) {
		for _, smaller := range Smaller(generators, input, 64) {
			all := elements(smaller)
			if bySize(smaller, input) >= 0 || len(all) < 2 || slices.Min(all) < -90 || slices.Max(all) > -3 {
				t.Fatalf("got %v in place of %v", all, elements(input))
			}
		}
	}
}

func TestShrinkingEndsAtTheSmallestFailure(t *testing.T) {
	generators := numbers(0, 1000, 0, 30)
	fails := func(input Input) bool { return slices.Max(append(elements(input), 0)) >= 417 }
	inputs := drawn(t, generators, 20, 3)
	failure := inputs[len(inputs)-1]
	for {
		smaller := Smaller(generators, failure, 64)
		first := slices.IndexFunc(smaller, fails)
		if first < 0 {
			break
		}
		failure = smaller[first]
	}
	if got := elements(failure); !slices.Equal(got, []int64{417}) {
		t.Errorf("got %v, want [417]", got)
	}
}

func drawn(t *testing.T, generators []*Generator, count int, seed uint64) []Input {
	t.Helper()
	inputs, err := Draw(generators, count, seed)
	if err != nil {
		t.Fatal(err)
	}
	return inputs
}

func TestLargeInputsGoInBatchesUpToALimit(t *testing.T) {
	var sizes []int
	for _, batch := range Batches(drawn(t, numbers(0, 9, 99, 99), 7, 0), 300) {
		sizes = append(sizes, len(batch))
	}
	if !slices.Equal(sizes, []int{3, 3, 1}) {
		t.Errorf("got batches of %v, want 3, 3 and 1", sizes)
	}
	if _, err := Draw(numbers(0, 9, 9999, 9999), 1000, 0); err == nil {
		t.Error("ten million parts are not refused")
	}
}
