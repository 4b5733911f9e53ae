package pack

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf16"
)

// Quoting is one style of string literal.
type Quoting struct {
	Delimiter string `yaml:"delimiter"`
	// Alternative delimits text that holds Delimiter but not Alternative.
	Alternative string `yaml:"alternative"`
	// Bare matches text that needs no quotes at all.
	Bare Pattern `yaml:"bare"`
	// Escapes spell single characters. Without an entry, the delimiter gets a backslash.
	Escapes map[string]string `yaml:"escapes"`
	// Keep says which other characters stay as they are; see keepers.
	Keep string `yaml:"keep"`
	// Unit says what a numeric escape counts: "rune" (the default), "utf16" or "utf8".
	Unit string `yaml:"unit"`
	// Numeric holds printf formats for units of one, two and more bytes. The last one serves the rest.
	Numeric []string `yaml:"numeric"`
}

var keepers = map[string]func(rune) bool{
	"ascii":       func(r rune) bool { return r >= ' ' && r <= '~' },
	"printable":   unicode.IsPrint,
	"non_control": func(r rune) bool { return r >= ' ' },
	"all":         func(rune) bool { return true },
}

// Quote returns text as a literal.
func (q Quoting) Quote(text string) string {
	if q.Bare != "" && text != "" && q.Bare.Regexp().FindString(text) == text {
		return text
	}
	delimiter := q.Delimiter
	if q.Alternative != "" && strings.Contains(text, delimiter) && !strings.Contains(text, q.Alternative) {
		delimiter = q.Alternative
	}
	keep := keepers[q.Keep]
	var literal strings.Builder
	literal.WriteString(delimiter)
	for _, r := range text {
		switch escape, ok := q.Escapes[string(r)]; {
		case ok:
			literal.WriteString(escape)
		case string(r) == delimiter:
			literal.WriteString(`\` + delimiter)
		case keep(r):
			literal.WriteRune(r)
		default:
			for _, unit := range q.units(r) {
				fmt.Fprintf(&literal, q.numericFormat(unit), unit)
			}
		}
	}
	literal.WriteString(delimiter)
	return literal.String()
}

func (q Quoting) units(r rune) []rune {
	var units []rune
	switch {
	case q.Unit == "utf8":
		for _, b := range []byte(string(r)) {
			units = append(units, rune(b))
		}
	case q.Unit == "utf16" && r > 0xffff:
		high, low := utf16.EncodeRune(r)
		units = append(units, high, low)
	default:
		units = append(units, r)
	}
	return units
}

func (q Quoting) numericFormat(unit rune) string {
	index := 0
	for unit > 0xff && index < len(q.Numeric)-1 {
		unit >>= 8
		index++
	}
	return q.Numeric[index]
}
