package render

import (
	"fmt"
	"strings"
	"sync"

	"tested/internal/lang/pack"
)

// Source is a submission's text, which templates can probe and rewrite.
// Patterns see it with comments and string literals blanked out.
type Source struct {
	text   string
	syntax pack.Syntax
	code   func() string
}

// Source wraps a submission's text.
func (g *Generator) Source(text string) *Source { return SourceIn(g.Pack, text) }

// SourceIn wraps text in a language.
func SourceIn(language *pack.Pack, text string) *Source { return newSource(text, language.Syntax) }

func newSource(text string, syntax pack.Syntax) *Source {
	return &Source{text: text, syntax: syntax, code: sync.OnceValue(func() string { return blank(text, syntax.Opaque) })}
}

func blank(text string, opaque []pack.Pattern) string {
	alternatives := make([]string, len(opaque))
	for i, pattern := range opaque {
		alternatives[i] = "(?:" + string(pattern) + ")"
	}
	code := []byte(text)
	for _, at := range pack.Pattern(strings.Join(alternatives, "|")).Regexp().FindAllStringIndex(text, -1) {
		for i := at[0]; i < at[1]; i++ {
			if code[i] != '\n' {
				code[i] = ' '
			}
		}
	}
	return string(code)
}

// String returns the text itself.
func (s *Source) String() string { return s.text }

// Code returns the text with comments and string literals blanked out.
func (s *Source) Code() string { return s.code() }

// Outer returns the source without what stands between braces, from so many levels deep.
func (s *Source) Outer(levels int) *Source {
	code, depth := []byte(s.code()), 0
	for i, c := range code {
		if c == '}' {
			depth = max(depth-1, 0)
		}
		if depth >= levels && c != '\n' {
			code[i] = ' '
		}
		if c == '{' {
			depth++
		}
	}
	return newSource(string(code), s.syntax)
}

// Definitions lists the names that the submission seems to define.
func (s *Source) Definitions() []string { return pack.Names(s.syntax.Definitions, s.code()) }

// ImportLine returns the line of the first import, counted from 1, or 0.
func (s *Source) ImportLine() int {
	line := 0
	for _, pattern := range s.syntax.Imports {
		if at := pattern.Regexp().FindStringIndex(s.code()); at != nil {
			if found := strings.Count(s.text[:at[1]], "\n") + 1; line == 0 || found < line {
				line = found
			}
		}
	}
	return line
}

// Has reports whether the pattern occurs.
func (s *Source) Has(pattern string) (bool, error) {
	re, err := pack.Pattern(pattern).Compile()
	return err == nil && re.MatchString(s.code()), err
}

// Find returns the text of the first match, or of its first group if it has one.
func (s *Source) Find(pattern string) (string, error) {
	re, err := pack.Pattern(pattern).Compile()
	if err != nil {
		return "", err
	}
	at := re.FindStringSubmatchIndex(s.code())
	if len(at) > 2 {
		at = at[2:]
	}
	if at == nil || at[0] < 0 {
		return "", nil
	}
	return s.text[at[0]:at[1]], nil
}

// Replace rewrites every match; the replacement may use ${1}. Every line keeps
// its number, so that the toolchain's messages point at the student's own lines.
func (s *Source) Replace(pattern, replacement string) (*Source, error) {
	re, err := pack.Pattern(pattern).Compile()
	if err != nil {
		return nil, err
	}
	var result strings.Builder
	done := 0
	for _, at := range re.FindAllStringSubmatchIndex(s.code(), -1) {
		rewritten := string(re.ExpandString(nil, replacement, s.text, at))
		lost := strings.Count(s.text[at[0]:at[1]], "\n") - strings.Count(rewritten, "\n")
		if lost < 0 {
			return nil, fmt.Errorf("replacing %q with %q would move the submission's lines", pattern, replacement)
		}
		result.WriteString(s.text[done:at[0]] + rewritten + strings.Repeat("\n", lost))
		done = at[1]
	}
	return newSource(result.String()+s.text[done:], s.syntax), nil
}
