// Package markup makes the HTML in teachers' messages safe to show. It may hold a student's output too.
package markup

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/microcosm-cc/bluemonday"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

var (
	// unseenElements go with all that is in them; any other leaves its content behind.
	unseenElements = []string{"script", "style", "template", "iframe", "noscript", "noembed", "noframes", "title"}
	lineElements   = []string{"br", "div", "h1", "h2", "h3", "h4", "h5", "h6", "li", "p", "pre", "tr"}
)

func parse(source string) []*html.Node {
	nodes, err := html.ParseFragment(strings.NewReader(source), &html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div})
	if err != nil { // nested too deeply
		return []*html.Node{{Type: html.TextNode, Data: source}}
	}
	return nodes
}

var policy = sync.OnceValue(func() *bluemonday.Policy {
	p := bluemonday.NewPolicy()
	kept := strings.Fields(`a abbr b blockquote br caption code dd del details div dl dt em h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark
		ol p pre s samp small span strong sub summary sup table tbody td tfoot th thead tr u ul var`)
	p.AllowNoAttrs().OnElements(kept...)
	p.AllowAttrs("alt", "colspan", "height", "rowspan", "start", "style", "title", "width").OnElements(kept...)
	p.AllowAttrs("href").Matching(regexp.MustCompile(`^https?://`)).OnElements("a")
	p.AllowAttrs("src").Matching(regexp.MustCompile(`^data:image/`)).OnElements("img")
	return p.SkipElementsContent(unseenElements...)
})

// Safe returns well-formed HTML with only formatting, web links and embedded images.
func Safe(source string) string {
	// The sanitiser leaves unbalanced tags, which would break the page around them.
	var balanced strings.Builder
	for _, n := range parse(source) {
		_ = html.Render(&balanced, n) // what was written before an error is sanitised all the same
	}
	return policy().Sanitize(balanced.String())
}

// Text returns what a reader would see of some HTML.
func Text(source string) string {
	var out strings.Builder
	writeText(&out, parse(source))
	return strings.TrimSpace(out.String())
}

func writeText(out *strings.Builder, nodes []*html.Node) {
	for _, n := range nodes {
		switch {
		case n.Type == html.TextNode:
			out.WriteString(n.Data)
		case n.Type == html.ElementNode && !slices.Contains(unseenElements, n.Data):
			writeText(out, slices.Collect(n.ChildNodes()))
			if slices.Contains(lineElements, n.Data) && !strings.HasSuffix(out.String(), "\n") {
				out.WriteString("\n")
			} else if n.Data == "td" || n.Data == "th" {
				out.WriteString(" ")
			}
		}
	}
}
