package names

import (
	"slices"
	"testing"
)

func TestKey(t *testing.T) {
	for pair, same := range map[[2]string]bool{
		{"Één", "e\u0301e\u0301n"}: true, {"WordCount", "word_count"}: true, {"Q 01", "q1"}: true,
		{"q11", "q1-1"}: false, {"q1", "q10"}: false, {"李明", "李华"}: false,
	} {
		if got := Key(pair[0]) == Key(pair[1]); got != same {
			t.Errorf("%q: got %v, want %v", pair, got, same)
		}
	}
}

func TestContainsGoesByWholeWords(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"ada_q1_final", "q1"}: true, {"my word count", "WordCount"}: true,
		{"q10", "q1"}: false, {"faq1", "q1"}: false, {"summary", "sum"}: false, {"q1", ""}: false,
	} {
		if got := Contains(pair[0], pair[1]); got != want {
			t.Errorf("%q: got %v, want %v", pair, got, want)
		}
	}
}

func TestOrder(t *testing.T) {
	want := []string{"Émile", "eva", "q2", "Q10"}
	if got := slices.SortedFunc(slices.Values([]string{"Q10", "eva", "q2", "Émile"}), Compare); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
