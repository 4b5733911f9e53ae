package terminal

import (
	"cmp"
	"fmt"
	"io"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"tested/feedback"
	"tested/internal/report/diff"
)

// Style is a terminal's code for a colour or weight.
type Style string

// The styles.
const (
	Plain  Style = ""
	Bold   Style = "1"
	Dim    Style = "2"
	Red    Style = "31"
	Green  Style = "32"
	Yellow Style = "33"
)

// StyleOf gives a verdict its colour.
func StyleOf(verdict feedback.Verdict) Style {
	switch verdict {
	case feedback.OK:
		return Green
	case feedback.NC:
		return Yellow
	}
	return Red
}

// GradeStyle is StyleOf, except that a part of the score is no success.
func GradeStyle(grade feedback.Grade) Style {
	if grade.Partial() {
		return Yellow
	}
	return StyleOf(grade.Verdict)
}

// Printer writes lines in which other people's text cannot command the terminal.
type Printer struct {
	Out       io.Writer
	Colour    bool
	err       error
	lastTrace string
}

// Err returns the first error in writing.
func (p *Printer) Err() error { return p.err }

// Print writes text, each of its lines indented.
func (p *Printer) Print(indent int, style Style, text string) {
	for line := range strings.SplitSeq(strings.TrimSuffix(text, "\n"), "\n") {
		p.line(indent, p.paint(style, line))
	}
}

func (p *Printer) paint(style Style, text string) string {
	if text = diff.Harmless(text); !p.Colour || style == Plain || text == "" {
		return text
	}
	return "\x1b[" + string(style) + "m" + text + "\x1b[0m"
}

// line takes text that has been painted.
func (p *Printer) line(indent int, painted string) {
	if painted == "" {
		indent = 0
	}
	_, err := fmt.Fprintln(p.Out, strings.Repeat(" ", indent)+painted)
	p.err = cmp.Or(p.err, err)
}

// Cell is a part of a table's row.
type Cell struct {
	Style Style
	Text  string
}

// Table writes rows with their columns lined up.
func (p *Printer) Table(indent int, rows [][]Cell) {
	var widths []int
	shown := func(cell Cell) string { return diff.Harmless(strings.ReplaceAll(cell.Text, "\n", `\n`)) }
	for _, row := range rows {
		for i, cell := range row {
			if i == len(widths) {
				widths = append(widths, 0)
			}
			widths[i] = max(widths[i], columns(shown(cell)))
		}
	}
	for _, row := range rows {
		line := ""
		for i, cell := range row {
			line += p.paint(cell.Style, shown(cell)) + strings.Repeat(" ", widths[i]-columns(shown(cell))+2)
		}
		p.line(indent, strings.TrimRight(line, " "))
	}
}

// columns is the room that text takes on a terminal.
func columns(text string) (count int) {
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.In(r, unicode.Mn, unicode.Cf):
		case kind == width.EastAsianWide || kind == width.EastAsianFullwidth:
			count += 2
		default:
			count++
		}
	}
	return count
}

// Count writes a number with its noun, which takes an "s" in the plural.
func Count(number int, noun string) string {
	if number != 1 {
		noun += "s"
	}
	return fmt.Sprint(number, " ", noun)
}
