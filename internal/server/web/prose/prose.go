// Package prose turns a statement, in Dodona's Markdown or HTML, into HTML that is safe to show.
//
// Markdown first becomes HTML. The rest is done on the tree, for both kinds, and the sanitiser has the last word.
package prose

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/microcosm-cc/bluemonday"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// Document is a statement for a browser.
type Document struct {
	HTML string
	// Style is the text of the author's style elements, which is not sanitised.
	Style string
}

// FromMarkdown is FromHTML for a statement in Markdown.
func FromMarkdown(source string, media func(file string) string) (Document, error) {
	return FromHTML(markdownToHTML(source, 0), media)
}

// FromHTML sanitises a statement. Media gives the address of a file that it calls media/FILE.
func FromHTML(source string, media func(file string) string) (Document, error) {
	root := element("div")
	nodes, err := html.ParseFragment(strings.NewReader(source), root)
	if err != nil {
		return Document{}, err
	}
	for _, n := range nodes {
		root.AppendChild(n)
	}
	applyAttributeLists(root)
	var style, text strings.Builder
	for _, n := range slices.Collect(root.Descendants()) {
		switch {
		case n.Parent == nil: // an earlier step has replaced it
		case n.Type == html.TextNode && n.Parent.DataAtom == atom.Style && n.Parent.Namespace == "":
			style.WriteString(n.Data + "\n")
		case n.Type == html.TextNode:
			markMaths(n)
		case n.DataAtom == atom.Code:
			markSession(n)
		case n.DataAtom == atom.Tr:
			dropSeparator(n)
		case n.DataAtom == atom.Svg:
			replaceByPicture(n)
		case n.Type == html.ElementNode && n.DataAtom == 0 && n.Namespace == "" && n.FirstChild == nil:
			showAttributes(n)
		case n.Type == html.ElementNode:
			resolveAddresses(n, media)
		}
	}
	for n := range root.ChildNodes() {
		if err := html.Render(&text, n); err != nil {
			return Document{}, err
		}
	}
	return Document{HTML: policy().Sanitize(text.String()), Style: style.String()}, nil
}

var policy = sync.OnceValue(func() *bluemonday.Policy {
	p := bluemonday.NewPolicy()
	kept := strings.Fields(`a abbr article aside audio b big blockquote br caption center cite code col colgroup dd del details dfn div dl dt em
		figcaption figure font h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark ol p pre q s samp section small source span strike strong sub summary
		sup table tbody td tfoot th thead tr tt u ul var video wbr`)
	p.AllowNoAttrs().OnElements(kept...)
	p.AllowAttrs(strings.Fields(`align alt border class color colspan controls data-caption dir height id lang loop open reversed rowspan
		scope span start style title type valign width`)...).OnElements(kept...)
	// resolveAddresses has left a path only where it leads to the exercise's media.
	p.AllowAttrs("href").Matching(regexp.MustCompile(`^(?i:https?://|mailto:|#|/\w)`)).OnElements("a")
	p.AllowAttrs("src", "data-large").Matching(regexp.MustCompile(`^(data:image/|/\w)`)).OnElements("img", "audio", "video", "source")
	return p.SkipElementsContent("script", "style", "template", "iframe", "noscript", "noembed", "noframes", "title", "textarea", "select")
})

func element(name string, attributes ...html.Attribute) *html.Node {
	return &html.Node{Type: html.ElementNode, Data: name, DataAtom: atom.Lookup([]byte(name)), Attr: attributes}
}

func textNode(text string) *html.Node { return &html.Node{Type: html.TextNode, Data: text} }

func span(class, text string) *html.Node {
	n := element("span", html.Attribute{Key: "class", Val: class})
	n.AppendChild(textNode(text))
	return n
}

func attribute(n *html.Node, key string) string {
	if at := slices.IndexFunc(n.Attr, func(a html.Attribute) bool { return a.Key == key }); at >= 0 {
		return n.Attr[at].Val
	}
	return ""
}

// setAttribute removes the attribute if the value is empty.
func setAttribute(n *html.Node, key, value string) {
	n.Attr = slices.DeleteFunc(n.Attr, func(a html.Attribute) bool { return a.Key == key })
	if value != "" {
		n.Attr = append(n.Attr, html.Attribute{Key: key, Val: value})
	}
}

func textOf(n *html.Node) string {
	var text strings.Builder
	for inner := range n.Descendants() {
		if inner.Type == html.TextNode {
			text.WriteString(inner.Data)
		}
	}
	return text.String()
}
