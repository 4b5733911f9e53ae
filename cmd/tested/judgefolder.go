package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"tested/internal/author/judgefolder"
	"tested/internal/report/terminal"
)

func judgeFolderCommand(global *globalFlags) *cobra.Command {
	var binary, architecture string
	command := &cobra.Command{
		Use:   "judge-folder DIR",
		Short: "Make a folder to commit as a Dodona judge",
		Long: `Make a folder with run, config.json, a static binary and the packs of --packs, ready
to commit as a Dodona judge repository. Its Dockerfile makes an image that holds the
cache. A second run renews the binary and the packs.`,
		Example: `  tested judge-folder my-judge
  tested judge-folder my-judge --packs packs --binary dist/tested-linux-amd64`,
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, arguments []string) (err error) {
			if binary == "" {
				if binary, err = os.Executable(); err != nil {
					return err
				}
			}
			if err := judgefolder.Write(arguments[0], binary, architecture, global.packs); err != nil {
				return err
			}
			if err := judgefolder.CheckSize(arguments[0]); err != nil {
				global.printer(os.Stderr).Print(0, terminal.Yellow, "warning: "+err.Error())
			}
			_, err = fmt.Printf("%s is ready to commit as a judge.\n", arguments[0])
			return err
		},
	}
	command.Flags().StringVar(&binary, "binary", "", "take the judge from `FILE` and not this program")
	command.Flags().StringVar(&architecture, "arch", judgefolder.DefaultArchitecture, "want a binary for `GOARCH`, that of the platform's servers")
	return command
}
