package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"tested/internal/pack"
	"tested/internal/packkit"
	"tested/internal/workspace"
)

func packCommand(global *globalFlags) *cobra.Command {
	command := &cobra.Command{
		Use: "pack", Short: "Write and test a language pack", Args: cobra.NoArgs,
		// Without it, a misspelt subcommand would print the help and succeed.
		RunE: func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(packTestCommand(global))
	return command
}

func packTestCommand(global *globalFlags) *cobra.Command {
	var keep string
	command := &cobra.Command{
		Use:   "test DIR|NAME",
		Short: "Run the conformance suite on a pack",
		Long: `Run the conformance suite on the pack in a folder, or on the one with this name.

Exits with 0 if it conforms, 1 if it does not, and 2 if it could not be tried.`,
		Example: `  tested pack test python
  tested pack test packs/lua --keep /tmp/lua`,
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, arguments []string) (err error) {
			packs, name, err := choosePack(global.library(), arguments[0])
			if err != nil {
				return err
			}
			dir := keep
			if dir == "" {
				if dir, err = os.MkdirTemp("", "tested-"); err != nil {
					return err
				}
				defer func() { err = errors.Join(err, workspace.RemoveAll(dir)) }()
			}
			if dir, err = filepath.Abs(dir); err != nil {
				return err
			}
			trial, err := packkit.NewTrial(packs, name, dir)
			if err != nil {
				return err
			}
			trial.Log = global.logger()
			table, err := trial.Conformance(command.Context())
			if err != nil {
				return err
			}
			if _, err := fmt.Print(table); err != nil || table.Passed() {
				return err
			}
			return exitRejected
		},
	}
	command.Flags().StringVar(&keep, "keep", "", "judge in `DIR`, and leave the generated code there")
	return command
}

// choosePack takes a pack's folder, or else its name.
func choosePack(packs pack.Library, choice string) (pack.Library, string, error) {
	_, err := os.Stat(filepath.Join(choice, "pack.yaml"))
	if err != nil && filepath.Base(choice) == choice && choice != "." {
		return packs, choice, nil
	} else if err != nil {
		return packs, "", fmt.Errorf("%s is not a pack: %w", choice, err)
	}
	absolute, err := filepath.Abs(choice)
	return pack.Library{Dirs: append([]string{choice}, packs.Dirs...)}, filepath.Base(absolute), err
}
