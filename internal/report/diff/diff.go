// Package diff lines up an expected and a generated text, for reports to show.
package diff

import (
	"slices"
	"strings"
	"unicode"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// Span is a part of a line, in which nothing is invisible.
type Span struct {
	Text string
	// Changed marks what the other side lacks.
	Changed bool
}

// Line is one side of a row.
type Line struct {
	Number int
	Spans  []Span
	// NoNewline marks a last line without a line end, where the other text has one.
	NoNewline bool
}

// Row is a line of each text, or of one; or else it stands for Skipped lines that are the same.
type Row struct {
	Expected, Generated *Line
	Same                bool
	Skipped             int
}

// Rows compares two texts, keeping so many equal lines on each side of a difference.
func Rows(expected, generated string, context int) []Row {
	left, right := slices.Collect(strings.Lines(expected)), slices.Collect(strings.Lines(generated))
	c := comparison{markEnd: strings.HasSuffix(expected, "\n") != strings.HasSuffix(generated, "\n") && expected != "" && generated != ""}
	l, r := 0, 0
	equalUpTo := func(end int, before, after int) {
		for start := l; l < end; l, r = l+1, r+1 {
			if skipped := end - after - l; l == start+before && skipped > 1 {
				c.rows = append(c.rows, Row{Same: true, Skipped: skipped})
				l, r = l+skipped-1, r+skipped-1
				continue
			}
			c.rows = append(c.rows, Row{Expected: c.line(left, l, nil), Generated: c.line(right, r, nil), Same: true})
		}
	}
	before := 0
	if expected == generated {
		before = context
	}
	for _, change := range lcs.DiffLines(left, right) {
		equalUpTo(change.Start, before, context)
		for i := range max(change.End-l, change.ReplEnd-r) {
			c.addChanged(left[:change.End], right[:change.ReplEnd], l+i, r+i)
		}
		l, r, before = change.End, change.ReplEnd, context
	}
	equalUpTo(len(left), before, 0)
	return c.rows
}

type comparison struct {
	rows    []Row
	markEnd bool
}

func (c *comparison) addChanged(left, right []string, l, r int) {
	var leftMarks, rightMarks []bool
	if l < len(left) && r < len(right) {
		leftMarks, rightMarks = marks(strings.TrimSuffix(left[l], "\n"), strings.TrimSuffix(right[r], "\n"))
	}
	c.rows = append(c.rows, Row{Expected: c.line(left, l, leftMarks), Generated: c.line(right, r, rightMarks)})
}

func (c *comparison) line(lines []string, at int, changed []bool) *Line {
	if at >= len(lines) {
		return nil
	}
	text, ended := strings.CutSuffix(lines[at], "\n")
	return &Line{Number: at + 1, Spans: spans([]rune(text), changed), NoNewline: c.markEnd && !ended}
}

// marks says which characters of two lines differ. It compares words, since
// letters that two words share by chance are noise, and then trims what the ends of a change share.
func marks(a, b string) (inA, inB []bool) {
	runesA, runesB := []rune(a), []rune(b)
	wordsA, startsA := words(runesA)
	wordsB, startsB := words(runesB)
	inA, inB = make([]bool, len(runesA)), make([]bool, len(runesB))
	for _, change := range lcs.DiffLines(wordsA, wordsB) {
		fromA, toA, fromB, toB := startsA[change.Start], startsA[change.End], startsB[change.ReplStart], startsB[change.ReplEnd]
		for fromA < toA && fromB < toB && runesA[fromA] == runesB[fromB] {
			fromA, fromB = fromA+1, fromB+1
		}
		for fromA < toA && fromB < toB && runesA[toA-1] == runesB[toB-1] {
			toA, toB = toA-1, toB-1
		}
		for i := fromA; i < toA; i++ {
			inA[i] = true
		}
		for i := fromB; i < toB; i++ {
			inB[i] = true
		}
	}
	return inA, inB
}

// words splits a line, and gives where each word starts and where the last one ends.
func words(line []rune) (list []string, starts []int) {
	inWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	for start := 0; start < len(line); {
		end := start + 1
		for end < len(line) && inWord(line[start]) && inWord(line[end]) {
			end++
		}
		list, starts, start = append(list, string(line[start:end])), append(starts, start), end
	}
	return list, append(starts, len(line))
}

func spans(line []rune, changed []bool) (list []Span) {
	trailing := len(line)
	for trailing > 0 && unicode.IsSpace(line[trailing-1]) {
		trailing--
	}
	isChanged := func(at int) bool { return changed != nil && changed[at] }
	var text strings.Builder
	for i, r := range line {
		text.WriteString(visible(r, i >= trailing, isChanged(i)))
		if i+1 == len(line) || isChanged(i+1) != isChanged(i) {
			list = append(list, Span{text.String(), isChanged(i)})
			text.Reset()
		}
	}
	return list
}
