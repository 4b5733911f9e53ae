package judge

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tested/feedback"
	"tested/internal/suite"
)

// echoing is a context that gives a line and expects it back.
func echoing(line string) *suite.Context {
	content := suite.Content{Text: line + "\n"}
	return &suite.Context{Testcases: []*suite.Testcase{{
		Stdin: &suite.File{Content: content}, Stdout: suite.TextChannel{Expect: suite.Checked, Content: content},
	}}}
}

func judgeScript(t *testing.T, script string, s *suite.Suite) *feedback.Judgement {
	job := twoContexts(t)
	job.Suite = s
	job.handedIn.Source = written(t, t.TempDir(), "source", script)
	return job.run(t)
}

func outline(groups []*feedback.Group) string {
	var parts []string
	for _, group := range groups {
		var verdicts []feedback.Verdict
		for _, context := range group.Contexts {
			verdicts = append(verdicts, context.Verdict)
		}
		parts = append(parts, fmt.Sprint(group.Grade, verdicts))
	}
	return strings.Join(parts, " ")
}

func TestSkippingIsTransitiveAndTheSameInParallel(t *testing.T) {
	for _, parallel := range []bool{false, true} {
		worth := func(points float64, contexts ...*suite.Context) *suite.Group {
			return &suite.Group{Grading: suite.Grading{Score: suite.Graded, Points: points}, Contexts: contexts}
		}
		first := worth(30, echoing("a"), echoing("bad"), echoing("b"))
		second, third, fourth := worth(10, echoing("a")), worth(10, echoing("a")), worth(50, echoing("a"))
		first.Grading.StopOnReject, second.DependsOn, third.DependsOn = true, []*suite.Group{first}, []*suite.Group{second}
		result := judgeScript(t, "grep -v bad; :", &suite.Suite{Groups: []*suite.Group{first, second, third, fourth}, Parallel: parallel})
		const want = "{WA 10 30} [OK WA NC] {NC 0 10} [NC] {NC 0 10} [NC] {OK 50 50} [OK]"
		if got := outline(result.Groups); got != want || result.Grade != (feedback.Grade{Verdict: feedback.WA, Score: 60, MaxScore: 100}) {
			t.Errorf("got %s and %v, want %s", got, result.Grade, want)
		}
	}
}

func TestContextsWithOneKeyRunOnce(t *testing.T) {
	one, other := echoing("a"), echoing("a")
	one.Key, other.Key, other.Worth = "same", "same", &suite.Worth{Accepted: 7}
	s := &suite.Suite{SharedDirectory: true, Groups: []*suite.Group{{Contexts: []*suite.Context{one}}, {Contexts: []*suite.Context{other}}}}
	if got := outline(judgeScript(t, "mkdir once && cat", s).Groups); got != "{OK 1 1} [OK] {OK 7 7} [OK]" {
		t.Errorf("got %s", got)
	}
}

type guessing struct{}

func (guessing) Validate(ctx context.Context, x suite.Exchange) (suite.Ruling, error) {
	finished, err := x.Interact(ctx, suite.Command{Args: []string{"bash", "-c", `cat "$0"; read -r reply; [ "$reply" = "$(cat "$1")" ]`, x.Input, x.Answer}})
	return suite.Ruling{Accepted: finished.Code == 0, Overrides: finished.First}, err
}

func TestInteraction(t *testing.T) {
	for script, want := range map[string]feedback.Verdict{
		`read -r line; echo "$line"`:             feedback.OK,
		`read -r line; echo other`:               feedback.WA,
		`echo other; cat > /dev/null; exit 1`:    feedback.WA,
		`exit 1`:                                 feedback.RE,
		`read -r line; echo "$line"; cat; false`: feedback.RE,
	} {
		context := echoing("a")
		context.Testcases[0].Validator, context.Testcases[0].Interactive = guessing{}, true
		result := judgeScript(t, script, &suite.Suite{Programs: true, Groups: []*suite.Group{{Contexts: []*suite.Context{context}}}})
		if result.Verdict != want {
			t.Errorf("%s gives %s, want %s: %+v", script, result.Verdict, want, result.Groups[0].Contexts[0])
		}
	}
}

func TestEachStepFailingStillCleansUpAndGivesAResult(t *testing.T) {
	failing := func(name string) error { return fmt.Errorf("%s is made to fail", name) }
	try := func(name string, at int) {
		job, log := twoContexts(t), filepath.Join(t.TempDir(), "log")
		for _, time := range []int{65, 70, 90} {
			job.Hooks = append(job.Hooks, suite.Hook{Time: time, Command: suite.Command{Dir: "/", Args: []string{"sh", "-c", fmt.Sprintf(`echo %d >> "$0"`, time), log}}})
		}
		job.handedIn.Results = t.TempDir()
		result := job.run(t)
		want := map[bool]string{true: "70\n90\n", false: "65\n70\n90\n"}[at < 65]
		if ran, _ := os.ReadFile(log); result.Status != feedback.InternalError || string(ran) != want {
			t.Errorf("%s: got %s and hooks %q, want hooks %q", name, result.Status, ran, want)
		}
		if left, _ := filepath.Glob(filepath.Join(job.handedIn.Workdir, scratchName, "slot")); len(left) > 0 {
			t.Errorf("%s: %s is left", name, left)
		}
	}
	for i, s := range timeline {
		timeline[i].run = func(j *judgement, ctx context.Context) error { _ = s.run(j, ctx); return failing(s.name) }
		try(s.name, s.time)
		timeline[i] = s
	}
	for i, s := range testTimeline {
		testTimeline[i].run = func(*trial, context.Context) error { return failing(s.name) }
		try(s.name, recoveryTime)
		testTimeline[i] = s
	}
}
