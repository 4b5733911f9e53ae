package main

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tested/internal/lang/pack"
	"tested/internal/report/terminal"
	"tested/internal/suite/expr"
)

func languagesCommand(global *globalFlags) *cobra.Command {
	return &cobra.Command{
		Use:   "languages [LANGUAGE…]",
		Short: "List the languages and what they support",
		Long:  "List the language packs with their constructs, or all that the named ones support.",
		Example: `  tested languages
  tested languages c haskell`,
		RunE: func(_ *cobra.Command, names []string) error {
			packs, broken := loadPacks(global.library(), names)
			out := global.printer(os.Stdout)
			if len(names) == 0 {
				printOverview(out, packs)
			} else {
				printSupport(out, packs)
			}
			return errors.Join(broken, out.Err())
		},
	}
}

// loadPacks loads the named packs, or else all. One that is broken does not hide the others.
func loadPacks(library pack.Library, names []string) (packs []*pack.Pack, broken error) {
	if len(names) == 0 {
		names = library.Names()
	}
	for _, name := range names {
		if p, err := library.Load(name); err != nil {
			broken = errors.Join(broken, err)
		} else {
			packs = append(packs, p)
		}
	}
	return packs, broken
}

func cells(style terminal.Style, texts ...string) []terminal.Cell {
	row := make([]terminal.Cell, len(texts))
	for i, text := range texts {
		row[i] = terminal.Cell{Style: style, Text: text}
	}
	return row
}

func listed[Name ~string](names []Name) string {
	texts := make([]string, len(names))
	for i, name := range names {
		texts[i] = string(name)
	}
	if len(texts) == 0 {
		return "-"
	}
	return strings.Join(texts, ", ")
}

func without[T comparable](all, some []T) []T {
	return slices.DeleteFunc(slices.Clone(all), func(item T) bool { return slices.Contains(some, item) })
}

func lackedTypes(p *pack.Pack) []expr.Type {
	return without(expr.Types(), slices.Concat(p.Types.Supported, p.Types.Reduced))
}

func printOverview(out *terminal.Printer, packs []*pack.Pack) {
	rows := [][]terminal.Cell{cells(terminal.Bold, "name", "title", "extensions", "types", "constructs that it lacks")}
	for _, p := range packs {
		types := fmt.Sprintf("%d of %d", len(expr.Types())-len(lackedTypes(p)), len(expr.Types()))
		rows = append(rows, cells(terminal.Plain, p.Name, p.Title, listed(p.Extensions), types, listed(without(pack.Constructs, p.Constructs))))
	}
	out.Table(0, rows)
}

func printSupport(out *terminal.Printer, packs []*pack.Pack) {
	for _, p := range packs {
		out.Print(0, terminal.Bold, fmt.Sprintf("%s (%s)", p.Name, p.Title))
		out.Table(2, [][]terminal.Cell{
			cells(terminal.Plain, "extensions", listed(p.Extensions)),
			cells(terminal.Plain, "constructs", listed(p.Constructs)),
			cells(terminal.Plain, "lacks constructs", listed(without(pack.Constructs, p.Constructs))),
			cells(terminal.Plain, "types", listed(p.Types.Supported)),
			cells(terminal.Plain, "reduced types", listed(p.Types.Reduced)),
			cells(terminal.Plain, "lacks types", listed(lackedTypes(p))),
		})
	}
}
