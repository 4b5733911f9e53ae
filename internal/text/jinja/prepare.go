package jinja

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"
)

const quoted = `"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'`

// patterns are compiled on first use, which spares programs that fill in no template.
var patterns = sync.OnceValue(func() (p struct{ start, raw, endRaw, token, literal *regexp.Regexp }) {
	p.start = regexp.MustCompile(`\{[{%#]`)
	p.raw = regexp.MustCompile(`^\{%[-+]?\s*raw\s*[-+]?%\}$`)
	p.endRaw = regexp.MustCompile(`\{%[-+]?\s*endraw\s*[-+]?%\}`)
	p.token = regexp.MustCompile(`(?s)^(?:(?:` + quoted + `)(?:\s*(?:` + quoted + `))*|,\s*[})]|\w+\(|[^"'])`)
	p.literal = regexp.MustCompile(`(?s)` + quoted)
	return p
})

// prepare respells what Jinja reads and gonja does not: backslashes in strings,
// strings side by side, line ends in a tag, and a comma that ends a dictionary or a call. Lines keep their numbers.
func prepare(file, rest string, edit func(string, Place) string) (string, error) {
	var out strings.Builder
	at := Place{file, 1}
	take := func(size int, written string) {
		out.WriteString(written)
		at.Line, rest = at.Line+strings.Count(rest[:size], "\n"), rest[size:]
	}
	takeText := func(size int) {
		text := rest[:size]
		if edit != nil {
			text = edit(text, at)
		}
		take(size, text)
	}
	for {
		start := patterns().start.FindStringIndex(rest)
		if start == nil {
			takeText(len(rest))
			return out.String(), nil
		}
		takeText(start[0])
		size, tag, err := respellTag(rest)
		if err != nil {
			return "", &Error{at, err}
		}
		if !patterns().raw.MatchString(tag) {
			take(size, tag)
			continue
		}
		end := patterns().endRaw.FindStringIndex(rest[size:])
		if end == nil {
			return "", &Error{at, errors.New("this {% raw %} has no {% endraw %}")}
		}
		take(size, tag)
		takeText(end[0])
	}
}

// respellTag reads the tag or comment that a text starts with.
func respellTag(text string) (size int, tag string, err error) {
	opening := text[:2]
	closing := map[string]string{"{{": "}}", "{%": "%}", "{#": "#}"}[opening]
	unclosed := fmt.Errorf("this %s has no %s; if it is meant as text, put it between {%% raw %%} and {%% endraw %%}", opening, closing)
	if opening == "{#" {
		comment, _, closed := strings.Cut(text[2:], closing)
		if !closed {
			return 0, "", unclosed
		}
		return len(comment) + 4, opening + comment + closing, nil
	}
	var out strings.Builder
	// isCall tells, for each open parenthesis, a call from a tuple, which needs its last comma.
	var isCall []bool
	for size, depth := 2, 0; size < len(text); {
		if depth <= 0 && strings.HasPrefix(text[size:], closing) {
			return size + 2, opening + out.String() + closing, nil
		}
		token := patterns().token.FindString(text[size:])
		size += len(token)
		lineEnds := strings.Repeat("\n", strings.Count(token, "\n"))
		switch {
		case token == "":
			return 0, "", errors.New("a string in this tag has no closing quote")
		case token[0] == '"' || token[0] == '\'':
			token = respellStrings(token) + lineEnds
		case strings.HasSuffix(token, "("):
			isCall = append(isCall, !slices.Contains([]string{"(", "in(", "if(", "else(", "not(", "and(", "or("}, token))
		case strings.HasSuffix(token, ")") && len(isCall) > 0:
			if isCall[len(isCall)-1] {
				token = lineEnds + ")"
			}
			isCall = isCall[:len(isCall)-1]
		case token == "{":
			depth++
		case strings.HasSuffix(token, "}"):
			depth, token = depth-1, lineEnds+"}"
		}
		// Without a space after it, gonja takes a line end for a part of the next word.
		out.WriteString(strings.ReplaceAll(token, "\n", "\n "))
	}
	return 0, "", unclosed
}

// respellStrings joins Python's string literals into one that has no escapes but numeric ones.
func respellStrings(literals string) string {
	var out strings.Builder
	for _, literal := range patterns().literal.FindAllString(literals, -1) {
		for rest := literal[1 : len(literal)-1]; rest != ""; {
			if after, continued := strings.CutPrefix(rest, "\\\n"); continued {
				rest = after
				continue
			}
			char, _, after, err := strconv.UnquoteChar(rest, 0)
			switch {
			case strings.HasPrefix(rest, `\"`), strings.HasPrefix(rest, `\'`):
				char, after = rune(rest[1]), rest[2:]
			case err != nil: // an escape without a meaning keeps its backslash
				char, after = '\\', rest[1:]
			}
			if rest = after; strings.ContainsRune(`"'\`, char) || !unicode.IsPrint(char) {
				fmt.Fprintf(&out, `\U%08x`, char)
			} else {
				out.WriteRune(char)
			}
		}
	}
	return `"` + out.String() + `"`
}
