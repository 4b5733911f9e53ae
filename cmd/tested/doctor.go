package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"tested/internal/lang/build"
	"tested/internal/lang/pack"
	"tested/internal/lang/toolchain"
	"tested/internal/report/terminal"
	"tested/internal/sandbox"
)

func doctorCommand(global *globalFlags) *cobra.Command {
	return &cobra.Command{
		Use:   "doctor [LANGUAGE…]",
		Short: "Show the toolchains, linters, test frameworks and sandbox features of this machine",
		Long: `Show the toolchains, linters and sandbox features of this machine, and how to
install what it lacks.

Exits with 1 if a pack is broken, or if a language that was named lacks its toolchain.`,
		Example: `  tested doctor
  tested doctor python java`,
		RunE: func(command *cobra.Command, names []string) error {
			packs, broken := loadPacks(global.library(), names)
			var toolchains, linters, frameworks [][]terminal.Cell
			lacking := false
			for _, p := range packs {
				rows, complete := toolRows(command.Context(), p.Name, p.Tools)
				toolchains, lacking = append(toolchains, rows...), lacking || !complete
				if p.UnitTests != nil {
					frameworks = append(frameworks, frameworkRow(command.Context(), p))
				}
				own, err := p.Linters()
				broken = errors.Join(broken, err)
				for _, linter := range own {
					rows, _ = toolRows(command.Context(), p.Name+" ("+linter.Title+")", linter.Tools)
					linters = append(linters, rows...)
				}
			}
			out := global.printer(os.Stdout)
			printSection(out, "Toolchains", toolchains)
			printSection(out, "Linters", linters)
			printSection(out, "Unit tests", frameworks)
			printSection(out, "Sandbox", featureRows())
			if broken != nil {
				out.Print(0, terminal.Bold, "Packs that do not load")
				out.Print(2, terminal.Red, broken.Error())
			}
			if broken != nil || lacking && len(names) > 0 {
				return cmp.Or[error](out.Err(), exitRejected)
			}
			return out.Err()
		},
	}
}

func printSection(out *terminal.Printer, title string, rows [][]terminal.Cell) {
	if len(rows) > 0 {
		out.Print(0, terminal.Bold, title)
		out.Table(2, rows)
	}
}

var (
	foundCell   = terminal.Cell{Style: terminal.Green, Text: "found"}
	missingCell = terminal.Cell{Style: terminal.Red, Text: "missing"}
)

// toolRows has a row for each tool, and says whether all are there that must be.
func toolRows(ctx context.Context, owner string, tools map[string]pack.Tool) (rows [][]terminal.Cell, complete bool) {
	complete = true
	for _, name := range slices.Sorted(maps.Keys(tools)) {
		wanted := tools[name]
		tool, err := toolchain.Locate(ctx, name, wanted, owner)
		state, detail := foundCell, tool.Path
		if _, absent := errors.AsType[*toolchain.MissingError](err); absent {
			state, detail = missingCell, "to install it: "+wanted.Install
			if wanted.Optional {
				state = terminal.Cell{Style: terminal.Yellow, Text: "optional"}
			}
		} else if err != nil {
			state, detail = missingCell, err.Error()
		}
		complete = complete && state != missingCell
		rows = append(rows, []terminal.Cell{{Text: owner}, {Text: name}, state, {Text: detail}})
	}
	return rows, complete
}

// frameworkRow says whether the framework for a pack's unit tests is there.
func frameworkRow(ctx context.Context, p *pack.Pack) []terminal.Cell {
	row := []terminal.Cell{{Text: p.Name}, {Text: p.UnitTests.Title}}
	if build.Probe(ctx, p) != nil {
		return append(row, missingCell, terminal.Cell{Text: "to install it: " + p.UnitTests.Install})
	}
	return append(row, foundCell, terminal.Cell{})
}

func featureRows() (rows [][]terminal.Cell) {
	kind := []terminal.Cell{{Text: "namespaces"}, foundCell, {Text: "each judgement has its own files, processes, IPC and network"}}
	if err := sandbox.Namespaces(); err != nil {
		kind[1], kind[2].Text = terminal.Cell{Style: terminal.Yellow, Text: "missing"}, withoutNamespaces(err)
	}
	rows = append(rows, kind)
	for _, feature := range sandbox.Features() {
		state := missingCell
		if feature.Available {
			state = foundCell
		}
		rows = append(rows, []terminal.Cell{{Text: feature.Name}, state, {Text: feature.Detail}})
	}
	return rows
}

// withoutNamespaces says what the weaker kind of sandbox cannot promise, and why a machine has that kind.
func withoutNamespaces(cause error) string {
	return fmt.Sprintf("judgements share the disk and the list of processes, see which paths exist, and have /tmp only with tested -c (%v)", cause)
}
