package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"tested/internal/format/moe"
)

// bundledJudges returns Moe's own judges as commands, for the command lines and scripts of its tasks.
func bundledJudges() (commands []*cobra.Command) {
	if self, err := os.Executable(); err == nil {
		moe.Binary = self
	}
	for _, name := range moe.Judges {
		commands = append(commands, &cobra.Command{
			Use: name + " [OPTION...] OUTPUT CORRECT", Hidden: true, DisableFlagParsing: true,
			RunE: func(_ *cobra.Command, arguments []string) error {
				finished := moe.Judge(name, arguments)
				fmt.Print(finished.Stdout)
				if fmt.Fprint(os.Stderr, finished.Stderr); finished.Code != 0 {
					return exitCode(finished.Code)
				}
				return nil
			},
		})
	}
	return commands
}
