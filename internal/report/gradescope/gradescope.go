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
	Name         string  `json:"name"`
	Score        float64 `json:"score"`
	MaxScore     float64 `json:"max_score"`
	Status       string  `json:"status"`
	Output       string  `json:"output,omitempty"`
	OutputFormat string  `json:"output_format"`
}

// Write writes a test for each case.
func Write(out io.Writer, r *result.Result) error {
	whole := report{
		Score: r.Score, OutputFormat: "text", Tests: []test{},
		Output: fmt.Sprintf("%s, %s\n%s", r.Verdict.Words(), terminal.Score(r.Grade), terminal.Notes(r.Messages)),
	}
	for name, group := range r.AllGroups() {
		if len(group.Messages) > 0 {
			whole.Output += name + ":\n" + terminal.Notes(group.Messages)
		}
		for _, c := range group.Cases {
			line := test{Name: name + ": " + c.Name, Score: c.Score, MaxScore: c.MaxScore, Status: "passed", OutputFormat: "text"}
			if c.Verdict != result.OK {
				line.Status, line.Output = "failed", c.Verdict.Words()+"\n"+terminal.Details(c)
			}
			whole.Tests = append(whole.Tests, line)
		}
	}
	for _, a := range r.Annotations {
		whole.Output += fmt.Sprintf("line %d: %s: %s\n", a.Line, a.Severity, a.Text)
	}
	return result.WriteJSON(out, whole)
}
