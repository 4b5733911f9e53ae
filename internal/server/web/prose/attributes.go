package prose

import (
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"golang.org/x/net/html"
)

// An attribute list, such as {: .callout width="25%"}, leaves a comment in the HTML that says which neighbour it is for.
const forPrevious, forNext = "attributes-of-previous:", "attributes-of-next:"

const list = `\{:(?:\\\}|[^}\n]){1,1000}\}`

var (
	listInLine  = regexp.MustCompile(`^` + list)
	lineOfLists = regexp.MustCompile(`^\s*(?:` + list + `\s*)+$`)
	listEntry   = regexp.MustCompile(`([\w-]+)=(?:"((?:\\.|[^"\\])*)"|'((?:\\.|[^'\\])*)')|([.#])([\w-]+)`)
	unescaper   = strings.NewReplacer(`\"`, `"`, `\'`, `'`, `\}`, `}`)
)

func marker(target, list string) string { return "<!--" + target + html.EscapeString(list) + "-->" }

type attributeSpans struct{}

func (attributeSpans) Trigger() []byte { return []byte{'{'} }

func (attributeSpans) Parse(parent ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	line, _ := reader.PeekLine()
	found := listInLine.Find(line)
	// After plain text it is text itself, as in "format it with {:.2f}".
	if before := parent.LastChild(); found == nil || before == nil || before.Kind() == ast.KindText {
		return nil
	}
	reader.Advance(len(found))
	return rawSpan(marker(forPrevious, string(found)))
}

type attributeBlocks struct{ rawBlocks }

func (attributeBlocks) Trigger() []byte { return []byte{'{'} }

func (attributeBlocks) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	if line, _ := reader.PeekLine(); !lineOfLists.Match(line) {
		return nil, parser.NoChildren
	}
	block := &rawBlock{ends: func([]byte) bool { return true }}
	block.toHTML = func(source string) string {
		target := forPrevious
		if block.PreviousSibling() == nil || block.HasBlankPreviousLines() {
			target = forNext
		}
		return marker(target, source)
	}
	block.take(reader)
	return block, parser.NoChildren
}

func applyAttributeLists(parent *html.Node) {
	var previous *html.Node
	var waiting []string
	for _, n := range slices.Collect(parent.ChildNodes()) {
		switch {
		case n.Type == html.ElementNode:
			applyAttributeLists(n)
			applyList(n, strings.Join(waiting, " "))
			previous, waiting = n, nil
		case n.Type != html.CommentNode:
		case strings.HasPrefix(n.Data, forNext), strings.HasPrefix(n.Data, forPrevious) && waiting != nil:
			waiting = append(waiting, n.Data)
		case strings.HasPrefix(n.Data, forPrevious) && previous != nil:
			applyList(previous, n.Data)
		}
	}
}

func applyList(n *html.Node, list string) {
	for _, entry := range listEntry.FindAllStringSubmatch(list, -1) {
		switch key, sign, name := entry[1], entry[4], entry[5]; sign {
		case ".":
			setAttribute(n, "class", strings.TrimSpace(attribute(n, "class")+" "+name))
		case "#":
			setAttribute(n, "id", name)
		default:
			setAttribute(n, strings.ToLower(key), unescaper.Replace(entry[2]+entry[3]))
		}
	}
}
