package program

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"tested/internal/format/moe"
)

// BundledJudges returns Moe's own judges as commands, for the command lines and scripts of its tasks.
func BundledJudges() (commands []*cobra.Command) {
	if self, err := os.Executable(); err == nil {
		moe.Binary = self
	}
	for _, name := range moe.Judges {
		commands = append(commands, &cobra.Command{
			Use: name + " [OPTION...] OUTPUT CORRECT", Hidden: true, DisableFlagParsing: true,
			Run: func(_ *cobra.Command, arguments []string) {
				finished := moe.Judge(name, arguments)
				fmt.Print(finished.Stdout)
				fmt.Fprint(os.Stderr, finished.Stderr)
				os.Exit(finished.Code)
			},
		})
	}
	return commands
}
