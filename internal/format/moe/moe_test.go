package moe

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tested/internal/suite"
	"tested/internal/text/files"
)

// read gives a task's tests as NAME=POINTS, and then its warnings; or else its errors.
func read(t *testing.T, texts map[string]string, settings ...string) string {
	dir := filepath.Join(t.TempDir(), "problems", "task")
	for name, text := range texts {
		if err := files.Write(dir, name, text); err != nil {
			t.Fatal(err)
		}
	}
	setup := suite.Setup{Variables: append(settings, "IN_TYPE=none"), Extensions: func() []string { return []string{"cc"} }}
	s, err := Suite(dir, suite.Languages{}, setup)
	if err != nil {
		return err.Error()
	}
	var parts []string
	for context := range s.Contexts() {
		parts = append(parts, fmt.Sprint(context.Name, "=", context.Worth.Accepted))
	}
	for _, warning := range s.Warnings {
		parts = append(parts, warning.Error())
	}
	return strings.Join(parts, " ")
}

func TestLaterLayersWin(t *testing.T) {
	files := map[string]string{"config": "TESTS=a\n"}
	var settings []string
	for i, add := range []func(){
		func() {},
		func() { files["../../cf/eval"] = "POINTS_PER_TEST=2" },
		func() { settings = []string{"POINTS_PER_TEST=3"} },
		func() { files["config"] += "POINTS_PER_TEST=4\n" },
		func() { files["config"] += "EXT_cpp_POINTS_PER_TEST=5\nEXT_c_POINTS_PER_TEST=0\n" },
		func() { files["a.config"] = "POINTS_PER_TEST=$((POINTS_PER_TEST + 1))" },
		func() { files["config"] += "TEST_a_POINTS_PER_TEST=7\n" },
		func() { files["config"] += "EXT_cpp_TEST_a_POINTS_PER_TEST=8\n" },
	} {
		add()
		got := read(t, files, settings...)
		if !strings.HasPrefix(got, fmt.Sprint("a=", i+1)) || strings.Contains(got, "outweighs --set") != (i >= 3) {
			t.Errorf("with %d layers: got %s", i+1, got)
		}
	}
}

func TestConfig(t *testing.T) {
	for text, want := range map[string]string{
		"\ufeffTESTS='1 2'\r\nTESTS+=\" 3\" # more\r\n":          "1=1 2=1 3=1",
		"TESTS=`seq -w 8 2 10`; export POINTS_PER_TEST=.5":       "08=0.5 10=0.5",
		"N=2\nTESTS=\"$(seq $N) $(echo a{1..2})\"":               "1=1 2=1 a1=1 a2=1",
		"TESTS=(a b)\nEV_SAMPLE=1":                               "0=1 a=1 b=1",
		"TESTS=1\nTDIR=/x\nTEST_1_PDIR=/y":                       "config:2:1: TDIR is fixed by now, and keeps its value config:3:1: PDIR is fixed",
		"TESTS=1\nEXT_c_COMP=cc":                                 "config:2:1: EXT_c_COMP has no effect: language packs",
		"TESTS=1\nTIME_LIMT=1":                                   `TIME_LIMT has no effect: it is unknown, and nothing uses it; did you mean "TIME_LIMIT"`,
		"TESTS=1\nTEST_2_TIME_LIMIT=1":                           "it names none of the tests",
		"TESTS=1\nTEST_1_HOOKS='20 true'":                        "HOOKS holds for the whole task",
		"TESTS=1\nTIME_LIMIT=soon":                               `config:2:1: TIME_LIMIT: got "soon", want a number`,
		"TASK_TYPE=interactiv":                                   `did you mean "interactive"`,
		"TASK_TYPE=interactive":                                  "needs a judge in IA_CHECK",
		"TESTS=../1":                                             "want a name",
		"TESTS=1\nIN_TYPE=file":                                  `config:1:1: TESTS has "1", but the task has no 1.in`,
		"TESTS='1":                                               "config:1:7: reached EOF",
		"\ntouch x":                                              `config:2:1: got "touch x", want NAME=value`,
		"A=$(touch x)":                                           "config:1:1: A: got a command to run",
		"A=<(touch x)":                                           "config:1:1: A: got a command to run",
		"A=$(seq 2000000000)":                                    "longer than 64 KiB",
		"A=x\n" + strings.Repeat("A=$A$A\n", 60):                 "longer than 64 KiB",
		"OUTPUT_CHECK='judge ('":                                 "OUTPUT_CHECK is no valid command",
		"TESTS=1\nPRE_COMPILE_HOOK='wc $SRC'":                    "PRE_COMPILE_HOOK uses $SRC, which is not set",
		"HOOKS=generate":                                         `HOOKS: got "generate", want a time from 15 to 1000 and a command`,
		"TESTS=1\nEPS=1\nOUTPUT_CHECK='$PDIR/judge $EPS'\nX=1\n": "1=1 config:4:1: X has no effect",
	} {
		if got := read(t, map[string]string{"config": text}); !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestBundledJudges(t *testing.T) {
	output, correct := filepath.Join(t.TempDir(), "output"), filepath.Join(t.TempDir(), "correct")
	for _, c := range []struct {
		call, output, correct string
		code                  int
	}{
		{"diff", "a \t b \r\n\n \nc", "\ufeffa b\nc\n\n", 0},
		{"diff", " a\n", "a\n", 1},
		{"diff", "a\nb\n", "a b\n", 1},
		{"diff", "ab\n", "a b\n", 1},
		{"diff", "a\n", "a\nb\n", 1},
		{"judge-tok", " a  b\r\n", "a b\n", 0},
		{"judge-tok", "a", "a\n", 1},
		{"judge-tok -t", "a", "a\n\n", 0},
		{"judge-tok -t", "a\nb", "a b", 1},
		{"judge-tok -ni", "A\nb", "a b", 0},
		{"judge-tok", "1.0", "1", 1},
		{"judge-tok -r", "100.0009", "100", 0},
		{"judge-tok -r", "100.002", "100", 1},
		{"judge-tok -re0.1", "109", "100", 0},
		{"judge-tok -r -E 0.5", "0.4", "0", 0},
		{"judge-tok -x", "", "", 2},
		{"judge-shuff", "a b", "a  b\n", 0},
		{"judge-shuff -l", "b\na\n", "a\nb\n", 0},
		{"judge-shuff -l", "b\na\na\n", "a\nb\nb\n", 1},
		{"judge-shuff -l", "b a\n", "a b\n", 1},
		{"judge-shuff -wi", "B a\nc\n", "a b\nc\n", 0},
		{"judge-shuff -w", "c\na b\n", "a b\nc\n", 1},
		{"judge-shuff", "a\n\n", "a\n", 1},
		{"judge-shuff -e", "a\n\n", "a\n", 0},
		{"judge-shuff -nw", "c\na b\n", "a\nb c\n", 0},
	} {
		if err := cmp.Or(os.WriteFile(output, []byte(c.output), 0o644), os.WriteFile(correct, []byte(c.correct), 0o644)); err != nil {
			t.Fatal(err)
		}
		words := strings.Fields(c.call)
		if got := Judge(words[0], append(words[1:], output, correct)); got.Code != c.code {
			t.Errorf("%s of %q and %q: got %+v, want code %d", c.call, c.output, c.correct, got, c.code)
		}
	}
}
