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
		Short: "Grade a class's submissions to one exercise",
		Long: `Grade a class's submissions to one exercise: the given files, and those in its
language below the given folders. Writes a gradebook, or a table at a terminal,
and says which testcases failed most. A rerun judges only what is new or changed.

Exits with 0 if all were graded, whatever their verdicts, and 2 otherwise.`,
		Example: `  tested batch -e loops class/*.py -o grades.csv
  tested batch -e loops class -o class.html`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, paths []string) error { return b.run(command.Context(), paths) },
	}
	b.addTo(command, global)
	b.output = addOutput(command, global, batch.Formats, func(f batch.Format) (string, string) { return f.Name, f.Extension })
	addPool(command, &b.pool)
	flags := command.Flags()
	flags.StringVar(&b.results, "results", "", "store each result in `DIR` (default: .tested-results beside the report)")
	addTimeLimit(command, &b.timeLimit)
	flags.BoolVar(&b.fresh, "fresh", false, "judge all submissions again")
	flags.BoolVar(&b.lint, "lint", false, "add the linter's remarks")
	return command
}

func (b *batcher) load(ctx context.Context, paths []string, stderr *terminal.Printer) (*batch.Batch, error) {
	found, err := b.open()
	if err != nil {
		return nil, err
	}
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
	class := &batch.Batch{Exercise: found, FixedLanguage: b.Language != ""}
	if class.Job, _, err = b.global.prepare(ctx, job); err != nil {
		return nil, err
	}
	if class.Suite, err = class.Job.Suite(""); err != nil {
		return class, err
	}
	passedOver, err := class.Add(paths)
	if len(passedOver) > 0 {
		stderr.Print(0, terminal.Yellow, fmt.Sprintf("passed over %s not in the exercise's language, such as %s", terminal.Count(len(passedOver), "file"), passedOver[0]))
	}
	return class, err
}

func (b *batcher) format(class *batch.Batch) (batch.Format, error) {
	if b.output.format == "" && !b.output.toFile() && isTerminal(os.Stdout) {
		b.output.format = "terminal"
	}
	inputs := []string{filepath.Join(class.Job.Resources, class.Job.TestSuite), filepath.Join(class.Exercise.Dir, "config.json")}
	for _, entry := range class.Entries {
		inputs = append(inputs, entry.Path)
	}
	at, err := b.output.choose(inputs...)
	if err == nil && batch.Formats[at].Name == "html" && !b.output.toFile() {
		err = errors.New("--format html needs -o FILE, since it writes a page for each submission beside that")
	}
	return batch.Formats[at], err
}

func (b *batcher) run(ctx context.Context, paths []string) error {
	b.global.judgesMany = true
	stderr := b.global.printer(os.Stderr)
	class, err := b.load(ctx, paths, stderr)
	if class != nil {
		defer class.Job.Close()
	}
	if err != nil {
		return err
	}
	format, err := b.format(class)
	if err != nil {
		return err
	}
	var path string
	var outputs []string
	if b.output.toFile() {
		path, outputs = b.output.path, []string{b.output.path, batch.PagesDir(b.output.path)}
	}
	// A device such as /dev/stdout has no folder to store results in, and can be written only once.
	existing, _ := os.Stat(path)
	isFile := path != "" && (existing == nil || existing.Mode().IsRegular())
	if isFile {
		b.results = cmp.Or(b.results, filepath.Join(filepath.Dir(path), ".tested-results"))
	} else {
		b.results, outputs = cmp.Or(b.results, ".tested-results"), nil
	}
	taken, err := class.Resume(b.results, b.fresh, outputs...)
	if err != nil {
		return fmt.Errorf("%w; choose another folder with --results", err)
	}
	if taken > 0 {
		stderr.Print(0, terminal.Dim, fmt.Sprintf("took %s from %s; --fresh judges all again", terminal.Count(taken, "earlier result"), b.results))
	}
	if err := sandbox.Namespaces(); err != nil {
		stderr.Print(0, terminal.Yellow, "this machine gives no namespaces, so "+withoutNamespaces(err))
	}
	write := func() error {
		return b.output.write(func(out io.Writer, colour bool) error {
			return format.Write(class, batch.Target{Writer: out, Path: path, Colour: colour})
		})
	}
	var written time.Time
	err = class.Run(ctx, b.pool, func(batch.Entry) {
		if isFile && format.Name == "csv" && time.Since(written) > time.Second {
			_, written = write(), time.Now() // the last write reports what goes wrong
		}
	})
	if ctx.Err() != nil {
		err = fmt.Errorf("%w with %d left; the same command takes those up", errInterrupted, class.Count(feedback.NC))
	}
	if err := errors.Join(err, write()); err != nil {
		return err
	}
	if format.Name != "terminal" || path != "" {
		class.PrintSummary(stderr)
	}
	if at := slices.IndexFunc(class.Entries, func(e batch.Entry) bool { return e.Result.Verdict == feedback.TSF }); at >= 0 {
		first := class.Entries[at]
		return fmt.Errorf("%d could not be judged, such as %q: %s", class.Count(feedback.TSF), first.Name, phrase.Cause(first.Result.Judgement))
	}
	return nil
}
