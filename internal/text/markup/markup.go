// Package markup makes the HTML in teachers' messages safe to show. It may hold a student's output too.
package markup

import (
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

const (
	keptElements = " a abbr b blockquote br caption code dd del details div dl dt em h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark" +
		" ol p pre s samp small span strong sub summary sup table tbody td tfoot th thead tr u ul var "
	keptAttributes = " alt colspan height rowspan start style title width "
	// droppedElements go with all that is in them; any other leaves its content behind.
	droppedElements = " script style template iframe noscript noembed noframes title "
	lineElements    = " br div h1 h2 h3 h4 h5 h6 li p pre tr "
)

func among(names, name string) bool { return strings.Contains(names, " "+name+" ") }

func parse(source string) []*html.Node {
	nodes, err := html.ParseFragment(strings.NewReader(source), &html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div})
	if err != nil { // nested too deeply
		return []*html.Node{{Type: html.TextNode, Data: source}}
	}
	return nodes
}

// Safe returns well-formed HTML with only formatting, web links and embedded images.
func Safe(source string) string {
	var out strings.Builder
	writeSafe(&out, parse(source))
	return out.String()
}

func writeSafe(out *strings.Builder, nodes []*html.Node) {
	for _, n := range nodes {
		switch {
		case n.Type == html.TextNode:
			out.WriteString(html.EscapeString(n.Data))
		case n.Type != html.ElementNode || among(droppedElements, n.Data):
		case n.Namespace != "" || !among(keptElements, n.Data):
			writeSafe(out, slices.Collect(n.ChildNodes()))
		default:
			out.WriteString("<" + n.Data)
			for _, a := range n.Attr {
				if isSafe(n.Data, a) {
					out.WriteString(" " + a.Key + `="` + html.EscapeString(a.Val) + `"`)
				}
			}
			out.WriteString(">")
			if writeSafe(out, slices.Collect(n.ChildNodes())); !among(" br hr img ", n.Data) {
				out.WriteString("</" + n.Data + ">")
			}
		}
	}
}

func isSafe(element string, a html.Attribute) bool {
	switch element + " " + a.Key {
	case "a href":
		return strings.HasPrefix(a.Val, "https://") || strings.HasPrefix(a.Val, "http://")
	case "img src":
		return strings.HasPrefix(a.Val, "data:image/")
	}
	return among(keptAttributes, a.Key)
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
		case n.Type == html.ElementNode && !among(droppedElements, n.Data):
			writeText(out, slices.Collect(n.ChildNodes()))
			if among(lineElements, n.Data) && !strings.HasSuffix(out.String(), "\n") {
				out.WriteString("\n")
			} else if among(" td th ", n.Data) {
				out.WriteString(" ")
			}
		}
	}
}
