package prose

import (
	"net/url"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// replaceByPicture puts an inline drawing in an image, where it can run and load nothing.
func replaceByPicture(svg *html.Node) {
	setAttribute(svg, "xmlns", "http://www.w3.org/2000/svg")
	var source strings.Builder
	if html.Render(&source, svg) != nil {
		return
	}
	picture := element("img", html.Attribute{Key: "alt"}, html.Attribute{Key: "src", Val: "data:image/svg+xml," + url.PathEscape(source.String())})
	for n := range svg.ChildNodes() {
		if n.DataAtom == atom.Title {
			picture.Attr[0].Val = textOf(n)
		}
	}
	svg.Parent.InsertBefore(picture, svg)
	svg.Parent.RemoveChild(svg)
}

// showAttributes is for an empty element that HTML does not know. The author's script would have filled it from them.
func showAttributes(n *html.Node) {
	var values []string
	for _, a := range n.Attr {
		values = append(values, a.Val)
	}
	if text := strings.TrimSpace(strings.Join(values, " ")); text != "" {
		n.Data, n.DataAtom, n.Attr = "code", atom.Code, nil
		n.AppendChild(textNode(text))
	}
}
