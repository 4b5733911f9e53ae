package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"tested/feedback"
	"tested/internal/author/batch"
	"tested/internal/author/exercise"
	"tested/internal/report/phrase"
	"tested/internal/report/progress"
	"tested/internal/report/terminal"
	"tested/internal/sandbox"
	"tested/internal/suite"
)

// batcher is one call of "tested batch".
type batcher struct {
	exerciseFlags
	// dirs holds every -e.
	dirs        folders
	exam        examFlags
	global      *globalFlags
	output      *output
	pool        progress.Pool
	results     string
	fresh, lint bool
	timeLimit   time.Duration
}

func batchCommand(global *globalFlags) *cobra.Command {
	b := &batcher{global: global}
	command := &cobra.Command{
		Use:   "batch SUBMISSION...",
		Short: "Grade a class's submissions to an exercise or an exam",
		Long: `Grade a class's submissions to one exercise: the given files, and those in its
language below the given folders. Writes a gradebook, or a table at a terminal,
and says which testcases failed most. A rerun judges only what is new or changed.

A download of Moodle or Canvas, or a folder with --students, gets a row for each
student. Then -e may be a folder of exercises, or be given several times.

Exits with 0 if all were graded, whatever their verdicts, and 2 otherwise.`,
		Example: `  tested batch -e loops class/*.py -o grades.csv
  tested batch -e loops class -o class.html
  tested batch -e exam moodle.zip --roster worksheet.csv -o grades.csv --feedback feedback.zip
  tested batch -e q1 -e q2 --students repositories -o overview.html`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, paths []string) error { return b.run(command.Context(), paths) },
	}
	b.addTo(command, global)
	b.exam.addTo(command)
	exercises := command.Flags().Lookup("exercise")
	exercises.Value, exercises.Usage = &b.dirs, "an exercise's `DIR`, or a folder of exercises; may be repeated (default: the current one)"
	b.output = addOutput(command, global, batch.Formats, func(f batch.Format) (string, string) { return f.Name, f.Extension })
	addPool(command, &b.pool)
	flags := command.Flags()
	flags.StringVar(&b.results, "results", "", "store each result in `DIR` (default: .tested-results beside the report)")
	addTimeLimit(command, &b.timeLimit)
	flags.BoolVar(&b.fresh, "fresh", false, "judge all submissions again")
	flags.BoolVar(&b.lint, "lint", false, "add the linter's remarks")
	return command
}

// prepare readies one exercise. The caller closes its job.
func (b *batcher) prepare(ctx context.Context, found *exercise.Exercise) (*batch.Batch, error) {
	job, err := found.BareJob(b.Choice, b.global.engine())
	if err == nil && job.ProgrammingLanguage != "" {
		_, err = job.Engine.Packs.Load(job.ProgrammingLanguage)
	}
	if err != nil {
		return nil, err
	}
	job.CaseTime, job.Adjust = b.timeLimit, func(s *suite.Suite) error {
		s.Parallel = false // submissions already run side by side
		return nil
	}
	exercise.SetLinter(&job, b.lint)
	class := &batch.Batch{Exercise: found, FixedLanguage: b.Language != "", Log: b.global.logger()}
	if class.Job, _, err = b.global.prepare(ctx, job); err != nil {
		return nil, err
	}
	if class.Suite, err = class.Job.Suite(""); err != nil {
		class.Job.Close()
		return nil, err
	}
	return class, nil
}

func settingsOf(class *batch.Batch) []string {
	return []string{filepath.Join(class.Job.Resources, class.Job.TestSuite), filepath.Join(class.Exercise.Dir, "config.json")}
}

// destination is where a batch's report goes, and in which format.
type destination struct {
	format batch.Format
	// path is empty for stdout.
	path string
	// outputs are what the report writes, unless that is a stream.
	outputs []string
}

// destination also settles where the results are stored.
func (b *batcher) destination(inputs []string) (to destination, err error) {
	if b.output.format == "" && !b.output.toFile() && isTerminal(os.Stdout) {
		b.output.format = "terminal"
	}
	at, err := b.output.choose(inputs...)
	if err != nil {
		return to, err
	}
	if to.format = batch.Formats[at]; b.output.toFile() {
		to.path = b.output.path
	} else if to.format.Name == "html" {
		return to, errors.New("--format html needs -o FILE, since it writes a page for each submission beside that")
	}
	// A device such as /dev/stdout has no folder to store results in, and can be written only once.
	if existing, _ := os.Stat(to.path); to.path != "" && (existing == nil || existing.Mode().IsRegular()) {
		b.results = cmp.Or(b.results, filepath.Join(filepath.Dir(to.path), ".tested-results"))
		to.outputs = []string{to.path, batch.PagesDir(to.path)}
	}
	b.results = cmp.Or(b.results, ".tested-results")
	return to, nil
}

func (to destination) lacksSummary() bool { return to.format.Name != "terminal" || to.path != "" }

// keepCurrent returns what to call after each result, so that a gradebook on disk is never far behind.
func (to destination) keepCurrent(write func() error) func() {
	var written time.Time
	return func() {
		if to.outputs != nil && to.format.Name == "csv" && time.Since(written) > time.Second {
			_, written = write(), time.Now() // the last write reports what goes wrong
		}
	}
}

func (b *batcher) writer(to destination, write func(batch.Target) error) func() error {
	return func() error {
		return b.output.write(func(out io.Writer, colour bool) error {
			return write(batch.Target{Writer: out, Path: to.path, Colour: colour})
		})
	}
}

// announce says what a teacher should know before the judging starts.
func (b *batcher) announce(taken int, stderr *terminal.Printer) {
	if taken > 0 {
		stderr.Print(0, terminal.Dim, fmt.Sprintf("took %s from %s; --fresh judges all again", terminal.Count(taken, "earlier result"), b.results))
	}
	if err := sandbox.Namespaces(); err != nil {
		stderr.Print(0, terminal.Yellow, "this machine gives no namespaces, so "+withoutNamespaces(err))
	}
}

func (b *batcher) run(ctx context.Context, paths []string) error {
	b.global.judgesMany = true
	if len(b.dirs) > 0 {
		b.dir = b.dirs[0]
	}
	stderr := b.global.printer(os.Stderr)
	if b.isExam(paths) {
		return b.runExam(ctx, paths, stderr)
	}
	return b.runFiles(ctx, paths, stderr)
}

func (b *batcher) runFiles(ctx context.Context, paths []string, stderr *terminal.Printer) error {
	found, err := b.open()
	if err != nil {
		return err
	}
	class, err := b.prepare(ctx, found)
	if err != nil {
		return err
	}
	defer class.Job.Close()
	passedOver, err := class.Add(paths)
	if len(passedOver) > 0 {
		stderr.Print(0, terminal.Yellow, fmt.Sprintf("passed over %s not in the exercise's language, such as %s", terminal.Count(len(passedOver), "file"), passedOver[0]))
	}
	if err != nil {
		return err
	}
	inputs := settingsOf(class)
	for _, entry := range class.Entries {
		inputs = append(inputs, entry.Path)
	}
	to, err := b.destination(inputs)
	if err != nil {
		return err
	}
	taken, err := class.Resume(b.results, b.fresh, to.outputs...)
	if err != nil {
		return fmt.Errorf("%w; choose another folder with --results", err)
	}
	b.announce(taken, stderr)
	write := b.writer(to, func(target batch.Target) error { return to.format.Write(class, target) })
	err = class.Run(ctx, b.pool, to.keepCurrent(write))
	if ctx.Err() != nil {
		err = fmt.Errorf("%w with %d left; the same command takes those up", errInterrupted, class.Count(feedback.NC))
	}
	if err := errors.Join(err, write()); err != nil {
		return err
	}
	if to.lacksSummary() {
		class.PrintSummary(stderr)
	}
	if at := slices.IndexFunc(class.Entries, func(e batch.Entry) bool { return e.Result.Verdict == feedback.TSF }); at >= 0 {
		first := class.Entries[at]
		return fmt.Errorf("%d could not be judged, such as %q: %s", class.Count(feedback.TSF), first.Name, phrase.Cause(first.Result.Judgement))
	}
	return nil
}
