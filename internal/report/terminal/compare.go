package terminal

import (
	"slices"
	"strings"

	"tested/internal/report/diff"
	"tested/internal/text/excerpt"
)

const (
	contextLines = 2
	mostRows     = 40
	// mostRunes is how much of a line is shown; leadRunes of that come before its first difference.
	mostRunes, leadRunes = 160, 40
)

// compare shows how two texts differ: "-" before what was expected, "+" before what was generated.
func (p *Printer) compare(indent int, expected, generated string) {
	rows := diff.Rows(expected, generated, contextLines)
	left, right := "- ", "+ "
	if len(rows) == 1 {
		left, right = "expected  ", "got       "
	} else if len(rows) > 1 {
		p.line(indent, p.paint(Green, "- expected")+"  "+p.paint(Red, "+ got"))
	}
	for _, row := range rows[:min(len(rows), mostRows)] {
		switch {
		case row.Skipped > 0:
			p.Print(indent, Dim, "  … "+Count(row.Skipped, "equal line"))
		case row.Same:
			p.side(indent, "  ", Dim, row.Expected)
		default:
			p.side(indent, left, Green, row.Expected)
			p.side(indent, right, Red, row.Generated)
		}
	}
	if len(rows) > mostRows {
		p.Print(indent, Dim, "  … and "+Count(len(rows)-mostRows, "more line"))
	}
}

// side marks what changed in reverse video or, without colours, with carets below it.
func (p *Printer) side(indent int, label string, style Style, line *diff.Line) {
	if line == nil {
		return
	}
	text, carets := p.paint(style, label), strings.Repeat(" ", len(label))
	for _, span := range clipped(line.Spans) {
		spanStyle, below := style, " "
		if span.Changed {
			spanStyle, below = style+";7", "^"
		}
		text += p.paint(spanStyle, span.Text)
		carets += strings.Repeat(below, columns(span.Text))
	}
	if len(line.Spans) == 0 && style != Dim {
		text += p.paint(Dim, "(empty line)")
	}
	if line.NoNewline {
		text += p.paint(Yellow, "  (no newline at the end)")
	}
	p.line(indent, text)
	if carets = strings.TrimRight(carets, " "); carets != "" && !p.Colour {
		p.line(indent, carets)
	}
}

// clipped shortens a long line around its first difference.
func clipped(spans []diff.Span) []diff.Span {
	spans = slices.Clone(spans)
	if len(spans) > 1 && !spans[0].Changed {
		if start := []rune(spans[0].Text); len(start) > mostRunes-leadRunes {
			spans[0].Text = excerpt.Gap + string(start[len(start)-leadRunes:])
		}
	}
	room := mostRunes
	for i, span := range spans {
		runes := []rune(span.Text)
		if len(runes) > room {
			return append(spans[:i], diff.Span{Text: string(runes[:room]), Changed: span.Changed}, diff.Span{Text: excerpt.Gap})
		}
		room -= len(runes)
	}
	return spans
}
