package rules

import (
	"slices"
	"strings"

	"tested/internal/lang/pack"
	"tested/internal/text/lazy"
)

// typeArguments may hold commas that part no arguments.
var typeArguments = lazy.Regexp(`^<(?:[\w\s:,*]|<[\w\s:,*<]*>+)*>`)

// text is a file as an outline's patterns see it.
type text struct {
	name, raw string
	// code is raw with comments and strings blanked out.
	code       string
	lineStarts []int
	// closers gives the place of the bracket that closes each opening one, and commas the number directly between them.
	closers, commas map[int]int
}

func newText(name, raw string, language *pack.Pack) *text {
	t := &text{name: name, raw: raw, code: blanked(raw, language), lineStarts: []int{0}, closers: map[int]int{}, commas: map[int]int{}}
	// Braces are matched apart from the rest, since a shell's "case" has round brackets that open nothing.
	var braces, others []int
	typeEnd := 0
	for at, char := range []byte(t.code) {
		stack := &others
		if char == '{' || char == '}' {
			stack = &braces
		}
		switch char {
		case '\n':
			t.lineStarts = append(t.lineStarts, at+1)
		case '{', '(', '[':
			*stack = append(*stack, at)
		case '}', ')', ']':
			if last := len(*stack) - 1; last >= 0 {
				t.closers[(*stack)[last]], *stack = at, (*stack)[:last]
			}
		case '<':
			if at >= typeEnd && at > 0 && t.code[at-1] != ' ' {
				typeEnd = at + len(typeArguments().FindString(t.code[at:min(at+longestHead, len(t.code))]))
			}
		case ',':
			if len(others) > 0 && at >= typeEnd && (len(braces) == 0 || braces[len(braces)-1] < others[len(others)-1]) {
				t.commas[others[len(others)-1]]++
			}
		}
	}
	return t
}

func blanked(raw string, language *pack.Pack) string {
	var alternatives []string
	for _, pattern := range slices.Concat(language.Outline.Strings, language.Syntax.Opaque) {
		alternatives = append(alternatives, "(?:"+string(pattern)+")")
	}
	code := []byte(raw)
	for _, match := range pack.Pattern(strings.Join(alternatives, "|")).FindAll(raw) {
		own := code[match.Start:match.End]
		for at := range own {
			if own[at] != '\n' {
				own[at] = ' '
			}
		}
		if _, holdsCode := match.Groups["code"]; holdsCode {
			for _, kept := range language.Outline.Embedded.FindAll(raw[match.Start:match.End]) {
				copy(own[kept.Start:], raw[match.Start+kept.Start:match.Start+kept.End])
			}
		}
	}
	return string(code)
}

func (t *text) line(at int) int {
	line, _ := slices.BinarySearch(t.lineStarts, at+1)
	return line
}

// matches returns those of all the patterns in the code, in order.
func (t *text) matches(patterns []pack.Pattern) (all []pack.Match) {
	for _, pattern := range patterns {
		all = append(all, pattern.FindAll(t.code)...)
	}
	slices.SortStableFunc(all, func(a, b pack.Match) int { return a.Start - b.Start })
	return all
}

// nameAt returns the place of a match's group "name", which comes last in it.
func (t *text) nameAt(match pack.Match) int {
	whole := strings.TrimSuffix(t.code[match.Start:match.End], match.Groups["parameters"])
	return match.Start + max(strings.LastIndex(whole, match.Groups["name"]), 0)
}

// arity counts what stands in the round brackets that open just before end, or is -1 if none do.
func (t *text) arity(end int) int {
	closer, closed := t.closers[end-1]
	switch {
	case !closed || t.code[end-1] != '(':
		return -1
	case strings.TrimSpace(t.raw[end:closer]) == "":
		return 0
	}
	return t.commas[end-1] + 1
}

// expressionEnd finds the end of a body without braces: a semicolon, a bracket that it
// did not open, or a line that starts no further right than the given column.
func (t *text) expressionEnd(from, column int) int {
	for at := from; at < len(t.code); at++ {
		switch char := t.code[at]; {
		case t.closers[at] > 0:
			at = t.closers[at]
		case char == ';' || char == '}' || char == ')':
			return at
		case char == '\n':
			rest := strings.TrimLeft(t.raw[at+1:], " \t")
			start := len(t.raw) - len(rest)
			if start-at-1 <= column && start < len(t.code) && t.code[start] > ' ' {
				return at
			}
		}
	}
	return len(t.code)
}
