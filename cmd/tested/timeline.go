package main

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tested/internal/author/exercise"
	"tested/internal/judge"
	"tested/internal/report/terminal"
	"tested/internal/suite"
	"tested/internal/text/excerpt"
)

func timelineCommand(global *globalFlags) *cobra.Command {
	var flags exerciseFlags
	command := &cobra.Command{
		Use:   "timeline [DIR]",
		Short: "List the steps and hooks that a judgement would run",
		Example: `  tested timeline exercise/generated-data
  tested timeline exercise/moe-standard --set 'PRE_RUN_HOOK=touch $BOXDIR/ready'`,
		Args: cobra.MaximumNArgs(1),
	}
	flags.addTo(command, global)
	addVariables(command, &flags.variables)
	command.RunE = func(_ *cobra.Command, arguments []string) error {
		if err := flags.takeDir(arguments); err != nil {
			return err
		}
		found, err := flags.open()
		if err != nil {
			return err
		}
		job, err := found.BareJob(flags.Choice, global.engine())
		if err != nil {
			return err
		}
		job.Variables = flags.variables
		s, err := exercise.LoadSuite(job)
		if err != nil && judge.MayGenerateSuite(job.Hooks) {
			global.printer(os.Stderr).Print(0, terminal.Plain, "the suite's own hooks are left out: "+err.Error())
			s = &suite.Suite{}
		} else if err != nil {
			return err
		}
		global.warn(s)
		main, test := job.Timelines(s)
		printer := global.printer(os.Stdout)
		printSteps(printer, "Main pipeline", main)
		printSteps(printer, "Pipeline of each test", test)
		return printer.Err()
	}
	return command
}

func printSteps(printer *terminal.Printer, title string, steps []judge.Step) {
	printer.Print(0, terminal.Bold, title)
	for _, step := range steps {
		line, style := fmt.Sprintf("%4d  %s", step.Time, excerpt.Line(step.Name)), terminal.Plain
		if hook := step.Hook; hook != nil && hook.Pos.File != "" {
			line, style = fmt.Sprintf("%s  (hook, %s)", line, hook.Pos), terminal.Bold
		}
		if step.Hook != nil && step.Hook.Only != nil {
			line += " for " + excerpt.Line(strings.Join(slices.Sorted(maps.Keys(step.Hook.Only)), ", "))
		}
		printer.Print(0, style, line)
	}
}

// warn prints a suite's warnings on stderr.
func (g *globalFlags) warn(s *suite.Suite) {
	for _, warning := range s.Warnings {
		g.printer(os.Stderr).Print(0, terminal.Plain, fmt.Sprintf("%s: warning: %s", warning.Pos, warning.Message))
	}
}
