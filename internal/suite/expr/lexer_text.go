package expr

import (
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf16"

	"golang.org/x/text/unicode/runenames"
)

// scanText reads a string whose opening quote is at the current offset.
func (l *lexer) scanText(start int, prefix string) token {
	quote := l.code[l.offset : l.offset+1]
	if triple := quote + quote + quote; strings.HasPrefix(l.code[l.offset:], triple) {
		quote = triple
	}
	l.offset += len(quote)
	var text strings.Builder
	for {
		rest := l.code[l.offset:]
		switch {
		case rest == "", rest == `\`, rest[0] == '\n' && len(quote) == 1:
			failf(start, "this string has no closing %s", quote)
		case strings.HasPrefix(rest, quote):
			l.offset += len(quote)
			return token{kind: textToken, offset: start, text: text.String()}
		case rest[0] == '{' && l.atPlaceholder():
			text.WriteString(l.scanPlaceholder())
		case rest[0] != '\\':
			plain := 1 + max(0, strings.IndexAny(rest[1:], "\\\n'\"{"))
			text.WriteString(rest[:plain])
			l.offset += plain
		case prefix == "r":
			text.WriteString(rest[:2])
			l.offset += 2
		default:
			text.WriteString(l.scanEscape())
		}
	}
}

func (l *lexer) scanEscape() string {
	start := l.offset
	letter := l.code[start+1]
	l.offset += 2
	if i := strings.IndexByte(`\'"abfnrtv`, letter); i >= 0 {
		return "\\'\"\a\b\f\n\r\t\v"[i : i+1]
	}
	switch letter {
	case '\n':
		return ""
	case 'x':
		return string(l.scanHex(start, 2))
	case 'u':
		return l.character(start, l.scanHex(start, 4))
	case 'U':
		return l.character(start, l.scanHex(start, 8))
	case 'N':
		return l.scanNamedCharacter(start)
	case '0', '1', '2', '3', '4', '5', '6', '7':
		r := rune(letter - '0')
		for ; l.offset < min(start+4, len(l.code)) && '0' <= l.code[l.offset] && l.code[l.offset] <= '7'; l.offset++ {
			r = r*8 + rune(l.code[l.offset]-'0')
		}
		return string(r)
	}
	return l.code[start:l.offset]
}

func (l *lexer) scanHex(start, digits int) rune {
	end := min(l.offset+digits, len(l.code))
	code, err := strconv.ParseUint(l.code[l.offset:end], 16, 32)
	if err != nil || end-l.offset < digits {
		failf(start, "%s needs %d hexadecimal digits", l.code[start:start+2], digits)
	}
	if code > unicode.MaxRune {
		failf(start, "%s is not a character", l.code[start:end])
	}
	l.offset = end
	return rune(code)
}

// character joins a surrogate with the one after it, as generators that write JSON strings intend.
func (l *lexer) character(start int, r rune) string {
	if !utf16.IsSurrogate(r) {
		return string(r)
	}
	written := l.code[start:l.offset]
	if strings.HasPrefix(l.code[l.offset:], `\u`) {
		l.offset += 2
		if joined := utf16.DecodeRune(r, l.scanHex(l.offset-2, 4)); joined != unicode.ReplacementChar {
			return string(joined)
		}
	}
	failf(start, "%s is not a character", written)
	return ""
}

var runesByName = sync.OnceValue(func() map[string]rune {
	// Above this lie only ideographs, tags and variation selectors.
	const end = 0x20000
	runes := map[string]rune{}
	for r := range rune(end) {
		if name := runenames.Name(r); name != "" && name[0] != '<' {
			runes[name] = r
		}
	}
	return runes
})

func (l *lexer) scanNamedCharacter(start int) string {
	rest, opened := strings.CutPrefix(l.code[l.offset:], "{")
	name, _, closed := strings.Cut(rest, "}")
	if !opened || !closed {
		failf(start, `\N needs a character's name between { and }`)
	}
	r, known := runesByName()[strings.ToUpper(name)]
	if !known {
		failf(start, "no character is named %.80q", name)
	}
	l.offset += len(name) + 2
	return string(r)
}
