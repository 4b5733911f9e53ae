// Package page writes results as HTML pages that stand alone: no script, and
// nothing to fetch. Their content security policy holds them to that.
package page

import (
	"cmp"
	"embed"
	"fmt"
	"html/template"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/goccy/go-yaml"

	"tested/feedback"
	"tested/internal/report/diff"
	"tested/internal/report/markup"
	"tested/internal/report/result"
	"tested/internal/report/terminal"
)

//go:embed *.html style.css words.yaml
var files embed.FS

// contextLines is how many equal lines stay around a difference.
const contextLines = 20

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"say":     func(string) string { return "" },
		"message": message, "score": terminal.Score, "harmless": diff.Harmless, "base": filepath.Base,
		"rows": func(t result.Test) []diff.Row { return diff.Rows(t.Expected, t.Generated, contextLines) },
		"mood": mood,
		"gradeMood": func(g result.Grade) string {
			if g.Partial() {
				return "idle"
			}
			return mood(g.Verdict)
		},
	}).ParseFS(files, "*.html", "style.css"))
})

func mood(v result.Verdict) string {
	return cmp.Or(map[result.Verdict]string{result.OK: "good", result.NotRun: "idle"}[v], "bad")
}

var words = sync.OnceValue(func() (byLanguage map[string]map[string]string) {
	data, _ := files.ReadFile("words.yaml") // it is embedded
	if err := yaml.Unmarshal(data, &byLanguage); err != nil {
		panic(err)
	}
	return byLanguage
})

func render(out io.Writer, name, naturalLanguage string, data any) error {
	language, _, _ := strings.Cut(strings.ToLower(naturalLanguage), "-")
	own, err := templates().Clone()
	if err != nil {
		return err
	}
	return own.Funcs(template.FuncMap{"say": func(key any) string {
		name := fmt.Sprint(key)
		return cmp.Or(words()[language][name], words()["en"][name], result.Verdict(name).Words())
	}}).ExecuteTemplate(out, name, data)
}

type sourceLine struct {
	Number      int
	Text        string
	Annotations []result.Annotation
}

// Write writes the page of one submission. It shows all that r holds.
func Write(out io.Writer, r *result.Result, source, naturalLanguage string) error {
	var lines []sourceLine
	for text := range strings.SplitSeq(strings.TrimSuffix(source, "\n"), "\n") {
		lines = append(lines, sourceLine{Number: len(lines) + 1, Text: text})
	}
	for _, annotation := range r.Annotations {
		line := &lines[min(max(annotation.Line, 1), len(lines))-1]
		line.Annotations = append(line.Annotations, annotation)
	}
	// The page opens at the first tab that failed, or at the code if nothing could run.
	first := slices.IndexFunc(r.Groups, func(g result.Group) bool { return g.Verdict.Failed() })
	if first = max(first, 0); len(r.Groups) == 0 || r.Verdict == result.CompilationError && len(r.Messages) > 0 {
		first = -1
	}
	return render(out, "submission.html", naturalLanguage, struct {
		*result.Result
		Lines []sourceLine
		First int
	}{r, lines, first})
}

var escapedLocation = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`&lt;code&gt;:(\d+)`) })

func message(m result.Message) template.HTML {
	text := template.HTMLEscapeString(diff.Harmless(strings.TrimRight(m.Text, "\n")))
	switch m.Format {
	case "html":
		return template.HTML(`<div class="authored">` + markup.Safe(m.Text) + "</div>")
	case "", "text", "plain", "markdown", "callout":
		return template.HTML(`<p class="text">` + text + "</p>")
	case feedback.FormatTrace:
		text = escapedLocation().ReplaceAllString(text, `<a href="#line-$1">$0</a>`)
	}
	return template.HTML("<pre>\n" + text + "</pre>")
}

// Class is the overview of many submissions to one exercise, for staff.
type Class struct {
	Exercise, Summary string
	Tabs              []string
	Students          []Student
	Failures          []Failure
}

// Student is a row of the overview.
type Student struct {
	// Link is the address of the submission's own page, if it has one.
	Name, Link string
	result.Grade
	// Tabs has a grade for each of the class's tabs.
	Tabs []result.Grade
}

// Failure is a testcase, and how many submissions failed it.
type Failure struct {
	Group    string `json:"group"`
	Testcase string `json:"testcase"`
	Count    int    `json:"count"`
}

// WriteClass writes the overview.
func WriteClass(out io.Writer, class Class) error { return render(out, "class.html", "en", class) }
