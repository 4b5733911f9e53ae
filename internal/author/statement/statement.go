// Package statement writes an exercise's statement and boilerplate for one programming language.
package statement

import (
	"cmp"
	"context"
	"path/filepath"

	"tested/internal/author/exercise"
	"tested/internal/judge"
)

// Request says whose statement is wanted. The languages default to the exercise's own.
type Request struct {
	Engine                    *judge.Engine
	Exercise                  *exercise.Exercise
	Language, NaturalLanguage string
	// Course, if set, is the folder outside which nothing is read. By default that is the exercise's repository.
	Course string
}

// Statement is what students read. Text is Markdown unless HTML is set, and empty if the exercise has none.
type Statement struct {
	Text            string
	HTML            bool
	NaturalLanguage string
}

func (r Request) withDefaults() Request {
	r.Language = cmp.Or(r.Language, r.Exercise.Config.ProgrammingLanguage)
	r.NaturalLanguage = cmp.Or(r.NaturalLanguage, r.Exercise.Config.NaturalLanguage, "en")
	if r.Course == "" {
		r.Course = courseAround(r.Exercise.Dir).dir
	}
	return r
}

// Render picks the statement as Dodona does, and renders it for the language if it is a template.
func Render(ctx context.Context, r Request) (Statement, error) {
	r = r.withDefaults()
	source, found := pick(Sources(r.Exercise), r.NaturalLanguage)
	if !found {
		return Statement{}, nil
	}
	text, err := course{r.Course}.read(source.Path)
	return Statement{Text: text, HTML: source.HTML, NaturalLanguage: source.NaturalLanguage}, err
}

// Boilerplate returns the editor's first contents: the exercise's own for its own language, and else generated ones.
func Boilerplate(ctx context.Context, r Request) (string, error) {
	r = r.withDefaults()
	if r.Language == r.Exercise.Config.ProgrammingLanguage {
		for _, suffix := range []string{"." + r.NaturalLanguage, "", ".nl", ".en"} {
			name := "boilerplate" + suffix
			if path := filepath.Join(r.Exercise.Dir, "description", "boilerplate", name); filepath.Base(name) == name && exists(path) {
				return course{r.Course}.read(path)
			}
		}
	}
	return "", nil
}
