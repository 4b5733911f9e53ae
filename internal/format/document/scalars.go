package document

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"tested/internal/suite/expr"
	"tested/internal/text/spell"
)

// Text reads text. A number or boolean counts as written.
func (r *Reader) Text(n *Node) string {
	text, _ := r.text(n)
	return text
}

func (r *Reader) text(n *Node) (text string, ok bool) {
	switch {
	case n == nil:
		return "", false
	case n.Kind == Null, n.Kind == List, n.Kind == Map:
		r.Mismatch(n, "text")
		return "", false
	case n.Tag != "":
		r.Warnf(n, "the tag %s has no effect here", n.Tag)
	}
	return n.Written, true
}

// Data reads the text under a "data" key, where anything else counts as Python would print it.
func (r *Reader) Data(n *Node) string {
	if n == nil || n.Kind == Text || n.Kind == Null {
		return r.Text(n)
	}
	return n.python()
}

// python returns Python's repr of n.
func (n *Node) python() string {
	var parts []string
	switch n.Kind {
	case Null:
		return "None"
	case Boolean:
		return strings.ToUpper(n.Text[:1]) + n.Text[1:]
	case Text:
		return pythonString(n.Text)
	case List:
		for _, item := range n.Items {
			parts = append(parts, item.python())
		}
		return "[" + strings.Join(parts, ", ") + "]"
	case Map:
		for _, pair := range n.Pairs {
			parts = append(parts, pair.Key.python()+": "+pair.Value.python())
		}
		return "{" + strings.Join(parts, ", ") + "}"
	default:
		return n.Text
	}
}

func pythonString(text string) string {
	quote := '\''
	if strings.Contains(text, "'") && !strings.Contains(text, `"`) {
		quote = '"'
	}
	out := []byte{byte(quote)}
	for _, char := range text {
		switch {
		case char == quote, char == '\\':
			out = append(out, '\\', byte(char))
		case unicode.IsPrint(char):
			out = append(out, string(char)...)
		case char <= 0xff && !strings.ContainsRune("\t\n\r", char):
			out = fmt.Appendf(out, `\x%02x`, char)
		default:
			out = append(out, strings.Trim(strconv.QuoteRune(char), "'")...)
		}
	}
	return string(append(out, byte(quote)))
}

// Bool reads a boolean.
func (r *Reader) Bool(n *Node) bool {
	if n != nil && n.Kind != Boolean {
		r.Mismatch(n, "true or false")
	}
	return n.Is(Boolean) && n.Truthy()
}

// Int reads a whole number of 32 bits, with or without quotes.
func (r *Reader) Int(n *Node) int {
	if n == nil {
		return 0
	}
	value, err := strconv.ParseInt(strings.TrimSuffix(n.Text, ".0"), 10, 32)
	if err != nil {
		r.Mismatch(n, "a whole number of at most 9 digits")
	}
	return int(value)
}

// Choice reads one of the given words.
func (r *Reader) Choice(n *Node, words ...string) string {
	text, ok := r.text(n)
	if ok && !slices.Contains(words, text) {
		if hint := spell.Hint(text, words); hint != "" {
			r.Errorf(n, "unknown value %v%s", n, hint)
		} else {
			r.Mismatch(n, alternatives(words))
		}
	}
	return text
}

// Name reads the name of a variable, function or property, which goes into code as it is.
func (r *Reader) Name(n *Node) string {
	text, ok := r.text(n)
	if ok && !expr.IsName(text) {
		r.Mismatch(n, "a name of letters, digits and underscores")
	}
	return text
}

var languageSyntax = regexp.MustCompile(`^[a-z][a-z0-9_]*$`)

// Language reads the name of a programming language. Any may have a pack.
func (r *Reader) Language(n *Node) string {
	text, ok := r.text(n)
	if ok && !languageSyntax.MatchString(text) {
		r.Mismatch(n, "the name of a language, in lower case")
	}
	return text
}

// Path reads the path of a file that stays inside the directory that it is relative to.
func (r *Reader) Path(n *Node) string {
	if n != nil && n.Tag == "!path" {
		untagged := *n
		untagged.Tag = ""
		n = &untagged
	}
	text, ok := r.text(n)
	switch {
	case !ok:
	case filepath.Clean(text) == "." || strings.ContainsRune(text, 0):
		r.Mismatch(n, "the path of a file")
	case filepath.IsAbs(text):
		r.Errorf(n, "the path %q is absolute, want a relative one", text)
	case !filepath.IsLocal(text):
		r.Errorf(n, "the path %q leaves its directory", text)
	}
	return text
}
