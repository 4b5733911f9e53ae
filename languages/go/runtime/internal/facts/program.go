package main

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// program is the student's files, checked together with the exercise's.
type program struct {
	*types.Info
	goRoot    string
	positions *token.FileSet
	own       []*ast.File
	folders   map[string][]*ast.File
	packages  map[string]*types.Package
}

// load leaves out the files that cannot be parsed, as those cannot have run. It reports whether the first could be.
func load(goRoot, given string, names []string) (_ *program, readable bool) {
	p := &program{
		Info: &types.Info{
			Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{}, Types: map[ast.Expr]types.TypeAndValue{},
		},
		goRoot: goRoot, positions: token.NewFileSet(), folders: map[string][]*ast.File{}, packages: map[string]*types.Package{},
	}
	for i, name := range names {
		if file := p.parse(name, i == 0); file != nil {
			p.own, p.folders[path.Dir(name)] = append(p.own, file), append(p.folders[path.Dir(name)], file)
		} else if i == 0 {
			return nil, false
		}
	}
	_ = fs.WalkDir(os.DirFS(given), ".", func(name string, _ fs.DirEntry, _ error) error {
		if file := p.parse(filepath.Join(given, name), false); file != nil {
			p.folders[path.Dir(name)] = append(p.folders[path.Dir(name)], file)
		}
		return nil
	})
	for _, file := range p.folders["."] {
		file.Name.Name = "main"
	}
	for folder := range p.folders {
		p.checkFolder(folder)
	}
	return p, true
}

// parse returns nil for what is no part of a program. The main file may lack its package clause.
func (p *program) parse(name string, isMain bool) *ast.File {
	if !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
		return nil
	}
	text, _ := os.ReadFile(name)
	file, err := parser.ParseFile(p.positions, name, text, parser.SkipObjectResolution)
	if err != nil && isMain {
		file, err = parser.ParseFile(p.positions, name, "package main;"+strings.TrimPrefix(string(text), "\ufeff"), parser.SkipObjectResolution)
	}
	if err != nil {
		return nil
	}
	return file
}

func (p *program) checkFolder(folder string) *types.Package {
	key := "./" + folder
	if _, started := p.packages[key]; !started {
		p.packages[key] = nil
		p.packages[key], _ = (&types.Config{Importer: p, Error: func(error) {}}).Check(folder, p.positions, p.folders[folder], p.Info)
	}
	return p.packages[key]
}

// Import finds a package in the standard library, or else in the folder that its path ends in.
func (p *program) Import(wanted string) (*types.Package, error) {
	if _, tried := p.packages[wanted]; !tried {
		p.packages[wanted] = p.library(wanted)
	}
	found := p.packages[wanted]
	for rest := wanted; found == nil && rest != ""; {
		if _, rest, _ = strings.Cut(rest, "/"); p.folders[rest] != nil {
			found = p.checkFolder(rest)
		}
	}
	if found == nil {
		return nil, errors.New("no such package")
	}
	return found, nil
}

// library reads only a package's own declarations. To follow its imports would mean reading the whole runtime.
func (p *program) library(wanted string) *types.Package {
	folder := filepath.Join(p.goRoot, "src", wanted)
	entries, _ := os.ReadDir(folder)
	var files []*ast.File
	for _, entry := range entries {
		if file := p.parse(filepath.Join(folder, entry.Name()), false); file != nil && file.Name.Name != "main" {
			files = append(files, file)
		}
	}
	if files == nil {
		return nil
	}
	checked, _ := (&types.Config{IgnoreFuncBodies: true, Error: func(error) {}}).Check(wanted, p.positions, files, nil)
	return checked
}

// isOwn reports whether the student declared something.
func (p *program) isOwn(object types.Object) bool {
	for _, file := range p.own {
		if file.Pos() <= object.Pos() && object.Pos() < file.End() {
			return true
		}
	}
	return false
}
