// Package terminal writes results for an author at a terminal.
package terminal

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"tested/feedback"
	"tested/internal/report/result"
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
	w.line(w.indent, w.paint(Bold, result.OneLine(g.Name))+w.paint(Dim, audience(" (%s)", g.Permission)))
	w.indent, w.detailed = w.indent+2, 0
}

func audience(format, permission string) string {
	if feedback.ForStudent(permission) {
		return ""
	}
	return fmt.Sprintf(format, "for "+permission)
}

// Context prints the testcases that failed.
func (w *Writer) Context(context *feedback.Context) {
	c := result.CaseOf(context)
	for _, testcase := range c.Testcases {
		switch w.total++; testcase.Verdict {
		case result.OK:
			w.passed++
		case result.NotRun:
			w.notRun++
		}
	}
	if c.Partial() && len(c.Testcases) > 0 {
		w.Print(w.indent, GradeStyle(c.Grade), fmt.Sprintf("~ %s: %s", c.Name, Score(c.Grade)))
		w.messages(w.indent+4, c.Testcases[0].Messages)
	}
	if !c.Verdict.Failed() {
		return
	}
	if w.detailed++; w.detailed > mostDetailed {
		w.line(w.indent, w.paint(Red, "✗ ")+w.paint(Plain, c.Cause()))
		return
	}
	w.failedCase(w.indent, c)
}

// Details is the plain text that says why a case failed, for other formats to hold.
func Details(c result.Case) string {
	var text strings.Builder
	(&Printer{Out: &text}).failedCase(0, c)
	return text.String()
}

// Notes is the plain text of some messages.
func Notes(list []result.Message) string {
	var text strings.Builder
	(&Printer{Out: &text}).messages(0, list)
	return text.String()
}

func (p *Printer) failedCase(indent int, c result.Case) {
	if c.Description != "" {
		p.Print(indent, Plain, c.Description)
	}
	// What passed before a failure has made the state in which it failed.
	const mostBefore = 3
	var before []result.Testcase
	for _, testcase := range c.Testcases {
		if testcase.Verdict == result.OK {
			before = append(before, testcase)
		} else if testcase.Verdict.Failed() {
			for _, passed := range before[max(len(before)-mostBefore, 0):] {
				p.Print(indent, Dim, "✓ "+passed.Name())
			}
			before = nil
			p.failure(indent, testcase)
		}
	}
	p.messages(indent+2, c.Messages)
}

func (p *Printer) failure(indent int, testcase result.Testcase) {
	first, rest, more := strings.Cut(strings.TrimSuffix(excerpt.Head(testcase.Input.Plain(), longestInput), "\n"), "\n")
	p.line(indent, p.paint(Red, "✗ ")+p.paint(Plain, first))
	if more {
		p.Print(indent+2, Plain, rest)
	}
	for _, test := range testcase.Tests {
		if test.Verdict == result.OK {
			continue
		}
		p.Print(indent+4, Dim, test.Channel+": "+cmp.Or(test.Summary, test.Verdict.Words()))
		if !test.Explained() {
			p.compare(indent+6, test.Expected, test.Generated)
		}
		p.messages(indent+6, test.Messages)
	}
	p.messages(indent+4, testcase.Messages)
}

func (p *Printer) messages(indent int, list []result.Message) {
	for _, message := range list {
		if label := audience("note %s: ", message.Permission); label != "" {
			p.Print(indent, Dim, label+strings.ReplaceAll(strings.TrimSpace(message.Plain()), "\n", "\n  "))
		} else {
			p.Print(indent, Plain, message.Plain())
		}
	}
}

// EndGroup prints the group's verdict and score.
func (w *Writer) EndGroup(g *feedback.Group) {
	group := result.GroupOf(g)
	w.messages(w.indent, group.Messages)
	if group.Verdict == result.NotRun && len(group.Cases) > 0 {
		w.messages(w.indent, group.Cases[0].Testcases[0].Messages) // why not
	}
	w.Print(w.indent, GradeStyle(group.Grade), fmt.Sprintf("%s, %s", group.Words(), Score(group.Grade)))
	w.indent -= 2
}

// Score writes a score as "3/4".
func Score(grade result.Grade) string {
	return result.Number(grade.Score) + "/" + result.Number(grade.MaxScore)
}

// End prints the verdict.
func (w *Writer) End(j *feedback.Judgement) {
	whole := result.Of(j)
	if len(whole.Groups) > 0 {
		w.line(0, "")
	}
	w.messages(0, whole.Messages)
	for _, a := range whole.Annotations {
		w.Print(0, Yellow, fmt.Sprintf("%s:%d: %s: %s", w.submission, a.Line, a.Severity, a.Text))
	}
	summary := whole.Words()
	if whole.Scored {
		summary += ", " + Score(whole.Grade)
	}
	if w.total > 0 {
		summary += fmt.Sprintf(": %d of %d testcases passed", w.passed, w.total)
	}
	if w.notRun > 0 {
		summary += fmt.Sprintf(", %d not run", w.notRun)
	}
	w.Print(0, Bold+";"+GradeStyle(whole.Grade), summary)
}
