// Package spell finds the word that a person probably meant.
package spell

import (
	"fmt"
	"strings"
	"unicode"
)

// Nearest returns the candidate nearest to word, or "" if none is near. Case,
// underscores and hyphens do not count; of equally near candidates the first wins.
func Nearest(word string, candidates []string) string {
	// Comparing takes quadratic time, and nobody types a longer word.
	const longest = 200
	if len(word) > longest {
		return ""
	}
	typed := fold(word)
	best, bound := "", (len(typed)+1)/3+1
	for _, candidate := range candidates {
		if len(candidate) > 2*longest {
			continue
		}
		known := fold(candidate)
		if max(len(typed)-len(known), len(known)-len(typed)) >= bound {
			continue
		}
		if d := distance(typed, known); d < bound {
			best, bound = candidate, d
		}
	}
	return best
}

// Hint returns `; did you mean "x"?` to end a message with, or "" if no candidate is near.
func Hint(word string, candidates []string) string {
	if nearest := Nearest(word, candidates); nearest != "" {
		return fmt.Sprintf("; did you mean %q?", nearest)
	}
	return ""
}

func fold(word string) []rune {
	return []rune(strings.Map(func(r rune) rune {
		if r == '_' || r == '-' || r == ' ' {
			return -1
		}
		return unicode.ToLower(r)
	}, word))
}

// distance counts the insertions, deletions, changes and swaps of neighbours that turn a into b.
func distance(a, b []rune) int {
	older, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		older, previous, row = previous, row, older
		row[0] = i + 1
		for j := range b {
			change := previous[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, row[j]+1, previous[j+1]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], older[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
