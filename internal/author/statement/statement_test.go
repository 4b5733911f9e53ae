package statement_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tested/internal/author/exercise"
	"tested/internal/author/statement"
	"tested/internal/judge"
	"tested/internal/text/files"
)

var engine = judge.New(judge.Settings{})

// request lays out a course with one exercise, in which the names are paths below the exercise.
func request(t *testing.T, contents map[string]string) statement.Request {
	t.Helper()
	dir := filepath.Join(t.TempDir(), "cursus één", "sums")
	for _, defaults := range []map[string]string{{"../.git": "", "config.json": `{"programming_language": "python"}`}, contents} {
		for name, text := range defaults {
			if err := files.Write(filepath.Dir(filepath.Join(dir, name)), filepath.Base(name), text); err != nil {
				t.Fatal(err)
			}
		}
	}
	e, err := exercise.Load(dir)
	if err != nil {
		t.Fatal(err)
	}
	return statement.Request{Engine: engine, Exercise: e}
}

func TestPicksAsDodonaDoes(t *testing.T) {
	for _, c := range []struct{ present, reader, want string }{
		{"en.md nl.md fr.md", "fr", "fr.md"},
		{"en.md nl.md", "fr", "nl.md"},
		{"en.md nl.md", "nl-BE", "nl.md"},
		{"de.md nl.md", "fr", "nl.md"},
		{"de.md en.md", "fr", "en.md"},
		{"de.md", "fr", "de.md"},
		{"en.md nl.html", "en", "nl.html"},
		{"en.md en.md.j2", "en", "en.md.j2"},
		{"en.md~ en.txt", "en", ""},
	} {
		contents := map[string]string{}
		for _, name := range strings.Fields(c.present) {
			contents["description/description."+name] = name
		}
		r := request(t, contents)
		r.NaturalLanguage = c.reader
		language, _, _ := strings.Cut(c.want, ".")
		want := statement.Statement{Text: c.want, HTML: strings.HasSuffix(c.want, "html"), NaturalLanguage: language}
		if got, err := statement.Render(t.Context(), r); got != want || err != nil {
			t.Errorf("%s for %s: got %+v, %v", c.present, c.reader, got, err)
		}
	}
}

func TestALinkLeadsNowhereOutsideTheCourse(t *testing.T) {
	r := request(t, map[string]string{"../../private.md": "private", "../shared.md": "shared", "description/media/a": ""})
	for language, target := range map[string]string{"en": "../../shared.md", "nl": "../../../private.md"} {
		if err := os.Symlink(target, filepath.Join(r.Exercise.Dir, "description", "description."+language+".md")); err != nil {
			t.Fatal(err)
		}
	}
	if got, err := statement.Render(t.Context(), r); got.Text != "shared" {
		t.Errorf("a link within the course: got %+v, %v", got, err)
	}
	r.NaturalLanguage = "nl"
	if got, err := statement.Render(t.Context(), r); got.Text != "" || err == nil || !strings.Contains(err.Error(), "outside the course") {
		t.Errorf("a link out of the course: got %+v, %v", got, err)
	}
}
