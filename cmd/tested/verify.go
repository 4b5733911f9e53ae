package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tested/internal/author/verify"
	"tested/internal/report/progress"
	"tested/internal/report/terminal"
)

var errInterrupted = errors.New("interrupted")

// addPool gives a command --jobs, and a progress bar where someone can see it.
func addPool(command *cobra.Command, pool *progress.Pool) {
	command.Flags().IntVarP(&pool.Workers, "jobs", "j", runtime.GOMAXPROCS(0), "judge `N` submissions at a time")
	command.PreRunE = func(*cobra.Command, []string) error {
		if pool.Workers < 1 {
			return fmt.Errorf("--jobs: got %d, want 1 or more", pool.Workers)
		}
		if isTerminal(os.Stderr) {
			pool.Bar = os.Stderr
		}
		return nil
	}
}

func verifyCommand(global *globalFlags) *cobra.Command {
	var options verify.Options
	var strict bool
	command := &cobra.Command{
		Use:   "verify [PATH...]",
		Short: "Judge the model solutions of every exercise below some folders",
		Long: `Judge the model solutions of every exercise below some folders, and warn of suites
that accept an empty submission. Hold the submissions of problem packages, and those
in solution/expected_grades.yaml, against their expected grades. Run a package's input
validators on its data.
Exercises for other judges are skipped and counted.

Exits with 0 if no solution fails and no exercise is broken, 1 otherwise, and 2 if
nothing could be judged.`,
		Example: `  tested verify
  tested verify course/loops course/lists
  tested verify exercise/kattis-example --gradetree-depth 2
  tested verify --strict -o report.xml course`,
	}
	to := addOutput(command, global, verify.Formats, func(f verify.Format) (string, string) { return f.Name, f.Extension })
	addPool(command, &options.Pool)
	flags := command.Flags()
	flags.BoolVar(&strict, "strict", false, "fail on warnings and on exercises that could not be checked too")
	flags.BoolVar(&options.Lint, "lint", false, "warn of what the linter finds in the solutions")
	flags.BoolVar(&options.SkipEmpty, "skip-empty", false, "do not try an empty submission")
	flags.IntVar(&options.TreeDepth, "gradetree-depth", 0, "print the grades of groups to depth `N`, with the unexpected ones marked")
	flags.BoolVar(&options.Margin, "time-margin", false, "warn if a package's slow submissions get another grade with its safety margin")
	addTimeLimit(command, &options.TimeLimit)
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		return pflag.NormalizedName(strings.ReplaceAll(name, "gradetree_", "gradetree-"))
	})
	command.RunE = func(command *cobra.Command, paths []string) error {
		format, err := to.choose()
		if err != nil {
			return err
		}
		stderr := global.printer(os.Stderr)
		global.judgesMany = true
		options.Engine = global.engine()
		var telling sync.Mutex
		options.Surprise = func(row verify.Row, text string) {
			telling.Lock()
			defer telling.Unlock()
			if options.Pool.Bar != nil {
				progress.Erase(options.Pool.Bar)
			}
			stderr.Print(0, terminal.Red, fmt.Sprintf("unexpected  %s: %s", row.Name(), text))
		}
		options.Progress = tellProgress(stderr, options.Pool.Bar, &telling)
		options.Each = func(row verify.Row) {
			telling.Lock()
			defer telling.Unlock()
			// Someone who is waiting can start on it.
			if options.Pool.Bar != nil && (row.Outcome == verify.Failed && row.Unexpected == nil || row.Outcome == verify.Broken) {
				stderr.Print(0, terminal.Red, fmt.Sprintf("%s  %s", row.Outcome, row.Name()))
			}
		}
		report, err := verify.Paths(command.Context(), orHere(paths), options)
		if command.Context().Err() != nil {
			return errInterrupted
		} else if err != nil {
			return err
		}
		if err := to.write(func(out io.Writer, colour bool) error { return verify.Formats[format].Write(report, out, colour) }); err != nil {
			return err
		}
		if to.toFile() {
			stderr.Print(0, terminal.Plain, report.Summary())
		}
		return exitForVerification(report, strict)
	}
	return command
}

// tellProgress returns what says, now and then, how far a long package has come. A short one stays silent.
func tellProgress(stderr *terminal.Printer, bar io.Writer, telling *sync.Mutex) func(verify.Row, int, int) {
	const pause = 5 * time.Second
	last := time.Now()
	return func(row verify.Row, done, total int) {
		telling.Lock()
		defer telling.Unlock()
		if time.Since(last) < pause {
			return
		}
		if last = time.Now(); bar != nil {
			progress.Erase(bar)
		}
		stderr.Print(0, terminal.Dim, fmt.Sprintf("%s: %d/%d cases", row.Name(), done, total))
	}
}

func exitForVerification(report *verify.Report, strict bool) error {
	switch {
	case report.Count(verify.Failed)+report.Count(verify.Broken) > 0, strict && report.Count(verify.Unchecked)+report.Warnings() > 0:
		return exitRejected
	case !report.Judged():
		return errors.New("no solution could be judged")
	}
	return nil
}
