package prose

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	goldmarkhtml "github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// markdownToHTML reads CommonMark with what Dodona's kramdown adds. Depth counts the HTML elements around the source.
func markdownToHTML(source string, depth int) string {
	blocks := slices.DeleteFunc(parser.DefaultBlockParsers(), func(p util.PrioritizedValue) bool { return p.Value == parser.NewHTMLBlockParser() })
	blocks = append(blocks, util.Prioritized(htmlBlocks{depth: depth}, 900), util.Prioritized(mathsBlocks{}, 900), util.Prioritized(attributeBlocks{}, 900))
	spans := append(parser.DefaultInlineParsers(), util.Prioritized(mathsSpans{}, 50), util.Prioritized(attributeSpans{}, 50))
	converter := goldmark.New(
		goldmark.WithParser(parser.NewParser(
			parser.WithBlockParsers(blocks...), parser.WithInlineParsers(spans...), parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
			parser.WithParagraphTransformers(util.Prioritized(tableRulers{}, 150)), parser.WithAutoHeadingID(), parser.WithHeadingAttribute(),
		)),
		goldmark.WithExtensions(extension.Table, extension.Strikethrough, extension.Footnote, extension.DefinitionList),
		goldmark.WithRendererOptions(goldmarkhtml.WithUnsafe(), renderer.WithNodeRenderers(util.Prioritized(rawRenderer{}, 0))),
	)
	var out strings.Builder
	_ = converter.Convert([]byte(source), &out) // only a writer can fail
	return out.String()
}

var kindRaw = ast.NewNodeKind("Raw")

// rawBlock is a block of one of our own parsers.
type rawBlock struct {
	ast.BaseBlock
	// ends is given each line, the first too, and reports whether that is the last.
	ends   func(line []byte) bool
	ended  bool
	source strings.Builder
	toHTML func(source string) string
}

func (*rawBlock) Kind() ast.NodeKind              { return kindRaw }
func (*rawBlock) IsRaw() bool                     { return true }
func (b *rawBlock) Dump(source []byte, level int) { ast.DumpHelper(b, source, level, nil, nil) }

func (b *rawBlock) take(reader text.Reader) {
	line, _ := reader.PeekLine()
	b.source.Write(line)
	b.ended = b.ends(line)
	reader.AdvanceToEOL()
}

// rawBlocks is what the parsers of such blocks share.
type rawBlocks struct{}

func (rawBlocks) Continue(n ast.Node, reader text.Reader, _ parser.Context) parser.State {
	block := n.(*rawBlock)
	if block.ended {
		return parser.Close
	}
	block.take(reader)
	return parser.Continue | parser.NoChildren
}

func (rawBlocks) Close(ast.Node, text.Reader, parser.Context) {}
func (rawBlocks) CanInterruptParagraph() bool                 { return true }
func (rawBlocks) CanAcceptIndentedLine() bool                 { return false }

// rawSpan is HTML within a line.
func rawSpan(html string) ast.Node {
	n := ast.NewString([]byte(html))
	n.SetCode(true)
	return n
}

type rawRenderer struct{}

func (rawRenderer) RegisterFuncs(to renderer.NodeRendererFuncRegisterer) {
	to.Register(kindRaw, func(out util.BufWriter, _ []byte, n ast.Node, entering bool) (_ ast.WalkStatus, err error) {
		if block := n.(*rawBlock); entering {
			_, err = out.WriteString(block.toHTML(block.source.String()))
		}
		return ast.WalkContinue, err
	})
}
