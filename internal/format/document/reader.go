package document

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"tested/internal/suite"
	"tested/internal/suite/expr"
)

// maxProblems bounds the errors of one file, and its warnings likewise.
const maxProblems = 50

// Reader collects the problems of one file while its tree is walked.
type Reader struct {
	file, source     string
	errors, warnings []*suite.Problem
	spent            int
}

// NewReader returns a reader for the text of the named file.
func NewReader(file, source string) *Reader {
	r := &Reader{file: file, source: source}
	if !utf8.ValidString(source) {
		for offset, char := range source {
			if char == utf8.RuneError && !strings.HasPrefix(source[offset:], string(utf8.RuneError)) {
				r.Errorf(r.At(offset), "got the byte %#x, want UTF-8; save the file in that encoding", source[offset])
				break
			}
		}
	}
	return r
}

// Pos returns the place of n.
func (r *Reader) Pos(n *Node) suite.Position {
	return suite.Position{File: r.file, Line: n.Line, Column: n.Column}
}

// At returns a node that stands for a byte offset in the file.
func (r *Reader) At(offset int) *Node {
	before := r.source[:offset]
	return &Node{
		Line:   strings.Count(before, "\n") + 1,
		Column: utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:]) + 1,
	}
}

// Holds reports whether the line of n holds a text.
func (r *Reader) Holds(n *Node, text string) bool {
	number := 0
	for line := range strings.Lines(r.source) {
		if number++; number == n.Line {
			return strings.Contains(line, text)
		}
	}
	return false
}

// Errorf notes a problem at n that makes the suite unusable.
func (r *Reader) Errorf(n *Node, format string, args ...any) {
	r.errors = note(r.errors, suite.Problemf(r.Pos(n), format, args...))
}

// Warnf notes a slip at n that does not.
func (r *Reader) Warnf(n *Node, format string, args ...any) {
	r.warnings = note(r.warnings, suite.Problemf(r.Pos(n), format, args...))
}

// Mismatch notes that n is not what its place calls for.
func (r *Reader) Mismatch(n *Node, want string) { r.Errorf(n, "got %v, want %s", n, want) }

// Failed reports whether an error was noted.
func (r *Reader) Failed() bool { return len(r.errors) > 0 }

// Full reports whether further errors would go unheard.
func (r *Reader) Full() bool { return len(r.errors) > maxProblems }

// Spend counts parts of the model that the tree does not show, such as those of
// parsed code, and notes an error at n once there are too many.
func (r *Reader) Spend(n *Node, parts int) {
	if r.Spent() {
		return
	}
	if r.spent += parts; r.Spent() {
		r.Errorf(n, "the suite's code and links have more than %d parts", MaxNodes)
	}
}

// Spent reports whether reading on would only waste memory.
func (r *Reader) Spent() bool { return r.spent > MaxNodes }

// note adds a problem, unless an alias already led to it. One past the cap shows that there are more.
func note(problems []*suite.Problem, problem *suite.Problem) []*suite.Problem {
	if len(problems) > maxProblems || slices.ContainsFunc(problems, func(p *suite.Problem) bool { return *p == *problem }) {
		return problems
	}
	return append(problems, problem)
}

// CodeError notes an error from parsing the text of n, at the very character if the file spells that line as it is.
func (r *Reader) CodeError(n *Node, err error) {
	var fault *expr.Error
	if errors.As(err, &fault) && !r.Full() {
		n = r.within(n, fault.Offset)
	}
	r.Errorf(n, "%v", err)
}

func (r *Reader) within(n *Node, offset int) *Node {
	offset = min(offset, len(strings.TrimRight(n.Written, "\n")))
	start := strings.LastIndexByte(n.Written[:offset], '\n') + 1
	code, _, _ := strings.Cut(n.Written[start:], "\n")
	// A block scalar starts on the line after its node.
	first := n.Line + strings.Count(n.Written[:start], "\n")
	number := 0
	for line := range strings.Lines(r.source) {
		if number++; number < first {
			continue
		}
		skipped := 0
		if number == n.Line {
			skipped = len(fmt.Sprintf("%.*s", n.Column-1, line))
		}
		if at := strings.Index(line[skipped:], code); at >= 0 && code != "" {
			return &Node{Line: number, Column: utf8.RuneCountInString(line[:skipped+at+offset-start]) + 1}
		}
		if number > first || !strings.ContainsAny(line[skipped:], "|>") && number == n.Line {
			break
		}
	}
	return n
}

// Finish checks the rules that span testcases, and returns the suite or else all its errors.
func (r *Reader) Finish(s *suite.Suite) (*suite.Suite, error) {
	// What is half read would break those rules for no fault of its own.
	if !r.Failed() {
		for _, problem := range s.Validate() {
			r.errors = note(r.errors, problem)
		}
	}
	if r.Failed() {
		var all []error
		for _, problem := range r.inOrder(r.errors, "errors") {
			all = append(all, problem)
		}
		return nil, errors.Join(all...)
	}
	s.Warnings = r.inOrder(r.warnings, "warnings")
	return s, nil
}

func (r *Reader) inOrder(problems []*suite.Problem, what string) []*suite.Problem {
	slices.SortFunc(problems, func(a, b *suite.Problem) int {
		return cmp.Or(a.Pos.Line-b.Pos.Line, a.Pos.Column-b.Pos.Column, cmp.Compare(a.Message, b.Message))
	})
	if len(problems) > maxProblems {
		problems[maxProblems] = suite.Problemf(suite.Position{File: r.file}, "there are more %s; only %d are shown", what, maxProblems)
	}
	return problems
}
