package main

import (
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tested/internal/text/spell"
	"tested/schema"
)

func schemaCommand() *cobra.Command {
	names := schema.Names()
	var list bool
	command := &cobra.Command{
		Use:   "schema [NAME]",
		Short: "Print the JSON Schema of one of our formats",
		Long:  "Print the JSON Schema of one of our formats, by default that of a suite.\n\nThe names are " + strings.Join(names, ", ") + ".",
		Example: `  tested schema > suite.schema.json
  tested schema result`,
		Args: cobra.MaximumNArgs(1), ValidArgs: names,
		RunE: func(_ *cobra.Command, arguments []string) error {
			if list {
				_, err := fmt.Println(strings.Join(names, "\n"))
				return err
			}
			name := append(arguments, "suite")[0]
			if !slices.Contains(names, name) {
				return fmt.Errorf("schema: got %q, want one of %s%s", name, strings.Join(names, ", "), spell.Hint(name, names))
			}
			text, err := schema.Read(name)
			if err == nil {
				_, err = os.Stdout.Write(text)
			}
			return err
		},
	}
	command.Flags().BoolVar(&list, "list", false, "print the names of the schemas")
	return command
}
