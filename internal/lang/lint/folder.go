package lint

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"tested/internal/lang/render"
	"tested/internal/lang/toolchain"
	"tested/internal/sandbox"
	"tested/internal/suite"
	"tested/internal/text/files"
	"tested/internal/text/textio"
)

const maxOptionFile = 32 << 20

// setting is what the templates of the command and its environment get.
type setting struct {
	// Submission and Files, by option, are paths from Dir, in which the linter runs.
	Submission string
	Files      map[string]string
	Dir        string
	Tools      map[string]toolchain.Tool
	Cached     map[string]string
	Options    map[string]any
	Source     *render.Source
}

// layOut makes the linter's folder: the submission, and the files of the pack and of the exercise.
func (l *Linter) layOut(job Job) (*setting, error) {
	s := &setting{Submission: cmp.Or(l.Submission, job.Generator.Submission), Files: map[string]string{}, Dir: job.Dir, Options: job.Options}
	s.Source, s.Tools, s.Cached = job.Generator.Source(job.Source), job.Tools.Tools, job.Cached
	// The dots keep the folders clear of any name that a submission can have.
	const packFolder, exerciseFolder = "pack.d", "exercise.d"
	texts := map[string]string{}
	for name, path := range job.Sources {
		data, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		texts[name] = textio.File(data)
	}
	for name, file := range l.Beside {
		texts[name] = l.Files[file].Text
	}
	texts[s.Submission] = job.Source
	for name, file := range l.Files {
		texts[filepath.Join(packFolder, name)] = file.Text
	}
	for _, name := range slices.Sorted(maps.Keys(l.Options)) {
		option := l.Options[name]
		// Linters tell the format of a file by its extension.
		path := filepath.Join(exerciseFolder, name, filepath.Base(fmt.Sprint(job.Options[name])))
		text, given, err := l.optionFile(job.Generator.Pack.Name, name, job.Options, job.Resources)
		switch {
		case err != nil:
			return nil, err
		case !given && option.Default == "":
			continue
		case !given:
			path, text = filepath.Join(packFolder, option.Default), l.Files[option.Default].Text
		}
		s.Files[name] = cmp.Or(option.As, path)
		texts[s.Files[name]] = text
	}
	if err := os.Mkdir(job.Dir, 0o755); err != nil {
		return nil, err
	}
	for path, text := range texts {
		if err := files.Write(job.Dir, path, text); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// CheckOptions says what is wrong with each of an exercise's options that names a file for the linter.
func (l *Linter) CheckOptions(language string, options map[string]any, resources Opener) (problems []error) {
	for _, name := range slices.Sorted(maps.Keys(l.Options)) {
		if _, _, err := l.optionFile(language, name, options, resources); err != nil {
			problems = append(problems, err)
		}
	}
	return problems
}

// optionFile returns the text of the file that an option names, if the exercise gives that option.
func (l *Linter) optionFile(language, name string, options map[string]any, resources Opener) (text string, given bool, err error) {
	if options[name] == nil || options[name] == "" {
		return "", false, nil
	}
	if text, err = readOptionFile(resources, options[name], l.Options[name].Binary); err != nil {
		return "", true, fmt.Errorf("options.language.%s.%s: %w", language, name, err)
	}
	return text, true, nil
}

func readOptionFile(resources Opener, option any, binary bool) (string, error) {
	path, ok := option.(string)
	if !ok {
		return "", fmt.Errorf("got %v, want the path of a file among the exercise's resources", option)
	}
	file, err := resources.Open(suite.Content{Source: path})
	if err != nil {
		return "", err
	}
	defer file.Close()
	data, err := files.ReadFrom(file, maxOptionFile)
	if files.IsTooLarge(err) {
		return "", fmt.Errorf("%q is larger than %s", path, sandbox.Size(maxOptionFile))
	}
	if binary {
		return string(data), err
	}
	return textio.File(data), err
}
