package statement

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tested/internal/author/exercise"
)

// Source is the file with an exercise's statement in one natural language.
type Source struct {
	Path, NaturalLanguage string
	HTML, Template        bool
}

// SourceAt reads a file's name, and reports whether it is that of a statement.
func SourceAt(path string) (Source, bool) {
	rest, named := strings.CutPrefix(filepath.Base(path), "description.")
	language, ending, _ := strings.Cut(rest, ".")
	s := Source{Path: path, NaturalLanguage: language, HTML: ending == "html", Template: ending == "md.j2" || ending == "md.jinja2"}
	return s, named && (s.HTML || s.Template || ending == "md")
}

// ExerciseOf returns the folder of the exercise that a template belongs to, or else the template's own.
func ExerciseOf(path string) string {
	dir := filepath.Dir(path)
	if absolute, _ := filepath.Abs(dir); filepath.Base(absolute) == "description" {
		return filepath.Join(dir, "..")
	}
	return dir
}

// HasTemplate reports whether an exercise's statement depends on the programming language.
func HasTemplate(e *exercise.Exercise) bool {
	return slices.ContainsFunc(Sources(e), func(s Source) bool { return s.Template })
}

// Sources lists an exercise's statements, one for each natural language. As on Dodona, one
// in HTML hides all that are in Markdown. A template hides the Markdown that was made from it.
func Sources(e *exercise.Exercise) (list []Source) {
	dir := filepath.Join(e.Dir, "description")
	entries, _ := os.ReadDir(dir)
	var inHTML []Source
	for _, entry := range entries {
		source, named := SourceAt(filepath.Join(dir, entry.Name()))
		switch {
		case !named || entry.IsDir():
		case source.HTML:
			inHTML = append(inHTML, source)
		default:
			// The names are sorted, so a template follows its Markdown.
			list = append(slices.DeleteFunc(list, func(s Source) bool { return s.NaturalLanguage == source.NaturalLanguage }), source)
		}
	}
	if len(inHTML) > 0 {
		return inHTML
	}
	return list
}

// pick takes the reader's language, else that without its region, else Dutch, else English, else whichever there is.
func pick(list []Source, natural string) (Source, bool) {
	for _, language := range []string{natural, withoutRegion(natural), "nl", "en"} {
		if at := slices.IndexFunc(list, func(s Source) bool { return s.NaturalLanguage == language }); at >= 0 {
			return list[at], true
		}
	}
	if len(list) == 0 {
		return Source{}, false
	}
	return list[0], true
}

func withoutRegion(natural string) string {
	base, _, _ := strings.Cut(strings.ReplaceAll(strings.ToLower(natural), "_", "-"), "-")
	return base
}
