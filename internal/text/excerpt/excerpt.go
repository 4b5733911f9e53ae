// Package excerpt shortens texts that are too long to show.
package excerpt

import (
	"strings"
	"unicode/utf8"
)

// Gap marks where text was left out.
const Gap = "[…]"

// Head returns about the first size bytes of text.
func Head(text string, size int) string { return window(text, 0, size) }

// Line shortens text to a line that fits a table.
func Line(text string) string {
	const longest = 80
	return Head(strings.ReplaceAll(Head(strings.TrimSpace(text), 2*longest), "\n", " ⏎ "), longest)
}

// Pair cuts two texts to about size bytes each, at the same place, keeping
// their first difference in view. It reports whether anything was left out.
func Pair(a, b string, size int) (string, string, bool) {
	if len(a) <= size && len(b) <= size {
		return a, b, false
	}
	common := 0
	for common < len(a) && common < len(b) && a[common] == b[common] {
		common++
	}
	start := 0
	if a != b && common > size/2 {
		start = common - size/4
		if lineEnd := strings.IndexByte(a[start:common], '\n'); lineEnd >= 0 {
			start += lineEnd
		}
	}
	return window(a, start, size), window(b, start, size), true
}

func window(text string, start, size int) string {
	if start == 0 && len(text) <= size {
		return text
	}
	var before, after string
	end := min(start+size, len(text))
	if start > 0 {
		before = Gap
	}
	if end < len(text) {
		after = Gap
	}
	// Concatenating copies, so the excerpt does not keep the whole text alive.
	return before + text[runeStart(text, start):runeStart(text, end)] + after
}

func runeStart(text string, at int) int {
	for at > 0 && at < len(text) && !utf8.RuneStart(text[at]) {
		at--
	}
	return at
}
