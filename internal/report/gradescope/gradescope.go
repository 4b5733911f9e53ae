// Package gradescope writes a result as the results.json of a Gradescope autograder.
package gradescope

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"tested/feedback"
	"tested/internal/report/phrase"
	"tested/internal/report/terminal"
	"tested/internal/text/textio"
)

type report struct {
	// Score takes the place of the tests' sum, as the suite's rules may not add up.
	Score        float64 `json:"score"`
	Output       string  `json:"output"`
	OutputFormat string  `json:"output_format"`
	Tests        []test  `json:"tests"`
}

type test struct {
	Name         string   `json:"name"`
	Score        *float64 `json:"score,omitempty"`
	MaxScore     *float64 `json:"max_score,omitempty"`
	Status       string   `json:"status,omitempty"`
	Output       string   `json:"output,omitempty"`
	OutputFormat string   `json:"output_format"`
	Visibility   string   `json:"visibility,omitempty"`
}

// Write writes the tests that students see, and then the others with the visibility "hidden".
func Write(out io.Writer, j *feedback.Judgement) error {
	shown, tests := j.ForStudents(), []test{}
	var output strings.Builder
	fmt.Fprintf(&output, "%s, %s\n%s", phrase.Grade(j.Grade), phrase.Total(j), terminal.Notes(shown.Messages))
	for name, group := range shown.AllGroups() {
		if len(group.Messages) > 0 {
			output.WriteString(name + ":\n" + terminal.Notes(group.Messages))
		}
		tests = append(tests, testsOf(name, group, j.Scored, "")...)
	}
	if notes := slices.DeleteFunc(slices.Clone(j.Messages), func(m feedback.Message) bool { return feedback.ForStudent(m.Permission) }); len(notes) > 0 {
		tests = append(tests, test{Name: "Notes for staff", Output: terminal.Notes(notes), OutputFormat: "text", Visibility: "hidden"})
	}
	belowHidden := map[*feedback.Group]bool{}
	for name, group := range j.AllGroups() {
		if belowHidden[group] || !group.Visible() {
			tests = append(tests, testsOf(name, group, j.Scored, "hidden")...)
			for _, part := range group.Groups {
				belowHidden[part] = true
			}
		}
	}
	for _, a := range j.Annotations {
		fmt.Fprintf(&output, "line %d: %s: %s\n", a.Line, a.Severity, a.Text)
	}
	return textio.WriteJSON(out, report{Score: j.Score, Output: output.String(), OutputFormat: "text", Tests: tests})
}

// testsOf gives a test for each context. A suite's own scores are not the sum
// of its contexts', so those go on a further test for the group.
func testsOf(name string, group *feedback.Group, scored bool, visibility string) (tests []test) {
	newTest := func(name string, grade feedback.Grade, details string) test {
		line := test{Name: name, Score: &grade.Score, MaxScore: &grade.MaxScore, Status: "passed", OutputFormat: "text", Visibility: visibility}
		if grade.Verdict != feedback.OK {
			line.Status, line.Output = "failed", phrase.Grade(grade)+"\n"+details
		}
		return line
	}
	if scored && len(group.Contexts) > 0 {
		tests = append(tests, newTest(name, group.Grade, ""))
	}
	for _, c := range group.Contexts {
		line := newTest(name+": "+c.Title(), c.OwnGrade(), terminal.Details(c))
		if scored {
			line.Score, line.MaxScore = nil, nil
		}
		tests = append(tests, line)
	}
	return tests
}
