// Package statement writes an exercise's statement and boilerplate for one programming language.
//
// A template is rendered in two steps, in a process of its own: Jinja fills it in, and then its
// "tested" and "dsl" blocks become code. All that depends on a language is in its pack's statement/.
package statement

import (
	"cmp"
	"context"
	"slices"

	"tested/internal/author/exercise"
	"tested/internal/judge"
	"tested/internal/suite"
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
		r.Course = CourseOf(r.Exercise.Dir)
	}
	return r
}

func (r Request) languages() suite.Languages {
	return suite.Languages{Natural: r.NaturalLanguage, Programming: r.Language}
}

// JudgedIn returns the natural language in which to judge a reader of the statement. That is the
// reader's own, unless a translated suite would then ask for other names or texts than the statement does.
func JudgedIn(r Request) string {
	r = r.withDefaults()
	source, found := pick(Sources(r.Exercise), r.NaturalLanguage)
	resources, name := suiteOf(r.Exercise)
	if !found || name == "" || withoutRegion(source.NaturalLanguage) == withoutRegion(r.NaturalLanguage) {
		return r.NaturalLanguage
	}
	s, err := readSuite(course{r.Course}, resources, name, r.languages())
	if err != nil || s.Variants.Natural == nil {
		return r.NaturalLanguage
	}
	hasReaders := slices.ContainsFunc(s.Variants.Natural, func(code string) bool { return withoutRegion(code) == withoutRegion(r.NaturalLanguage) })
	// Then the suite falls back on English too.
	if !hasReaders && source.NaturalLanguage == "en" {
		return r.NaturalLanguage
	}
	return source.NaturalLanguage
}

// Render picks the statement as Dodona does, and renders it for the language if it is a template.
func Render(ctx context.Context, r Request) (Statement, error) {
	r = r.withDefaults()
	source, found := pick(Sources(r.Exercise), r.NaturalLanguage)
	if !found {
		return Statement{}, nil
	}
	result, err := r.renderSource(ctx, source)
	return Statement{Text: result.Text, HTML: source.HTML, NaturalLanguage: source.NaturalLanguage}, err
}

// RenderText renders a template that has been read already. The path is for its errors, and for the files that it names.
func RenderText(ctx context.Context, r Request, path, text string) (string, error) {
	result, err := r.withDefaults().renderText(ctx, path, text)
	return result.Text, err
}

// Blocks renders one of an exercise's statements, and returns its "dsl" blocks.
func Blocks(ctx context.Context, r Request, source Source) ([]Block, error) {
	if !source.Template {
		return nil, nil
	}
	result, err := r.withDefaults().renderSource(ctx, source)
	return result.Blocks, err
}

func (r Request) renderSource(ctx context.Context, source Source) (rendered, error) {
	text, err := course{r.Course}.read(source.Path)
	if err != nil || !source.Template {
		return rendered{Text: text}, err
	}
	r.NaturalLanguage = source.NaturalLanguage
	return r.renderText(ctx, source.Path, text)
}

func (r Request) renderText(ctx context.Context, path, text string) (rendered, error) {
	if r.Language == "" {
		return rendered{}, suite.Problemf(suite.Position{File: path}, "a template needs a programming language, and the exercise names none")
	}
	if _, err := r.Engine.Packs.Load(r.Language); err != nil {
		return rendered{}, err
	}
	t := template{Path: path, Text: text, Languages: r.languages(), Packs: r.Engine.Packs.Dirs, Course: r.Course, Dir: r.Exercise.Dir}
	t.Resources, t.Suite = suiteOf(r.Exercise)
	return t.renderApart(ctx)
}
