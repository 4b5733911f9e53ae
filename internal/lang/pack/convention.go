package pack

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Convention is a way to write names. Suites write them in snake case, which is also the default.
type Convention string

var conventions = map[Convention]func(string) string{
	"snake_case":  func(name string) string { return name },
	"macro_case":  strings.ToUpper,
	"pascal_case": pascal,
	"camel_case":  func(name string) string { return withFirst(unicode.ToLower, pascal(name)) },
	"dash_case":   func(name string) string { return strings.ReplaceAll(name, "_", "-") },
	"flat_case":   func(name string) string { return strings.ReplaceAll(name, "_", "") },
}

// Apply converts a name from a suite. Capitals inside a word are kept.
func (c Convention) Apply(name string) string {
	if convert, ok := conventions[c]; ok {
		return convert(name)
	}
	return name
}

func pascal(name string) string {
	var result strings.Builder
	for word := range strings.SplitSeq(name, "_") {
		result.WriteString(withFirst(unicode.ToUpper, word))
	}
	return result.String()
}

func withFirst(change func(rune) rune, word string) string {
	if word == "" {
		return ""
	}
	first, size := utf8.DecodeRuneInString(word)
	return string(change(first)) + word[size:]
}
