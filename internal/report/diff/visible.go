package diff

import (
	"strconv"
	"strings"
	"unicode"
)

// visible spells out a character that cannot be seen, or told from a space.
func visible(r rune, trailing, changed bool) string {
	switch {
	case r == ' ' && (trailing || changed):
		return "·"
	case r == '\t':
		return "→   "
	case commands(r), changed && (!unicode.IsPrint(r) || unicode.Is(unicode.Mn, r)), trailing && r != ' ':
		return escaped(r)
	}
	return string(r)
}

// commands reports whether a character moves the cursor or reorders text.
func commands(r rune) bool { return unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) }

func escaped(r rune) string { return strings.Trim(strconv.QuoteRuneToASCII(r), "'") }

// Harmless spells out the characters with which text could command a terminal. Tabs and line ends stay.
func Harmless(text string) string {
	var safe strings.Builder
	for _, r := range text {
		if r != '\t' && r != '\n' && commands(r) {
			safe.WriteString(escaped(r))
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}
