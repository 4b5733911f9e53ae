// Package names compares names as people do: without regard to case, accents or punctuation.
package names

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

var word = regexp.MustCompile(`\pL+|[0-9]+`)

// Words splits a name into runs of letters and numbers: "Één_Q01" gives een, q and 1.
func Words(name string) []string {
	bare := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(name))
	words := word.FindAllString(bare, -1)
	for i, w := range words {
		words[i] = cmp.Or(strings.TrimLeft(w, "0"), "0")
	}
	return words
}

// IsNumber reports whether one of Words is a number.
func IsNumber(word string) bool { return word != "" && '0' <= word[0] && word[0] <= '9' }

// Key is the same for "WordCount" and "word_count", but not for "q11" and "q1-1".
func Key(name string) string { return join(Words(name)) }

func join(words []string) string {
	var key strings.Builder
	for _, w := range words {
		if key.WriteString(w); IsNumber(w) {
			key.WriteByte('.')
		}
	}
	return key.String()
}

// Contains reports whether some successive words of a name are part.
func Contains(name, part string) bool {
	words, wanted := Words(name), Key(part)
	for start := range words {
		for end := start + 1; end <= len(words); end++ {
			key := join(words[start:end])
			if key == wanted {
				return true
			} else if !strings.HasPrefix(wanted, key) {
				break
			}
		}
	}
	return false
}

// Compare orders names by their words, with "q2" before "q10".
func Compare(a, b string) int {
	return cmp.Or(slices.CompareFunc(Words(a), Words(b), func(a, b string) int {
		if IsNumber(a) && IsNumber(b) && len(a) != len(b) {
			return len(a) - len(b)
		}
		return strings.Compare(a, b)
	}), strings.Compare(a, b))
}
