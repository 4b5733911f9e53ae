package load_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"tested/internal/format/load"
	"tested/internal/format/yamlsuite"
	"tested/internal/suite"
)

const translated = `
definitions: {unused: !programming_language {zig: 1}}
translations:
  count: {nl: tel, fr: compte}
  water: {fr: "l'eau", nl: water}
tabs:
- tab: !natural_language {fr: Un, nl: Een, nl-BE: Eén}
  translations: {word: {nl: woord, en: word}}
  testcases:
  - expression: "{{count}}_{{word}}({{word}}, '{{water}}')"
    return: !programming_language {c: 1, java: !natural_language {nl: 2, fr: 3}}
    stdout: "{{ water }} {{ other }}"
  - expression: !programming_language {c: "{{count}}(&x)", default: g()}
`

func TestVariantsAreChosen(t *testing.T) {
	for languages, want := range map[suite.Languages]string{
		{Natural: "nl", Programming: "c"}:       "Een tel_woord(woord, water) 1 water {{ other }}\n map[c:tel(&x)]",
		{Natural: "nl_be", Programming: "java"}: "Eén tel_woord(woord, water) 2 water {{ other }}\n map[]",
		{Natural: "fr-CA", Programming: "java"}: "Un compte_word(word, l'eau) 3 l'eau {{ other }}\n map[]",
		{Natural: "de", Programming: "java"}:    "Een tel_word(word, water) 2 water {{ other }}\n map[]",
		{}:                                      "Een tel_word(word, water) 1 water {{ other }}\n map[]",
	} {
		s, err := yamlsuite.ParseFor("suite.yaml", translated, languages)
		if err != nil {
			t.Fatal(err)
		}
		tab := s.Groups[0]
		first, second := tab.Contexts[0].Testcases[0], tab.Contexts[1].Testcases[0]
		call := first.Statement
		got := fmt.Sprintf("%s %s(%s, %s) %s %s %v",
			tab.Name, call.Name, call.Items[0].Name, call.Items[1].Text, first.Return.Value.Text, first.Stdout.Text, second.Code)
		if got != want || s.Variants.Unavailable != nil || s.Warnings != nil {
			t.Errorf("%v: got %q with %v %v, want %q", languages, got, s.Variants.Unavailable, s.Warnings, want)
		}
	}
}

func TestSuiteKnowsWhatItServes(t *testing.T) {
	chosen := suite.Languages{Natural: "nl", Programming: "c"}
	for name, want := range map[string][3]bool{
		"T":                            {false, true, true},
		"!natural_language {nl: T}":    {true, false, true},
		"!programming_language {c: T}": {true, true, false},
	} {
		s, err := yamlsuite.ParseFor("suite.yaml", "[{tab: "+name+", testcases: [{}]}]", chosen)
		if err != nil {
			t.Fatal(err)
		}
		got := [3]bool{
			s.Varies(),
			s.Serves(suite.Languages{Natural: "en", Programming: "c"}),
			s.Serves(suite.Languages{Natural: "nl", Programming: "java"}),
		}
		if got != want || !s.Serves(chosen) {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}

func TestMissingTranslations(t *testing.T) {
	dir := t.TempDir()
	source := translated + "  - stdout: !programming_language {c: '{{watre}}', java: b, zig: c}\n"
	if err := os.WriteFile(filepath.Join(dir, "s.yaml"), []byte(source), 0o600); err != nil {
		t.Fatal(err)
	}
	missing, warnings, err := load.Translations(dir, "s.yaml")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, problem := range slices.Concat(missing, warnings) {
		got = append(got, problem.Error())
	}
	want := []string{
		`s.yaml:4:10: there is no translation for "en"; "nl" is used`,
		`s.yaml:5:10: there is no translation for "en"; "nl" is used`,
		`s.yaml:7:8: there is no translation for "en"; "nl" is used`,
		`s.yaml:8:24: there is no translation for "fr"; "en" is used`,
		`s.yaml:11:13: there is no variant for zig, only for c, java`,
		`s.yaml:11:48: there is no translation for "en"; "nl" is used`,
		`s.yaml:14:39: no translation is called "watre"; did you mean "water"?`,
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
