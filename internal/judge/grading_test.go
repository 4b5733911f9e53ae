package judge

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"tested/feedback"
	"tested/internal/dsl"
)

// echoing is a context that gives a line and expects it back.
func echoing(line string) *dsl.Context {
	content := dsl.Content{Text: line + "\n"}
	return &dsl.Context{Testcases: []*dsl.Testcase{{
		Stdin: &dsl.File{Content: content}, Stdout: dsl.TextChannel{Expect: dsl.Checked, Content: content},
	}}}
}

func judgeScript(t *testing.T, script string, suite *dsl.Suite) *feedback.Judgement {
	job := twoContexts(t)
	job.Suite = suite
	if err := os.WriteFile(job.Source, []byte(script), 0o644); err != nil {
		t.Fatal(err)
	}
	return Run(t.Context(), job)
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
		worth := func(points float64, contexts ...*dsl.Context) *dsl.Group {
			return &dsl.Group{Grading: dsl.Grading{Score: dsl.Graded, Points: points}, Contexts: contexts}
		}
		first := worth(30, echoing("a"), echoing("bad"), echoing("b"))
		second, third, fourth := worth(10, echoing("a")), worth(10, echoing("a")), worth(50, echoing("a"))
		first.Grading.StopOnReject, second.DependsOn, third.DependsOn = true, []*dsl.Group{first}, []*dsl.Group{second}
		result := judgeScript(t, "grep -v bad; :", &dsl.Suite{Groups: []*dsl.Group{first, second, third, fourth}, Parallel: parallel})
		const want = "{WA 10 30} [OK WA NC] {NC 0 10} [NC] {NC 0 10} [NC] {OK 50 50} [OK]"
		if got := outline(result.Groups); got != want || result.Grade != (feedback.Grade{Verdict: feedback.WA, Score: 60, MaxScore: 100}) {
			t.Errorf("got %s and %v, want %s", got, result.Grade, want)
		}
	}
}

func TestContextsWithOneKeyRunOnce(t *testing.T) {
	one, other := echoing("a"), echoing("a")
	one.Key, other.Key, other.Worth = "same", "same", &dsl.Worth{Accepted: 7}
	suite := &dsl.Suite{SharedDirectory: true, Groups: []*dsl.Group{{Contexts: []*dsl.Context{one}}, {Contexts: []*dsl.Context{other}}}}
	if got := outline(judgeScript(t, "mkdir once && cat", suite).Groups); got != "{OK 1 1} [OK] {OK 7 7} [OK]" {
		t.Errorf("got %s", got)
	}
}

type guessing struct{}

func (guessing) Validate(ctx context.Context, x dsl.Exchange) (dsl.Ruling, error) {
	finished, err := x.Interact(ctx, dsl.Command{Args: []string{"bash", "-c", `cat "$0"; read -r reply; [ "$reply" = "$(cat "$1")" ]`, x.Input, x.Answer}})
	return dsl.Ruling{Accepted: finished.Code == 0, Overrides: finished.First}, err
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
		result := judgeScript(t, script, &dsl.Suite{Programs: true, Groups: []*dsl.Group{{Contexts: []*dsl.Context{context}}}})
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
			job.Hooks = append(job.Hooks, dsl.Hook{Time: time, Command: dsl.Command{Dir: "/", Args: []string{"sh", "-c", fmt.Sprintf(`echo %d >> "$0"`, time), log}}})
		}
		job.Results = t.TempDir()
		result := Run(t.Context(), job)
		want := map[bool]string{true: "70\n90\n", false: "65\n70\n90\n"}[at < 65]
		if ran, _ := os.ReadFile(log); result.Status != feedback.InternalError || string(ran) != want {
			t.Errorf("%s: got %s and hooks %q, want hooks %q", name, result.Status, ran, want)
		}
		if left, _ := filepath.Glob(filepath.Join(job.Workdir, scratchName, "tmp-*")); len(left) > 0 {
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
