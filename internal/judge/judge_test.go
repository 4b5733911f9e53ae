package judge

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"tested/feedback"
	"tested/internal/format/config"
	"tested/internal/suite"
)

func twoContexts(t *testing.T) Job {
	main := func() *suite.Context { return &suite.Context{Testcases: []*suite.Testcase{{}}} }
	job := Job{Config: config.Default(), Suite: &suite.Suite{Groups: []*suite.Group{{Contexts: []*suite.Context{main(), main()}}}}}
	job.ProgrammingLanguage, job.Options.Linter = "bash", false
	job.Resources, job.Workdir, job.Source = t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "source")
	if err := os.WriteFile(job.Source, []byte("true"), 0o644); err != nil {
		t.Fatal(err)
	}
	return job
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

func TestPanicStillGivesAWholeResult(t *testing.T) {
	sabotage(t, func(*judgement, context.Context) error { panic("oops") })
	result := Run(t.Context(), twoContexts(t))
	last := result.Messages[len(result.Messages)-1]
	if result.Status != feedback.InternalError || last.Permission != "staff" || !strings.Contains(last.Text, "oops") {
		t.Errorf("got %+v", result)
	}
	if contexts := result.Groups[0].Contexts; len(contexts) != 2 || !contexts[1].Testcases[0].NotRun {
		t.Errorf("got %+v, want two contexts that were not run", contexts)
	}
}

func TestStuckStepCannotKeepTheResultOpen(t *testing.T) {
	release, released := make(chan struct{}), make(chan struct{})
	sabotage(t, func(j *judgement, ctx context.Context) error {
		j.atCleanUp(func() { close(released) })
		<-release
		return ctx.Err()
	})
	job := twoContexts(t)
	job.TimeLimit = time.Second
	if result := Run(t.Context(), job); result.Status != feedback.TimeLimitExceeded || len(result.Groups[0].Contexts) != 2 {
		t.Errorf("got %+v", result)
	}
	close(release)
	<-released
}

func TestUsageIsRecorded(t *testing.T) {
	result := Run(t.Context(), twoContexts(t))
	if c := result.Groups[0].Contexts[1]; result.Status != feedback.Correct || c.WallTime <= 0 || c.PeakMemory <= 0 {
		t.Errorf("got %v and %+v", result.Status, c)
	}
}
