package diff

import (
	"flag"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// The same inputs on every run; -rapid.seed gives others.
func init() { _ = flag.Set("rapid.seed", "1") }

func show(line *Line) (text string) {
	if line == nil {
		return "∅"
	}
	for _, span := range line.Spans {
		if span.Changed {
			span.Text = "[" + span.Text + "]"
		}
		text += span.Text
	}
	if line.NoNewline {
		text += "$"
	}
	return text
}

func TestRows(t *testing.T) {
	for _, c := range [][3]string{
		{"the cat sat", "the car sat", "the ca[t] sat|the ca[r] sat"},
		{"a b\n", "a  b \n", "a b|a [·]b[·]"},
		{"a\n", "a", "a|a$"},
		{"a\n", "", "a|∅"},
		{"a\tb", "a b", "a[→   ]b|a[·]b"},
		{"é", "e\u0301", `[é]|[e\u0301]`},
		{"1\n2\n3\n4\n5\n6\n7\n8\n9\n", "1\n2\n3\n4\nx\n6\n7\n8\n9\n", "+3 4|4 [5]|[x] 6|6 +3"},
		{"1\n2\n3\n", "1\n3\n4\n", "1|1 2|∅ 3|3 ∅|4"},
	} {
		var rows []string
		for _, row := range Rows(c[0], c[1], 1) {
			if row.Skipped > 0 {
				rows = append(rows, fmt.Sprint("+", row.Skipped))
			} else {
				rows = append(rows, show(row.Expected)+"|"+show(row.Generated))
			}
		}
		if got := strings.Join(rows, " "); got != c[2] {
			t.Errorf("%q against %q: got %s, want %s", c[0], c[1], got, c[2])
		}
	}
}

func TestRowsHoldEveryLineOnce(t *testing.T) {
	text := rapid.StringOf(rapid.RuneFrom([]rune("ab \n\n\n")))
	rapid.Check(t, func(t *rapid.T) {
		texts := [2]string{text.Draw(t, "expected"), text.Draw(t, "generated")}
		var seen [2]int
		differ := false
		for _, row := range Rows(texts[0], texts[1], rapid.IntRange(0, 2).Draw(t, "context")) {
			differ = differ || !row.Same
			for side, line := range []*Line{row.Expected, row.Generated} {
				if seen[side] += row.Skipped; line != nil {
					if seen[side]++; line.Number != seen[side] {
						t.Fatalf("got line %d, want %d", line.Number, seen[side])
					}
				}
			}
		}
		for side, text := range texts {
			for range strings.Lines(text) {
				seen[side]--
			}
		}
		if seen != [2]int{} || differ != (texts[0] != texts[1]) {
			t.Fatalf("got %v lines too many, and a difference: %t", seen, differ)
		}
	})
}
