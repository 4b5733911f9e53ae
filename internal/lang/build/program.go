package build

import (
	"cmp"
	"errors"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"tested/internal/lang/pack"
	"tested/internal/lang/render"
	"tested/internal/text/textio"
)

// plainName is a file's name that is safe in commands and templates.
var plainName = regexp.MustCompile(`^\w[\w.+-]*$`)

// ErrNoCode says that none of a program's files is in its language.
var ErrNoCode = errors.New("there is no file in the language")

// Program is the source files of one program.
type Program struct {
	// Generator knows the name of the main file.
	Generator *render.Generator
	// Files holds the text of each file, by its path.
	Files map[string]string
}

// OfFile returns the program in one file, under the name that the pack wants, whatever it was called.
func OfFile(g *render.Generator, given, content string) (Program, error) {
	text := textio.File([]byte(content))
	g, err := named(g, given, text)
	return Program{g, map[string]string{g.Submission: text}}, err
}

// OfFolder returns the program in several files. Those that are not code stay as they are.
func OfFolder(g *render.Generator, files map[string]string) Program {
	for name, content := range files {
		if g.Pack.Owns(name) {
			files[name] = textio.File([]byte(content))
		}
	}
	return Program{g, files}
}

func isUsable(g *render.Generator, name string) bool {
	return g.Pack.Owns(name) && plainName.MatchString(name)
}

func named(g *render.Generator, given, text string) (*render.Generator, error) {
	if !isUsable(g, given) {
		given = ""
	}
	return g.Named(given, text)
}

// Main returns the text of the main file.
func (p Program) Main() string { return p.Files[p.Generator.Submission] }

// HasStem reports whether a file is code, and is called one of stems in any letter case.
func HasStem(language *pack.Pack, file string, stems []string) bool {
	return language.Owns(file) && slices.Contains(stems, strings.ToLower(strings.TrimSuffix(file, path.Ext(file))))
}

// MakeWay moves a program of one file aside if the pack, and not its author, has given it the name of a driver.
func (p *Program) MakeWay(driver, given string) {
	g := p.Generator
	if g.Submission != driver || given == driver {
		return
	}
	if !isUsable(g, given) {
		given = "submission" + path.Ext(driver)
	}
	p.Files[given] = p.Main()
}

// ChooseMain picks the file that the program starts in, and gives it the name that the pack wants.
// The file that is called given comes first, and then code with one of the stems.
func (p *Program) ChooseMain(given string, stems ...string) (err error) {
	g := p.Generator
	main, best := "", 0
	entry := pack.Pattern(`\b` + regexp.QuoteMeta(cmp.Or(g.Pack.Syntax.Main, "main")) + `\b`)
	for _, name := range slices.Sorted(maps.Keys(p.Files)) {
		rank := 1
		switch {
		case name == given:
			rank = 5
		case HasStem(g.Pack, name, stems):
			rank = 4
		case name == g.Submission:
			rank = 3
		case !g.Pack.Owns(name) || strings.Contains(name, "/"):
			continue
		case entry.Regexp().MatchString(g.Source(p.Files[name]).Code()):
			rank = 2
		}
		if rank > best {
			main, best = name, rank
		}
	}
	if main == "" {
		return ErrNoCode
	}
	if text := p.Files[main]; main != g.Submission {
		p.Generator, err = named(g, main, text)
		delete(p.Files, main)
		p.Files[p.Generator.Submission] = text
	}
	return err
}

// Companions lists the files beside the main one that join the compilation.
func (p Program) Companions() (names []string) {
	for _, name := range slices.Sorted(maps.Keys(p.Files)) {
		if name != p.Generator.Submission && pack.Joins(p.Generator.Pack.Sources, path.Base(name)) {
			names = append(names, name)
		}
	}
	return names
}
