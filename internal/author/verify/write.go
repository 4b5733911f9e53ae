package verify

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"tested/feedback"
	"tested/internal/report/junit"
	"tested/internal/report/phrase"
	"tested/internal/report/terminal"
	"tested/internal/text/textio"
)

// Format is one way to write a report.
type Format struct {
	Name, Extension string
	Write           func(r *Report, out io.Writer, colour bool) error
}

// Formats lists the formats, the default first.
var Formats = []Format{
	{"terminal", ".txt", (*Report).writeTable},
	{"json", ".json", func(r *Report, out io.Writer, _ bool) error { return textio.WriteJSON(out, r) }},
	{"junit", ".xml", (*Report).writeJUnit},
}

// Count returns how many rows have an outcome.
func (r *Report) Count(outcome Outcome) (count int) {
	for _, row := range r.Rows {
		if row.Outcome == outcome {
			count++
		}
	}
	return count
}

// Judged reports whether any solution has passed.
func (r *Report) Judged() bool {
	return slices.ContainsFunc(r.Rows, func(row Row) bool { return row.Outcome == Passed && !row.Check })
}

// Warnings returns how many warnings the rows have.
func (r *Report) Warnings() (count int) {
	for _, row := range r.Rows {
		count += len(row.Warnings)
	}
	return count
}

// Name is the row's exercise, with its solution if it has one.
func (row Row) Name() string { return strings.TrimSuffix(row.Exercise+": "+row.Solution, ": ") }

var styles = map[Outcome]terminal.Style{Passed: terminal.Green, Failed: terminal.Red, Broken: terminal.Red, Unchecked: terminal.Yellow}

func (r *Report) writeTable(out io.Writer, colour bool) error {
	p := &terminal.Printer{Out: out, Colour: colour}
	var table [][]terminal.Cell
	for _, row := range r.Rows {
		verdict, score, seconds := "", "", ""
		if row.grade != nil {
			verdict, score, seconds = string(row.Verdict), phrase.Score(feedback.Grade(*row.grade)), fmt.Sprintf("%.2f s", row.Seconds)
		}
		table = append(table, []terminal.Cell{
			{Style: styles[row.Outcome], Text: string(row.Outcome)}, {Text: verdict}, {Text: score}, {Style: terminal.Dim, Text: seconds}, {Text: row.Name()},
		})
	}
	p.Table(0, table)
	for _, limit := range r.TimeLimits {
		p.Print(0, terminal.Dim, fmt.Sprintf("%s: time limit %g s, %s", limit.Exercise, limit.Seconds, limit.Origin))
	}
	// What needs mending comes last, where it stays in view.
	for _, outcome := range []Outcome{Passed, Unchecked, Failed, Broken} {
		for _, row := range r.Rows {
			if row.Outcome == outcome && (row.Cause != "" || len(row.Warnings) > 0 || row.Tree != nil) {
				p.Print(0, terminal.Bold, "\n"+row.Name())
				row.explain(p)
			}
		}
	}
	p.Print(0, terminal.Bold, "\n"+r.Summary())
	return p.Err()
}

func (row Row) explain(p *terminal.Printer) {
	if row.Tree != nil {
		p.Table(2, row.Tree.table(0))
	}
	if row.Cause != "" {
		p.Print(2, styles[row.Outcome], fmt.Sprintf("%s: %s", row.Outcome, row.Cause))
	}
	for _, further := range row.Unexpected[min(1, len(row.Unexpected)):] {
		p.Print(2, terminal.Red, "and: "+further)
	}
	for _, warning := range row.Warnings {
		p.Print(2, terminal.Yellow, "warning: "+warning)
	}
}

// Summary counts the outcomes, on one line.
func (r *Report) Summary() string {
	summary := fmt.Sprintf("%d passed", r.Count(Passed))
	for _, outcome := range []Outcome{Failed, Broken, Unchecked} {
		if count := r.Count(outcome); count > 0 {
			summary += fmt.Sprintf(", %d %s", count, outcome)
		}
	}
	if count := r.Warnings(); count > 0 {
		summary += ", " + terminal.Count(count, "warning")
	}
	for _, reason := range slices.Sorted(maps.Keys(r.Skipped)) {
		summary += fmt.Sprintf("; skipped %d %s", r.Skipped[reason], reason)
	}
	return summary
}

func (r *Report) writeJUnit(out io.Writer, _ bool) error {
	verdicts := map[Outcome]feedback.Verdict{Passed: feedback.OK, Failed: feedback.WA, Broken: feedback.TSF, Unchecked: feedback.NC}
	var cases []junit.Case
	for _, row := range r.Rows {
		c := junit.Case{Suite: "exercises", Name: row.Name(), Verdict: verdicts[row.Outcome], Seconds: row.Seconds, Cause: row.Cause}
		if row.Outcome == Failed && row.Verdict != feedback.OK {
			c.Verdict = row.Verdict
		}
		cases = append(cases, c)
	}
	return junit.Write(out, cases)
}
