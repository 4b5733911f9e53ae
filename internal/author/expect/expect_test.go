package expect

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"tested/feedback"
	"tested/internal/suite"
)

func TestSurpriseIsToldWhenItsGroupEnds(t *testing.T) {
	dir := t.TempDir()
	if err := os.Mkdir(filepath.Join(dir, "solution"), 0o755); err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{"wrong.txt": "", FileName: "\uFEFFwrong.txt:\r\n  010: [WA, RTE]\r\n  a/b: RTE\r\n"} {
		if err := os.WriteFile(filepath.Join(dir, "solution", name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	list, _, err := ForSolutions(dir, &suite.Suite{Groups: []*suite.Group{{Name: "010"}, {Name: "a/b"}}})
	if err != nil {
		t.Fatal(err)
	}
	e := list[0].Expectation
	var told []string
	e.Tell = func(text string) { told = append(told, text) }
	want := []string{"010: got AC, want WA or RTE"}
	for _, verdict := range []feedback.Verdict{feedback.OK, feedback.ML} {
		e.StartGroup(nil)
		if e.EndGroup(&feedback.Group{Grade: feedback.Grade{Verdict: verdict}}); !slices.Equal(told, want) {
			t.Errorf("after %s: got %q, want %q", verdict, told, want)
		}
	}
}

func TestAcceptanceIsImpliedOnlyWhereItTakesEveryChild(t *testing.T) {
	for want, rules := range map[[2]bool][]suite.Grading{
		{true, true}:   {{}, {Verdict: suite.FirstError}},
		{false, true}:  {{LastOnly: true}},
		{false, false}: {{AcceptIfAny: true}, {Verdict: suite.AlwaysAccept}},
	} {
		for _, grading := range rules {
			root := New(&suite.Suite{Grading: grading, Groups: []*suite.Group{{Name: "sample"}, {Name: "secret"}}}).Root
			root.Verdicts = Verdicts{"AC"}
			root.imply()
			if got := [2]bool{root.Children[0].implied, root.Children[1].implied}; got != want {
				t.Errorf("%+v: got %v, want %v", grading, got, want)
			}
		}
	}
}

func TestGlobs(t *testing.T) {
	for _, c := range []struct {
		glob, name string
		want       bool
	}{
		{"accepted", "accepted/a.x", true},
		{"*", "accepted/a.x", true},
		{"*.x", "accepted/a.x", false},
		{"{a,b{c,d}}/*.{x,y}", "bd/e.y", true},
		{"{a,b{c,d}}/*.{x,y}", "b/e.y", false},
		{"secret/[1]?", "secret/[1]?/case", true},
		{"secret/[1]?", "secret/12", false},
	} {
		if got := Matches(Expand(c.glob), c.name); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
	if got := Expand("{a,b,c,d}{a,b,c,d}{a,b,c,d}{a,b,c,d}{a,b,c,d}{a,b,c,d}"); got != nil {
		t.Errorf("got %d patterns, want a refusal", len(got))
	}
}
