package program

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// ManualCommand returns a hidden command that prints the program's manual page, for a release.
func ManualCommand() *cobra.Command {
	return &cobra.Command{Use: "manual", Hidden: true, Args: cobra.NoArgs, Run: func(command *cobra.Command, _ []string) {
		out, root := command.OutOrStdout(), command.Root()
		fmt.Fprintf(out, ".TH %s 1 \"\" %q\n.SH NAME\n%s \\- %s\n.SH DESCRIPTION\n", strings.ToUpper(root.Name()), root.Name()+" "+root.Version, roff(root.Name()), roff(root.Short))
		writeCommand(out, root)
	}}
}

func writeCommand(out io.Writer, command *cobra.Command) {
	text := command.Long
	if text == "" {
		text = command.Short + "."
	}
	fmt.Fprintf(out, ".B %s\n.PP\n%s\n", roff(command.UseLine()), roff(text))
	command.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		value, usage := pflag.UnquoteUsage(flag)
		names := "--" + flag.Name
		if flag.Shorthand != "" {
			names = "-" + flag.Shorthand + ", " + names
		}
		fmt.Fprintf(out, ".TP\n.B %s\n%s\n", roff(strings.TrimSpace(names+" "+value)), roff(usage))
	})
	if command.HasExample() {
		fmt.Fprintf(out, ".PP\n.EX\n%s\n.EE\n", roff(command.Example))
	}
	for _, below := range command.Commands() {
		if below.IsAvailableCommand() {
			fmt.Fprintf(out, ".SH %q\n", strings.ToUpper(below.CommandPath()))
			writeCommand(out, below)
		}
	}
}

// roff keeps text from being read as a request or an escape.
func roff(text string) string {
	return `\&` + strings.NewReplacer(`\`, `\e`, "-", `\-`, `"`, `\(dq`, "\n\n", "\n.PP\n\\&", "\n", "\n\\&").Replace(strings.TrimSpace(text))
}
