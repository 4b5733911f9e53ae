package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"tested/internal/author/judgefolder"
)

func judgeFolderCommand(global *globalFlags) *cobra.Command {
	var binary string
	command := &cobra.Command{
		Use:   "judge-folder DIR",
		Short: "Make a folder to commit as a Dodona judge",
		Long: `Make a folder with run, config.json, a static binary and the packs of --packs, ready
to commit as a Dodona judge repository. A second run renews the binary and the packs.`,
		Example: `  tested judge-folder my-judge
  tested judge-folder my-judge --packs packs --binary dist/tested-linux-amd64`,
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, arguments []string) (err error) {
			if binary == "" {
				if binary, err = os.Executable(); err != nil {
					return err
				}
			}
			if err := judgefolder.Write(arguments[0], binary, global.packs); err != nil {
				return err
			}
			_, err = fmt.Printf("%s is ready to commit as a judge.\n", arguments[0])
			return err
		},
	}
	command.Flags().StringVar(&binary, "binary", "", "take the judge from `FILE` and not this program")
	return command
}
