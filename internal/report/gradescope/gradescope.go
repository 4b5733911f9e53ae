// Package gradescope writes a result as the results.json of a Gradescope autograder.
package gradescope

import (
	"fmt"
	"io"

	"tested/internal/report/result"
	"tested/internal/report/terminal"
)

type report struct {
	// Score takes the place of the tests' sum, which lacks the groups that students do not see.
	Score        float64 `json:"score"`
	Output       string  `json:"output"`
	OutputFormat string  `json:"output_format"`
	Tests        []test  `json:"tests"`
}

type test struct {
	Name         string   `json:"name"`
	Score        *float64 `json:"score,omitempty"`
	MaxScore     *float64 `json:"max_score,omitempty"`
	Status       string   `json:"status"`
	Output       string   `json:"output,omitempty"`
	OutputFormat string   `json:"output_format"`
}

func newTest(name string, grade result.Grade) test {
	line := test{Name: name, Score: &grade.Score, MaxScore: &grade.MaxScore, Status: "passed", OutputFormat: "text"}
	if grade.Verdict != result.OK {
		line.Status, line.Output = "failed", grade.Words()+"\n"
	}
	return line
}

// Write writes a test for each case. A suite's own scores are not the sum of its
// cases', so those go on a further test for each group that holds cases.
func Write(out io.Writer, r *result.Result) error {
	whole := report{
		Score: r.Score, OutputFormat: "text", Tests: []test{},
		Output: fmt.Sprintf("%s, %s\n%s", r.Words(), terminal.Score(r.Grade), terminal.Notes(r.Messages)),
	}
	for name, group := range r.AllGroups() {
		if len(group.Messages) > 0 {
			whole.Output += name + ":\n" + terminal.Notes(group.Messages)
		}
		if r.Scored && len(group.Cases) > 0 {
			whole.Tests = append(whole.Tests, newTest(name, group.Grade))
		}
		for _, c := range group.Cases {
			line := newTest(name+": "+c.Name, c.Grade)
			if c.Verdict != result.OK {
				line.Output += terminal.Details(c)
			}
			if r.Scored {
				line.Score, line.MaxScore = nil, nil
			}
			whole.Tests = append(whole.Tests, line)
		}
	}
	for _, a := range r.Annotations {
		whole.Output += fmt.Sprintf("line %d: %s: %s\n", a.Line, a.Severity, a.Text)
	}
	return result.WriteJSON(out, whole)
}
