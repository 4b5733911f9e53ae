package main

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"tested/internal/author/exercise"
	"tested/internal/author/starter"
	"tested/internal/lang/pack"
	"tested/internal/report/terminal"
)

func initCommand(global *globalFlags) *cobra.Command {
	var name string
	command := &cobra.Command{
		Use:   "init DIR",
		Short: "Make a new exercise",
		Long:  "Make a working exercise in Dodona's layout, with a suite, a model solution and a description.",
		Example: `  tested init loops
  tested init "week 2/lists" -p java`,
		Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, arguments []string) error {
			dir := arguments[0]
			language, err := languageForNew(name, dir, global.library())
			if err != nil {
				return err
			}
			made, err := starter.New((&exercise.Exercise{Dir: dir}).Name(), language)
			if err == nil {
				err = made.Write(dir)
			}
			if err != nil {
				return err
			}
			p := global.printer(os.Stdout)
			for _, path := range made.Paths() {
				p.Print(0, terminal.Dim, filepath.Join(dir, path))
			}
			if made.Files[made.Solution] == "" {
				p.Print(0, terminal.Yellow, fmt.Sprintf("the pack %q has no starter, so %s is empty; write what the description asks for in it", language.Name, made.Solution))
			}
			p.Print(0, terminal.Plain, fmt.Sprintf("made an exercise in %s; judge its solution with: tested run %q", language.Title, dir))
			return p.Err()
		},
	}
	addLanguageFlag(command, global, &name, "the exercise's `LANGUAGE` (default: the course's, if a dirconfig.json gives one)")
	return command
}

// languageForNew falls back on what dir will inherit, and then on the language that every author needs for checks.
func languageForNew(name, dir string, packs pack.Library) (_ *pack.Pack, err error) {
	for above := dir; name == "" && above != filepath.Dir(above); above = filepath.Dir(above) {
		if course, _ := exercise.Load(filepath.Dir(above)); course != nil {
			name = course.Config.ProgrammingLanguage
			break
		}
	}
	if name == "" {
		if name, err = pack.CustomCheckLanguage(); err != nil {
			return nil, err
		}
	}
	return packs.Load(name)
}
