package main

import (
	"cmp"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"tested/internal/author/export"
	"tested/internal/report/terminal"
)

// exportTarget is one thing that "tested export" can make.
type exportTarget struct {
	flag, usage string
	// output is where it goes by default.
	output string
	make   func(export.Request) (*export.Bundle, error)
}

var exportTargets = []exportTarget{
	{"student", "write a course for students, without solutions and secret tests", "handout", export.ForStudents},
	{"gradescope", "write the autograder of an exercise", "autograder.zip", export.ForGradescope},
	{"dodona", "write a Dodona exercise for each language, with its statement and boilerplate", "dodona", export.ForDodona},
}

func exportCommand(global *globalFlags) *cobra.Command {
	var request export.Request
	var output string
	command := &cobra.Command{
		Use:   "export [DIR]",
		Short: "Write exercises for students or for a platform",
		Long:  "Write the exercise in a folder, or all below it, for students or for a platform. Nothing that exists is replaced.",
		Example: `  tested export --student course -o handout.zip
  tested export --gradescope course/loops -o autograder.zip
  tested export --dodona course/loops -p java,kotlin -o repository/loops`,
		Args: cobra.MaximumNArgs(1),
	}
	flags := command.Flags()
	var names []string
	for _, target := range exportTargets {
		flags.Bool(target.flag, false, fmt.Sprintf("%s (by default to %s)", target.usage, target.output))
		names = append(names, target.flag)
	}
	command.MarkFlagsOneRequired(names...)
	command.MarkFlagsMutuallyExclusive(names...)
	flags.StringVarP(&output, "output", "o", "", "write to `PATH`: a new folder, or a zip if it ends so")
	flags.StringSliceVarP(&request.Languages, "programming_language", "p", nil, "export for the `LANGUAGES` in this list (default: the exercise's)")
	flags.StringVar(&request.Binary, "binary", "", "for Gradescope, take the judge from `FILE` and not this program")
	flags.StringVar(&request.Setup, "setup", "", "for Gradescope, run the script in `FILE` first, to install a toolchain")
	command.RunE = func(command *cobra.Command, arguments []string) (err error) {
		request.Engine, request.Dir = global.engine(), orHere(arguments)[0]
		if request.Binary == "" {
			if request.Binary, err = os.Executable(); err != nil {
				return err
			}
		}
		for _, target := range exportTargets {
			if chosen, _ := flags.GetBool(target.flag); chosen {
				return writeExport(global, target, request, cmp.Or(output, target.output))
			}
		}
		return command.Help()
	}
	return command
}

func writeExport(global *globalFlags, target exportTarget, request export.Request, output string) error {
	bundle, err := target.make(request)
	if err == nil {
		err = bundle.Write(output)
	}
	if err != nil {
		return err
	}
	for _, note := range bundle.Notes {
		global.printer(os.Stderr).Print(0, terminal.Yellow, note)
	}
	_, err = fmt.Printf("wrote %s to %s\n", terminal.Count(len(bundle.Files), "file"), output)
	return err
}
