package exercise

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"tested/internal/judge"
	"tested/internal/lang/pack"
	"tested/internal/lang/toolchain"
	"tested/internal/text/files"
)

// solutionNames are what authors call a model solution, before the first dot.
var solutionNames = []string{"solution", "correct", "oplossing"}

// Solutions lists the model solutions in a language, or in any if that is empty.
// Files that are named as one keep out the others, which are often wrong on purpose.
func (e *Exercise) Solutions(language string, engine *judge.Engine) ([]string, error) {
	packs := engine.Packs
	languages := []string{language}
	if language == "" {
		languages = packs.Names()
	} else if _, err := packs.Load(language); err != nil {
		return nil, err
	}
	if e.Format != nil && e.Format.Solutions != "" {
		return slices.DeleteFunc(e.entriesOf(e.solutionDir()), func(path string) bool {
			return !slices.Contains(languages, engine.LanguageOf(path, ""))
		}), nil
	}
	for _, dir := range []string{e.solutionDir(), e.Dir} {
		var named, alike, others []string
		for _, file := range fileNames(dir) {
			stem, path := stemOf(file), filepath.Join(dir, file)
			switch {
			case !slices.ContainsFunc(languages, func(name string) bool { return packs.Owns(name, file) }):
			case slices.Contains(solutionNames, stem):
				named = append(named, path)
			case slices.ContainsFunc(solutionNames, func(start string) bool { return strings.HasPrefix(stem, start) }):
				alike = append(alike, path)
			case dir != e.Dir:
				others = append(others, path)
			}
		}
		switch {
		case len(named) > 0:
			return named, nil
		case dir == e.Dir && len(alike) > 0:
			return alike, nil
		case len(alike) > 0:
			return e.programsAmong(alike, language, engine), nil
		case len(others) > 0:
			return e.programsAmong(others, language, engine), nil
		}
	}
	// The solution of open data is its folder of outputs.
	isOutput := func(name string) bool { return filepath.Ext(name) == ".out" }
	if (e.Format != nil || e.Config.Options.OpenData) && slices.ContainsFunc(fileNames(e.solutionDir()), isOutput) {
		return []string{e.solutionDir()}, nil
	}
	// Code that lies only in folders is a project, unless it is there for the grades that it is expected to get.
	if exists(filepath.Join(e.solutionDir(), "expected_grades.yaml")) {
		return nil, nil
	}
	return e.programsAmong(nil, language, engine), nil
}

func (e *Exercise) solutionDir() string {
	if e.Format != nil && e.Format.Solutions != "" {
		return filepath.Join(e.Dir, e.Format.Solutions)
	}
	return filepath.Join(e.Dir, "solution")
}

// isAuthors reports whether a submission is one of the exercise's own solutions, whose links may be followed.
func (e *Exercise) isAuthors(source string) bool {
	if e == nil || source == "" {
		return false
	}
	besideSuite := sameFile(filepath.Dir(source), e.Dir) && slices.Contains(solutionNames, stemOf(filepath.Base(source)))
	return besideSuite || files.Within(e.solutionDir(), source) || e.Format != nil && e.Format.Programs != "" && files.Within(filepath.Join(e.Dir, e.Format.Programs), source)
}

func (e *Exercise) entriesOf(dir string) (paths []string) {
	for _, name := range e.Format.Entries(dir) {
		paths = append(paths, filepath.Join(dir, name))
	}
	return paths
}

// Translations lists the files that are named as a model solution, in other languages than the exercise's.
func (e *Exercise) Translations(language string, packs pack.Library) (list []string) {
	dir := filepath.Join(e.Dir, "solution")
	for _, file := range fileNames(dir) {
		if language != "" && slices.Contains(solutionNames, stemOf(file)) && packs.LanguageOf(language, file) != language {
			list = append(list, filepath.Join(dir, file))
		}
	}
	return list
}

func stemOf(file string) string {
	stem, _, _ := strings.Cut(strings.ToLower(file), ".")
	return stem
}

// Lacking says which of a language's tools is missing, for whole programs or else for harnesses.
// Any other fault shows in the judgement.
func Lacking(ctx context.Context, engine *judge.Engine, language string, programs bool) error {
	p, err := engine.Packs.Load(language)
	if err == nil && programs {
		if p, err = p.AsProgram(); err != nil {
			return err
		}
	}
	if err == nil {
		_, err = engine.Toolchain(ctx, p)
	}
	if missing, ok := errors.AsType[*toolchain.MissingError](err); ok {
		return missing
	}
	return nil
}

// IsNamedAsSolution reports whether a file, or a folder that it lies in, is called what authors call a model solution.
func IsNamedAsSolution(path string) bool {
	return slices.ContainsFunc(strings.Split(path, "/"), func(part string) bool { return slices.Contains(solutionNames, stemOf(part)) })
}
