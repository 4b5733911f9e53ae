package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tested/feedback"
	"tested/internal/author/exercise"
	"tested/internal/judge"
	"tested/internal/report"
	"tested/internal/report/phrase"
	"tested/internal/report/terminal"
	"tested/internal/suite"
)

// exerciseFlags say which exercise a command is about.
type exerciseFlags struct {
	dir string
	exercise.Choice
	variables variables
}

func (f *exerciseFlags) addTo(command *cobra.Command, global *globalFlags) {
	flags := command.Flags()
	flags.StringVarP(&f.dir, "exercise", "e", "", "the exercise's `DIR` (default: the current one)")
	flags.StringVarP(&f.Suite, "testsuite", "t", "", "use the suite in `FILE`")
	_ = command.MarkFlagDirname("exercise")
	addLanguageFlag(command, global, &f.Language, "the submission's `LANGUAGE` (default: by its extension)")
}

func addLanguageFlag(command *cobra.Command, global *globalFlags, into *string, usage string) {
	command.Flags().StringVarP(into, "programming_language", "p", "", usage)
	command.Flags().SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		if name == "programming-language" {
			name = "programming_language"
		}
		return pflag.NormalizedName(name)
	})
	_ = command.RegisterFlagCompletionFunc("programming_language", func(*cobra.Command, []string, string) ([]string, cobra.ShellCompDirective) {
		return global.library().Names(), cobra.ShellCompDirectiveNoFileComp
	})
}

// takeDir lets the exercise be the command's argument.
func (f *exerciseFlags) takeDir(arguments []string) error {
	if len(arguments) == 0 {
		return nil
	}
	if f.dir != "" {
		return errors.New("give the exercise once: as an argument or with -e")
	}
	f.dir = arguments[0]
	return nil
}

// open takes a suite's own folder for the exercise, if the suite is named and no exercise is.
func (f *exerciseFlags) open() (*exercise.Exercise, error) {
	if info, err := os.Stat(f.Suite); err == nil && !info.IsDir() && f.dir == "" && !exercise.Is(".") {
		return exercise.Load(filepath.Dir(f.Suite))
	}
	return exercise.Load(f.dir)
}

func (f *exerciseFlags) load(global *globalFlags) (*exercise.Exercise, exercise.Job, error) {
	found, err := f.open()
	if err != nil {
		return nil, exercise.Job{}, err
	}
	job, err := found.Job(f.Choice, global.engine())
	job.Variables = f.variables
	return found, job, err
}

// runner is one call of "tested run".
type runner struct {
	exerciseFlags
	global *globalFlags
	output *output
	tabs   []string
	// results is where TDIR is kept.
	results string
	// lint is nil to keep the exercise's own setting.
	lint           *bool
	keep, openData bool
	timeLimit      time.Duration
}

func runCommand(global *globalFlags) *cobra.Command {
	r := &runner{global: global}
	var full, watch, lint bool
	command := &cobra.Command{
		Use:   "run [DIR]",
		Short: "Judge one submission to an exercise",
		Long: `Judge one submission to an exercise, by default its own solution.

Exits with 0 if it is accepted, 1 if it is not, and 2 if it could not be judged.`,
		Example: `  tested run exercise/simple-example
  tested run -e exercise/simple-example -s exercise/simple-example/wrong.py
  tested run exercise/kattis-example -s attempt.cpp --time-limit 2
  tested run exercise/moe-standard -s attempt.c --format metafile --results testing
  tested run --watch --tab Echo
  tested run -s attempt.py -o feedback.html`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, arguments []string) error {
			if err := r.takeDir(arguments); err != nil {
				return err
			}
			if full {
				r.output.format = "jsonl"
			}
			if command.Flags().Changed("lint") {
				r.lint = &lint
			}
			if watch {
				return r.watch(command.Context())
			}
			return r.reportFailure(r.once(command.Context()))
		},
	}
	r.addTo(command, global)
	r.output = addOutput(command, global, report.Formats, func(f report.Format) (string, string) { return f.Name, f.Extension })
	flags := command.Flags()
	flags.StringVarP(&r.Submission, "submission", "s", "", "judge `FILE`, a folder or a zip, and not the exercise's solution")
	flags.BoolVar(&r.openData, "open-data", false, "take the submission as output files, and not as code")
	addTimeLimit(command, &r.timeLimit)
	flags.BoolVarP(&full, "full", "f", false, "the same as --format jsonl")
	flags.StringArrayVar(&r.tabs, "tab", nil, "run only the tab called `NAME`; can be repeated")
	flags.BoolVar(&r.keep, "keep", false, "leave the generated code in a folder, and say where")
	flags.BoolVarP(&watch, "watch", "w", false, "judge again whenever a file changes")
	flags.BoolVar(&lint, "lint", false, "run the linter, or with --lint=false do not (default: as the exercise says)")
	addVariables(command, &r.variables)
	flags.StringVar(&r.results, "results", "", "keep TDIR, with the logs and each test's output, in `DIR`")
	command.MarkFlagsMutuallyExclusive("watch", "results")
	command.MarkFlagsMutuallyExclusive("full", "format")
	return command
}

func (r *runner) once(ctx context.Context) error {
	found, job, err := r.load(r.global)
	if err != nil {
		return err
	}
	format, err := r.output.choose(job.Source, filepath.Join(job.Resources, job.TestSuite), filepath.Join(found.Dir, "config.json"))
	if err != nil {
		return err
	}
	source, err := exercise.SourceText(job.Source)
	if err != nil {
		return err
	}
	prepared, handedIn, err := r.prepare(ctx, job)
	if err != nil {
		return err
	}
	defer prepared.Close()
	if r.output.toFile() {
		handedIn.Private = []string{r.output.path} // an earlier report holds answers
	}
	endRecords, err := r.keepRecords(&handedIn)
	if err != nil {
		return err
	}
	var judgement *feedback.Judgement
	err = r.output.write(func(out io.Writer, colour bool) error {
		writer := report.Formats[format].New(out, report.Subject{
			Exercise: found.Name(), Submission: job.Source, Source: source,
			NaturalLanguage: job.NaturalLanguage, OutputLimit: job.OutputLimit, Colour: colour,
		})
		handedIn.Listener = writer
		if judgement, err = r.judge(ctx, prepared, handedIn); ctx.Err() != nil {
			return errInterrupted // an earlier report in the file is worth more than this one
		}
		return errors.Join(err, writer.Err())
	})
	if err := errors.Join(err, endRecords(judgement)); err != nil {
		return err
	}
	if s, err := prepared.Suite(""); err == nil && format > 0 && found.Format != nil {
		r.global.warn(s)
	}
	r.tellAuthor(judgement, format)
	return exitFor(judgement.Status)
}

// prepare applies the flags. It leaves a broken suite for the judgement to report, unless a flag needs the suite.
func (r *runner) prepare(ctx context.Context, job exercise.Job) (*exercise.Prepared, judge.Submission, error) {
	job.Options.OpenData, job.CaseTime = job.Options.OpenData || r.openData, r.timeLimit
	if r.lint != nil {
		exercise.SetLinter(&job, *r.lint)
	}
	if len(r.tabs) > 0 {
		job.Adjust = func(s *suite.Suite) error { return exercise.KeepTabs(s, job.TestSuite, r.tabs) }
	}
	prepared, handedIn, err := r.global.prepare(ctx, job)
	if err != nil && ctx.Err() != nil {
		return nil, handedIn, errInterrupted
	} else if err != nil {
		return nil, handedIn, err
	}
	switch s, broken := prepared.Suite(""); {
	case broken != nil && (len(r.tabs) > 0 || r.timeLimit > 0):
		err = broken
	case broken != nil || !s.Programs:
	case job.ProgrammingLanguage == "" && !prepared.IsOpenData():
		err = fmt.Errorf("%s is in no language that has a pack; name its language with -p", job.Source)
	case r.lint == nil:
		// A contest's programs are linted only on request.
		job = prepared.Job
		exercise.SetLinter(&job, false)
		job.Suite = s
		prepared = prepared.Vary(job)
	}
	if err != nil {
		prepared.Close()
	}
	return prepared, handedIn, err
}

func (r *runner) judge(ctx context.Context, prepared *exercise.Prepared, handedIn judge.Submission) (*feedback.Judgement, error) {
	if !r.keep {
		return prepared.Judge(ctx, handedIn), nil
	}
	root, err := os.MkdirTemp("", "tested-kept-")
	if err != nil {
		return nil, err
	}
	defer fmt.Fprintln(os.Stderr, "the generated code is in", filepath.Join(root, "workdir", ".tested"))
	return prepared.JudgeIn(ctx, root, handedIn), nil
}

// tellAuthor says on stderr what a report in a file, or one for students, would keep from whoever ran it.
func (r *runner) tellAuthor(judgement *feedback.Judgement, format int) {
	stderr := r.global.printer(os.Stderr)
	if r.output.toFile() {
		stderr.Print(0, terminal.GradeStyle(judgement.Grade), fmt.Sprintf("%s, %s; wrote %s", phrase.Grade(judgement.Grade), phrase.Total(judgement), r.output.path))
	}
	if judgement.Status == feedback.InternalError && (format > 0 || r.output.toFile()) {
		stderr.Print(0, terminal.Plain, "tested: "+phrase.Cause(judgement))
	}
}

func exitFor(status feedback.Status) error {
	switch status {
	case feedback.Correct:
		return nil
	case feedback.InternalError:
		return exitCannotJudge
	default:
		return exitRejected
	}
}
