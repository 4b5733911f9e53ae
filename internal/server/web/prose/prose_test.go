package prose

import (
	"regexp"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"pgregory.net/rapid"
)

func media(file string) string { return "/m/" + file }

func TestMarkdown(t *testing.T) {
	for source, want := range map[string]string{
		`a $$x_1 * y_2 * \{z\}$$ costs $5 or $6`: `<p>a <span class="math">$$x_1 * y_2 * \{z\}$$</span> costs $5 or $6</p>`,
		"$$a<b$$":                                `<p><span class="math display">$$a&lt;b$$</span></p>`,
		"$$a$$ and $$b$$":                        `<p><span class="math">$$a$$</span> and <span class="math">$$b$$</span></p>`,
		"$$\na\n- b\n=\n\nc\n$$\nd":              `<p><span class="math display">$$a- b=c$$</span></p><p>d</p>`,
		"`$$a$$` and $$ *b*":                     `<p><code>$$a$$</code> and $$ <em>b</em></p>`,

		"a\n\n{: .callout.callout-info}\n> #### Tip\n> b":            `<p>a</p><blockquote class="callout callout-info"><h4 id="tip">Tip</h4><p>b</p></blockquote>`,
		"> a\n{: .callout}\n\nb":                                     `<blockquote class="callout"><p>a</p></blockquote><p>b</p>`,
		"## T\n{: .x}\n> a":                                          `<h2 id="t" class="x">T</h2><blockquote><p>a</p></blockquote>`,
		`![a](./media/b.png){:width="25%"}{: .x data-caption="<&>"}`: `<p><img alt="a" width="25%" class="x" data-caption="&lt;&amp;&gt;" src="/m/b.png"/></p>`,
		"`f()`{:.language-python} or {:.2f}":                         `<p><code class="language-python">f()</code> or {:.2f}</p>`,
		"|a|\n|-|\n|b|\n|===|\n|c|\n{: .table}":                      `<table class="table"><thead><tr><th>a</th></tr></thead><tbody><tr><td>b</td></tr><tr><td>c</td></tr></tbody></table>`,

		"<details markdown=\"1\"><summary>*a*</summary>\n# b\n<details markdown='1'>\n  *c*\n</details>\n</details>\n*d*": `<details><summary>*a*</summary><h1 id="b">b</h1><details><p><em>c</em></p></details></details><p><em>d</em></p>`,
		"<div>\n\n    <b>*a*</b>\n\n</div>\n<hr>\n*b*":                                                                    `<div>    <b>*a*</b></div><hr/><p><em>b</em></p>`,
		"<!-- a\n\n# b -->\n<p markdown=\"1\">*c*</p>":                                                                    `<p><em>c</em></p>`,
		"```console?lang=python&prompt=>>>\n>>> f(1)\n<2>\n```":                                                           `<pre><code class="session"><span class="gp">&gt;&gt;&gt;</span><span class="language-python"> f(1)</span><span class="go">&lt;2&gt;</span></code></pre>`,

		"|---+---|\n|a|b|\n|---+---|\n|c|d|\n|---+---|":     `<table><thead><tr><th>a</th><th>b</th></tr></thead><tbody><tr><td>c</td><td>d</td></tr></tbody></table>`,
		`call <function name="f" inputs="1, 2"></function>`: `<p>call <code>f 1, 2</code></p>`,
		`<svg onload="x()"><title>T</title></svg>`:          `<img alt="T" src="data:image/svg+xml,%3Csvg%20onload=%22x%28%29%22%20xmlns=%22http:%2F%2Fwww.w3.org%2F2000%2Fsvg%22%3E%3Ctitle%3ET%3C%2Ftitle%3E%3C%2Fsvg%3E"/>`,

		`[a](javascript:x()){:onclick="x()"} [b](media/../solution/s.py) [c](/v1/judgements)`: `<p><a>a</a> <a>b</a> <a>c</a></p>`,
		`![a](https://b.example/c.png) ![d](//e.example/f)`:                                   `<p><a class="elsewhere" href="https://b.example/c.png">a</a> <a class="elsewhere" href="https://e.example/f">d</a></p>`,
	} {
		got, err := FromMarkdown(source, media)
		if got := strings.ReplaceAll(got.HTML, "\n", ""); got != want || err != nil {
			t.Errorf("%q:\ngot  %s, %v\nwant %s", source, got, err, want)
		}
	}
}

func TestHTML(t *testing.T) {
	got, err := FromHTML(`<html><head><title>t</title><style>b { color: red }</style></head><p onclick="x()">\(a\) \[b\] <code>$$c$$</code>`+
		`<script>x()</script><iframe src="https://v.example/1"></iframe><form action="/"><input></form>`, media)
	want := Document{
		HTML:  `<p><span class="math">\(a\)</span> <span class="math display">\[b\]</span> <code>$$c$$</code><a class="elsewhere" href="https://v.example/1">https://v.example/1</a></p>`,
		Style: "b { color: red }\n",
	}
	if got != want || err != nil {
		t.Errorf("got  %q, %v\nwant %q", got, err, want)
	}
}

func TestNoMixOfPiecesRunsOrLoadsAnything(t *testing.T) {
	pieces := []string{
		"\n", "\n\n", "$$", "> ", "- ", "\t", "`", "```", "*", "|", "|-|", "a", `"`, "-->", "<!--", `\(`, `\)`, "{: .a}", `{:onerror="x" src="//b/c"}`, "{: -->}",
		"![a](media/b)", "[a](javascript:x)", `<div markdown="1">`, "</div>", "<script>", "</script>", "<style>", "<svg>", "<math>", "<table>", "<video>",
		`<source src="http://b/c">`, "<img src=/\\b onerror=x>", "<img src=HTTP://b>", "<iframe src=javascript:x>", "<noscript>", "<a href=' java\tscript:x'>",
	}
	unsafe := regexp.MustCompile(`(?i)^(script|style|iframe|svg|math|on\w+=.*|href=.*script:.*|src=([^/d]|/[^m]).*)$`)
	rapid.Check(t, func(t *rapid.T) {
		got, err := FromMarkdown(strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 5, 40).Draw(t, "pieces"), ""), media)
		if err != nil {
			t.Fatal(err)
		}
		tree, _ := html.Parse(strings.NewReader(got.HTML))
		for n := range tree.Descendants() {
			found := n.Type == html.ElementNode && unsafe.MatchString(n.Data)
			for _, a := range n.Attr {
				found = found || unsafe.MatchString(a.Key+"="+a.Val)
			}
			if found {
				t.Fatalf("got %s", got.HTML)
			}
		}
	})
}
