// Package terminal writes results for an author at a terminal.
package terminal

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"unicode"

	"github.com/aymanbagabas/go-udiff"

	"tested/feedback"
)

// Writer is a feedback.Listener that prints each failure, and a line for each group.
type Writer struct {
	out                   io.Writer
	err                   error
	passed, total, notRun int
}

// New returns a writer to out.
func New(out io.Writer) *Writer { return &Writer{out: out} }

// Err returns the first error in writing.
func (w *Writer) Err() error { return w.err }

// print writes indented lines, in which a submission's text cannot command the terminal.
func (w *Writer) print(indent int, text string) {
	for line := range strings.SplitSeq(strings.TrimSuffix(text, "\n"), "\n") {
		_, err := fmt.Fprintln(w.out, strings.Repeat(" ", indent)+harmless(line))
		w.err = cmp.Or(w.err, err)
	}
}

func harmless(line string) string {
	var safe strings.Builder
	for _, r := range line {
		if r != '\t' && unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			safe.WriteString(strings.Trim(fmt.Sprintf("%+q", r), "'"))
		} else {
			safe.WriteRune(r)
		}
	}
	return safe.String()
}

// StartGroup prints the group's name.
func (w *Writer) StartGroup(g *feedback.Group) { w.print(0, g.Name) }

// Context prints the testcases that failed.
func (w *Writer) Context(c *feedback.Context) {
	for _, testcase := range c.Testcases {
		w.total++
		switch {
		case testcase.Status == feedback.Correct:
			w.passed++
		case testcase.NotRun:
			w.notRun++
		default:
			w.failure(testcase)
		}
	}
	if c.Status != feedback.Correct {
		w.messages(4, c.Messages)
	}
}

func (w *Writer) failure(testcase feedback.Testcase) {
	w.print(2, "✗ "+strings.ReplaceAll(strings.TrimSuffix(testcase.Description.Text, "\n"), "\n", "\n  "))
	for _, test := range testcase.Tests {
		if test.Status == feedback.Correct {
			continue
		}
		w.print(4, fmt.Sprintf("%s: %s", test.Channel, cmp.Or(test.Summary, test.Status.String())))
		expected, generated := test.Expected, test.Generated
		if !strings.HasSuffix(expected, "\n") && !strings.HasSuffix(generated, "\n") {
			expected, generated = expected+"\n", generated+"\n"
		}
		if diff := udiff.Unified("expected", "generated", expected, generated); diff != "" {
			w.print(6, diff)
		}
		w.messages(6, test.Messages)
	}
	w.messages(4, testcase.Messages)
}

func (w *Writer) messages(indent int, list []feedback.Message) {
	for _, message := range list {
		w.print(indent, message.Text)
	}
}

// EndGroup prints the group's verdict.
func (w *Writer) EndGroup(g *feedback.Group) {
	w.messages(2, g.Messages)
	w.print(2, g.Status.String())
}

// End prints the verdict.
func (w *Writer) End(j *feedback.Judgement) {
	w.messages(0, j.Messages)
	for _, annotation := range j.Annotations {
		w.print(0, fmt.Sprintf("line %d: %s: %s", annotation.Line, annotation.Severity, annotation.Text))
	}
	summary := fmt.Sprintf("%s: %d of %d testcases passed", j.Status, w.passed, w.total)
	if w.notRun > 0 {
		summary += fmt.Sprintf(", %d not run", w.notRun)
	}
	w.print(0, summary)
}
