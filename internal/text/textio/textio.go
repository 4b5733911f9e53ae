// Package textio turns the bytes of files and streams into the text that is judged.
package textio

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Newlines turns every line end into "\n".
func Newlines(text string) string {
	if !strings.Contains(text, "\r") {
		return text
	}
	return lineEnds.Replace(text)
}

// IsSpace reports whether Python, by whose rules suites were written, takes r for whitespace.
func IsSpace(r rune) bool { return unicode.IsSpace(r) || r >= 0x1c && r <= 0x1f }

// File decodes a file that a person saved: without its byte-order mark, with "\n" line ends.
func File(data []byte) string {
	// The decoders replace what they cannot read, so there is no error to report.
	decoded, _, _ := transform.Bytes(encoding.BOMOverride(transform.Nop), data)
	return Newlines(string(decoded))
}

// WithoutMark streams a file that a person saved, without its byte-order mark.
func WithoutMark(file io.Reader) io.Reader {
	return transform.NewReader(file, encoding.BOMOverride(transform.Nop))
}

// Output is what a program wrote, as text to show.
func Output(data []byte) string { return Escaped(Newlines(string(data))) }

// Escaped writes a byte that is not UTF-8 as `\xff`, so that the student sees which one it was.
// It is for showing text, never for comparing it.
func Escaped(raw string) string {
	if utf8.ValidString(raw) {
		return raw
	}
	var text strings.Builder
	for len(raw) > 0 {
		r, size := utf8.DecodeRuneInString(raw)
		if r == utf8.RuneError && size == 1 {
			fmt.Fprintf(&text, `\x%02x`, raw[0])
		} else {
			text.WriteString(raw[:size])
		}
		raw = raw[size:]
	}
	return text.String()
}

// WriteJSON writes indented JSON, for people and programs to read.
func WriteJSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
