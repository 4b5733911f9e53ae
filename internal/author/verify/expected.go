package verify

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"tested/feedback"
	"tested/internal/author/expect"
	"tested/internal/report/phrase"
	"tested/internal/report/progress"
	"tested/internal/report/terminal"
)

// Tree is the grade of the whole, a group or a failed case.
type Tree struct {
	Name string `json:"name"`
	grade
	// Want is set if the grade is unexpected.
	Want     string  `json:"want,omitempty"`
	Children []*Tree `json:"children,omitempty"`
}

// TimeLimit is what a package was judged under.
type TimeLimit struct {
	Exercise string  `json:"exercise"`
	Seconds  float64 `json:"seconds"`
	Origin   string  `json:"origin"`
}

func holdToExpectation(e *expect.Expectation, got *feedback.Judgement, row *Row) {
	row.Unexpected, row.Warnings = e.Surprises, append(row.Warnings, e.Warnings...)
	if len(e.Surprises) > 0 {
		if row.Outcome, row.Cause = Failed, e.Surprises[0]; got.Verdict != feedback.OK {
			// Both may start with the name of one case.
			name, _, _ := strings.Cut(row.Cause, ": ")
			row.Cause += "; " + strings.TrimPrefix(phrase.Cause(got), name+": ")
		}
	}
}

func treeOf(n *expect.Node, depth int) *Tree {
	tree := &Tree{Name: n.Name, grade: grade(n.Got), Want: n.Unexpected}
	for _, child := range n.Children {
		if depth > 0 && child.Got.Verdict != "" && (!child.IsCase || child.Unexpected != "" || child.Got.Verdict.Failed()) {
			tree.Children = append(tree.Children, treeOf(child, depth-1))
		}
	}
	return tree
}

// table has a row for the node and for each below it.
func (t *Tree) table(depth int) [][]terminal.Cell {
	row := []terminal.Cell{
		{Text: strings.Repeat("  ", depth) + cmp.Or(t.Name, expect.Whole)},
		{Style: terminal.GradeStyle(feedback.Grade(t.grade)), Text: expect.Word(t.Verdict)}, {Text: phrase.Score(feedback.Grade(t.grade))},
	}
	if t.Want != "" {
		row = append(row, terminal.Cell{Style: terminal.Bold + ";" + terminal.Red, Text: "← want " + t.Want})
	}
	rows := [][]terminal.Cell{row}
	for _, child := range t.Children {
		rows = append(rows, child.table(depth+1)...)
	}
	return rows
}

// checkTime warns of a grade that a slightly faster or slower machine would change.
func (v *verifier) checkTime(ctx context.Context, t task, judgement *feedback.Judgement, row *Row) {
	if warning := t.jury.TooClose(t.example, judgement); warning != "" {
		row.Warnings = append(row.Warnings, warning)
	}
	if !v.Margin || !ranOutOfTime(t.expectation.Root) {
		return
	}
	again, limit, err := t.jury.JudgeWithMargin(ctx, t.example)
	if err != nil {
		row.Outcome, row.Cause = Broken, err.Error()
	} else if again.Grade != judgement.Grade {
		row.Warnings = append(row.Warnings, fmt.Sprintf("with %g s it gets %s, %s", limit.Seconds(), expect.Word(again.Verdict), phrase.Score(again.Grade)))
	}
}

func ranOutOfTime(n *expect.Node) bool {
	return n.Got.Verdict == feedback.TL || slices.ContainsFunc(n.Children, ranOutOfTime)
}

// closeJuries notes each package's time limit, and puts its rows in the order of their names.
func (v *verifier) closeJuries(ctx context.Context) {
	for dir, jury := range v.juries {
		if limit, err := jury.Limit(ctx, progress.Pool{}); err == nil && limit.Time > 0 {
			v.report.TimeLimits = append(v.report.TimeLimits, TimeLimit{dir, limit.Time.Seconds(), limit.Origin})
		}
		jury.Close()
		rows := v.report.Rows
		if start := slices.IndexFunc(rows, func(row Row) bool { return row.Exercise == dir }); start >= 0 {
			end := start
			for end < len(rows) && rows[end].Exercise == dir {
				end++
			}
			slices.SortFunc(rows[start:end], func(a, b Row) int { return cmp.Compare(a.Solution, b.Solution) })
		}
	}
	slices.SortFunc(v.report.TimeLimits, func(a, b TimeLimit) int { return cmp.Compare(a.Exercise, b.Exercise) })
}
