package expr

import (
	"fmt"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Error is a fault in parsed code.
type Error struct {
	// Offset counts the bytes of the code before the fault.
	Offset  int
	Message string
	// OfValue marks a fault that other values for the placeholders may not have.
	OfValue bool
}

func (e *Error) Error() string { return e.Message }

// failf ends the parse; parse recovers the error.
func failf(offset int, format string, args ...any) {
	panic(&Error{Offset: offset, Message: fmt.Sprintf(format, args...)})
}

func failValuef(offset int, format string, args ...any) {
	panic(&Error{Offset: offset, Message: fmt.Sprintf(format, args...), OfValue: true})
}

type tokenKind uint8

const (
	endToken tokenKind = iota
	lineToken
	nameToken
	integerToken
	realToken
	textToken
	symbolToken
	placeholderToken
)

type token struct {
	kind tokenKind
	// exact marks a name between backticks.
	exact  bool
	offset int
	// text is a name, a symbol, or a literal as Node.Text holds it.
	text string
}

func (t token) is(symbol string) bool { return t.kind == symbolToken && t.text == symbol }

func (t token) isWord(word string) bool { return t.kind == nameToken && !t.exact && t.text == word }

func (t token) String() string {
	switch t.kind {
	case endToken:
		return "the end"
	case lineToken:
		return "the end of the line"
	case textToken:
		return "a string"
	case integerToken, realToken:
		return "a number"
	case placeholderToken:
		return "{{" + t.text + "}}"
	default:
		return strconv.Quote(t.text)
	}
}

type lexer struct {
	code   string
	names  Names
	offset int
	// brackets counts those that are open: between them a line end is only space.
	brackets int
	// comment is the last one since the last token that is not a line end.
	comment string
}

func (l *lexer) scan() token {
	l.skipSpace()
	start, rest := l.offset, l.code[l.offset:]
	switch {
	case rest == "":
		return token{kind: endToken, offset: start}
	case rest[0] == '\n':
		l.offset++
		return token{kind: lineToken, offset: start}
	}
	l.comment = ""
	r, size := utf8.DecodeRuneInString(rest)
	switch {
	case r == '"' || r == '\'':
		return l.scanText(start, "")
	case isDigit(rest[0]) || r == '.' && len(rest) > 1 && isDigit(rest[1]):
		return l.scanNumber()
	case startsName(r):
		return l.scanName()
	case r == '`':
		return l.scanExactName()
	case r == '{' && l.atPlaceholder():
		return l.scanLeadingPlaceholder()
	case r == ',':
	case r == '(' || r == '[' || r == '{':
		l.brackets++
	case r == ')' || r == ']' || r == '}':
		l.brackets--
	case strings.ContainsRune(operatorSigns+"=", r):
		if len(rest) > 1 && (rest[1] == '=' || rest[1] == rest[0] && strings.ContainsRune("*/<>", r)) {
			size++
		}
	case !strings.ContainsRune(":;.", r):
		failf(start, "unexpected character %q", r)
	}
	l.offset += size
	return token{kind: symbolToken, offset: start, text: rest[:size]}
}

const operatorSigns = "+-*/%@&|^~<>!"

func (l *lexer) skipSpace() {
	for l.offset < len(l.code) {
		switch rest := l.code[l.offset:]; {
		case rest[0] == ' ', rest[0] == '\t', rest[0] == '\f', rest[0] == '\r', rest[0] == '\n' && l.brackets > 0:
			l.offset++
		case strings.HasPrefix(rest, "\\\n"):
			l.offset += 2
		case rest[0] == '#':
			line, _, _ := strings.Cut(rest, "\n")
			l.comment = strings.TrimSpace(strings.TrimLeft(line, "#"))
			l.offset += len(line)
		default:
			return
		}
	}
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isDigits(text string) bool {
	for i := range len(text) {
		if !isDigit(text[i]) {
			return false
		}
	}
	return true
}

func startsName(r rune) bool {
	return r == '_' || unicode.IsLetter(r) || r >= utf8.RuneSelf && unicode.In(r, unicode.Nl, unicode.Other_ID_Start)
}

func continuesName(r rune) bool {
	return startsName(r) || unicode.IsDigit(r) ||
		r >= utf8.RuneSelf && unicode.In(r, unicode.Mn, unicode.Mc, unicode.Pc, unicode.Other_ID_Continue)
}

func nameLength(text string) int {
	for i, r := range text {
		if !continuesName(r) {
			return i
		}
	}
	return len(text)
}

// IsName reports whether text can name a variable, function or property.
func IsName(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return startsName(first) && nameLength(text) == len(text)
}

func (l *lexer) scanName() token {
	start := l.offset
	l.offset += nameLength(l.code[start:])
	name := l.code[start:l.offset]
	if l.atPlaceholder() {
		return l.scanFilledName(start)
	}
	if rest := l.code[l.offset:]; rest != "" && (rest[0] == '"' || rest[0] == '\'') {
		switch prefix := strings.ToLower(name); prefix {
		case "r", "u":
			return l.scanText(start, prefix)
		case "f", "fr", "rf":
			failf(start, "f-strings are not supported")
		case "b", "br", "rb":
			failf(start, "bytes are not supported")
		}
	}
	// Python reads look-alike spellings of a name as one.
	normal := norm.NFKC.String(name)
	if normal != name && !IsName(normal) {
		failf(start, "%q is not a name", name)
	}
	return token{kind: nameToken, offset: start, text: normal}
}

func (l *lexer) scanExactName() token {
	start := l.offset
	l.offset++
	name := l.scanFilledName(l.offset)
	if !strings.HasPrefix(l.code[l.offset:], "`") {
		failf(start, "want only a name between two backticks")
	}
	l.offset++
	return token{kind: nameToken, exact: true, offset: start, text: name.text}
}

var realSyntax = regexp.MustCompile(`^(\d(_?\d)*\.?|(\d(_?\d)*)?\.\d(_?\d)*)([eE][-+]?\d(_?\d)*)?$`)

func (l *lexer) scanNumber() token {
	start := l.offset
	rest := l.code[start:]
	based := len(rest) > 1 && rest[0] == '0' && strings.IndexByte("xXoObB", rest[1]) >= 0
	end := nameLength(rest)
	if !based && strings.HasPrefix(rest[end:], ".") {
		end += 1 + nameLength(rest[end+1:])
	}
	if !based && end < len(rest) && (rest[end] == '+' || rest[end] == '-') && unicode.ToLower(rune(rest[end-1])) == 'e' {
		end += 1 + nameLength(rest[end+1:])
	}
	l.offset += end
	written := rest[:end]
	switch {
	case end > MaxDigits:
		failf(start, "%v", ErrTooManyDigits)
	case isDigits(written) && (written[0] != '0' || end == 1):
		return token{kind: integerToken, offset: start, text: written}
	case based || !strings.ContainsAny(written, ".eE"):
		// Go's integers are Python's, but for the octal ones with a bare leading zero.
		n, ok := new(big.Int).SetString(written, 0)
		if ok && (based || written[0] != '0' || n.Sign() == 0) {
			return token{kind: integerToken, offset: start, text: n.String()}
		}
	case isDigits(strings.Replace(written, ".", "", 1)), realSyntax.MatchString(written):
		f, _ := parseReal(written)
		return token{kind: realToken, offset: start, text: FormatReal(f)}
	}
	failf(start, "%.40q is not a valid number", written)
	return token{}
}
