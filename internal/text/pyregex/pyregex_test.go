package pyregex

import (
	"errors"
	"strings"
	"testing"
)

func TestPythonsSyntax(t *testing.T) {
	for _, c := range []struct {
		pattern, text string
		line          int
	}{
		{`(?<!\.)\beval\(`, "x.eval(1)\neval(2)", 2},
		{`(?P<quote>['"])(\w)(?P=quote)\2`, `'a'a`, 1},
		{`^b`, "a\nb", 0},
		{`(?m)^b`, "a\nb", 2},
		{`a$`, "a\n", 1},
		{`a\Z`, "a\n", 0},
		{`^a{,2}b`, "aab", 1},
		{`^[+-[]+\_$`, "+[_", 1},
		{`\w\b`, "é", 1},
	} {
		re, err := Compile(c.pattern)
		if err != nil {
			t.Errorf("%s: %v", c.pattern, err)
		} else if line, err := re.Find(c.text); line != c.line || err != nil {
			t.Errorf("%s in %q gives line %d (%v), want %d", c.pattern, c.text, line, err, c.line)
		}
	}
}

func TestWholeText(t *testing.T) {
	re, err := CompileWhole("(?x) a | ab # either", false)
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]int{"ab": 1, "abc": 0, "a\n": 0} {
		if line, _ := re.Find(text); line != want {
			t.Errorf("%q gives %d, want %d", text, line, want)
		}
	}
	if _, err := CompileWhole("a)(b", false); err == nil {
		t.Error("a broken pattern is accepted")
	}
}

func TestEndlessSearchIsGivenUp(t *testing.T) {
	t.Parallel()
	re, _ := Compile(`^(a+)+\1$`)
	if _, err := re.Find(strings.Repeat("a", 100) + "b"); !errors.Is(err, ErrTooSlow) {
		t.Errorf("got %v", err)
	}
}

func TestEndlessSearchIsSettledIfItNeedsNoBacktracking(t *testing.T) {
	t.Parallel()
	re, _ := Compile(`(?m)^(a+)+c`)
	if line, err := re.Find(strings.Repeat("a", 100) + "b\nac"); line != 2 || err != nil {
		t.Errorf("got line %d (%v), want 2", line, err)
	}
}
