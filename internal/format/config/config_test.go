package config

import (
	"strings"
	"testing"
	"time"
)

func TestParse(t *testing.T) {
	c, err := Parse("c.json", []byte("\ufeff{\r\n"+`"programming_language": null, "natural_language": null, "testplan": "old.json",
		"time_limit": "1.5", "memory_limit": 5e8, "output_limit": null, "options": {"parallel": true, "allow_fallback": null}}`))
	if err != nil || c.NaturalLanguage != "en" || c.TestSuite != "old.json" || c.TimeLimit != 1500*time.Millisecond ||
		c.MemoryLimit != 500_000_000 || c.OutputLimit != DefaultOutputLimit || !c.Options.Parallel || !c.Options.AllowFallback {
		t.Errorf("got %+v, %v", c, err)
	}
}

func TestSwitchesAreAsLenientAsPythonTESTeds(t *testing.T) {
	for given, want := range map[string]bool{`"false"`: true, `{"python": false}`: true, `1`: true, `0`: false, `""`: false, `[]`: false, `{}`: false} {
		c, err := Parse("c.json", []byte(strings.ReplaceAll(`{"network_enabled": X, "options": {"linter": X, "parallel": X, "language": {"c": {"linter": X}}}}`, "X", given)))
		if err != nil || c.Options.Linter != want || c.Options.Parallel != want || c.Options.Language["c"]["linter"] != want || c.NetworkEnabled {
			t.Errorf("%s gives %+v, %v", given, c, err)
		}
	}
}

func TestErrorsHaveTheirPlace(t *testing.T) {
	for text, want := range map[string]string{
		"{\n  \"source\": }":                     "c.json:2:13: invalid character",
		"{\n\"options\": {\"hints\": \"no\"}}":   "c.json:2:25: options.hints: got string, want true or false",
		`{"memory_limit": -1}`:                   "c.json:1:2: memory_limit: got -1, want a positive number",
		`{"options": {"sandbox": "preferably"}}`: `c.json:1:14: sandbox: got "preferably"`,
		`[]`:                                     "c.json:1:1: the configuration: got array, want an object",
	} {
		if _, err := Parse("c.json", []byte(text)); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %v, want %s", text, err, want)
		}
	}
	err := CheckWithin("c.json", "{\"é\": 1,\n \"evaluation\": {\n  \"time_limit\": true}}", "evaluation")
	if err == nil || !strings.HasPrefix(err.Error(), "c.json:3:3: time_limit") {
		t.Errorf("got %v", err)
	}
}
