package statement

import (
	"cmp"
	"context"
	"path/filepath"
	"regexp"
	"strings"

	"tested/internal/author/exercise"
	"tested/internal/lang/render"
)

// Boilerplate returns the editor's first contents: the exercise's own for its own language, and else
// the empty functions and classes that the suite calls. It is empty if the pack has no template for those.
func Boilerplate(_ context.Context, r Request) (string, error) {
	r = r.withDefaults()
	if r.Language == r.Exercise.Config.ProgrammingLanguage {
		for _, suffix := range []string{"." + r.NaturalLanguage, "." + withoutRegion(r.NaturalLanguage), "", ".nl", ".en"} {
			name := "boilerplate" + suffix
			if path := filepath.Join(r.Exercise.Dir, "description", "boilerplate", name); filepath.Base(name) == name && exists(path) {
				return course{r.Course}.read(path)
			}
		}
	}
	resources, name := suiteOf(r.Exercise)
	if name == "" || r.Language == "" {
		return "", nil
	}
	language, err := r.Engine.Packs.Load(r.Language)
	if err != nil {
		return "", err
	}
	s, err := readSuite(course{r.Course}, resources, name, r.languages())
	if err != nil {
		return "", err
	}
	g, err := render.ForStatements(language, cmp.Or(s.Namespace, defaultNamespace))
	if err != nil {
		return "", err
	}
	if problem := g.Unsupported(s); problem != nil {
		return "", exercise.Below(resources, problem)
	}
	view, err := outlineOf(s, g).view()
	if err != nil {
		return "", err
	}
	text, err := g.Optional("boilerplate", view)
	return tidied(text), err
}

// tidied spares templates the care for empty lines: it drops those at either end of the text and of a block.
func tidied(text string) string {
	text = regexp.MustCompile(`([{:])\n\n+([ \t])`).ReplaceAllString(text, "$1\n$2")
	text = regexp.MustCompile(`\n\n+(\};?)(\n|$)`).ReplaceAllString(text, "\n$1$2")
	if text = strings.Trim(text, "\n"); text == "" {
		return ""
	}
	return text + "\n"
}
