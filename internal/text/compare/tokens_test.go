package compare

import (
	"fmt"
	"strings"
	"testing"
)

func TestTokens(t *testing.T) {
	relative := Tokens{Tolerance: &Tolerance{Relative: 0.01}}
	for _, c := range []struct {
		rules                  Tokens
		expected, actual, want string
	}{
		{Tokens{}, "a b\n", " a\r\n\tb", ""},
		{Tokens{}, "a\nb", "a\n\nB", `line 3: got "B", want "b"`},
		{Tokens{}, "a", "a b", `line 1: got "b", want nothing`},
		{Tokens{}, "1.0", "1", `line 1: got "1", want "1.0"`},
		{Tokens{IgnoreCase: true}, "Yes", "yES", ""},
		{Tokens{IgnoreCase: true}, "Å", "å", `line 1: got "å", want "Å"`},
		{Tokens{Spacing: ExactSpacing}, "1\n", "1", `line 1: got nothing, want "\n"`},
		{Tokens{Spacing: LineEnds}, "a\nb\n", "a \r\nb\n", ""},
		{Tokens{Spacing: LineEnds}, "a\n", "a", `line 1: got nothing, want "\n"`},
		{Tokens{Spacing: InnerLineEnds}, "a\n", "a", ""},
		{Tokens{Spacing: InnerLineEnds}, "a\nb", "a b", `line 1: got " ", want "\n"`},
		{relative, "100 16", "101 0x10", ""},
		{relative, "0", "1e-9", `line 1: got "1e-9", want "0"`},
		{relative, "1", "nan", `line 1: got "nan", want "1"`},
		{relative, "inf", "Infinity", `line 1: got "Infinity", want "inf"`},
	} {
		difference, err := c.rules.Compare(strings.NewReader(c.expected), strings.NewReader(c.actual))
		if got := fmt.Sprint(difference); err != nil || difference != nil && got != c.want || difference == nil && c.want != "" {
			t.Errorf("%q against %q with %+v gives %s (%v), want %s", c.actual, c.expected, c.rules, got, err, c.want)
		}
	}
}
