// Package page writes results as HTML pages that stand alone: no script, and
// nothing to fetch. Their content security policy holds them to that.
package page

import (
	"cmp"
	"context"
	"embed"
	"fmt"
	"html/template"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"tested/feedback"
	"tested/internal/report/diff"
	"tested/internal/report/phrase"
	"tested/internal/text/excerpt"
	"tested/internal/text/markup"
	"tested/internal/text/memo"
	"tested/internal/text/messages"
)

//go:embed *.html style.css
var files embed.FS

const (
	// contextLines is how many equal lines stay around a difference.
	contextLines = 20
	// A page shows only the start of a longer source.
	mostSourceLines, mostSourceBytes = 20_000, 1 << 20
)

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		// render replaces these with those of the page's language and anchors.
		"say": fmt.Sprint, "grade": fmt.Sprint, "verdict": fmt.Sprint, "message": fmt.Sprint, "anchor": fmt.Sprint,
		"number": phrase.Number, "score": phrase.Score, "harmless": diff.Harmless, "base": filepath.Base,
		"rows": func(t feedback.Test) []diff.Row { return diff.Rows(t.Expected, t.Generated, contextLines) },
		"test": func(in feedback.Testcase, t feedback.Test) shownTest { return shownTest{t, in.VerdictOf(t)} },
		"mood": mood, "explained": phrase.Explained, "isInput": phrase.IsInput,
		"gradeMood": func(g feedback.Grade) string {
			if g.Partial() {
				return "idle"
			}
			return mood(g.Verdict)
		},
	}).ParseFS(files, "*.html", "style.css"))
})

func mood(v feedback.Verdict) string {
	return cmp.Or(map[feedback.Verdict]string{feedback.OK: "good", feedback.NC: "idle"}[v], "bad")
}

// render starts the names of anchors with prefix, which tells apart the submissions on one page.
func render(out io.Writer, name, naturalLanguage, prefix string, data any) error {
	own, err := variants.Get(context.Background(), [2]string{naturalLanguage, prefix}, func() (*template.Template, error) { return variant(naturalLanguage, prefix) })
	if err != nil {
		return err
	}
	return own.ExecuteTemplate(out, name, data)
}

// variants are kept, since escaping the templates anew takes longer than writing a page.
var variants memo.Map[[2]string, *template.Template]

func variant(naturalLanguage, prefix string) (*template.Template, error) {
	own, err := templates().Clone()
	if err != nil {
		return nil, err
	}
	say := messages.For(naturalLanguage)
	return own.Funcs(template.FuncMap{
		"say":     say.Text,
		"message": func(m feedback.Message) template.HTML { return message(m, prefix) },
		"anchor":  func() string { return prefix },
		"grade":   func(g feedback.Grade) string { return phrase.GradeIn(say, g) },
		"verdict": func(v feedback.Verdict) string { return phrase.GradeIn(say, feedback.Grade{Verdict: v}) },
	}), nil
}

// shownTest is a test with the verdict that it has in its testcase.
type shownTest struct {
	feedback.Test
	Verdict feedback.Verdict
}

type sourceLine struct {
	Number      int
	Text        string
	Annotations []feedback.Annotation
}

func sourceLines(source string, annotations []feedback.Annotation) []sourceLine {
	var lines []sourceLine
	for text := range strings.SplitSeq(strings.TrimSuffix(excerpt.Head(source, mostSourceBytes), "\n"), "\n") {
		if len(lines) == mostSourceLines {
			lines[len(lines)-1].Text += excerpt.Gap
			break
		}
		lines = append(lines, sourceLine{Number: len(lines) + 1, Text: text})
	}
	for _, annotation := range annotations {
		line := &lines[min(max(annotation.Line, 1), len(lines))-1]
		line.Annotations = append(line.Annotations, annotation)
	}
	return lines
}

// Write writes the page of one submission, as its student may see it.
func Write(out io.Writer, r feedback.Result, source, naturalLanguage string) error {
	return render(out, "submission.html", naturalLanguage, "", submissionOf(r, source))
}

// WriteFeedback writes the verdict and the tabs of that page, for another page that has Style.
func WriteFeedback(out io.Writer, j *feedback.Judgement, source, naturalLanguage string) error {
	return render(out, "feedback", naturalLanguage, "", submissionOf(feedback.Result{Judgement: j}, source))
}

// WriteCases writes just the contexts that a student may see, as they stand in the tabs.
func WriteCases(out io.Writer, j *feedback.Judgement, naturalLanguage string) error {
	for _, group := range j.ForStudents().AllGroups() {
		for _, context := range group.Contexts {
			if err := render(out, "case", naturalLanguage, "", context); err != nil {
				return err
			}
		}
	}
	return nil
}

// Style returns the style sheet of the pages.
func Style() []byte {
	style, _ := files.ReadFile("style.css") // it is embedded
	return style
}

type submission struct {
	feedback.Result
	Lines []sourceLine
	First int
}

func submissionOf(r feedback.Result, source string) submission {
	r.Judgement = r.ForStudents()
	// The page opens at the first tab that failed, or at the code if nothing could run.
	first := slices.IndexFunc(r.Groups, func(g *feedback.Group) bool { return g.Verdict.Failed() })
	if first = max(first, 0); len(r.Groups) == 0 || r.Verdict == feedback.CE && len(r.Messages) > 0 {
		first = -1
	}
	return submission{r, sourceLines(source, r.Annotations), first}
}

var escapedLocation = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`&lt;code&gt;:(\d+)`) })

func message(m feedback.Message, prefix string) template.HTML {
	text := template.HTMLEscapeString(diff.Harmless(strings.TrimRight(m.Text, "\n")))
	switch m.Format {
	case "html":
		return template.HTML(`<div class="authored">` + markup.Safe(m.Text) + "</div>")
	case "", "text", "plain", "markdown", "callout":
		return template.HTML(`<p class="text">` + text + "</p>")
	case feedback.FormatTrace:
		text = escapedLocation().ReplaceAllString(text, `<a href="#`+prefix+`line-$1">$0</a>`)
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
	feedback.Grade
	// Tabs has a grade for each of the class's tabs.
	Tabs []feedback.Grade
}

// Failure is a testcase, and how many submissions failed it.
type Failure struct {
	Group    string `json:"group"`
	Testcase string `json:"testcase"`
	Count    int    `json:"count"`
}

// WriteClass writes the overview.
func WriteClass(out io.Writer, class Class) error { return render(out, "class.html", "en", "", class) }
