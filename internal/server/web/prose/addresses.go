package prose

import (
	"cmp"
	"net/url"
	"path"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// resolveAddresses points an element at the exercise's media. What it would load from another site becomes a link.
func resolveAddresses(n *html.Node, media func(string) string) {
	for _, key := range []string{"href", "src", "data-large"} {
		setAttribute(n, key, resolved(strings.TrimSpace(attribute(n, key)), media))
	}
	source := attribute(n, "src")
	elsewhere := strings.HasPrefix(source, "http")
	switch n.DataAtom {
	case atom.Img, atom.Audio, atom.Video, atom.Source:
		if elsewhere {
			replaceByLink(n, source)
		}
	case atom.Iframe, atom.Embed:
		if source != "" {
			replaceByLink(n, source)
		}
	}
}

// resolved returns nothing for a path that leads anywhere but to the media.
func resolved(address string, media func(string) string) string {
	if strings.HasPrefix(address, "#") || strings.HasPrefix(address, "data:") {
		return address
	}
	parsed, err := url.Parse(address)
	if err != nil { // such as the name "100%.png"
		parsed = &url.URL{Path: address}
	}
	if parsed.Scheme != "" || parsed.Host != "" {
		parsed.Scheme = cmp.Or(parsed.Scheme, "https")
		return parsed.String()
	}
	if file, inMedia := strings.CutPrefix(path.Clean(strings.ReplaceAll(parsed.Path, `\`, "/")), "media/"); inMedia {
		return media(file)
	}
	return ""
}

func replaceByLink(n *html.Node, address string) {
	label := textNode(cmp.Or(attribute(n, "alt"), attribute(n, "title"), address))
	link := element("a", html.Attribute{Key: "class", Val: "elsewhere"}, html.Attribute{Key: "href", Val: address})
	if n.DataAtom == atom.Source && n.Parent.Parent != nil {
		// A player does not show what is inside it.
		link.AppendChild(label)
		n.Parent.Parent.InsertBefore(link, n.Parent)
	} else if n.Parent.DataAtom == atom.A {
		n.Parent.InsertBefore(label, n)
	} else {
		link.AppendChild(label)
		n.Parent.InsertBefore(link, n)
	}
	n.Parent.RemoveChild(n)
}
