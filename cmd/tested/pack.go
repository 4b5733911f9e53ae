package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/spf13/cobra"

	"tested/internal/author/packkit"
	"tested/internal/report/terminal"
	"tested/internal/text/files"
)

func packCommand(global *globalFlags) *cobra.Command {
	command := &cobra.Command{
		Use: "pack", Short: "Write and test a language pack", Args: cobra.NoArgs,
		Example: `  tested pack new packs/lua
  tested pack test packs/lua`,
		// Without it, a misspelt subcommand would print the help and succeed.
		RunE: func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(packNewCommand(), packTestCommand(global))
	return command
}

func packNewCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "new NAME",
		Short:   "Start a pack in a new folder",
		Long:    "Start a pack in the new folder NAME, which may be a path. Its last part names the language.",
		Example: "  tested pack new packs/lua",
		Args:    cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, arguments []string) error {
			if err := packkit.NewSkeleton(arguments[0]); err != nil {
				return err
			}
			_, err := fmt.Printf("Made %s. \"tested pack test\" on that folder lists what is to do.\n", arguments[0])
			return err
		},
	}
}

func packTestCommand(global *globalFlags) *cobra.Command {
	var keep, names string
	var selection packkit.Selection
	command := &cobra.Command{
		Use:   "test DIR|NAME",
		Short: "Run the conformance suite and the corpus of a pack",
		Long: `Run the conformance suite on the pack in a folder, or on the one with this name.
Then judge the programs of its corpus, and compare each with a plain run.

Exits with 0 if it conforms, 1 if it does not, and 2 if it could not be tried.`,
		Example: `  tested pack test python
  tested pack test python --corpus '^files/'
  tested pack test packs/lua --keep /tmp/lua`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, arguments []string) (err error) {
			name, err := global.choosePack(arguments[0])
			if err != nil {
				return err
			}
			if command.Flags().Changed("corpus") {
				if selection.Names, err = regexp.Compile(names); err != nil {
					return fmt.Errorf("--corpus: %w", err)
				}
			}
			dir := keep
			if dir == "" {
				if dir, err = os.MkdirTemp("", "tested-"); err != nil {
					return err
				}
				defer func() { err = errors.Join(err, files.Remove(dir)) }()
			}
			if dir, err = filepath.Abs(dir); err != nil {
				return err
			}
			trial, err := packkit.NewTrial(global.engine(), name, dir)
			if err != nil {
				return err
			}
			return tryPack(command.Context(), trial, selection, global.printer(os.Stdout))
		},
	}
	command.Flags().StringVar(&keep, "keep", "", "judge in `DIR`, and leave the generated code there")
	command.Flags().StringVar(&names, "corpus", "", "run only the corpus's programs whose file/name matches `REGEX`")
	command.Flags().IntVar(&selection.Sample, "sample", -1, "run at most `N` of the corpus's programs, or all if negative")
	return command
}

func tryPack(ctx context.Context, trial *packkit.Trial, selection packkit.Selection, out *terminal.Printer) error {
	notes, err := packkit.Unfinished(trial.Generator.Pack)
	if err != nil {
		return err
	}
	if len(notes) > 0 {
		out.Print(0, terminal.Bold, `Still to do; delete each "TO DO" note when it is done:`)
		out.Print(0, terminal.Plain, strings.Join(notes, "\n"))
		return cmp.Or[error](out.Err(), exitRejected)
	}
	table, err := trial.Corpus(ctx, selection)
	if err != nil {
		return err
	}
	if selection.Names == nil {
		conformance, err := trial.Conformance(ctx)
		if err != nil {
			return err
		}
		table = append(conformance, table...)
	}
	if table.Print(out); table.Passed() {
		return out.Err()
	}
	return cmp.Or[error](out.Err(), exitRejected)
}

// choosePack takes a pack's name, or its folder, which then goes before all other packs.
func (g *globalFlags) choosePack(choice string) (name string, err error) {
	_, err = os.Stat(filepath.Join(choice, "pack.yaml"))
	if err != nil && filepath.Base(choice) == choice && choice != "." {
		return choice, nil
	} else if err != nil {
		return "", fmt.Errorf("%s is not a pack: %w", choice, err)
	}
	g.packs = append([]string{choice}, g.packs...)
	absolute, err := filepath.Abs(choice)
	return filepath.Base(absolute), err
}
