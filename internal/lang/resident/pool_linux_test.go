package resident

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"tested/internal/lang/pack"
	"tested/internal/lang/toolchain"
	"tested/internal/sandbox"
)

// fixture is a pool for the resident in testdata.
type fixture struct {
	*testing.T
	*Pool
	pack  *pack.Pack
	tools *toolchain.Toolchain
}

func newFixture(t *testing.T) fixture {
	p, err := pack.Library{Dirs: []string{"testdata"}}.Load("fake")
	must(t, err)
	tools, err := toolchain.Find(t.Context(), p)
	must(t, err)
	f := fixture{t, NewPool(slog.New(slog.NewTextHandler(t.Output(), nil))), p, tools}
	t.Cleanup(f.Close)
	return f
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (f fixture) job(order string) Job {
	dir, temporary := f.TempDir(), f.TempDir()
	must(f.T, os.WriteFile(filepath.Join(dir, "source"), []byte(order), 0o644))
	return Job{Pack: f.pack, Start: []string{f.tools.Tools["python3"].Path, "fake.py"}, Command: sandbox.Command{
		Args: []string{"/bin/cold", "two words"}, Dir: dir, Env: slices.Concat(f.tools.Env, []string{"TMPDIR=" + temporary}),
		Policy: sandbox.Policy{Read: f.tools.Read, Write: []string{dir, temporary}, Hidden: []string{f.TempDir()}},
		Limits: sandbox.Limits{Memory: 80 << 20, Output: 1 << 20},
	}}
}

// count returns how many jobs the resident that did this one has had, or "cold" if none did it.
func (f fixture) count(ctx context.Context, job Job) string {
	result, served, err := f.Serve(ctx, job)
	if _, missing := os.Stat(filepath.Join(job.Command.Dir, "made")); err != nil || served != (missing == nil) {
		f.Errorf("got served %t and error %v, while the output gives %v", served, err, missing)
	}
	if !served {
		return "cold"
	}
	return string(result.Stdout)
}

// want has each order done in turn.
func (f fixture) want(want string, orders ...string) {
	f.Helper()
	var got []string
	for _, order := range orders {
		got = append(got, f.count(f.Context(), f.job(order)))
	}
	if strings.Join(got, " ") != want {
		f.Errorf("%q: got %v, want %s", orders, got, want)
	}
}

func TestJobSeesOnlyItsOwnFiles(t *testing.T) {
	f := newFixture(t)
	f.want("1", "work")
	job := f.job("describe")
	result, served, err := f.Serve(t.Context(), job)
	must(t, err)
	want := fmt.Sprintf("['%s', '/bin/cold', 'two words'] ['source'] %[1]s\n", job.Command.Dir)
	if !served || result.Exit.Code != 7 || string(result.Stdout) != "2" || string(result.Stderr) != want {
		t.Errorf("got %+v with %q and %q, want exit code 7, job 2 and %q", result.Exit, result.Stdout, result.Stderr, want)
	}
	if made, err := os.ReadFile(filepath.Join(job.Command.Dir, "made/result")); string(made) != "describe" {
		t.Errorf("got the output %q (%v), want what the resident wrote", made, err)
	}
}

func TestFailingResidentIsReplaced(t *testing.T) {
	for _, order := range []string{"die", "hang", "spin", "flood", "babble", "link"} {
		t.Run(order, func(t *testing.T) {
			f := newFixture(t)
			f.bounds.patience, f.bounds.stall = 2*time.Second, time.Second
			f.want("1 cold 1 2", "work", order, "work", "work")
		})
	}
}

func TestResidentsComeAndGo(t *testing.T) {
	f := newFixture(t)
	f.want("1 cold 3", "work", "decline", "work")
	f.want("4 cold 1", "grow", "grow", "work")
	f.want("2 1", "stray", "work")
	if sandbox.Namespaces() == nil {
		f.want("2 1", "litter", "work")
	}
	f.bounds.jobs = 2
	f.want("2 1", "work", "work")
}

func TestResidentIsConfined(t *testing.T) {
	if slices.ContainsFunc(sandbox.Features(), func(f sandbox.Feature) bool { return !f.Available }) {
		t.Skip("this machine lacks a part of the sandbox")
	}
	f := newFixture(t)
	other := f.job("another student's")
	reading := "read " + filepath.Join(other.Command.Dir, "source")
	f.want("cold", reading)
	for _, hidden := range [][]string{nil, {other.Command.Dir}} {
		job := f.job(reading)
		job.Command.Policy.Read, job.Command.Policy.Hidden = append(job.Command.Policy.Read, other.Command.Dir), hidden
		if got := f.count(t.Context(), job); (got == "cold") != (hidden != nil) {
			t.Errorf("with a grant, and %v hidden: got job %s", hidden, got)
		}
	}
	unconfined := f.job("work")
	if unconfined.Command.Policy.Off = true; f.count(t.Context(), unconfined) != "cold" {
		t.Error("a resident served a job without a sandbox")
	}
}

func TestSettingsKeepResidentsApart(t *testing.T) {
	f := newFixture(t)
	var got []string
	for _, settings := range []string{"a", "b", "a", "b"} {
		job := f.job(settings)
		job.Settings = []string{"source"}
		got = append(got, f.count(t.Context(), job))
	}
	if want := []string{"1", "1", "2", "2"}; !slices.Equal(got, want) {
		t.Errorf("got jobs %v, want %v", got, want)
	}
}

func TestFailingKindRests(t *testing.T) {
	f := newFixture(t)
	f.want("cold cold 1 cold", "die", "die", "work", "die")
	f.want("cold cold cold cold", "die", "die", "die", "work")
	f.bounds.rest = 0
	f.want("1", "work")
}

func TestWaitingIsExcused(t *testing.T) {
	f := newFixture(t)
	f.bounds.stall = time.Second
	var excused time.Duration
	f.count(sandbox.WithExcuse(t.Context(), func(waited time.Duration) { excused += waited }), f.job("hang"))
	if excused < f.bounds.stall {
		t.Errorf("got %v excused, want all of the %v that the resident hung", excused, f.bounds.stall)
	}
}

func TestNumberIsBoundedAndNothingIsLeft(t *testing.T) {
	f := newFixture(t)
	homes := t.TempDir()
	t.Setenv("TMPDIR", homes)
	f.bounds.number = 2
	var jobs sync.WaitGroup
	for i := range 5 {
		job := f.job(fmt.Sprint(i))
		job.Settings = []string{"source"}
		jobs.Go(func() { f.count(t.Context(), job) })
	}
	jobs.Wait()
	f.want("1", "work")
	f.leaving.Wait()
	if left, _ := os.ReadDir(homes); len(left) != 2 {
		t.Errorf("got %d residents, want 2", len(left))
	}
	tree := f.idle[0].tree
	f.Close()
	if left, _ := os.ReadDir(homes); len(left) != 0 || tree.Wait().Signal == 0 {
		t.Errorf("after Close, got the folders %v and a resident with %+v", left, tree.Wait())
	}
	f.want("cold", "work")
}
