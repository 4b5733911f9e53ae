package prose

import (
	"bytes"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// mostDepth is how deep Markdown within HTML may nest, since each level reads its text again.
const mostDepth = 16

var (
	blockElements = strings.Fields(`article aside audio blockquote body center details div dl figcaption figure form h1 h2 h3 h4 h5 h6
		head hr html iframe link meta ol p pre script section style summary svg table ul video`)
	voidElements = []string{"hr", "link", "meta"}
	// lineElements hold no paragraphs.
	lineElements = strings.Fields("b caption dt em h1 h2 h3 h4 h5 h6 i p span strong summary")

	blockStart  = regexp.MustCompile(`^ {0,3}<(!|[a-zA-Z][a-zA-Z0-9]*)(--|[\s/>]|$|(?i:doctype))`)
	tag         = regexp.MustCompile(`<(/?)([a-zA-Z][a-zA-Z0-9]*)(?:\s[^<>]*)?>?`)
	markdownTag = regexp.MustCompile(`<([a-zA-Z][a-zA-Z0-9]*)\s(?:[^<>]*\s)?markdown=["']?(1|block|span)\b[^<>]*>`)
)

// htmlBlocks reads HTML as kramdown does: up to the matching end tag, where CommonMark stops at a blank line.
type htmlBlocks struct {
	rawBlocks
	depth int
}

func (htmlBlocks) Trigger() []byte { return []byte{'<'} }

func (p htmlBlocks) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	start := blockStart.FindSubmatch(line)
	if start == nil {
		return nil, parser.NoChildren
	}
	block := &rawBlock{toHTML: p.withMarkdown}
	switch name := strings.ToLower(string(start[1])); {
	case name == "!" && string(start[2]) == "--":
		block.ends = func(line []byte) bool { return bytes.Contains(line, []byte("-->")) }
	case name == "!" || slices.Contains(voidElements, name):
		block.ends = func([]byte) bool { return true }
	case slices.Contains(blockElements, name):
		open := nesting{name: name}
		block.ends = func(line []byte) bool {
			for rest := string(line); rest != ""; {
				rest = rest[min(open.end(rest)+1, len(rest)):]
			}
			return open.count <= 0
		}
	default:
		return nil, parser.NoChildren
	}
	block.take(reader)
	return block, parser.NoChildren
}

// nesting counts the open elements that have one name.
type nesting struct {
	name  string
	count int
}

// end returns where the tag starts that closes the last of them, or else the length of the source.
func (n *nesting) end(source string) int {
	for at := 0; ; {
		found := tag.FindStringSubmatchIndex(source[at:])
		if found == nil {
			return len(source)
		}
		whole, name := source[at+found[0]:at+found[1]], source[at+found[4]:at+found[5]]
		switch {
		case !strings.EqualFold(name, n.name) || strings.HasSuffix(whole, "/>"):
		case !strings.HasPrefix(whole, "</"):
			n.count++
		default:
			if n.count--; n.count == 0 {
				return at + found[0]
			}
		}
		at += found[1]
	}
}

// withMarkdown converts the contents of the elements that have the attribute markdown.
func (p htmlBlocks) withMarkdown(source string) string {
	var out strings.Builder
	for p.depth < mostDepth {
		found := markdownTag.FindStringSubmatchIndex(source)
		if found == nil {
			break
		}
		name, mode, rest := strings.ToLower(source[found[2]:found[3]]), source[found[4]:found[5]], source[found[1]:]
		end := (&nesting{name, 1}).end(rest)
		inner := markdownToHTML(dedent(rest[:end]), p.depth+1)
		if mode == "span" || mode == "1" && slices.Contains(lineElements, name) {
			inner = strings.TrimSuffix(strings.TrimPrefix(inner, "<p>"), "</p>\n")
		}
		out.WriteString(source[:found[1]] + inner)
		source = rest[end:]
	}
	return out.String() + source
}

// dedent takes away the indentation that all lines have, which would otherwise make code of them.
func dedent(source string) string {
	lines := strings.Split(source, "\n")
	shared := len(source)
	for _, line := range lines[1:] {
		if text := strings.TrimLeft(line, " \t"); text != "" {
			shared = min(shared, len(line)-len(text))
		}
	}
	for i := 1; i < len(lines); i++ {
		lines[i] = lines[i][min(shared, len(lines[i])):]
	}
	return strings.TrimLeft(strings.Join(lines, "\n"), " \t")
}
