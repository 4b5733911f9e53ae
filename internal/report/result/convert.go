package result

import (
	"cmp"
	"slices"
	"strings"

	"tested/feedback"
	"tested/internal/text/excerpt"
)

// Of returns the result of a judgement.
func Of(j *feedback.Judgement) *Result {
	return &Result{
		Version: Version, Grade: GradeOf(j.Grade), Scored: j.Scored, Language: j.Language,
		Messages: each(j.Messages, messageOf), Groups: each(j.Groups, GroupOf),
		Annotations: each(j.Annotations, func(a feedback.Annotation) Annotation { return Annotation(a) }),
	}
}

// GroupOf returns the result of a group that has ended.
func GroupOf(g *feedback.Group) Group {
	return Group{
		Name: g.Name, Grade: GradeOf(g.Grade), Hidden: g.Hidden, Permission: g.Permission,
		Messages: each(g.Messages, messageOf), Groups: each(g.Groups, GroupOf), Cases: each(g.Contexts, CaseOf),
	}
}

// CaseOf returns the result of a context.
func CaseOf(c *feedback.Context) Case {
	converted := Case{
		ID: c.Name, Grade: GradeOf(c.Grade),
		Description: c.Description, WallSeconds: c.WallTime.Seconds(), CPUSeconds: c.CPUTime.Seconds(), MemoryBytes: c.PeakMemory,
		Messages: each(c.Messages, messageOf), Testcases: each(c.Testcases, testcaseOf),
	}
	// What does not compile has that as the verdict of its group, and its cases were not run.
	if converted.Verdict == CompilationError {
		converted.Verdict = NotRun
	}
	if converted.Name = OneLine(c.Description); len(c.Testcases) > 0 {
		converted.Name = cmp.Or(converted.Name, converted.Testcases[0].Name())
	}
	return converted
}

func testcaseOf(t feedback.Testcase) Testcase {
	return Testcase{
		Input: messageOf(t.Description), Verdict: verdictOf(t.Status, t.NotRun), Messages: each(t.Messages, messageOf),
		Tests: each(t.Tests, func(test feedback.Test) Test {
			return Test{
				Channel: test.Channel, Verdict: verdictOf(test.Status, t.NotRun), Summary: test.Summary,
				Expected: test.Expected, Generated: test.Generated, Messages: each(test.Messages, messageOf),
			}
		}),
	}
}

func messageOf(m feedback.Message) Message {
	return Message{Text: m.Text, Format: m.Format, Permission: m.Permission}
}

// each never returns nil, so that a list is never null in JSON.
func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

// Name is the testcase's input, on one short line.
func (t Testcase) Name() string { return OneLine(t.Input.Plain()) }

// OneLine shortens text to a line that fits a table.
func OneLine(text string) string {
	const longest = 80
	return excerpt.Head(strings.ReplaceAll(strings.TrimSpace(text), "\n", " ⏎ "), longest)
}

// ForStudents returns a copy without what is for staff, and without the hidden
// groups that passed. As on Dodona, what is left out still counts in the grade.
func (r *Result) ForStudents() *Result {
	shown := *r
	shown.Messages, shown.Groups = studentMessages(r.Messages), studentGroups(r.Groups)
	return &shown
}

func studentGroups(groups []Group) []Group {
	visible := slices.DeleteFunc(slices.Clone(groups), func(g Group) bool {
		return !feedback.ForStudent(g.Permission) || g.Hidden && g.Verdict == OK
	})
	return each(visible, func(g Group) Group {
		g.Messages, g.Groups, g.Cases = studentMessages(g.Messages), studentGroups(g.Groups), each(g.Cases, studentCase)
		return g
	})
}

func studentCase(c Case) Case {
	c.Messages = studentMessages(c.Messages)
	c.Testcases = each(c.Testcases, func(t Testcase) Testcase {
		t.Messages = studentMessages(t.Messages)
		t.Tests = each(t.Tests, func(test Test) Test {
			test.Messages = studentMessages(test.Messages)
			return test
		})
		return t
	})
	return c
}

func studentMessages(list []Message) []Message {
	return slices.DeleteFunc(slices.Clone(list), func(m Message) bool { return !feedback.ForStudent(m.Permission) })
}
