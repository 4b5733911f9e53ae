// Package pyregex matches regular expressions in Python's syntax, which authors
// know and Go's own package falls short of (look-around, back-references).
package pyregex

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/dlclark/regexp2"
)

// timeLimit bounds one search, since a backtracking one can take for ever.
const timeLimit = 2 * time.Second

// ErrTooSlow says that a search was given up.
var ErrTooSlow = errors.New("the pattern takes too long on this text")

// Regexp is a compiled pattern. It is safe for concurrent use.
type Regexp struct {
	source   string
	compiled *regexp2.Regexp
}

// Compile reads a pattern that may match anywhere in a text.
func Compile(pattern string) (*Regexp, error) { return compile(pattern, "", "") }

// CompileWhole reads a pattern that must match all of a text.
func CompileWhole(pattern string, ignoreCase bool) (*Regexp, error) {
	if _, err := Compile(pattern); err != nil {
		return nil, err
	}
	start := `\A(?:`
	if ignoreCase {
		start = `\A(?i:`
	}
	// In verbose mode the pattern may end in a comment, which the line end closes.
	if regexp.MustCompile(`^\(\?[a-z]*x`).MatchString(pattern) {
		return compile(pattern, start, "\n)\\z")
	}
	return compile(pattern, start, `)\z`)
}

func compile(pattern, before, after string) (*Regexp, error) {
	compiled, err := regexp2.Compile(before+translate(pattern)+after, regexp2.None)
	if err != nil {
		return nil, fmt.Errorf("not a regular expression: %w", err)
	}
	compiled.MatchTimeout = timeLimit
	return &Regexp{pattern, compiled}, nil
}

// translate respells what differs between Python's syntax and that of .NET, which regexp2 has.
// Named groups become numbered ones, as .NET would number them after all others.
func translate(pattern string) string {
	token := regexp.MustCompile(`(?s)\\.|\[\^?\]?(?:\\.|[^\]\\])*\]|\(\?P<(\w+)>|\(\?P=(\w+)\)|\(\?[aiLmsux]+[:)]|\(\??|\{,\d+\}`)
	groups, numbers := 0, map[string]int{}
	return token.ReplaceAllStringFunc(pattern, func(text string) string {
		switch parts := token.FindStringSubmatch(text); {
		case text == `\Z`:
			return `\z`
		case text == `\_`:
			return "_"
		case text[0] == '[':
			// Within a class "[" is a character in Python, and may start a subtraction in .NET.
			return "[" + regexp.MustCompile(`\\.|\[`).ReplaceAllStringFunc(text[1:], func(inner string) string {
				return map[bool]string{true: `\[`, false: strings.Replace(inner, `\_`, "_", 1)}[inner == "["]
			})
		case text == "(" || parts[1] != "":
			groups++
			numbers[parts[1]] = groups
			return "("
		case parts[2] != "" && numbers[parts[2]] > 0:
			return fmt.Sprintf(`(?:\%d)`, numbers[parts[2]])
		case text[0] == '{':
			return "{0" + text[1:]
		case text == "(?u)":
			return ""
		}
		return text
	})
}

func (r *Regexp) String() string { return r.source }

// Find returns the line of the first match, counted from 1, or 0.
func (r *Regexp) Find(text string) (int, error) {
	runes := []rune(text)
	match, err := r.compiled.FindRunesMatch(runes)
	if err != nil {
		return 0, ErrTooSlow
	}
	if match == nil {
		return 0, nil
	}
	return strings.Count(string(runes[:match.Index]), "\n") + 1, nil
}
