package pack_test

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"tested/internal/lang/pack"
)

func TestConventions(t *testing.T) {
	for convention, want := range map[pack.Convention]string{
		"": "één_URL_2", "snake_case": "één_URL_2", "camel_case": "éénURL2", "pascal_case": "ÉénURL2",
		"macro_case": "ÉÉN_URL_2", "dash_case": "één-URL-2", "flat_case": "éénURL2",
	} {
		if got := convention.Apply("één_URL_2"); got != want {
			t.Errorf("%s: got %s, want %s", convention, got, want)
		}
	}
	if got := pack.Convention("camel_case").Apply("Word_count"); got != "wordCount" {
		t.Errorf("got %s, want wordCount", got)
	}
}

func TestQuoting(t *testing.T) {
	either := pack.Quoting{Delimiter: "'", Alternative: `"`, Keep: "printable", Numeric: []string{`\x%02x`, `\u%04x`, `\U%08x`}}
	shell := pack.Quoting{Delimiter: "'", Bare: `\w+`, Escapes: map[string]string{"'": `'\''`}, Keep: "all"}
	for _, c := range []struct {
		style      pack.Quoting
		text, want string
	}{
		{either, "it's", `"it's"`},
		{either, `'"`, `'\'"'`},
		{either, "é\x01\u2028\U000e0001", `'é\x01\u2028\U000e0001'`},
		{shell, "word", "word"},
		{shell, "", "''"},
		{shell, "word\nword", "'word\nword'"},
		{shell, "it's", `'it'\''s'`},
		{pack.Quoting{Keep: "ascii", Unit: "utf8", Numeric: []string{`\%03o`}}, "aé", `a\303\251`},
		{pack.Quoting{Keep: "non_control", Numeric: []string{"<%d>"}}, "\t\x7fé", "<9>\x7fé"},
	} {
		if got := c.style.Quote(c.text); got != c.want {
			t.Errorf("%q: got %s, want %s", c.text, got, c.want)
		}
	}
}

func TestQuotedTextReadsBack(t *testing.T) {
	escapes := map[string]string{`\`: `\\`}
	asJSON := pack.Quoting{Delimiter: `"`, Escapes: escapes, Keep: "ascii", Unit: "utf16", Numeric: []string{`\u%04x`}}
	asBytes := pack.Quoting{Delimiter: `"`, Escapes: escapes, Keep: "ascii", Unit: "utf8", Numeric: []string{`\x%02x`}}
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		var text, fromJSON string
		for range random.IntN(8) {
			text += string(random.Int32N([]int32{0x80, 0x100, 0x10000, 0x110000}[random.IntN(4)]))
		}
		fromBytes, err := strconv.Unquote(asBytes.Quote(text))
		if err != nil || json.Unmarshal([]byte(asJSON.Quote(text)), &fromJSON) != nil || fromJSON != text || fromBytes != text {
			t.Fatalf("%q came back as %q and %q", text, fromJSON, fromBytes)
		}
	}
}

func TestPatternsShareGroupNames(t *testing.T) {
	got := pack.Names([]pack.Pattern{`^def (?P<name>\w+)|^class (?P<name>\w+)`, ""}, "class B\ndef a\n def inner\ndef a")
	if want := []string{"B", "a"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
