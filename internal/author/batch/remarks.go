package batch

import (
	"fmt"
	"maps"
	"slices"

	"tested/feedback"
	"tested/internal/lang/lint"
	"tested/internal/report/terminal"
)

// commonestRemarks counts the submissions that got each remark on their code.
func (b *Batch) commonestRemarks() [][]terminal.Cell {
	return b.tally(func(j *feedback.Judgement) (texts []string) {
		for _, a := range j.Annotations {
			texts = append(texts, a.Text)
		}
		return texts
	})
}

// linterFailures keeps a linter that did not work from passing for one that found nothing.
func (b *Batch) linterFailures() [][]terminal.Cell {
	return b.tally(func(j *feedback.Judgement) []string { return []string{lint.Failure(j)} })
}

// tally has a row for each of the texts that most submissions have.
func (b *Batch) tally(textsOf func(*feedback.Judgement) []string) (table [][]terminal.Cell) {
	counts := map[string]int{}
	for _, entry := range b.Entries {
		for _, text := range slices.Compact(slices.Sorted(slices.Values(textsOf(entry.Result.Judgement)))) {
			counts[text]++
		}
	}
	delete(counts, "")
	texts := slices.Sorted(maps.Keys(counts))
	slices.SortStableFunc(texts, func(a, b string) int { return counts[b] - counts[a] })
	for _, text := range texts[:min(len(texts), mostRows)] {
		table = append(table, []terminal.Cell{{Style: terminal.Yellow, Text: fmt.Sprintf("%d of %d", counts[text], len(b.Entries))}, {Text: text}})
	}
	return table
}
