package pack_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"tested/internal/lang/pack"
	"tested/internal/text/files"
)

func libraryOf(t *testing.T, texts map[string]string) pack.Library {
	t.Helper()
	dir := t.TempDir()
	for name, text := range texts {
		if err := files.Write(dir, name, text); err != nil {
			t.Fatal(err)
		}
	}
	return pack.Library{Dirs: []string{dir}}
}

func TestManifestErrorsHavePositions(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/errors.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range archive.Files {
		var want []string
		for i, line := range strings.Split(string(file.Data), "\n") {
			if _, message, marked := strings.Cut(line, "#> "); marked && message[0] <= '9' {
				want = append(want, fmt.Sprintf("%d:%s", i+1, message))
			} else if marked {
				want = append(want, fmt.Sprintf("%d: %s", i+1, message))
			}
		}
		clean := string(file.Data)
		for _, text := range []string{clean, "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n")} {
			library := libraryOf(t, map[string]string{"mine/pack.yaml": text})
			_, err := library.Load("mine")
			got := strings.ReplaceAll(fmt.Sprint(err), filepath.Join(library.Dirs[0], "mine", "pack.yaml:"), "")
			if !slices.EqualFunc(strings.Split(got, "\n"), want, strings.HasPrefix) {
				t.Errorf("%s: got\n%s\nwant\n%s", file.Name, got, strings.Join(want, "\n"))
			}
		}
	}
}

func TestExtendsMergesMapsAndReplacesTheRest(t *testing.T) {
	p, err := libraryOf(t, map[string]string{
		"base/pack.yaml": `{version: 1, title: Base, extensions: [a, b], submission: s, run: r, reused: true,
  env: {KEPT: base, CHANGED: base}, naming: {class: pascal_case}}`,
		"base/runtime/both": "base", "base/runtime/deep/only": "base",
		"mine/pack.yaml":    "{version: 1, extends: base, extensions: [c], reused: false, env: {CHANGED: mine}, naming: {function: flat_case}}",
		"mine/runtime/both": "mine",
	}).Load("mine")
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprintln(p.Title, p.Extensions, p.Reused, p.Env, p.Naming == pack.Naming{Function: "flat_case"})
	if want := "Base [c] false map[CHANGED:mine KEPT:base] true\n"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	files, err := p.Files("runtime")
	var order []string
	for _, file := range files {
		order = append(order, file.Name+"="+file.Text)
	}
	if want := []string{"both=base", "deep/only=base", "both=mine"}; err != nil || !slices.Equal(order, want) {
		t.Errorf("got %v and %v, want %v", order, err, want)
	}
}

func TestPackAdjustsTheBuiltInOneOfItsName(t *testing.T) {
	library := libraryOf(t, map[string]string{"bash/pack.yaml": "{version: 1, extends: bash, run: mine}", "notes/readme": ""})
	if p, err := library.Load("bash"); err != nil || p.Title != "Bash" || p.Run != "mine" {
		t.Errorf("got %+v and %v, want Bash with a command of its own", p, err)
	}
	if got, want := library.Names(), (pack.Library{}).Names(); !slices.Equal(got, want) {
		t.Errorf("got the packs %v, want %v", got, want)
	}
}

func TestPacksThatCannotBeFound(t *testing.T) {
	library := libraryOf(t, map[string]string{
		"hen/pack.yaml": "{version: 1, extends: egg}", "egg/pack.yaml": "{version: 1, extends: hen}",
		"orphan/pack.yaml": "{version: 1, extends: pyton}", "blank/pack.yaml": "", "deep/er/pack.yaml": "{version: 1, extends: bash}",
	})
	for name, want := range map[string]string{
		"hen":     `the pack "hen" extends itself`,
		"orphan":  `orphan/pack.yaml: extends: unknown programming language "pyton"; did you mean "python"?`,
		"blank":   "the manifest is empty",
		"deep/er": "unknown programming language",
		"..":      "unknown programming language",
	} {
		if _, err := library.Load(name); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", name, err, want)
		}
	}
}
