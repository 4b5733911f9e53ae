package packkit

import (
	"fmt"
	"slices"
	"strings"

	"tested/feedback"
	"tested/internal/report/terminal"
)

// Outcome is how one row of the conformance suite went.
type Outcome string

// The outcomes. A row is left out if the pack does not declare what it tests.
const (
	Passed  Outcome = "passed"
	Failed  Outcome = "FAILED"
	NotRun  Outcome = "not run"
	LeftOut Outcome = "left out"
)

// Row is one part of the conformance suite.
type Row struct {
	Name    string
	Outcome Outcome
	// Note gives the reason in a few words; Details is the feedback on what failed.
	Note, Details string
}

// Table is the result of the conformance suite.
type Table []Row

func failed(name, note string, result *feedback.Judgement) Row {
	var details strings.Builder
	writer := terminal.New(&details, false, "submission")
	// The table has the verdicts, so only failures and messages are printed.
	for _, group := range result.Groups {
		for _, context := range group.Contexts {
			writer.Context(context)
		}
	}
	for _, message := range result.Messages {
		fmt.Fprintln(&details, strings.TrimSpace(message.Text))
	}
	return Row{Name: name, Outcome: Failed, Note: note, Details: details.String()}
}

// Passed reports whether the pack conforms.
func (t Table) Passed() bool {
	return !slices.ContainsFunc(t, func(r Row) bool { return r.Outcome == Failed || r.Outcome == NotRun })
}

var styles = map[Outcome]terminal.Style{Passed: terminal.Green, Failed: terminal.Red, NotRun: terminal.Yellow, LeftOut: terminal.Dim}

// Print writes the rows, the details of those that failed, and the totals.
func (t Table) Print(out *terminal.Printer) {
	var rows [][]terminal.Cell
	counts := map[Outcome]int{}
	for _, row := range t {
		counts[row.Outcome]++
		rows = append(rows, []terminal.Cell{{Text: row.Name}, {Style: styles[row.Outcome], Text: string(row.Outcome)}, {Text: row.Note}})
	}
	out.Table(0, rows)
	for _, row := range t {
		if row.Details != "" {
			out.Print(0, terminal.Bold, "\n"+row.Name)
			out.Print(2, terminal.Plain, row.Details)
		}
	}
	out.Print(0, terminal.Bold, fmt.Sprintf("\n%d passed, %d failed, %d not run, %d left out", counts[Passed], counts[Failed], counts[NotRun], counts[LeftOut]))
}
