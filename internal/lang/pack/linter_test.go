package pack_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tested/internal/lang/pack"
)

const soundLinter = `title: Fussy
tools: {fussy: {}}
options: {rules: {default: rules.txt}}
run: fussy {{.Submission}}
findings:
  json: "*"
  line: "{{.line}}"
  text: "{{.text}}"
`

// linterOf loads a pack that extends one with soundLinter, and has these files in its own linter folder.
func linterOf(t *testing.T, own map[string]string) (*pack.Linter, error) {
	t.Helper()
	dir := t.TempDir()
	files := map[string]string{
		"base/pack.yaml": "{version: 1, extends: bash}", "base/linter/linter.yaml": soundLinter, "base/linter/rules.txt": "base",
		"mine/pack.yaml": "{version: 1, extends: base}",
	}
	for name, text := range own {
		files["mine/linter/"+name] = text
	}
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	p, err := pack.Library{Dirs: []string{dir}}.Load("mine")
	if err != nil {
		t.Fatal(err)
	}
	return p.Linter("")
}

func TestLinterIsInherited(t *testing.T) {
	linter, err := linterOf(t, map[string]string{"rules.txt": "mine"})
	if err != nil || linter.Title != "Fussy" || linter.Files["rules.txt"].Text != "mine" {
		t.Fatalf("got %+v and %v, want the base's linter with the pack's own rules", linter, err)
	}
	replacement := "\ufeff" + strings.NewReplacer("options: {rules: {default: rules.txt}}\n", "", "\n", "\r\n").Replace(soundLinter)
	if linter, err = linterOf(t, map[string]string{"linter.yaml": replacement}); err != nil || len(linter.Options) != 0 {
		t.Fatalf("got %+v and %v, want a linter without the base's options", linter, err)
	}
}

func TestLinterProblemsHavePositions(t *testing.T) {
	for _, c := range []struct{ from, to, want string }{
		{soundLinter, "", `1: the file is empty`},
		{"title: Fussy\n", "", `1:1: the key "title" is missing`},
		{"rules.txt", "rule.txt", `3:28: unknown file "rule.txt"; did you mean "rules.txt"?`},
		{"rules.txt", "rules.txt, as: ../up", `3:43: got "../up", want the name of a file`},
		{"{{.Submission}}", "{{.Submission", `4:6: template: run:1: unclosed action`},
		{`json: "*"`, `stream: stderr`, `6:3: want exactly one of the keys "json" and "pattern"`},
		{`json: "*"`, `pattern: "("`, `6:12: error parsing regexp`},
		{`json: "*"`, "json: x\n  stream: stdin", `7:11: unknown stream "stdin"`},
		{`json: "*"`, "json: x\n  severities: {a: eror}", `7:19: unknown severity "eror"; did you mean "error"?`},
		{`line: "{{.line}}"`, `url: x`, `6:3: the key "line" is missing`},
	} {
		_, err := linterOf(t, map[string]string{"linter.yaml": strings.Replace(soundLinter, c.from, c.to, 1)})
		if want := "mine/linter/linter.yaml:" + c.want; err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("with %q: got %v, want %s", c.to, err, want)
		}
	}
}
