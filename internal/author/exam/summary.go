package exam

import (
	"fmt"
	"slices"

	"tested/internal/author/answer"
	"tested/internal/report/phrase"
	"tested/internal/report/terminal"
)

func (e *Exam) headline(rows []row) string {
	var totals []float64
	sum := 0.0
	for _, r := range rows {
		if r.total != nil {
			totals, sum = append(totals, *r.total), sum+*r.total
		}
	}
	line := fmt.Sprintf("%s: %d graded", terminal.Count(len(rows), "student"), len(totals))
	if count := len(totals); count > 0 {
		slices.Sort(totals)
		_, most := e.maxScores()
		mean, median := hundredths(sum/float64(count)), hundredths((totals[count/2]+totals[(count-1)/2])/2)
		line += fmt.Sprintf(", with mean %s and median %s of %s", phrase.Number(mean), phrase.Number(median), phrase.Number(most))
	}
	if without := len(rows) - len(totals); without > 0 {
		line += fmt.Sprintf("; %d without a grade", without)
	}
	return line
}

// remarks say what concerns no single student.
func (e *Exam) remarks() (list []string) {
	if len(e.Class.Strays) > 0 {
		list = append(list, "passed over what is named after no student: "+answer.List(e.Class.Strays))
	}
	if _, most := e.maxScores(); e.Roster != nil {
		remark := fmt.Sprintf("the grades go in %s's column %q", e.Roster.Platform, e.Roster.Column)
		if e.Roster.Max != most {
			remark += fmt.Sprintf(", scaled from the exam's maximum of %s to its maximum of %s", phrase.Number(most), phrase.Number(e.Roster.Max))
		}
		list = append(list, remark)
	}
	return list
}

// PrintSummary says which testcases failed most, what to check for each student, and how the class did.
func (e *Exam) PrintSummary(p *terminal.Printer) {
	rows := e.rows()
	section := func(title string, table [][]terminal.Cell) {
		if len(table) > 0 {
			p.Print(0, terminal.Bold, title)
			p.Table(2, table)
			p.Print(0, terminal.Plain, "")
		}
	}
	section("Testcases that failed most", e.hardest())
	var ungraded, noted [][]terminal.Cell
	for _, r := range rows {
		line := []terminal.Cell{{Text: r.name}, {Style: terminal.Dim, Text: r.id}, {Style: terminal.Yellow, Text: r.note()}}
		if r.id == r.name {
			line[1].Text = ""
		}
		switch {
		case r.note() == notJudgedYet:
		case r.total == nil:
			ungraded = append(ungraded, line)
		case len(r.notes) > 0:
			noted = append(noted, line)
		}
	}
	section("Graded, with a note", noted)
	section("Without a grade", ungraded)
	for _, remark := range e.remarks() {
		p.Print(0, terminal.Yellow, remark)
	}
	p.Print(0, terminal.Bold, e.headline(rows))
}

func (e *Exam) hardest() (table [][]terminal.Cell) {
	const most = 10
	type failure struct {
		count int
		line  []terminal.Cell
	}
	var failures []failure
	for _, x := range e.statistics() {
		for _, test := range x.Tests {
			if count := x.Judged - test.Passed; count > 0 {
				failures = append(failures, failure{count, []terminal.Cell{
					{Style: terminal.Red, Text: fmt.Sprintf("%d of %d", count, x.Judged)},
					{Style: terminal.Dim, Text: x.Name + " / " + test.Group}, {Text: test.Testcase},
				}})
			}
		}
	}
	slices.SortStableFunc(failures, func(a, b failure) int { return b.count - a.count })
	for _, f := range failures[:min(len(failures), most)] {
		table = append(table, f.line)
	}
	return table
}
