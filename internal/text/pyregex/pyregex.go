// Package pyregex matches regular expressions in Python's syntax, which authors
// know and Go's own package falls short of (look-around, back-references).
package pyregex

import (
	"errors"
	"fmt"
	"regexp"
	"runtime"
	"strings"
	"time"

	"github.com/dlclark/regexp2"
	"golang.org/x/sys/unix"
)

// timeLimit bounds the CPU time of one search, since a backtracking one can take for ever.
const timeLimit = 2 * time.Second

// longestPatience bounds the wall time of one try.
const longestPatience = time.Minute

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
	compiled, err := compileFor(before+translate(pattern)+after, timeLimit)
	if err != nil {
		return nil, fmt.Errorf("not a regular expression: %w", err)
	}
	return &Regexp{pattern, compiled}, nil
}

func compileFor(translated string, patience time.Duration) (*regexp2.Regexp, error) {
	compiled, err := regexp2.Compile(translated, regexp2.None)
	if err == nil {
		compiled.MatchTimeout = patience
	}
	return compiled, err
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
	match, err := r.search(runes)
	if err != nil {
		return r.findWithoutBacktracking(text)
	}
	if match == nil {
		return 0, nil
	}
	return strings.Count(string(runes[:match.Index]), "\n") + 1, nil
}

// search gives up only when it has had its CPU time. The library counts wall time, so on a busy machine it takes several tries.
func (r *Regexp) search(text []rune) (*regexp2.Match, error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	for compiled := r.compiled; ; {
		before := threadTime()
		match, err := compiled.FindRunesMatch(text)
		used := threadTime() - before
		if err == nil || used >= timeLimit*3/4 || compiled.MatchTimeout >= longestPatience {
			return match, err
		}
		needed := float64(compiled.MatchTimeout) * float64(timeLimit) / float64(max(used, time.Millisecond))
		if compiled, err = compileFor(compiled.String(), min(time.Duration(needed), longestPatience)); err != nil {
			return nil, err
		}
	}
}

func threadTime() time.Duration {
	var now unix.Timespec
	_ = unix.ClockGettime(unix.CLOCK_THREAD_CPUTIME_ID, &now)
	return time.Duration(now.Nano())
}

// findWithoutBacktracking settles a search that was given up, where Go's own package reads pattern and text the same way.
func (r *Regexp) findWithoutBacktracking(text string) (int, error) {
	pattern := r.compiled.String()
	linear, err := regexp.Compile(pattern)
	isOdd := func(c rune) bool { return c > '~' || c < ' ' && c != '\n' && c != '\t' && c != '\r' }
	if err != nil || strings.ContainsFunc(text+pattern, isOdd) || strings.Contains(pattern, "$") && strings.HasSuffix(text, "\n") {
		return 0, ErrTooSlow
	}
	if at := linear.FindStringIndex(text); at != nil {
		return strings.Count(text[:at[0]], "\n") + 1, nil
	}
	return 0, nil
}
