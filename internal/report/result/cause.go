package result

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tested/feedback"
	"tested/internal/report/markup"
	"tested/internal/text/excerpt"
)

// Plain returns the message's text without markup.
func (m Message) Plain() string {
	if m.Format == "html" {
		return markup.Text(m.Text)
	}
	return m.Text
}

// Cause says to staff, in a line, why a result was not accepted.
func (r *Result) Cause() string {
	switch {
	case r.Verdict == OK && !r.Partial():
		return ""
	case (r.Verdict == CompilationError || r.Verdict == TestSystemFailure) && gist(r.Messages) != "":
		return gist(r.Messages)
	}
	// The first failure need not be the one that gave the verdict.
	for _, exact := range []bool{true, false} {
		for name, group := range r.AllGroups() {
			if group.Verdict == CompilationError && len(group.Messages) > 0 {
				return name + ": " + gist(group.Messages)
			}
			for _, c := range group.Cases {
				if c.Verdict.Failed() && (c.Verdict == r.Verdict || !exact) {
					if strings.Contains(c.ID, "/") {
						return strings.TrimPrefix(c.ID+": ", c.Testcases[0].Name()+": ") + c.Cause()
					}
					return name + ": " + c.Cause()
				}
			}
		}
	}
	return cmp.Or(gist(r.Messages), r.Words())
}

// Cause says in a line why a case failed.
func (c Case) Cause() string {
	at := slices.IndexFunc(c.Testcases, func(t Testcase) bool { return t.Verdict.Failed() })
	if at < 0 {
		return c.Name + ": " + cmp.Or(gist(c.Messages), c.Verdict.Words())
	}
	return c.Testcases[at].Cause()
}

// Cause says in a line why a testcase failed.
func (t Testcase) Cause() string {
	byLimit := t.Verdict != WrongAnswer && t.Verdict != RuntimeError && t.Verdict != TestSystemFailure
	for _, test := range t.Tests {
		if test.Verdict == t.Verdict && !byLimit {
			return fmt.Sprintf("%s: %s: %s", t.Name(), test.Channel, test.Cause())
		}
	}
	// Of a case whose data is withheld, only a note for staff says what differs.
	why := gist(t.Messages)
	if why == "" && len(t.Messages) > 0 && t.Input.Format == "text" {
		why = OneLine(t.Messages[0].Plain())
	}
	return t.Name() + ": " + cmp.Or(why, t.Verdict.Words())
}

// Explained reports whether a test's messages already hold all that a comparison
// would show, as the trace of an unexpected exception does.
func (t Test) Explained() bool {
	return t.Expected == "" && slices.ContainsFunc(t.Messages, func(m Message) bool {
		return m.Format == feedback.FormatTrace && strings.Contains(m.Text, strings.TrimSpace(t.Generated))
	})
}

// Cause says in a line why a test failed.
func (t Test) Cause() string {
	const shown = 70
	switch {
	case t.Verdict == TestSystemFailure:
		return cmp.Or(gist(t.Messages), t.Verdict.Words())
	case t.Expected == "" && t.Verdict == RuntimeError:
		return OneLine(cmp.Or(t.Generated, t.Summary))
	case t.Expected == "" && t.Channel == "return":
		return "got " + OneLine(t.Generated) + ", want nothing"
	case t.Expected == t.Generated:
		return cmp.Or(gist(t.Messages), t.Summary, t.Verdict.Words())
	}
	expected, generated, _ := excerpt.Pair(t.Expected, t.Generated, shown)
	if t.Channel == "return" && expected != "" && generated != "" && !strings.Contains(expected+generated, "\n") {
		return fmt.Sprintf("got %s, want %s", generated, expected) // spelt as code already
	}
	return fmt.Sprintf("got %q, want %q", generated, expected)
}

// gist is the start of the most telling message. An explanation is a sentence
// for the student and then its details; notes for staff may stand around it.
func gist(list []Message) string {
	const longest = 300
	at := slices.IndexFunc(list, func(m Message) bool { return feedback.ForStudent(m.Permission) })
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
