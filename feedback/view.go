package feedback

import (
	"iter"
	"slices"

	"tested/internal/text/excerpt"
	"tested/internal/text/markup"
)

// ForStudent reports whether a student may see what has this permission.
func ForStudent(permission string) bool { return permission == "" || permission == "student" }

// Visible reports whether a student who sees the group's parent sees the group too.
func (g *Group) Visible() bool { return ForStudent(g.Permission) && (!g.Hidden || g.Verdict != OK) }

// ForStudents returns a copy without what is for staff, and without the hidden
// groups that passed. As on Dodona, what is left out still counts in the grade.
func (j *Judgement) ForStudents() *Judgement {
	shown := *j
	shown.Messages, shown.Groups = studentMessages(j.Messages), studentGroups(j.Groups)
	return &shown
}

func studentGroups(groups []*Group) (visible []*Group) {
	for _, g := range groups {
		if shown := *g; g.Visible() {
			shown.Messages, shown.Groups, shown.Contexts = studentMessages(g.Messages), studentGroups(g.Groups), each(g.Contexts, studentContext)
			visible = append(visible, &shown)
		}
	}
	return visible
}

func studentContext(c *Context) *Context {
	shown := *c
	shown.Messages = studentMessages(c.Messages)
	shown.Testcases = each(c.Testcases, func(t Testcase) Testcase {
		t.Messages = studentMessages(t.Messages)
		t.Tests = each(t.Tests, func(test Test) Test {
			test.Messages = studentMessages(test.Messages)
			return test
		})
		return t
	})
	return &shown
}

func studentMessages(list []Message) []Message {
	return slices.DeleteFunc(slices.Clone(list), func(m Message) bool { return !ForStudent(m.Permission) })
}

// AllGroups yields every group, parents first, with a name such as "Tab / Part".
func (j *Judgement) AllGroups() iter.Seq2[string, *Group] {
	return func(yield func(string, *Group) bool) { walk("", j.Groups, yield) }
}

func walk(above string, groups []*Group, yield func(string, *Group) bool) bool {
	for _, group := range groups {
		if !yield(above+group.Name, group) || !walk(above+group.Name+" / ", group.Groups, yield) {
			return false
		}
	}
	return true
}

// Title is the context's description, or else its first input, on one short line.
func (c *Context) Title() string {
	if title := excerpt.Line(c.Description); title != "" || len(c.Testcases) == 0 {
		return title
	}
	return c.Testcases[0].Title()
}

// Title is the testcase's input, on one short line.
func (t Testcase) Title() string { return excerpt.Line(t.Description.Plain()) }

// Plain returns the message's text without HTML markup.
func (m Message) Plain() string {
	if m.Format == "html" {
		return markup.Text(m.Text)
	}
	return m.Text
}

// each never returns nil, so that a list is never null in JSON.
func each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}
