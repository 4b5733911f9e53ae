package main

import (
	"io"

	"github.com/spf13/cobra"

	"tested/internal/author/validate"
	"tested/internal/report/terminal"
	"tested/internal/text/textio"
)

func validateCommand(global *globalFlags) *cobra.Command {
	var strict bool
	command := &cobra.Command{
		Use:   "validate [PATH...]",
		Short: "Check suites and configurations without running code",
		Long: `Check suites and configurations without running code: the given files, and all
below the given folders. Says in which languages each suite can be solved.

Exits with 0 if there are no errors, 1 if there are, and 2 if there is nothing to check.`,
		Example: `  tested validate
  tested validate loops/evaluation/suite.yaml
  tested validate --strict --format json course`,
	}
	formats := [][2]string{{"terminal", ".txt"}, {"json", ".json"}}
	to := addOutput(command, global, formats, func(f [2]string) (string, string) { return f[0], f[1] })
	command.Flags().BoolVar(&strict, "strict", false, "fail on warnings too")
	command.RunE = func(_ *cobra.Command, paths []string) error {
		format, err := to.choose(paths...)
		if err != nil {
			return err
		}
		found, err := validate.Paths(orHere(paths), global.engine())
		if err != nil {
			return err
		}
		err = to.write(func(out io.Writer, colour bool) error {
			if formats[format][0] == "json" {
				return textio.WriteJSON(out, found)
			}
			printer := &terminal.Printer{Out: out, Colour: colour}
			found.Print(printer)
			return printer.Err()
		})
		if err == nil && (found.Errors > 0 || strict && found.Warnings > 0) {
			return exitRejected
		}
		return err
	}
	return command
}

func orHere(paths []string) []string {
	if len(paths) == 0 {
		return []string{"."}
	}
	return paths
}
