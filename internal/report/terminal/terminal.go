// Package terminal writes results for an author at a terminal.
package terminal

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"tested/feedback"
	"tested/internal/report/phrase"
	"tested/internal/text/excerpt"
)

const (
	// mostDetailed is how many failures of a group are shown in full; the others get a line.
	mostDetailed = 10
	longestInput = 1000
)

// Writer is a feedback.Listener that prints each failure, and a line for each group.
type Writer struct {
	Printer
	submission            string
	indent, detailed      int
	passed, total, notRun int
}

// New returns a writer to out, which names the submission in its annotations.
func New(out io.Writer, colour bool, submission string) *Writer {
	return &Writer{Printer: Printer{Out: out, Colour: colour}, submission: submission}
}

// StartGroup prints the group's name.
func (w *Writer) StartGroup(g *feedback.Group) {
	w.line(w.indent, w.paint(Bold, excerpt.Line(g.Name))+w.paint(Dim, audience(" (%s)", g.Permission)))
	w.indent, w.detailed = w.indent+2, 0
}

func audience(format, permission string) string {
	if feedback.ForStudent(permission) {
		return ""
	}
	return fmt.Sprintf(format, "for "+permission)
}

// Context prints the testcases that failed.
func (w *Writer) Context(c *feedback.Context) {
	for _, testcase := range c.Testcases {
		switch w.total++; testcase.Verdict() {
		case feedback.OK:
			w.passed++
		case feedback.NC:
			w.notRun++
		}
	}
	if c.Partial() && len(c.Testcases) > 0 {
		w.Print(w.indent, GradeStyle(c.Grade), fmt.Sprintf("~ %s: %s", c.Title(), phrase.Score(c.Grade)))
		w.messages(w.indent+4, c.Testcases[0].Messages)
	}
	if !c.OwnGrade().Verdict.Failed() {
		return
	}
	if w.detailed++; w.detailed > mostDetailed {
		w.line(w.indent, w.paint(Red, "✗ ")+w.paint(Plain, phrase.ContextCause(c)))
		return
	}
	w.failedContext(w.indent, c)
}

// Details is the plain text that says why a context failed, for other formats to hold.
func Details(c *feedback.Context) string {
	var text strings.Builder
	(&Printer{Out: &text}).failedContext(0, c)
	return text.String()
}

// Notes is the plain text of some messages.
func Notes(list []feedback.Message) string {
	var text strings.Builder
	(&Printer{Out: &text}).messages(0, list)
	return text.String()
}

func (p *Printer) failedContext(indent int, c *feedback.Context) {
	if c.Description != "" {
		p.Print(indent, Plain, c.Description)
	}
	// What passed before a failure has made the state in which it failed.
	const mostBefore = 3
	var before []feedback.Testcase
	for _, testcase := range c.Testcases {
		if testcase.Verdict() == feedback.OK {
			before = append(before, testcase)
		} else if testcase.Verdict().Failed() {
			for _, passed := range before[max(len(before)-mostBefore, 0):] {
				p.Print(indent, Dim, "✓ "+passed.Title())
			}
			before = nil
			p.failure(indent, testcase)
		}
	}
	p.messages(indent+2, c.Messages)
}

func (p *Printer) failure(indent int, testcase feedback.Testcase) {
	first, rest, more := strings.Cut(strings.TrimSuffix(excerpt.Head(testcase.Description.Plain(), longestInput), "\n"), "\n")
	label := ""
	if phrase.IsInput(testcase) {
		label = "input: "
	}
	p.line(indent, p.paint(Red, "✗ ")+p.paint(Dim, label)+p.paint(Plain, first))
	if more {
		p.Print(indent+2+len(label), Plain, rest)
	}
	for _, test := range testcase.Tests {
		if test.Status == feedback.Correct {
			continue
		}
		p.Print(indent+4, Dim, test.Channel+": "+cmp.Or(test.Summary, phrase.Verdict(testcase.VerdictOf(test))))
		if !phrase.Explained(test) {
			p.compare(indent+6, test.Expected, test.Generated)
		}
		p.messages(indent+6, test.Messages)
	}
	p.messages(indent+4, testcase.Messages)
}

func (p *Printer) messages(indent int, list []feedback.Message) {
	for _, message := range list {
		if label := audience("note %s: ", message.Permission); label != "" {
			p.Print(indent, Dim, label+strings.ReplaceAll(strings.TrimSpace(message.Plain()), "\n", "\n  "))
		} else if first, _, more := strings.Cut(strings.TrimSpace(message.Text), "\n"); more && p.repeatsTrace(message) {
			p.line(indent, p.paint(Plain, first)+p.paint(Dim, " (as above)"))
		} else {
			p.Print(indent, Plain, message.Plain())
		}
	}
}

// repeatsTrace reports whether a message is the trace that was printed last, and remembers it if it is another.
func (p *Printer) repeatsTrace(message feedback.Message) bool {
	if message.Format != feedback.FormatTrace {
		return false
	}
	repeats := message.Text == p.lastTrace
	p.lastTrace = message.Text
	return repeats
}

// EndGroup prints the group's verdict and score.
func (w *Writer) EndGroup(group *feedback.Group) {
	w.messages(w.indent, group.Messages)
	if group.Verdict == feedback.NC && len(group.Contexts) > 0 {
		w.messages(w.indent, group.Contexts[0].Testcases[0].Messages) // why not
	}
	w.Print(w.indent, GradeStyle(group.Grade), fmt.Sprintf("%s, %s", phrase.Grade(group.Grade), phrase.Score(group.Grade)))
	w.indent -= 2
}

// End prints the verdict.
func (w *Writer) End(whole *feedback.Judgement) {
	if len(whole.Groups) > 0 {
		w.line(0, "")
	}
	w.messages(0, whole.Messages)
	for _, a := range whole.Annotations {
		w.Print(0, Yellow, fmt.Sprintf("%s:%d: %s: %s", w.submission, a.Line, a.Severity, a.Text))
	}
	summary := phrase.Grade(whole.Grade)
	if whole.Scored {
		summary += ", " + phrase.Total(whole)
	}
	if w.total > 0 {
		summary += fmt.Sprintf(": %d of %d testcases passed", w.passed, w.total)
	}
	if w.notRun > 0 {
		summary += fmt.Sprintf(", %d not run", w.notRun)
	}
	w.Print(0, Bold+";"+GradeStyle(whole.Grade), summary)
}
