package statement_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tested/internal/author/statement"
)

const templateFile = "description/description.en.md.j2"

// rendered takes pairs of a file's name and text after the template, and writes backticks as ´.
func rendered(t *testing.T, language, template string, others ...string) (string, error) {
	t.Helper()
	contents := map[string]string{templateFile: strings.ReplaceAll(template, "´", "`")}
	for i := 0; i < len(others); i += 2 {
		contents[others[i]] = others[i+1]
	}
	r := request(t, contents)
	r.Language = language
	got, err := statement.Render(t.Context(), r)
	return strings.ReplaceAll(got.Text, "`", "´"), err
}

func want(t *testing.T, language, template, want string, others ...string) {
	t.Helper()
	if got, err := rendered(t, language, template, others...); got != want || err != nil {
		t.Errorf("%s: got %v and\n%s\nwant\n%s", language, err, got, want)
	}
}

func TestNames(t *testing.T) {
	const template = `{{ function("a_b") }} {{ identifier("a_b") }} {{ property("a_b") }} {{ clazz("a_b") }} {{ namespace("a_b") }} ` +
		`{{ global_identifier("a_b") }} {{ function({"cpp": "own_name", "haskell": "ours"}) }} {{ t("a_b(1, -2, 'c')") }}`
	want(t, "cpp", template, `a_b aB aB AB a_b A_B own_name a_b(1, -2, std::string("c"))`)
	want(t, "haskell", template, `aB aB a_b a_b AB aB ours aB 1 (-2) "c"`)
}

func TestEveryPackNamesTypes(t *testing.T) {
	const template = `{{ datatype("integer") }}; {{ datatype("text").simple }}; ´{{ datatype("sequence") }}´; ` +
		`{{ datatype("array", ("set", ("integer",))).simple }}; {{ datatype("map", "text", "Point").simple }}; {{ datatype("tuple", "real", "text").simple }}`
	const inHaskell = "´Int´; String; ´Data.List´ or ´Data.Tuple´; [set[Int]]; map[String, Point]; (Double, String)"
	const inScripts = "´number´; string; ´array´; array<set<number>>; object<string, Point>; array<object>"
	names := map[string]string{
		"bash":   "´integer´; str; ´sequence´; array[set[integer]]; map[str, Point]; tuple[real, str]",
		"c":      "´int´; char*; ´sequence´; array[set[int]]; map[char*, Point]; tuple[double, char*]",
		"cpp":    "´int´; std::string; ´std::list´, ´std::tuple´ or ´std::vector´; std::vector<std::set<int>>; std::map<std::string, Point>; std::tuple<double, std::string>",
		"csharp": "´Int32´; string; ´Array´, ´List´ or ´Tuple´; HashSet<Int32>[]; Dictionary<string, Point>; (Double, string)",
		"go":     "´int´; string; ´slice´; []map[int]struct{}; map[string]*Point; []any",
		"java":   "´int´; String; ´List´ or ´array´; Set<Integer>[]; Map<String, Point>; List<Object>",
		"kotlin": "´Int´; String; ´Array´ or ´List´; Array<Set<Int>>; Map<String, Point>; List<Any>",
		"python": "´int´; str; ´list´ or ´tuple´; list[set[int]]; dict[str, Point]; tuple[float, str]",
		"rust":   "´i64´; String; ´Vec´ or ´tuple´; Vec<HashSet<i64>>; HashMap<String, Point>; (f64, String)",

		"javascript": inScripts, "typescript": inScripts, "haskell": inHaskell, "runhaskell": inHaskell,
	}
	for _, language := range engine.Packs.Names() {
		want(t, language, template, names[language])
	}
}

func TestTypesInWords(t *testing.T) {
	const template = `{{ datatype("sequence") }}, {{ datatype("set").singular }}, {{ datatype("uint8").plural }}, {{ datatype({"python": "own"}).plural }}`
	for natural, want := range map[string]string{
		"nl": "`list` of `tuple`, verzameling, 8-bit natuurlijke getallen, own",
		"fr": "`list` or `tuple`, set, 8-bit natural numbers, own",
	} {
		got, err := statement.Render(t.Context(), request(t, map[string]string{"description/description." + natural + ".md.j2": template}))
		if got.Text != want || err != nil {
			t.Errorf("got %q, %v, want %q", got.Text, err, want)
		}
	}
}

func TestOnlySpecialBlocksChange(t *testing.T) {
	const untouched = "_a_  \n\n\n* $$x\\_0$$\n{: .b}\n\n´´´´md\n´´´tested\nf_g()\n´´´\n´´´´\n\n    ´´´dsl\n\n´´´console?lang=tested\nf_g()\n´´´\n"
	const template = untouched + "1. Call:\n\n    ~~~ tested\n    x = f_g() # why\n\n    x.h_i\n    ~~~\n\n> ´´´tested\n> '´´´'\n> ´´´"
	const result = untouched + "1. Call:\n\n    ´´´java\n    var x = Submission.fG() // why\n    \n    x.hI\n    ´´´\n\n> ´´´´java\n> \"´´´\"\n> ´´´´"
	want(t, "java", template, result)
	want(t, "java", "\ufeff"+strings.ReplaceAll(template, "\n", "\r\n"), result)
}

func TestSessions(t *testing.T) {
	want(t, "python", `´´´dsl
- tab: Calls
  testcases:
    - {expression: 'f("a")', exception: wrong}
    - {expression: f(), exception: {types: {python: KeyError}}}
    - {expression: ask(), stdin: Ada, stdout: {data: "A+", config: {match: regex}}}
    - {expression: f(1), description: "f(one)", return: [1]}
´´´
´´´dsl
- tab: Runs
  testcases:
    - {arguments: [a b], stdin: Ada, output_files: [{path: a.txt, content: !path out.txt}], exit_code: 3}
    - dialogue: [{output: Hi}, {prompt: "Width: ", input: 3}, {input: 4}, {output: 12}]
´´´
`, `´´´console?lang=python&prompt=>>>
>>> f('a')
Exception: wrong

>>> f()
KeyError

>>> ask()
Ada
…

>>> f(one)
[1]
´´´
´´´console?lang=python&prompt=$
$ submission 'a b' << 'STDIN'
Ada
STDIN
--- a.txt ---
Hello

3
$ submission
Hi
Width: 3
4
12
´´´
`, "evaluation/out.txt", "Hello\n")
}

func TestExamplesBringWhatTheyDependOn(t *testing.T) {
	const suite = `
namespace: tools
tabs:
  - tab: One
    contexts:
      - testcases:
          - statement: reset()
          - statement: a = Counter()
          - statement: b = Counter()
          - {expression: a.next(), return: 1}
          - {expression: twice(2), return: 4}
          - {expression: a.next(), return: 2, example: true}
          - {expression: a.next(), return: 3}
  - tab: Two
    contexts:
      - example: true
        testcases:
          - {expression: twice(3), return: 6}
          - {expression: twice(4), return: 8, example: false}
`
	const opening, two = "´´´console?lang=java&prompt=>\n", "> Tools.twice(3)\n6\n´´´"
	want(t, "java", "{{ examples() }}\n{{ examples('Two') }}",
		opening+"> Tools.reset()\n> Counter a = new Counter()\n> a.next()\n1\n> a.next()\n2\n"+two+"\n"+opening+two, "evaluation/suite.yaml", suite)
	want(t, "java", "{{ examples() }}.", ".", "evaluation/suite.yaml", strings.ReplaceAll(suite, "true", "false"))
}

func TestErrorsNameTheirPlace(t *testing.T) {
	others := []string{
		"evaluation/suite.yaml", "- tab: Lists\n  testcases:\n    - {expression: 'f([1])', example: true}",
		"../part.j2", "\n```tested\nf(\n```\n", "../../private.txt", "private", "../.hidden/.git/config", "private",
	}
	for template, want := range map[string]string{
		"{% if false %}\n\n{% endif %}\n´´´tested\nf()\nf(1 2)\n´´´":     ".j2:6: ",
		"{# \n #}\n´´´dsl\n- tab: A\n  testcases:\n    - retrun: 1\n´´´": ".j2:6:7: ",
		"\n´´´dsl\n- tab: A\n":                                  ".j2:2: this dsl block has no closing",
		"{% include 'part.j2' %}":                               "part.j2:3: ",
		"\n{{ t('[1]') }}":                                      ".j2:2: t: this cannot be written in C",
		"\n{{ function({'java': 'f'}) }}":                       ".j2:2: function: the dictionary has no entry for c, only for java",
		"\n{{ datatype('map', 'text') }}":                       ".j2:2: datatype: got 1 types within map, want 2",
		"\n{{ examples('List') }}":                              `.j2:2: examples: the suite has no tab "List"`,
		"\n{{ examples() }}":                                    "suite.yaml:3:7: this cannot be written in C",
		"\n{% include '../../../private.txt' %}":                ".j2:2: cannot read \"../../../private.txt\": it lies outside the course",
		"\n{% import '../../../missing.txt' as m %}":            ".j2:2: cannot read \"../../../missing.txt\": it lies outside the course",
		"\n{% include '/private.txt' %}":                        ".j2:2: cannot read \"/private.txt\": want a relative path",
		"\n{% include '../../.hidden/.git/config' %}":           "one of Git's own files",
		"{% extends '../../../private.txt' %}":                  "it lies outside the course",
		"{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}":       ".j2: the template nests too deeply",
		"{% for i in range(99) %}{{ 'a' * 99999 }}{% endfor %}": ".j2: the statement is longer than 8 MiB",
	} {
		if got, err := rendered(t, "c", template, others...); got != "" || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %.40q, %v, want %s", template, got, err, want)
		}
	}
}

func TestAnExamplesFileLeadsNowhereOutsideTheCourse(t *testing.T) {
	r := request(t, map[string]string{
		templateFile: "{{ examples() }}", "../../private.txt": "private",
		"evaluation/suite.yaml": "- tab: A\n  testcases:\n    - {stdin: {content: !path link}, example: true}",
	})
	if err := os.Symlink("../../../private.txt", filepath.Join(r.Exercise.Dir, "evaluation", "link")); err != nil {
		t.Fatal(err)
	}
	if got, err := statement.Render(t.Context(), r); err == nil || !strings.Contains(err.Error(), "outside the course") {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestTemplatesAreBounded(t *testing.T) {
	const endless = "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}"
	defer statement.Tighten()()
	for template, want := range map[string]string{endless: "takes more than 0.5 seconds", "{{ ('a' * 400000000) | length }}": "takes more than 96 MiB"} {
		if _, err := rendered(t, "python", template); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", template, err, want)
		}
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := statement.Render(ctx, request(t, map[string]string{templateFile: endless})); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want it to be cancelled", err)
	}
}

func TestBoilerplateHasTheTypesThatSuitAllCalls(t *testing.T) {
	r := request(t, map[string]string{"description/boilerplate/boilerplate": "# own\n", "evaluation/suite.yaml": `
- tab: A
  contexts:
    - testcases:
        - statement: start = find([], 1)
        - {expression: "scale(start, by=2)", return: 10000000000}
        - {expression: "find([1, 2.5], 2)", return: 1}
        - {expression: "find([], 'a')"}
        - {expression: scale(2), return: 1}
        - {statement: Log.clear()}
`})
	for language, want := range map[string]string{"python": "# own\n", "kotlin": `class Log {
    companion object {
        fun clear() {
            TODO()
        }
    }
}

fun find(items: List<Double>, value: Any): Int? {
    TODO()
}

fun scale(start: Int?, by: Int = TODO()): Long {
    TODO()
}
`} {
		r.Language = language
		if got, err := statement.Boilerplate(t.Context(), r); got != want || err != nil {
			t.Errorf("got %v and\n%s\nwant\n%s", err, got, want)
		}
	}
}

func TestBoilerplateLeavesOutBuiltinFunctions(t *testing.T) {
	r := request(t, map[string]string{"evaluation/suite.yaml": `
- tab: A
  testcases:
    - {expression: len(chain(2)), return: 2}
    - {expression: chain(1), return: !fields {value: 1}}
`})
	r.Language = "kotlin"
	got, err := statement.Boilerplate(t.Context(), r)
	if err != nil || !strings.Contains(got, "fun chain(") || strings.Contains(got, "len") {
		t.Errorf("got %v and\n%s\nwant only chain", err, got)
	}
}
