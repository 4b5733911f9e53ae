package answer

import (
	"encoding/json"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"tested/internal/author/handin"
	"tested/internal/suite"
	"tested/internal/suite/expr"
)

// exam makes a question of each "name call". One without a call runs the whole program.
func exam(t *testing.T, language, workdir string, parts ...string) (questions []*Question) {
	for _, part := range parts {
		name, call, _ := strings.Cut(part, " ")
		testcase := &suite.Testcase{}
		if call != "" {
			var err error
			if testcase.Statement, _, err = expr.Parse(call); err != nil {
				t.Fatal(err)
			}
		}
		s := &suite.Suite{Groups: []*suite.Group{{Contexts: []*suite.Context{{Testcases: []*suite.Testcase{testcase}}}}}}
		questions = append(questions, NewQuestion(Exercise{Name: name, Suite: s, Language: language, Workdir: workdir}))
	}
	return questions
}

func sent(pairs ...string) (list []handin.File) {
	for pair := range slices.Chunk(pairs, 2) {
		list = append(list, handin.File{Name: pair[0], Size: int64(len(pair[1])), Open: func() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader(pair[1])), nil }})
	}
	return list
}

// describe gives each answer as its main file and the places of its helpers, and then the notes.
func describe(questions []*Question, files []handin.File) string {
	answers, notes := Match(questions, files)
	var parts []string
	for _, a := range answers {
		if a == nil {
			parts = append(parts, "-")
			continue
		}
		helpers := slices.DeleteFunc(slices.Sorted(maps.Keys(a.Files)), func(name string) bool { return name == a.Main })
		parts = append(parts, strings.Join(append(a.Sent[:1:1], helpers...), "+"))
	}
	return strings.Join(append(parts, notes...), " | ")
}

func TestMatching(t *testing.T) {
	const double, half = "def double(x): return 2 * x", "def half(x): return x // 2"
	calls, programs := exam(t, "python", "", "q1 double(1)", "q2 half(2)"), exam(t, "python", "", "q1", "q1b", "q11")
	titled := append(exam(t, "python", "", "q1_change", "q2_stars"), exam(t, "c", "", "q3_grade")...)
	for _, c := range []struct {
		questions []*Question
		files     []string
		want      string
	}{
		{calls, []string{"Q1 (1).PY", double, "q2.py (1).txt", half}, "Q1 (1).PY | q2.py (1).txt"},
		{calls, []string{"ada_q1_final.py", "", "Q2/main.py", half, "report.pdf", ""}, "ada_q1_final.py | Q2/main.py | not used: report.pdf"},
		{calls, []string{"q1.py", "import h\n" + double, "h.py", "1", "h (1).py", "2", "q2.py", half}, "q1.py+h.py | q2.py | q1: judged q1.py, h.py, and not h (1).py"},
		{calls, []string{"q1.py", half, "q2.py", double}, "q2.py | q1.py | q1: judged q2.py, and not q1.py | q2: judged q1.py, and not q2.py"},
		{calls, []string{"q1.py", double, "q1 (1).py", double + " + 1", "q1 - Copy.py", double, "q2.py", half}, "q1.py | q2.py | q1: judged q1.py, and not q1 (1).py"},
		{calls, []string{"q1.py", "# def double(x)", "notes.txt", "def: half"}, "q1.py | - | no answer to q2 | not used: notes.txt"},
		{calls, []string{"q1.txt", double, "q2.py", "PK\x00"}, "q1.txt | - | q2.py is not text | q1: took q1.txt for code | no answer to q2 | not used: q2.py"},
		{calls, []string{"q1.py", "\xff\xfed\x00", "q2.ipynb", "{"}, "q1.py | - | q2.ipynb is damaged, or is no notebook | no answer to q2 | not used: q2.ipynb"},
		{calls, []string{"q1.py", double, "q2.py", "import q1\n" + half}, "q1.py | q2.py+q1.py"},
		{calls, []string{"q1/main.py", "import util\n" + double, "q1/util.py", "", "q2/main.py", "import util\n" + half, "q2/util.py", "import deep", "deep (2).py", ""},
			"q1/main.py+util.py | q2/main.py+deep.py+util.py"},
		{calls, []string{"q1.py", "from lib.a import double", "lib/a.py", double, "lib/__init__.py", "", "q2.py", half + "\nopen('out.txt')", "out.txt", "1"},
			"q1.py+lib/__init__.py+lib/a.py | q2.py | q2: left out what is not code: out.txt"},
		{calls, []string{"q1.py", strings.Repeat("#", maxSource+1), "q2.py", half}, "- | q2.py | q1.py is too large | no answer to q1 | not used: q1.py"},
		{exam(t, "python", "", "a solve(1)", "b solve(2)"), []string{"a.py", "def solve(x): pass"}, "a.py | - | no answer to b"},
		{calls, []string{"test_q1.py", "from mine import double\nprint(double(1))", "mine.py", double, "q2.py", half}, "mine.py | q2.py | q1: judged mine.py, and not test_q1.py"},
		{exam(t, "python", "", "echo"), []string{"echo.py", "\n"}, "echo.py | echo: echo.py is empty"},
		{programs, []string{"q1-1.py", "1", "my_q1b.py", "2", "task 11.py", "3"}, "q1-1.py | my_q1b.py | task 11.py | q11: took task 11.py, by its number"},
		{titled, []string{"Q1.py", "1", "q2 (1).py", "2", "q3.c", "3"}, "Q1.py | q2 (1).py | q3.c"},
		{titled, []string{"change_v2.py", "1", "other.py", "2", "main.c", "3"},
			"change_v2.py | - | main.c | q1_change: took change_v2.py, by its title | q3_grade: took main.c, by its language | no answer to q2_stars | not used: other.py"},
		{titled, []string{"change_and_stars.py", "1", "q1.c", "3"}, "- | - | - | no answer to q1_change, q2_stars, q3_grade | not used: change_and_stars.py, q1.c"},
		{exam(t, "python", "", "echo"), []string{"a.py", "1", "b.py", "import a"}, "b.py+a.py"},
		{exam(t, "python", "", "echo"), []string{"a.py", "1", "b.py", "2"}, "a.py | echo: judged a.py, and not b.py"},
		{exam(t, "javascript", "", "q1 word_count(1)"), []string{"a.js", "require('./lib/b');\nfunction wordCount() {}", "lib/b.js", "", "c.js", ""}, "a.js+lib/b.js"},
		{exam(t, "c", "", "q1 f(1)", "q2 g(1)"), []string{"q1.c", "#include \"u.h\"\nint f(int x) { if (x) { } }", "u.h", "", "u.c", "", "q2.c", "int g(int x) { if (x) { } }"},
			"q1.c+u.c+u.h | q2.c"},
		{exam(t, "java", "", "q1 Box()", "q2 add(1)"), []string{"Box.java", "class Box { Lid lid; void f() { list.add(1); } } // unlike Q2", "Lid.java", "class Lid {}", "Q2.java", "class Q2 { static int add(int x) { broken"},
			"Box.java+Lid.java | Q2.java | q1: took Box.java, Lid.java, by what it defines"},
	} {
		if got := describe(c.questions, sent(c.files...)); got != c.want {
			t.Errorf("got  %s\nwant %s", got, c.want)
		}
	}
}

func TestOfTwoCopiesTheLaterCounts(t *testing.T) {
	files := sent("q1.py", "def f(x): pass", "q1 (1).py", "def f(x): return x")
	files[1].Modified = files[0].Modified.Add(time.Hour)
	if got, want := describe(exam(t, "python", "", "q1 f(1)"), files), "q1 (1).py | q1: judged q1 (1).py, and not q1.py"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestTheExercisesOwnFilesGoFirst(t *testing.T) {
	workdir := t.TempDir()
	if err := os.WriteFile(filepath.Join(workdir, "given.py"), []byte("LIMIT = 1"), 0o644); err != nil {
		t.Fatal(err)
	}
	got := describe(exam(t, "python", workdir, "q1 f(1)"), sent("q1.py", "import given\ndef f(x): pass", "given.py", "LIMIT = 2"))
	if want := "q1.py | q1: the exercise's own file took the place of given.py"; got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestANotebookLosesItsTryOuts(t *testing.T) {
	const (
		kept    = "def f(x):\n    print(x)\ndef fill(): pass\nfill()\nfor i in t:\n  print(i)\n  t[i] = 1\nall = [\nf(1)\n]\ntext = '''\nprint(1)\n'''\n"
		tryOuts = "print(f(\n  ')'))  # 2\nf(3)\nfor i in (1, 2):\n\n  print(f(i))\n"
	)
	cell, _ := json.Marshal(kept + tryOuts)
	files := sent("q1.ipynb", `{"cells": [{"cell_type": "code", "source": `+string(cell)+`}]}`)
	for question, want := range map[string]string{"q1 f(1)": kept + "\n\n\n\n\n\n", "q1": kept + tryOuts} {
		if answers, _ := Match(exam(t, "python", "", question), files); answers[0].Files["q1.py"] != want {
			t.Errorf("%s: got %q, want %q", question, answers[0].Files, want)
		}
	}
}

func TestANotebookGivesItsCode(t *testing.T) {
	answers, _ := Match(exam(t, "python", "", "q1 f(1)"), sent("q1.v2.ipynb", `{"metadata": {"language_info": {"file_extension": ".py"}}, "cells": [
		{"cell_type": "markdown", "source": "Text"},
		{"cell_type": "code", "source": "%%writefile tools.py\nA = 1"},
		{"cell_type": "code", "source": "%%bash\nls"},
		{"cell_type": "code", "source": ["!pip install x\n", "import tools"], "outputs": [{"text": "noise"}]},
		{"cell_type": "code", "source": "%%time\ndef f(x): return (x\n  %y)"}]}`))
	want := map[string]string{"q1_v2.py": "\nimport tools\n\n\ndef f(x): return (x\n  %y)\n", "tools.py": "A = 1"}
	if !maps.Equal(answers[0].Files, want) {
		t.Errorf("got %q, want %q", answers[0].Files, want)
	}
}

func TestMagicsCountOnlyWhereAStatementStarts(t *testing.T) {
	const plain = "text = '''\n!a\n%b\n'''\nrest = (7  # )\n%x)\nrest = 7 \\\n%x\nls = 1\ncd -= 1\nrest %= x\n"
	for cell, want := range map[string]string{
		plain: plain,
		"pip install a\n!echo 'a \\\n  b\n?len\nx = 1": "\n\n\n\nx = 1",
		"if x:\n  !ls\nnames = !ls\n":                  "if x:\n  pass\n\n",
		"%time x = f(\n1)\n%timeit f(1)":               "x = f(\n1)\n",
	} {
		if got := withoutMagics(cell, ".py"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	if got := withoutMagics("%maven a\ndone = !busy;", ".java"); got != "\ndone = !busy;" {
		t.Errorf("got %q in another kernel", got)
	}
}
