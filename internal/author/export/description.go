package export

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"strings"

	"tested/internal/author/statement"
)

// addDescription fills templates in, since one is hard to read and may hold comments for staff.
func (h *handout) addDescription() error {
	description, err := filesIn(filepath.Join(h.Dir, "description"))
	if err != nil {
		return err
	}
	maps.DeleteFunc(description, func(name string, _ File) bool { return isTemplate(name) })
	h.addAll("description", description)
	shared, err := sharedMedia(h.Dir)
	if err != nil {
		return err
	}
	for _, source := range statement.Sources(h.Exercise) {
		if source.Template && h.Config.ProgrammingLanguage == "" {
			err = h.addForEachLanguage(source, shared)
		} else {
			err = h.addStatement(statement.Request{Engine: h.engine, Exercise: h.Exercise}, source, shared)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// addForEachLanguage writes description.en.java.md and its like. Unless languages were chosen,
// it passes over those that the template cannot be written in.
func (h *handout) addForEachLanguage(source statement.Source, shared map[string]File) error {
	languages := h.languages
	if len(languages) == 0 {
		languages = h.engine.Packs.Names()
	}
	var failed []string
	var firstErr error
	for _, language := range languages {
		var one Bundle
		if err := one.addStatement(statement.Request{Engine: h.engine, Exercise: h.Exercise, Language: language}, source, shared); err != nil {
			failed, firstErr = append(failed, language), cmp.Or(firstErr, err)
			continue
		}
		for name, file := range one.Files {
			if _, isStatement := statement.SourceAt(name); isStatement {
				name = strings.TrimSuffix(name, "md") + language + ".md"
			}
			if _, own := h.Files[name]; !own {
				h.add(name, file)
			}
		}
	}
	if len(failed) == len(languages) || len(h.languages) > 0 {
		return firstErr
	}
	note := source.Path + ": filled in for each programming language, as the exercise names none"
	if len(failed) > 0 {
		note += ", but it cannot be written in " + strings.Join(failed, ", ")
	}
	h.Notes = append(h.Notes, note+"; choose some with -p")
	return nil
}

func isTemplate(name string) bool {
	return strings.HasSuffix(name, ".j2") || strings.HasSuffix(name, ".jinja2")
}

// sharedMedia returns the pictures that the course of an exercise shares.
func sharedMedia(dir string) (map[string]File, error) {
	return filesIn(filepath.Join(statement.CourseOf(dir), "media"))
}

// addStatement renders a statement, and takes along the shared pictures that it uses.
func (b *Bundle) addStatement(r statement.Request, source statement.Source, shared map[string]File) error {
	r.NaturalLanguage = source.NaturalLanguage
	written, err := statement.Render(context.Background(), r)
	if err != nil {
		return err
	}
	name := strings.TrimSuffix(strings.TrimSuffix(filepath.Base(source.Path), ".j2"), ".jinja2")
	b.add("description/"+name, File{Text: written.Text})
	for name, file := range shared {
		if _, own := b.Files["description/media/"+name]; !own && strings.Contains(written.Text, "media/"+name) {
			b.add("description/media/"+name, file)
		}
	}
	return nil
}
