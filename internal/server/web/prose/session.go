package prose

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// markSession splits a block fenced as console?lang=python&prompt=>>> into prompts, code and output.
// Their classes are those of Pygments, which authors of HTML use too.
func markSession(code *html.Node) {
	query, isSession := strings.CutPrefix(attribute(code, "class"), "language-console")
	if !isSession {
		return
	}
	options, _ := url.ParseQuery(strings.TrimPrefix(query, "?")) // the options that can be read still hold
	prompts := strings.Split(cmp.Or(options.Get("prompt"), ">>>,$,>"), ",")
	language := "language-" + cmp.Or(options.Get("lang"), "bash")
	session := textOf(code)
	for code.FirstChild != nil {
		code.RemoveChild(code.FirstChild)
	}
	setAttribute(code, "class", "session")
	for line := range strings.Lines(session) {
		at := slices.IndexFunc(prompts, func(prompt string) bool { return strings.HasPrefix(line, prompt) })
		if at < 0 {
			code.AppendChild(span("go", line))
			continue
		}
		code.AppendChild(span("gp", prompts[at]))
		code.AppendChild(span(language, line[len(prompts[at]):]))
	}
}
