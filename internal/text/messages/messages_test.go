package messages

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

func TestEveryLanguageHasEveryMessage(t *testing.T) {
	placeholders := func(text string) []string {
		return slices.Sorted(slices.Values(regexp.MustCompile(`\{\w+\}`).FindAllString(text, -1)))
	}
	english := For("en").texts()
	for _, language := range []string{"nl", "es"} {
		texts := For(language).texts()
		if len(texts) != len(english) {
			t.Errorf("%s has %d messages, want %d", language, len(texts), len(english))
		}
		for key, text := range english {
			untranslated := texts[key] == text && strings.Contains(text, " ") // one word can be the same
			if texts[key] == "" || untranslated || !slices.Equal(placeholders(texts[key]), placeholders(text)) {
				t.Errorf("%s: %s is %q, for %q", language, key, texts[key], text)
			}
		}
	}
}

func TestTextFillsInOnce(t *testing.T) {
	if got, want := For("nl-BE").Text("feedback.files", "files", "{files}"), "Bestanden: {files}"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if got, want := For("fr").Text("feedback.files", "files", 1), "Files: 1"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
