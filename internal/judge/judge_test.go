package judge

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"tested/feedback"
	"tested/internal/format/config"
	"tested/internal/suite"
)

// job is a Bash exercise with one submission.
type job struct {
	Spec
	handedIn Submission
}

func twoContexts(t *testing.T) job {
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("skipping, as the machine lacks bash")
	}
	main := func() *suite.Context { return &suite.Context{Testcases: []*suite.Testcase{{}}} }
	j := job{Spec: Spec{Config: config.Default(), Suite: &suite.Suite{Groups: []*suite.Group{{Contexts: []*suite.Context{main(), main()}}}}}}
	j.ProgrammingLanguage, j.Options.Linter, j.Resources = "bash", false, t.TempDir()
	j.handedIn = Submission{Workdir: t.TempDir(), Source: written(t, t.TempDir(), "source", "true")}
	return j
}

func written(t *testing.T, dir, name, text string) string {
	path := filepath.Join(dir, name)
	if err := os.WriteFile(path, []byte(text), 0o755); err != nil {
		t.Fatal(err)
	}
	return path
}

func (j job) prepare(t *testing.T) *Exercise {
	engine := New(Settings{})
	x := engine.Prepare(j.Spec)
	t.Cleanup(func() {
		x.Close()
		engine.Close(t.Context())
	})
	return x
}

func (j job) run(t *testing.T) *feedback.Judgement {
	return j.prepare(t).Judge(t.Context(), j.handedIn)
}

// sabotage makes the step that compiles do something else, for one test.
func sabotage(t *testing.T, run func(*judgement, context.Context) error) {
	for i, s := range timeline {
		if s.name == "compile" {
			timeline[i].run = run
			t.Cleanup(func() { timeline[i] = s })
		}
	}
}

// listener calls those of its functions that are set.
type listener struct{ onContext, onEnd func() }

func (listener) StartGroup(*feedback.Group) {}
func (listener) EndGroup(*feedback.Group)   {}

func (l listener) Context(*feedback.Context) {
	if l.onContext != nil {
		l.onContext()
	}
}

func (l listener) End(*feedback.Judgement) {
	if l.onEnd != nil {
		l.onEnd()
	}
}

func TestPanicStillGivesAWholeResult(t *testing.T) {
	sabotage(t, func(*judgement, context.Context) error { panic("oops") })
	result := twoContexts(t).run(t)
	last := result.Messages[len(result.Messages)-1]
	if result.Status != feedback.InternalError || last.Permission != "staff" || !strings.Contains(last.Text, "oops") {
		t.Errorf("got %+v", result)
	}
	if contexts := result.Groups[0].Contexts; len(contexts) != 2 || !contexts[1].Testcases[0].NotRun {
		t.Errorf("got %+v, want two contexts that were not run", contexts)
	}
}

func TestStuckStepCannotKeepFeedbackOpenAndIsWaitedFor(t *testing.T) {
	closed, cleanedUp := make(chan struct{}), false
	sabotage(t, func(j *judgement, ctx context.Context) error {
		j.atCleanUp(func() { cleanedUp = true })
		<-closed
		return ctx.Err()
	})
	j := twoContexts(t)
	j.TimeLimit, j.handedIn.Listener = time.Second, listener{onEnd: func() { close(closed) }}
	if result := j.run(t); result.Status != feedback.TimeLimitExceeded || len(result.Groups[0].Contexts) != 2 || !cleanedUp {
		t.Errorf("got %+v, cleaned up: %v", result, cleanedUp)
	}
}

func TestTestsGoOnWhileTheListenerIsBusy(t *testing.T) {
	j, over := twoContexts(t), make(chan struct{})
	j.Hooks = []suite.Hook{{Time: 65, Func: func(context.Context, map[string]string) (string, error) {
		close(over)
		return "", nil
	}}}
	j.handedIn.Listener = listener{onContext: func() {
		if !endsWithin(over, j.TimeLimit) {
			t.Error("the tests waited for the listener")
		}
	}}
	if result := j.run(t); result.Status != feedback.Correct {
		t.Errorf("got %+v", result)
	}
}

func TestAListenerThatPanicsCostsNoMarks(t *testing.T) {
	j, ended := twoContexts(t), false
	j.handedIn.Listener = listener{onContext: func() { panic("oops") }, onEnd: func() { ended = true }}
	result := j.run(t)
	if result.Status != feedback.Correct || !ended || len(result.Messages) != 1 || !strings.Contains(result.Messages[0].Text, "oops") {
		t.Errorf("got %+v, ended: %v", result, ended)
	}
}

func TestUsageIsRecorded(t *testing.T) {
	result := twoContexts(t).run(t)
	if c := result.Groups[0].Contexts[1]; result.Status != feedback.Correct || c.WallTime <= 0 || c.PeakMemory <= 0 {
		t.Errorf("got %v and %+v", result.Status, c)
	}
}

// byProgram has one of the exercise's programs accept every run.
type byProgram string

func (p byProgram) Validate(ctx context.Context, x suite.Exchange) (suite.Ruling, error) {
	finished, err := x.Run(ctx, suite.Command{Program: string(p)})
	return suite.Ruling{Accepted: finished.Code == 0}, err
}

func TestAValidatorIsBuiltOnceAndAgainOnlyAfterAFailure(t *testing.T) {
	j, notes := twoContexts(t), t.TempDir()
	dir := filepath.Join(j.Resources, "validator")
	if err := os.Mkdir(dir, 0o755); err != nil {
		t.Fatal(err)
	}
	written(t, dir, "run", "#!/bin/sh\n")
	written(t, dir, "build", "#!/bin/sh\necho build >> "+notes+"/log\ntest -e "+notes+"/mended\n")
	j.Suite.Programs, j.Suite.Tools = true, []string{"validator"}
	for context := range j.Suite.Contexts() {
		context.Testcases[0].Validator = byProgram("validator")
	}
	x := j.prepare(t)
	if result := x.Judge(t.Context(), j.handedIn); result.Status != feedback.InternalError {
		t.Fatalf("got %v with a validator that does not build", result.Status)
	}
	written(t, notes, "mended", "")
	var judging sync.WaitGroup
	for range 3 {
		handedIn := Submission{Source: j.handedIn.Source, Workdir: t.TempDir()}
		judging.Go(func() {
			if result := x.Judge(t.Context(), handedIn); result.Status != feedback.Correct {
				t.Errorf("got %+v once it builds", result)
			}
		})
	}
	judging.Wait()
	if log, _ := os.ReadFile(filepath.Join(notes, "log")); string(log) != "build\nbuild\n" {
		t.Errorf("got %q, want two builds", log)
	}
}

func TestOnlyAPlatformsLimitsCutThoseOfAContest(t *testing.T) {
	for platform, want := range map[bool]int64{false: 2 << 30, true: config.DefaultMemoryLimit - ownMemory} {
		j := twoContexts(t)
		context := j.Suite.Groups[0].Contexts[0]
		j.Platform, j.Suite.Programs, context.Limits.Memory = platform, true, 2<<30
		if got := j.prepare(t).settle(j.Suite).limits.memoryOf(context); int64(got) != want {
			t.Errorf("on a platform: %v; got %d bytes, want %d", platform, got, want)
		}
	}
}
