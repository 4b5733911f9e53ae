package phrase

import (
	"testing"

	"tested/feedback"
)

func TestCauseIsTheFailureThatGaveTheVerdict(t *testing.T) {
	failed := func(input string, status feedback.Status) *feedback.Context {
		test := feedback.Test{Channel: "return", Status: status, Expected: "20", Generated: "11"}
		testcase := feedback.Testcase{Description: feedback.Message{Text: input}, Status: status, Tests: []feedback.Test{test}}
		return &feedback.Context{Grade: feedback.Grade{Verdict: status.Verdict()}, Testcases: []feedback.Testcase{testcase}}
	}
	large := &feedback.Group{Name: "Large", Contexts: []*feedback.Context{failed("f(1)", feedback.Wrong), failed("f(2)", feedback.TimeLimitExceeded)}}
	for verdict, want := range map[feedback.Verdict]string{
		feedback.WA: "Numbers / Large: f(1): return: got 11, want 20",
		feedback.TL: "Numbers / Large: f(2): time limit exceeded",
	} {
		j := &feedback.Judgement{Grade: feedback.Grade{Verdict: verdict}, Groups: []*feedback.Group{{Name: "Numbers", Groups: []*feedback.Group{large}}}}
		if got := Cause(j); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
