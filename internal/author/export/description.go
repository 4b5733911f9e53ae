package export

import (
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
	canRender := h.Config.ProgrammingLanguage != ""
	maps.DeleteFunc(description, func(name string, _ File) bool { return canRender && isTemplate(name) })
	h.addAll("description", description)
	if !statement.HasTemplate(h.Exercise) {
		return nil
	} else if !canRender {
		h.Notes = append(h.Notes, h.Dir+": names no programming language, so its statement goes along as a template, with any comments")
		return nil
	}
	shared, err := sharedMedia(h.Dir)
	if err != nil {
		return err
	}
	for _, source := range statement.Sources(h.Exercise) {
		r := statement.Request{Engine: h.engine, Exercise: h.Exercise}
		if err := h.addStatement(r, source, shared); err != nil {
			return err
		}
	}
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
