package load_test

import (
	"fmt"
	"strings"
	"testing"

	"tested/internal/format/document"
	"tested/internal/format/jsonsuite"
	"tested/internal/format/load"
	"tested/internal/format/yamlsuite"
	"tested/internal/suite"
)

func TestMissingSuite(t *testing.T) {
	_, err := load.Suite("testdata", "jsn.txtar")
	const want = `jsn.txtar: there is no such suite in testdata; did you mean "json.txtar"?`
	if got := problems(t, err); len(got) != 1 || got[0].Error() != want {
		t.Errorf("got %v, want %s", got, want)
	}
}

// laughs returns definitions in which each of levels lists holds the one before it ten times.
func laughs(leaf string, levels int) string {
	text := "definitions:\n  a0: &a0 " + leaf + "\n"
	for i := range levels {
		text += fmt.Sprintf("  a%d: &a%[1]d [%s]\n", i+1, strings.Repeat(fmt.Sprintf("*a%d,", i), 10))
	}
	return text
}

func TestRefusals(t *testing.T) {
	nested := func(depth int, inner string) string {
		return strings.Repeat("[", depth) + inner + strings.Repeat("]", depth)
	}
	returning := func(value string) string {
		return "tabs: [{tab: T, testcases: [{expression: f(), return: " + value + "}]}]"
	}
	// repeating returns a context and its testcase that each have so many rows.
	repeating := func(rows int, testcase, cell string) string {
		return "definitions: [&cell " + cell + ", &rows [[a]" + strings.Repeat(", [*cell]", rows) + "]]\n" +
			"tabs: [{tab: T, contexts: [{repeat: *rows, testcases: [{repeat: *rows, " + testcase + "}]}]}]"
	}
	for _, test := range []struct{ name, source, want string }{
		{"empty.yaml", "", "empty.yaml: the file is empty"},
		{"latin.yaml", "- tab: T\n  x: \xe9", "latin.yaml:2:6: got the byte 0xe9, want UTF-8"},
		{"control.yaml", "- tab: T\n  x: \x1b", "control.yaml:2:6: invalid YAML: control characters"},
		{"large.yaml", strings.Repeat(" ", document.MaxBytes+1), "larger than 32 MiB"},
		{"dense.yaml", nested(1, strings.Repeat("1,", document.MaxNodes)), "more than 2000000 lines, commas"},
		{"dense.json", nested(1, strings.Repeat("null,", document.MaxNodes)), "more than 2000000 parts"},
		{"deep.yaml", nested(500, ""), "nested more than 400 levels"},
		{"deep.json", nested(1<<20, ""), "nested more than 400 levels"},
		{"deep-alias.yaml", "a: &a " + nested(300, "") + "\nb: " + nested(300, "*a"), "deep-alias.yaml:2:304: the suite is nested"},
		{"deep-value.yaml", returning(nested(101, "1")), "value is nested more than 100 levels"},
		{"laughs.yaml", laughs("ha", 12), "more than 2000000 parts"},
		{"long-laughs.yaml", laughs(strings.Repeat("ha", 1000), 5), "more than 128 MiB of text"},
		{"code-laughs.yaml", laughs("!expression '"+strings.Repeat("1,", 1000)+"'", 4) + returning("*a4"), "code and links have more than"},
		{"tables.yaml", repeating(1500, "stdout: a", "a"), "with its tables and translations written out, the suite has more than 2000000 parts"},
		{"table-text.yaml", repeating(12, "stdout: '{{a}}.'", strings.Repeat("a", 1<<20)), "more than 128 MiB of text"},
		{"table-code.yaml", repeating(1, "expression: '["+strings.Repeat("{{a}},", 200)+"]'", strings.Repeat("a", 1<<20)), "more than 128 MiB of text"},
		{"table-depth.yaml", repeating(1, "expression: '"+nested(60, "{{a}}")+"'", nested(60, "1")), "nested more than 100 levels"},
		{"digits.yaml", returning(strings.Repeat("1", 100_001)), "more than 100000 digits"},
		{"many.yaml", strings.Repeat("- 1\n", 1000), "many.yaml:50:3: got 1, want a tab\nmany.yaml: there are more errors"},
	} {
		if _, err := loadText(t, test.name, test.source); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %.300v, want %s", test.name, err, test.want)
		}
	}
}

func fuzzReader(f *testing.F, parse func(file, source string) (*suite.Suite, error), isJSON bool) {
	f.Helper()
	for _, e := range examples(f) {
		if strings.HasSuffix(e.name, "son") == isJSON {
			f.Add(e.source)
		}
	}
	f.Fuzz(func(t *testing.T, source string) {
		s, err := parse("suite", source)
		// Listing the outcome visits every part, so a nil one fails here and not in the engine.
		if lines := outcome(t, s, err); err != nil {
			if s != nil || len(lines) == 0 {
				t.Errorf("got the suite %v beside the errors %v", s, lines)
			}
			return
		}
		for context := range s.Contexts() {
			for _, testcase := range context.Testcases {
				result := testcase.Return
				if result.Expect == suite.Checked && result.Value == nil && result.Specific == nil {
					t.Errorf("%v: a result is checked against nothing", testcase.Pos)
				}
				if testcase.IsMain() && result.Expect != suite.Ignored {
					t.Errorf("%v: a run of the program has a result", testcase.Pos)
				}
			}
		}
	})
}

func FuzzYAML(f *testing.F) { fuzzReader(f, yamlsuite.Parse, false) }
func FuzzJSON(f *testing.F) { fuzzReader(f, jsonsuite.Parse, true) }

// BenchmarkYAML reads 2 MB of short testcases.
func BenchmarkYAML(b *testing.B) {
	var source strings.Builder
	source.WriteString("- tab: T\n  testcases:\n")
	for i := 0; source.Len() < 2<<20; i++ {
		fmt.Fprintf(&source, "    - expression: 'score([%d, 2.5, 3], \"player %[1]d\")'\n      return: [%[1]d, won]\n      stdout: |\n        Round %[1]d is over.\n", i)
	}
	b.SetBytes(int64(source.Len()))
	for b.Loop() {
		if _, err := yamlsuite.Parse("suite.yaml", source.String()); err != nil {
			b.Fatal(err)
		}
	}
}

// BenchmarkTable reads tables of two sizes, to show that the time grows in step.
func BenchmarkTable(b *testing.B) {
	for _, rows := range []int{2000, 20_000} {
		source := `[{tab: T, testcases: [{expression: "f({{a}}, {{b}})", return: "{{a}}", stdout: "{{b}}!", repeat: [[a, b]` +
			strings.Repeat(", [12, text]", rows) + "]}]}]"
		b.Run(fmt.Sprint(rows), func(b *testing.B) {
			for b.Loop() {
				if _, err := yamlsuite.Parse("suite.yaml", source); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
