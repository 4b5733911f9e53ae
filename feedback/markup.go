package feedback

import (
	"cmp"
	"encoding/json"
	"fmt"
	"html"
	"net/url"
	"regexp"
	"slices"
	"strings"
)

// asHTML renders the messages that need Dodona's own markup: traces and text with links.
func asHTML(m Message) (string, bool) {
	switch {
	case m.Format == FormatTrace:
		return traceHTML(m.Text), true
	case len(m.Links) > 0:
		return linkedHTML(m), true
	}
	return "", false
}

var escapedLocation = regexp.MustCompile(`&lt;code&gt;:(\d+)`)

func traceHTML(trace string) string {
	linked := escapedLocation.ReplaceAllString(html.EscapeString(strings.Trim(trace, "\n")),
		`<a href="#" class="tab-link" data-tab="code" data-line="$1">$0</a>`)
	return `<div class="code">` + strings.ReplaceAll(linked, "\n", "<br>") + "</div>"
}

func linkedHTML(m Message) string {
	// One pass, longest name first, so that no link lands inside another or inside an entity.
	links := slices.SortedStableFunc(slices.Values(m.Links), func(a, b Link) int {
		return cmp.Compare(len(b.Name), len(a.Name))
	})
	var replacements []string
	files := map[string]any{}
	for _, link := range links {
		replacements = append(replacements, link.Name, fmt.Sprintf(`<a href="%s" class="file-link" target="_blank">%s</a>`,
			html.EscapeString(href(link.URL)), html.EscapeString(link.Name)))
		files[link.Name] = map[string]any{
			"path":    link.Name,
			"content": map[string]string{"path": link.Name, "display_override": link.URL},
		}
	}
	for _, special := range []string{"&", "<", ">", `"`, "'"} {
		replacements = append(replacements, special, html.EscapeString(special))
	}
	body := strings.NewReplacer(replacements...).Replace(m.Text)
	if m.Format != "" && m.Format != "text" {
		body = `<pre style="padding: 2px; margin-bottom: 1px; background: none;"><code>` + body + "</code></pre>"
	}
	listing, _ := json.Marshal(files) // maps of strings always encode
	return fmt.Sprintf(`<div class="contains-file" data-files="%s">%s</div>`, html.EscapeString(string(listing)), body)
}

// href keeps a web address, and makes anything else a path, so that it cannot be a script.
func href(address string) string {
	if strings.HasPrefix(address, "https://") || strings.HasPrefix(address, "http://") {
		return address
	}
	return (&url.URL{Path: address}).String()
}
