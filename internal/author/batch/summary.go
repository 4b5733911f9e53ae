package batch

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"tested/feedback"
	"tested/internal/report/page"
	"tested/internal/report/phrase"
	"tested/internal/report/terminal"
)

// mostRows bounds each table of the summary.
const mostRows = 10

// failures lists the testcases that some submission failed, the hardest first.
func (b *Batch) failures() []page.Failure {
	// A testcase is known by its place, since two may look the same and one looks different in each language.
	places := map[[3]int]int{}
	list := []page.Failure{}
	for _, entry := range b.Entries {
		g := 0
		for name, group := range entry.Result.AllGroups() {
			g++
			for c, one := range group.Contexts {
				for t, testcase := range one.Testcases {
					at, known := places[[3]int{g, c, t}]
					if !known {
						at, places[[3]int{g, c, t}] = len(list), len(list)
						list = append(list, page.Failure{Group: name, Testcase: testcase.Title()})
					}
					if testcase.Verdict().Failed() {
						list[at].Count++
					}
				}
			}
		}
	}
	slices.SortStableFunc(list, func(a, b page.Failure) int { return b.Count - a.Count })
	return slices.DeleteFunc(list, func(f page.Failure) bool { return f.Count == 0 })
}

func (b *Batch) worstFailures(most int) []page.Failure {
	list := b.failures()
	return list[:min(len(list), most)]
}

// headline counts the verdicts, the commonest first.
func (b *Batch) headline() string {
	counts := map[string]int{}
	for _, entry := range b.Entries {
		counts[phrase.Grade(entry.Result.Grade)]++
	}
	verdicts := slices.Sorted(maps.Keys(counts))
	slices.SortStableFunc(verdicts, func(a, b string) int { return counts[b] - counts[a] })
	var parts []string
	for _, verdict := range verdicts {
		parts = append(parts, fmt.Sprint(counts[verdict], " ", verdict))
	}
	return terminal.Count(len(b.Entries), "submission") + ": " + strings.Join(parts, ", ")
}

// PrintSummary says which testcases failed most, what the linter found, and how the class did.
func (b *Batch) PrintSummary(p *terminal.Printer) {
	var table [][]terminal.Cell
	for _, failure := range b.worstFailures(mostRows) {
		table = append(table, []terminal.Cell{
			{Style: terminal.Red, Text: fmt.Sprintf("%d of %d", failure.Count, len(b.Entries))},
			{Style: terminal.Dim, Text: failure.Group}, {Text: failure.Testcase},
		})
	}
	printSection(p, "Testcases that failed most", table)
	if b.Job.Options.Linter {
		printSection(p, "Commonest remarks on the code", b.commonestRemarks())
		printSection(p, "Not linted", b.linterFailures())
	}
	p.Print(0, terminal.Bold, b.headline())
}

func printSection(p *terminal.Printer, title string, table [][]terminal.Cell) {
	if len(table) > 0 {
		p.Print(0, terminal.Bold, title)
		p.Table(2, table)
		p.Print(0, terminal.Plain, "")
	}
}

func (b *Batch) tabs() (names []string) {
	for _, group := range b.Suite.Groups {
		names = append(names, group.Name)
	}
	return names
}

// tabGrades has a grade for each tab, without a verdict where a judgement never got that far.
func (b *Batch) tabGrades(r *feedback.Result) []feedback.Grade {
	grades := make([]feedback.Grade, len(b.Suite.Groups))
	for i, group := range r.Groups[:min(len(r.Groups), len(grades))] {
		grades[i] = group.Grade
	}
	return grades
}
