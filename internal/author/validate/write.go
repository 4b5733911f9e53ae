package validate

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"tested/internal/report/terminal"
	"tested/internal/suite"
)

// Print writes the report for people, with each problem as editors expect it from a compiler.
func (r *Report) Print(p *terminal.Printer) {
	for _, s := range r.Suites {
		languages := cmp.Or(strings.Join(s.Languages, ", "), "no language")
		p.Print(0, terminal.Dim, fmt.Sprintf("%s: %s; can be solved in %s", s.File, terminal.Count(s.Testcases, "testcase"), languages))
	}
	for _, problem := range r.Problems {
		style := terminal.Red
		if problem.Severity == Warning {
			style = terminal.Yellow
		}
		pos := suite.Position{File: problem.File, Line: problem.Line, Column: problem.Column}
		p.Print(0, style, fmt.Sprintf("%s: %s: %s", pos, problem.Severity, problem.Message))
	}
	summary := fmt.Sprintf("%s read, %s, %s", terminal.Count(len(r.Suites), "suite"), terminal.Count(r.Errors, Error), terminal.Count(r.Warnings, Warning))
	for _, reason := range slices.Sorted(maps.Keys(r.Skipped)) {
		summary += fmt.Sprintf("; skipped %d %s", r.Skipped[reason], reason)
	}
	p.Print(0, terminal.Bold, summary)
}
