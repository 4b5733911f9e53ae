package render_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"tested/internal/format/yamlsuite"
	"tested/internal/lang/pack"
	"tested/internal/lang/render"
	"tested/internal/suite"
)

func toy(t *testing.T) *render.Generator {
	t.Helper()
	p, err := pack.Library{Dirs: []string{"testdata"}}.Load("toy")
	if err != nil {
		t.Fatal(err)
	}
	g, err := render.New(p, "my_work")
	if err != nil {
		t.Fatal(err)
	}
	return g
}

// suiteOf has a context for each list of testcases.
func suiteOf(t *testing.T, contexts ...string) *suite.Suite {
	t.Helper()
	s, err := yamlsuite.Parse("suite.yaml", "[{tab: T, contexts: [{testcases: ["+strings.Join(contexts, "]}, {testcases: [")+"]}]}]")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func statements(codes ...string) string {
	return "{statement: '" + strings.Join(codes, "'}, {statement: '") + "'}"
}

func TestShow(t *testing.T) {
	g := toy(t)
	for code, want := range map[string]string{
		`add_up(int8(1), int16(2), list(["a"]))`: `addUp#0(byte 1, 2, ["a"])`,
		`f(g(MAX_SIZE), by=h())`:                 `f#0(g#1(MAX_SIZE), by: h#2())`,
		`my_rows = [[], [1]]`:                    `new my-rows sequence<sequence<integer>> = [[], [1]]`,
		`x = [1, "a", 2]`:                        `new x sequence<mixed> = [1, "a", 2]`,
		`x = [(1, []), (2, ["a"])]`:              `new x sequence<tuple(integer;sequence<text>;)> = [[1, []], [2, ["a"]]]`,
		`x = f()`:                                `new x open = f#0()`,
		`x: list = f()`:                          `new x list<open> = f#0()`,
		`x: Shape = f()`:                         `new x Shape = f#0()`,
		`f(1.5)`:                                 `the pack "toy" defines no template "real"`,
	} {
		got, err := g.Show(suiteOf(t, statements(code)).Groups[0].Contexts[0].Testcases[0].Statement)
		if got != want && !strings.HasSuffix(fmt.Sprint(err), want) {
			t.Errorf("%s: got %s and %v, want %s", code, got, err, want)
		}
	}
}

func harnessOf(t *testing.T, folder string, s *suite.Suite) (map[string]string, error) {
	t.Helper()
	g, files := toy(t), map[string]string{}
	setting := render.Setting{Options: map[string]any{"folder": folder}}
	unit, err := g.Unit(setting, "dir", slices.Collect(s.Contexts()), func(c suite.Content) (string, error) { return c.Text, nil })
	if err != nil {
		t.Fatal(err)
	}
	return files, g.Harness(unit, func(name, text string) error {
		files[name] = text
		return nil
	})
}

func TestHarness(t *testing.T) {
	s := suiteOf(t, statements("x = 1"), statements("x = 1", "x = f()", "f()"), "{arguments: [a]}, {expression: f()}, {expression: f(), return: secret}")
	want := map[string]string{
		"context-1": "new x integer = 1\nx open = MyWork.f#0()\nMyWork.f#0()\n",
		"context-2": "main [a]\nMyWork.f#0() reports\nMyWork.f#0() reports a value\n",
	}
	if got, err := harnessOf(t, "", s); err != nil || !maps.Equal(got, want) {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
	if got, err := harnessOf(t, "../", s); err == nil || len(got) > 0 {
		t.Errorf("got %q and %v, want a refusal to write outside the folder", got, err)
	}
}

func TestUnsupported(t *testing.T) {
	g := toy(t)
	for testcases, want := range map[string]string{
		statements(`f([], (1, "a"))`, `f([1], (2, "b"))`, `g({list([1])})`): "",

		statements("f(True)"):                  "no type boolean",
		"{expression: f(), return: !int64 1}":  "no type int64",
		statements(`f([1, "a"])`):              "no heterogeneous collections",
		statements("f(1)", `f("a")`):           "no heterogeneous arguments",
		statements("f([1])", `f(["a"])`):       "no heterogeneous arguments",
		statements("f(1)", "f()"):              "no default parameters",
		statements("f(a=1)"):                   "no named arguments",
		statements("f(LIMIT)"):                 "no global variables",
		statements("Shape()"):                  "no objects",
		statements(`f({list(["a"])})`):         "set cannot have a text",
		"{statement: f(), exception: oops}":    "no exceptions",
		"{statement: {zig: f(), scheme: (f)}}": "given only for scheme, zig",
	} {
		problem := g.Unsupported(suiteOf(t, testcases))
		if (problem == nil) != (want == "") || problem != nil && (problem.Pos.Line != 1 || !strings.Contains(problem.Message, want)) {
			t.Errorf("%s: got %v, want %q", testcases, problem, want)
		}
	}
}

func TestCommandIsSplitBeforeItIsExpanded(t *testing.T) {
	g := toy(t)
	unit := &render.Unit{Dir: `my "dir" {{x}}`, Setting: render.Setting{Sources: []string{"a b", ""}}}
	for line, want := range map[string][]string{
		`toy {{.Dir}}/main 'two words'`:              {"toy", `my "dir" {{x}}/main`, "two words"},
		`toy {{if .Optimize}}-O{{end}} {{"a b"}}`:    {"toy", "a b"},
		`{{words .Sources (data).flags}} {{words}}`:  {"a b", "", "-a", "2"},
		`{{fits 8 "-128"}} {{fits 8 "128"}}`:         {"true", "false"},
		`{{convention "macro_case" "a_b"}} # remark`: {"A_B"},
		`{{if .Optimize}}toy{{end}}`:                 nil,
	} {
		if got, err := g.Command(line, unit); err != nil || !slices.Equal(got, want) {
			t.Errorf("%s: got %q and %v, want %q", line, got, err, want)
		}
	}
	for _, line := range []string{`toy "open`, `{{env "HOME"}}`, `{{now}}`, `{{literal "fancy" "a"}}`, `{{.Nothing}}`} {
		if got, err := g.Command(line, unit); err == nil || !strings.Contains(err.Error(), "toy/pack.yaml") {
			t.Errorf("%s: got %q and %v, want an error that names the manifest", line, got, err)
		}
	}
}

func TestSourceIsSeenWithoutCommentsAndStrings(t *testing.T) {
	source := toy(t).Source("# def old é\ndef\nmain(\"def main\")\ndef helper")
	if got := source.Definitions(); !slices.Equal(got, []string{"helper"}) {
		t.Errorf("got the definitions %v, want only helper", got)
	}
	if has, err := source.Has("old"); has || err != nil {
		t.Errorf("got %t and %v for a word in a comment", has, err)
	}
	if got, err := source.Find(`main\((.*)\)`); got != `"def main"` || err != nil {
		t.Errorf("got %q and %v, want the group's own text", got, err)
	}
	got, err := source.Replace(`def\s+(main)`, "def old_${1}")
	if want := "# def old é\ndef old_main\n(\"def main\")\ndef helper"; err != nil || got.String() != want {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
	if _, err := source.Replace("helper", "two\nlines"); err == nil {
		t.Error("a replacement moved the lines")
	}
}
