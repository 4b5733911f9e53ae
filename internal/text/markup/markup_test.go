package markup

import "testing"

func TestSafe(t *testing.T) {
	for source, want := range map[string]string{
		`<b onclick="x()" style="color: red">a</b> < b`:                 `<b style="color: red">a</b> &lt; b`,
		`<script>x()</script><style>*{}</style>a`:                       `a`,
		`<a href="javascript:x()">a</a><a href="https://b.c">`:          `<a>a</a><a href="https://b.c"></a>`,
		`<img src=x onerror=x()><img src="data:image/png;A">`:           `<img/><img src="data:image/png;A"/>`,
		`</div></section><table><td id=code>a`:                          `<table><tbody><tr><td>a</td></tr></tbody></table>`,
		`<svg><a xlink:href="javascript:x()">a</a><script>x()</script>`: `<a>a</a>`,
		`<iframe srcdoc="<script>"></iframe><form><button>a`:            `a`,
		`<meta http-equiv=refresh content=0><base href=//b.c>a`:         `a`,
		`<textarea></textarea x><script>x()</script><!-- a -->b`:        `b`,
		`<p title='"><script>'>a`:                                       `<p title="&#34;&gt;&lt;script&gt;">a</p>`,
	} {
		if got := Safe(source); got != want {
			t.Errorf("%s: got %s, want %s", source, got, want)
		}
	}
}

func TestText(t *testing.T) {
	if got, want := Text(`<style>p{}</style><p>a &amp; <b>b</b></p>c<br>d`), "a & b\nc\nd"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
