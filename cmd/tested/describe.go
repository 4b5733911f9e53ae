package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"tested/internal/author/exercise"
	"tested/internal/author/statement"
	"tested/internal/text/files"
	"tested/internal/text/savefile"
	"tested/internal/text/textio"
)

func describeCommand(global *globalFlags) *cobra.Command {
	var request statement.Request
	var output string
	var boilerplate bool
	command := &cobra.Command{
		Use:   "describe [DIR | FILE]",
		Short: "Write an exercise's statement for one programming language",
		Long: `Render the template description/description.LANG.md.j2 of an exercise as Markdown,
with the names, types and examples of one programming language. A FILE is
rendered in its place, and "-" reads the template from stdin.`,
		Example: `  tested describe loops -p java
  tested describe loops -p kotlin -n nl -o opgave.md
  tested describe loops -p haskell --boilerplate`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(command *cobra.Command, arguments []string) error {
			request.Engine = global.engine()
			path := orHere(arguments)[0]
			text, err := describe(command.Context(), request, path, boilerplate)
			switch {
			case err != nil:
				return err
			case output == "" || output == "-":
				_, err = io.WriteString(os.Stdout, text)
				return err
			case strings.HasSuffix(output, ".j2") || strings.HasSuffix(output, ".jinja2") || isSameFile(path, output):
				return fmt.Errorf("-o %s: that would take the place of a template; choose another name", output)
			}
			return savefile.Write(output, []byte(text))
		},
	}
	addLanguageFlag(command, global, &request.Language, "write for `LANGUAGE` (default: the exercise's)")
	command.Flags().StringVarP(&request.NaturalLanguage, "natural_language", "n", "", "prefer the statement in the natural language `CODE`, such as nl")
	command.Flags().StringVarP(&output, "output", "o", "", "write to `FILE` in place of stdout")
	command.Flags().BoolVar(&boilerplate, "boilerplate", false, "write the editor's first contents in place of the statement")
	return command
}

func isSameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

func describe(ctx context.Context, r statement.Request, path string, boilerplate bool) (_ string, err error) {
	dir := path
	if info, err := os.Stat(path); path == "-" || err == nil && !info.IsDir() {
		dir = statement.ExerciseOf(path)
	}
	if r.Exercise, err = exercise.Load(dir); err != nil {
		return "", err
	}
	if _, err := r.Engine.Packs.Load(r.Language); r.Language != "" && err != nil {
		return "", err
	}
	needsLanguage := boilerplate || dir != path || statement.HasTemplate(r.Exercise)
	switch {
	case needsLanguage && cmp.Or(r.Language, r.Exercise.Config.ProgrammingLanguage) == "":
		return "", fmt.Errorf("%s: there is no programming language to write for; choose one with -p", path)
	case boilerplate:
		return statement.Boilerplate(ctx, r)
	case dir != path:
		return describeFile(ctx, r, path)
	case len(statement.Sources(r.Exercise)) == 0:
		return "", fmt.Errorf("%s has no statement; write one in %s", dir, filepath.Join(dir, "description", "description.en.md.j2"))
	}
	rendered, err := statement.Render(ctx, r)
	return rendered.Text, err
}

func describeFile(ctx context.Context, r statement.Request, path string) (_ string, err error) {
	var data []byte
	if path == "-" {
		path = "stdin"
		data, err = files.ReadFrom(os.Stdin, statement.MaxFile)
	} else {
		data, err = files.Read(path, statement.MaxFile)
	}
	if err != nil {
		return "", err
	}
	if source, named := statement.SourceAt(path); named {
		r.NaturalLanguage = cmp.Or(r.NaturalLanguage, source.NaturalLanguage)
	}
	return statement.RenderText(ctx, r, path, textio.File(data))
}
