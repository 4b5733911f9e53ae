package main

import (
	"errors"
	"os"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"tested/feedback"
	"tested/internal/exercise"
	"tested/internal/report/terminal"
)

func runCommand(global *globalFlags) *cobra.Command {
	var dir string
	var choice exercise.Choice
	var full bool
	command := &cobra.Command{
		Use:   "run [DIR]",
		Short: "Judge one submission to an exercise",
		Long: `Judge one submission to an exercise, by default its own solution.

Exits with 0 if it is accepted, 1 if it is not, and 2 if it could not be judged.`,
		Example: `  tested run exercise/simple-example
  tested run -e exercise/simple-example -s exercise/simple-example/wrong.py`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, arguments []string) error {
			if len(arguments) > 0 {
				if dir != "" {
					return errors.New("give the exercise once: as an argument or with -e")
				}
				dir = arguments[0]
			}
			found, err := exercise.Load(dir)
			if err != nil {
				return err
			}
			job, err := found.Job(choice, global.library())
			if err != nil {
				return err
			}
			job.Log = global.logger()
			var writer interface {
				feedback.Listener
				Err() error
			} = terminal.New(os.Stdout)
			if full {
				writer = feedback.NewDodonaWriter(os.Stdout, job.OutputLimit, job.NaturalLanguage)
			}
			job.Listener = writer
			result, err := found.Judge(command.Context(), job)
			if err = errors.Join(err, writer.Err()); err != nil {
				return err
			}
			return exitFor(result.Status)
		},
	}
	flags := command.Flags()
	flags.StringVarP(&dir, "exercise", "e", "", "the exercise's `DIR` (default: the current one)")
	flags.StringVarP(&choice.Submission, "submission", "s", "", "judge `FILE` and not the exercise's solution")
	flags.StringVarP(&choice.Suite, "testsuite", "t", "", "use the suite in `FILE`")
	flags.StringVarP(&choice.Language, "programming_language", "p", "", "the submission's `LANGUAGE`")
	flags.BoolVarP(&full, "full", "f", false, "print Dodona's JSON lines")
	flags.SetNormalizeFunc(func(_ *pflag.FlagSet, name string) pflag.NormalizedName {
		if name == "programming-language" {
			name = "programming_language"
		}
		return pflag.NormalizedName(name)
	})
	return command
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
