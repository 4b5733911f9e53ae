package export

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"strings"

	"tested/internal/author/exercise"
	"tested/internal/author/statement"
	"tested/internal/lang/pack"
)

// ForDodona makes an exercise for each language, since one on Dodona has one language and cannot hold a template.
func ForDodona(r Request) (*Bundle, error) {
	all, err := exercise.Find([]string{r.Dir}, nil)
	if err != nil {
		return nil, err
	}
	b := &Bundle{}
	for _, found := range all {
		switch {
		case found.Err != nil:
			b.Notes = append(b.Notes, fmt.Sprintf("%s: left out, as it is broken: %v", found.Dir, found.Err))
		case found.Skip != "" || found.Format != nil:
			b.Notes = append(b.Notes, fmt.Sprintf("%s: left out, as it is %s", found.Dir, cmp.Or(found.Skip, "in a contest's format")))
		default:
			if err := b.addEditions(r, found.Exercise); err != nil {
				return nil, err
			}
		}
	}
	if len(b.Files) == 0 {
		return nil, errors.New(strings.Join(append(b.Notes, "found no exercise for Dodona in "+r.Dir), "\n"))
	}
	return b, nil
}

func (b *Bundle) addEditions(r Request, e *exercise.Exercise) error {
	languages := r.Languages
	if len(languages) == 0 {
		if languages = []string{e.Config.ProgrammingLanguage}; languages[0] == "" {
			return fmt.Errorf("%s names no programming language; choose some with -p", e.Dir)
		}
	}
	folder, _ := filepath.Rel(r.Dir, e.Dir)
	alone := folder == "."
	if alone {
		folder = e.Name()
	}
	for _, name := range languages {
		language, err := r.Engine.Packs.Load(name)
		if err != nil {
			return err
		}
		one := edition{Request: statement.Request{Engine: r.Engine, Exercise: e, Language: name}, language: language}
		obstacle, err := one.fill(len(languages) > 1)
		switch {
		case err != nil:
			return err
		case obstacle != nil && alone:
			return obstacle
		case obstacle != nil:
			b.Notes = append(b.Notes, fmt.Sprintf("%s: left out for %s: %v", e.Dir, language.Title, obstacle))
		default:
			b.addAll(filepath.ToSlash(folder)+"-"+name, one.Files)
			b.Notes = append(b.Notes, one.Notes...)
		}
	}
	return nil
}

// edition is an exercise in one language.
type edition struct {
	statement.Request
	Bundle
	language *pack.Pack
}

// fill returns an obstacle if the suite cannot be read, or cannot be solved in the language.
func (e *edition) fill(amongOthers bool) (obstacle, err error) {
	job, err := e.Exercise.BareJob(exercise.Choice{Language: e.Language}, e.Engine)
	if err != nil {
		return nil, err
	}
	s, obstacle := exercise.LoadSuite(job)
	if obstacle != nil {
		return obstacle, nil
	}
	generator, err := e.Engine.Generator(context.Background(), e.language, s.Namespace)
	if err != nil {
		return nil, err
	}
	if problem := generator.Unsupported(s); problem != nil {
		return exercise.Below(job.Resources, problem), nil
	}
	if err := errors.Join(e.addFiles(job.Resources), e.addSettings(job.TestSuite, amongOthers)); err != nil {
		return nil, err
	}
	return nil, e.addStatements()
}

// addFiles copies what needs no change. It leaves out the solutions and boilerplate of other languages.
func (e *edition) addFiles(resources string) error {
	all, err := filesIn(e.Exercise.Dir)
	for name, file := range all {
		top, _, _ := strings.Cut(name, "/")
		_, isStatement := statement.SourceAt(name)
		isSolution := top == "solution" || top == name && exercise.IsNamedAsSolution(name)
		switch {
		case name == "config.json" || name == "dirconfig.json":
		case top == "description" && (isStatement || isTemplate(name)):
		case strings.HasPrefix(name, "description/boilerplate/") && e.Language != e.Exercise.Config.ProgrammingLanguage:
		case isSolution && e.Engine.Packs.LanguageOf(e.Language, name) != e.Language:
		case isSolution:
			e.add(path.Join("solution", strings.TrimPrefix(name, "solution/")), file)
		case resources == e.Exercise.Dir && top != "description" && top != "workdir" && !strings.HasPrefix(strings.ToLower(name), "readme."):
			e.add(path.Join("evaluation", name), file)
		default:
			e.add(name, file)
		}
	}
	return err
}

// addSettings tells the editions of an exercise apart by their names.
func (e *edition) addSettings(suiteName string, amongOthers bool) error {
	names := map[string]string{}
	if maps.Copy(names, e.Exercise.Titles); len(names) == 0 {
		names["en"] = e.Exercise.Name()
	}
	for natural := range names {
		if amongOthers {
			names[natural] += " (" + e.language.Title + ")"
		}
	}
	own := *e.Exercise
	evaluation := with(own.Settings["evaluation"], map[string]any{"handler": cmp.Or(own.Handler, "tested"), "test_suite": suiteName})
	delete(evaluation, "programming_language")
	own.Settings = with(own.Settings, map[string]any{
		"programming_language": e.Language, "evaluation": evaluation,
		"description": with(own.Settings["description"], map[string]any{"names": names}),
	})
	settings, err := settingsOf(&own)
	e.add("config.json", settings)
	return err
}

// with returns a copy of a JSON object, which may be missing, with some keys set.
func with(object any, changes map[string]any) map[string]any {
	earlier, _ := object.(map[string]any)
	merged := map[string]any{}
	maps.Copy(merged, earlier)
	maps.Copy(merged, changes)
	return merged
}

func (e *edition) addStatements() error {
	const usual = "description/boilerplate/boilerplate"
	// An exercise's own boilerplate has been copied.
	hasOwn := false
	for name := range e.Files {
		hasOwn = hasOwn || strings.HasPrefix(name, usual)
	}
	addBoilerplate := func(r statement.Request, name string) error {
		text, err := statement.Boilerplate(context.Background(), r)
		if !hasOwn && text != e.Files[usual].Text {
			e.add(name, File{Text: text})
		}
		return err
	}
	if err := addBoilerplate(e.Request, usual); err != nil {
		return err
	}
	shared, err := sharedMedia(e.Exercise.Dir)
	if err != nil {
		return err
	}
	for _, source := range statement.Sources(e.Exercise) {
		r := e.Request
		r.NaturalLanguage = source.NaturalLanguage
		if err := e.addStatement(r, source, shared); err != nil {
			return err
		}
		// A suite may translate its names.
		if err := addBoilerplate(r, usual+"."+source.NaturalLanguage); err != nil {
			return err
		}
		if !source.Template && e.Language != e.Exercise.Config.ProgrammingLanguage {
			e.Notes = append(e.Notes, fmt.Sprintf("%s is no template, so it was copied for %s as it is", source.Path, e.language.Title))
		}
	}
	return nil
}
