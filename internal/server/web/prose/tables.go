package prose

import (
	"bytes"
	"regexp"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"golang.org/x/net/html"
)

var ruler = regexp.MustCompile(`^\s*\|[-+|:\s]*--[-+|:\s]*$`)

// tableRulers rewrites what kramdown allows beyond GitHub's tables: a ruler above the head, and plus signs in rulers.
type tableRulers struct{}

func (tableRulers) Transform(paragraph *ast.Paragraph, reader text.Reader, _ parser.Context) {
	lines, framed := paragraph.Lines(), false
	for i := range lines.Len() {
		at := lines.At(i)
		if line := reader.Source()[at.Start:at.Stop]; ruler.Match(line) {
			copy(line, bytes.ReplaceAll(line, []byte("+"), []byte("|")))
			framed = framed || i == 0
		}
	}
	if framed && lines.Len() > 1 {
		lines.SetSliced(1, lines.Len())
	}
}

var separator = regexp.MustCompile(`^\s*[-=:+]{3}[-=:+\s]*$`)

// dropSeparator removes a row with which kramdown starts a table's footer, or another body.
func dropSeparator(row *html.Node) {
	for cell := range row.ChildNodes() {
		if cell.FirstChild != cell.LastChild || cell.FirstChild != nil && cell.FirstChild.Type != html.TextNode {
			return
		}
	}
	if separator.MatchString(textOf(row)) {
		row.Parent.RemoveChild(row)
	}
}
