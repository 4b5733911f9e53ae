package prose

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"golang.org/x/net/html"
)

// A formula is a span with the class "math". It keeps its delimiters, so that it reads as typed where nothing typesets it.

var dollars = []byte("$$")

func formula(class, typed string) string {
	return `<span class="` + class + `">` + html.EscapeString(typed) + "</span>"
}

// mathsSpans keeps Markdown's rules out of $$…$$.
type mathsSpans struct{}

func (mathsSpans) Trigger() []byte { return []byte{'$'} }

func (mathsSpans) Parse(parent ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	line, start := reader.PeekLine()
	if !bytes.HasPrefix(line, dollars) {
		return nil
	}
	reader.Advance(len(dollars))
	typed := slices.Clone(dollars)
	for line, _ = reader.PeekLine(); line != nil; line, _ = reader.PeekLine() {
		if end := bytes.Index(line, dollars); end >= 0 {
			typed = append(typed, line[:end+len(dollars)]...)
			reader.Advance(end + len(dollars))
			rest, _ := reader.PeekLine()
			if ast.IsParagraph(parent) && start.Start == parent.Lines().At(0).Start && len(rest) == 0 {
				return rawSpan(formula("math display", string(typed)))
			}
			return rawSpan(formula("math", string(typed)))
		}
		typed = append(typed, line...)
		reader.AdvanceLine()
	}
	return nil
}

// mathsBlocks reads a formula that starts with $$ on a line of its own. Its lines may look like a list or a heading.
type mathsBlocks struct{ rawBlocks }

func (mathsBlocks) Trigger() []byte             { return []byte{'$'} }
func (mathsBlocks) CanInterruptParagraph() bool { return false }

func (mathsBlocks) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, at := reader.PeekLine()
	_, after, closed := bytes.Cut(reader.Source()[at.Stop:], dollars)
	after, _, _ = bytes.Cut(after, []byte("\n"))
	if !bytes.Equal(bytes.TrimSpace(line), dollars) || !closed || len(bytes.TrimSpace(after)) > 0 {
		return nil, parser.NoChildren
	}
	seen := 0
	block := &rawBlock{
		ends: func(line []byte) bool {
			seen += bytes.Count(line, dollars)
			return seen > 1
		},
		toHTML: func(source string) string {
			return "<p>" + formula("math display", strings.TrimSpace(source)) + "</p>\n"
		},
	}
	block.take(reader)
	return block, parser.NoChildren
}

var (
	typedInHTML  = regexp.MustCompile(`(?s)\$\$.+?\$\$|\\\(.+?\\\)|\\\[.+?\\\]`)
	withoutMaths = []string{"code", "pre", "script", "style", "textarea"}
)

// markMaths finds the formulas in a text of the tree.
func markMaths(n *html.Node) {
	found := typedInHTML.FindAllStringIndex(n.Data, -1)
	if found == nil {
		return
	}
	for around := range n.Ancestors() {
		if slices.Contains(withoutMaths, around.Data) || slices.Contains(strings.Fields(attribute(around, "class")), "math") {
			return
		}
	}
	done := 0
	for _, at := range found {
		class, typed := "math", n.Data[at[0]:at[1]]
		if strings.HasPrefix(typed, `\[`) {
			class = "math display"
		}
		n.Parent.InsertBefore(textNode(n.Data[done:at[0]]), n)
		n.Parent.InsertBefore(span(class, typed), n)
		done = at[1]
	}
	n.Data = n.Data[done:]
}
