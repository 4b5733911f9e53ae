package main

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"tested/internal/report/terminal"
	"tested/internal/text/savefile"
	"tested/internal/text/spell"
)

// output is where a command's report goes, and in which format.
type output struct {
	format, path string
	// names lists the formats, the default first; extensions has that of each one's files.
	names, extensions []string
	global            *globalFlags
	// inputs are the files that the report must not overwrite. written is set once it has been begun.
	inputs  []string
	written bool
}

// addOutput gives a command --format and -o. describe gives a format's name and extension.
func addOutput[Format any](command *cobra.Command, global *globalFlags, formats []Format, describe func(Format) (string, string)) *output {
	o := &output{global: global}
	for _, format := range formats {
		name, extension := describe(format)
		o.names, o.extensions = append(o.names, name), append(o.extensions, extension)
	}
	command.Flags().StringVar(&o.format, "format", "", "write the report as `FORMAT`: "+strings.Join(o.names, ", ")+" (default: by the extension of -o)")
	command.Flags().StringVarP(&o.path, "output", "o", "", "write the report to `FILE` and not to stdout")
	_ = command.RegisterFlagCompletionFunc("format", cobra.FixedCompletions(o.names, cobra.ShellCompDirectiveNoFileComp))
	return o
}

func (o *output) toFile() bool { return o.path != "" && o.path != "-" }

// choose returns the place of the format in its table. It refuses, before
// any work is done, a file that cannot be written or that is one of the inputs.
func (o *output) choose(inputs ...string) (int, error) {
	if o.inputs = append(o.inputs, inputs...); o.toFile() {
		if err := checkWritable("-o", o.path, o.inputs); err != nil {
			return 0, err
		}
	}
	if o.format == "" {
		if extension := strings.ToLower(filepath.Ext(o.path)); extension != "" {
			return max(slices.Index(o.extensions, extension), 0), nil
		}
		return 0, nil
	}
	at := slices.Index(o.names, o.format)
	if at < 0 {
		return 0, fmt.Errorf("--format: got %q, want one of %s%s", o.format, strings.Join(o.names, ", "), spell.Hint(o.format, o.names))
	}
	return at, nil
}

func checkWritable(flag, path string, inputs []string) error {
	if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return fmt.Errorf("%s: %w", flag, err)
	}
	existing, _ := os.Stat(path)
	if existing != nil && existing.IsDir() {
		return fmt.Errorf("%s: %s: got a folder, want a file", flag, path)
	}
	for _, input := range inputs {
		if info, err := os.Stat(input); err == nil && os.SameFile(existing, info) {
			return fmt.Errorf("%s: the report would overwrite %s", flag, input)
		}
	}
	return nil
}

// write streams a report to stdout, or puts it in its file once it is whole.
func (o *output) write(render func(out io.Writer, colour bool) error) error {
	if o.written = !o.toFile(); o.written {
		return render(os.Stdout, o.global.colourOn(os.Stdout))
	}
	var whole bytes.Buffer
	if err := render(&whole, o.global.colour == "always"); err != nil {
		return err
	}
	o.written = true
	return savefile.Write(o.path, whole.Bytes())
}

// colourMode is the value of --color.
type colourMode string

func (m *colourMode) String() string { return string(*m) }
func (*colourMode) Type() string     { return "WHEN" }

func (m *colourMode) Set(mode string) error {
	if mode != "auto" && mode != "always" && mode != "never" {
		return fmt.Errorf("got %q, want auto, always or never", mode)
	}
	*m = colourMode(mode)
	return nil
}

func isTerminal(file *os.File) bool {
	return term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}

func (g *globalFlags) colourOn(file *os.File) bool {
	return g.colour == "always" || g.colour == "auto" && os.Getenv("NO_COLOR") == "" && isTerminal(file)
}

func (g *globalFlags) printer(file *os.File) *terminal.Printer {
	return &terminal.Printer{Out: file, Colour: g.colourOn(file)}
}
