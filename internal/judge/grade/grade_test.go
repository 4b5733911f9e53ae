package grade

import (
	"fmt"
	"strings"
	"testing"

	"tested/feedback"
	"tested/internal/suite"
)

// children reads "WA 0, AC 1"; each is worth 30, and "skipped" is one that was left out.
func children(t *testing.T, list string) []Child {
	var all []Child
	for text := range strings.SplitSeq(list, ",") {
		child := Child{Grade: feedback.Grade{Verdict: feedback.NC, MaxScore: 30}, Skipped: strings.Contains(text, "skipped")}
		if _, err := fmt.Sscan(text, &child.Verdict, &child.Score); err != nil && !child.Skipped {
			t.Fatal(err)
		}
		all = append(all, child)
	}
	return all
}

func TestAggregate(t *testing.T) {
	for _, c := range []struct {
		rules          suite.Grading
		children, want string
	}{
		{suite.Grading{}, "RE 0, TL 0, OK 1", "{TL 1 90}"},
		{suite.Grading{}, "OK 1, NC 0", "{NC 1 60}"},
		{suite.Grading{}, "skipped, skipped", "{NC 0 60}"},
		{suite.Grading{Verdict: suite.WorstError}, "TL 0, RE 0, WA 0", "{RE 0 90}"},
		{suite.Grading{Verdict: suite.FirstError}, "OK 1, WA 0, TL 0", "{WA 1 90}"},
		{suite.Grading{Verdict: suite.AlwaysAccept}, "WA 2", "{OK 2 30}"},
		{suite.Grading{Verdict: suite.AlwaysAccept}, "OK 1, TSF 0", "{TSF 1 60}"},
		{suite.Grading{Verdict: suite.FirstError, AcceptIfAny: true}, "WA 0, OK 30", "{OK 30 60}"},
		{suite.Grading{Score: suite.Minimum}, "OK 30, WA 0, skipped", "{WA 0 30}"},
		{suite.Grading{Score: suite.Maximum}, "OK 3, OK 4", "{OK 4 30}"},
		{suite.Grading{Score: suite.Average}, "OK 1, OK 0, OK 0, skipped", "{OK 0.333333 30}"},
		{suite.Grading{LastOnly: true}, "WA 5, OK 20", "{OK 20 30}"},
		{suite.Grading{LastOnly: true}, "WA 0, skipped", "{WA 0 30}"},
		{suite.Grading{Score: suite.Polar, Points: 40}, "OK 1, OK 1", "{OK 40 40}"},
		{suite.Grading{Score: suite.Polar, Points: 40}, "OK 1, WA 0", "{WA 0 40}"},
		{suite.Grading{Score: suite.Graded, Points: 2.5}, "OK 1, WA 0", "{WA 1 2.5}"},
		{suite.Grading{Score: suite.Proportional, Points: 2.5}, "OK 1, WA 0", "{WA 1.25 2.5}"},
		{suite.Grading{Score: suite.Proportional, Points: 1}, "OK 1, WA 0, skipped", "{WA 0.333333 1}"},
		{suite.Grading{Score: suite.Graded, Points: 100}, "OK 1, OK 1, WA 0", "{WA 66 100}"},
		{suite.Grading{Score: suite.Graded, Points: 100}, strings.Repeat("OK 1,", 29) + strings.Repeat("WA 0,", 20) + "WA 0", "{WA 58 100}"},
	} {
		if got := fmt.Sprint(Aggregate(c.rules, children(t, c.children))); got != c.want {
			t.Errorf("%.40s with %+v gives %s, want %s", c.children, c.rules, got, c.want)
		}
	}
}
