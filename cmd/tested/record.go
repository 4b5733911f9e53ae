package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/spf13/cobra"

	"tested/internal/author/record"
	"tested/internal/report/terminal"
	"tested/internal/text/textio"
)

func recordCommand(global *globalFlags) *cobra.Command {
	var chosen exerciseFlags
	var update, dryRun bool
	command := &cobra.Command{
		Use:   "record [DIR]",
		Short: "Write the model solution's results into the suite as expected values",
		Long: `Run the model solution, and write what it returns, prints and raises into the
suite wherever that expects nothing yet. Comments and layout stay as they are.

Exits with 0 if the solution then passes, 1 if it does not, and 2 if it could not be run.`,
		Example: `  tested record loops
  tested record --update --dry-run loops`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, arguments []string) error {
			if err := chosen.takeDir(arguments); err != nil {
				return err
			}
			_, job, err := chosen.load(global)
			if err != nil {
				return err
			}
			recording, err := record.Solution(command.Context(), job, update)
			if err == nil && recording.Values > 0 && !dryRun {
				err = recording.Save()
			}
			if err != nil {
				return err
			}
			return printRecording(global.printer(os.Stdout), recording, dryRun)
		},
	}
	chosen.addTo(command, global)
	flags := command.Flags()
	flags.StringVarP(&chosen.Submission, "submission", "s", "", "run `FILE` and not the exercise's solution")
	flags.BoolVar(&update, "update", false, "also replace the expected values that differ")
	flags.BoolVarP(&dryRun, "dry-run", "n", false, "show the changes, and write nothing")
	return command
}

func printRecording(p *terminal.Printer, r *record.Recording, dryRun bool) error {
	styles := map[byte]terminal.Style{'+': terminal.Green, '-': terminal.Red, '@': terminal.Dim}
	for line := range strings.Lines(udiff.Unified(r.Path, r.Path, textio.File([]byte(r.Before)), textio.File([]byte(r.After)))) {
		p.Print(0, styles[line[0]], line)
	}
	for _, problem := range r.Left {
		p.Print(0, terminal.Yellow, problem.Error())
	}
	summary := "recorded %s in %s"
	if dryRun {
		summary = "would record %s in %s"
	}
	p.Print(0, terminal.Bold, fmt.Sprintf(summary, terminal.Count(r.Values, "value"), r.Path))
	if p.Err() == nil && len(r.Left) > 0 {
		return exitRejected
	}
	return p.Err()
}
