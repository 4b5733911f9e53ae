package phrase

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tested/feedback"
	"tested/internal/text/excerpt"
)

// Cause says to staff, in a line, why a submission was not accepted.
func Cause(j *feedback.Judgement) string {
	switch {
	case j.Verdict == feedback.OK && !j.Partial():
		return ""
	case (j.Verdict == feedback.CE || j.Verdict == feedback.TSF) && gist(j.Messages) != "":
		return gist(j.Messages)
	}
	// The first failure need not be the one that gave the verdict.
	for _, exact := range []bool{true, false} {
		for name, group := range j.AllGroups() {
			if group.Verdict == feedback.CE && len(group.Messages) > 0 {
				return name + ": " + gist(group.Messages)
			}
			for _, c := range group.Contexts {
				if c.OwnGrade().Verdict.Failed() && (c.Verdict == j.Verdict || !exact) {
					if strings.Contains(c.Name, "/") {
						return strings.TrimPrefix(c.Name+": ", c.Title()+": ") + ContextCause(c)
					}
					return name + ": " + ContextCause(c)
				}
			}
		}
	}
	return cmp.Or(gist(j.Messages), Grade(j.Grade))
}

// ContextCause says in a line why a context failed.
func ContextCause(c *feedback.Context) string {
	at := slices.IndexFunc(c.Testcases, func(t feedback.Testcase) bool { return t.Verdict().Failed() })
	// A hook or a validator that breaks leaves its reason with the context.
	if at < 0 || c.Testcases[at].NotRun && c.Status == feedback.InternalError && gist(c.Messages) != "" {
		return c.Title() + ": " + cmp.Or(gist(c.Messages), Verdict(c.OwnGrade().Verdict))
	}
	return TestcaseCause(c.Testcases[at])
}

// TestcaseCause says in a line why a testcase failed.
func TestcaseCause(t feedback.Testcase) string {
	verdict := t.Verdict()
	byLimit := verdict != feedback.WA && verdict != feedback.RE && verdict != feedback.TSF
	for _, test := range t.Tests {
		if test.Status == t.Status && !byLimit {
			return fmt.Sprintf("%s: %s: %s", t.Title(), test.Channel, TestCause(test))
		}
	}
	// When a testcase's data is withheld, only a note for staff says what differs.
	why := gist(t.Messages)
	if why == "" && len(t.Messages) > 0 && t.Description.Format == "text" {
		why = excerpt.Line(t.Messages[0].Plain())
	}
	return t.Title() + ": " + cmp.Or(why, Verdict(verdict))
}

// Explained reports whether a test's messages already hold all that a comparison
// would show, as the trace of an unexpected exception does.
func Explained(t feedback.Test) bool {
	return t.Expected == "" && slices.ContainsFunc(t.Messages, func(m feedback.Message) bool {
		return m.Format == feedback.FormatTrace && (t.Channel == "stderr" && !strings.Contains(t.Generated, "\n") || strings.Contains(m.Text, strings.TrimSpace(t.Generated)))
	})
}

// IsInput reports whether a testcase's description is nothing but the text on stdin.
func IsInput(t feedback.Testcase) bool {
	return t.Description.Format == "console" && !strings.HasPrefix(t.Description.Text, "$ ") && strings.HasSuffix(t.Description.Text, "\n")
}

// TestCause says in a line why a test failed.
func TestCause(t feedback.Test) string {
	const shown = 70
	switch {
	case t.Status == feedback.InternalError:
		return cmp.Or(gist(t.Messages), Verdict(feedback.TSF))
	case t.Expected == "" && t.Status == feedback.RuntimeError:
		return excerpt.Line(cmp.Or(t.Generated, t.Summary))
	case t.Expected == "" && t.Channel == "return":
		return "got " + excerpt.Line(t.Generated) + ", want nothing"
	case t.Expected == t.Generated:
		return cmp.Or(gist(t.Messages), t.Summary, Verdict(t.Status.Verdict()))
	}
	expected, generated, _ := excerpt.Pair(t.Expected, t.Generated, shown)
	if t.Channel == "return" && expected != "" && generated != "" && !strings.Contains(expected+generated, "\n") {
		return fmt.Sprintf("got %s, want %s", generated, expected) // spelt as code already
	}
	return fmt.Sprintf("got %q, want %q", generated, expected)
}

// gist is the start of the first message for the student or, if code or a trace follows it, of that.
func gist(list []feedback.Message) string {
	const longest = 300
	at := slices.IndexFunc(list, func(m feedback.Message) bool { return feedback.ForStudent(m.Permission) })
	if at < 0 {
		return ""
	}
	if at+1 < len(list) && (list[at+1].Format == "code" || list[at+1].Format == feedback.FormatTrace) {
		at++
	}
	text := strings.TrimSpace(list[at].Plain())
	// A check's traceback starts with where it failed, and ends with why.
	if lines := strings.Split(text, "\n"); len(lines) > 3 && !feedback.ForStudent(list[at].Permission) {
		text = lines[0] + " … " + lines[len(lines)-1]
	}
	return excerpt.Head(strings.Join(strings.Fields(text), " "), longest)
}
