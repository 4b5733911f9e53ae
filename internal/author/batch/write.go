package batch

import (
	"bytes"
	"encoding/csv"
	"errors"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"tested/feedback"
	"tested/internal/author/exercise"
	"tested/internal/report/junit"
	"tested/internal/report/page"
	"tested/internal/report/phrase"
	"tested/internal/report/terminal"
	"tested/internal/text/textio"
)

// Target is where a report goes.
type Target struct {
	io.Writer
	// Path is the report's file, or empty for stdout.
	Path   string
	Colour bool
}

// Format is one way to write a batch.
type Format struct {
	Name, Extension string
	Write           func(*Batch, Target) error
}

// Formats lists the formats, the default first.
var Formats = []Format{
	{"csv", ".csv", (*Batch).writeGradebook},
	{"terminal", ".txt", (*Batch).writeTable},
	{"json", ".json", (*Batch).writeJSON},
	{"junit", ".xml", (*Batch).writeJUnit},
	{"html", ".html", (*Batch).writePages},
}

// graded reports whether a result's score is the student's doing.
func graded(r *feedback.Result) bool {
	return r.Verdict != feedback.NC && r.Verdict != feedback.TSF
}

func (b *Batch) writeGradebook(to Target) error {
	rows := [][]string{{"submission", "verdict", "score", "max_score"}}
	for _, tab := range b.tabs() {
		rows[0] = append(rows[0], AsText(tab))
	}
	for _, entry := range b.Entries {
		row := make([]string, len(rows[0]))
		if row[0], row[1] = AsText(entry.Name), string(entry.Result.Verdict); graded(entry.Result) {
			row[2], row[3] = phrase.Number(entry.Result.Score), phrase.Number(entry.Result.MaxScore)
			for i, grade := range b.tabGrades(entry.Result) {
				row[4+i] = phrase.Number(grade.Score)
			}
		}
		rows = append(rows, row)
	}
	return to.WriteCSV(rows)
}

// WriteCSV writes rows for a spreadsheet to open.
func (to Target) WriteCSV(rows [][]string) error {
	var text bytes.Buffer
	if err := csv.NewWriter(&text).WriteAll(rows); err != nil {
		return err
	}
	// Excel garbles accents in a file without a byte-order mark.
	mark := ""
	if to.Path != "" && bytes.ContainsFunc(text.Bytes(), func(r rune) bool { return r > unicode.MaxASCII }) {
		mark = "\uFEFF"
	}
	_, err := io.WriteString(to, mark+text.String())
	return err
}

// AsText keeps a spreadsheet from taking a name for a formula, a number or a date.
// Control codes become spaces, so that they cannot command a terminal or start a row.
func AsText(name string) string {
	name = strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, name)
	// Where the separator is a semicolon, one inside a name starts a cell.
	for _, sign := range "=+-@" {
		name = strings.ReplaceAll(name, ";"+string(sign), ";'"+string(sign))
	}
	isFormula := strings.IndexAny(strings.TrimLeft(name, " "), "=+-@") == 0
	isNumber := strings.ContainsAny(name, "0123456789") && strings.Trim(name, "0123456789.,:/-+%eE ") == ""
	if isFormula || isNumber {
		return "'" + name
	}
	return name
}

func (b *Batch) writeTable(to Target) error {
	p := &terminal.Printer{Out: to, Colour: to.Colour}
	var table [][]terminal.Cell
	for _, entry := range b.Entries {
		score := ""
		if graded(entry.Result) {
			score = phrase.Score(entry.Result.Grade)
		}
		verdict := entry.Result.Verdict
		table = append(table, []terminal.Cell{{Style: terminal.GradeStyle(entry.Result.Grade), Text: string(verdict)}, {Text: score}, {Text: entry.Name}})
	}
	p.Table(0, table)
	p.Print(0, terminal.Plain, "")
	b.PrintSummary(p)
	return p.Err()
}

func (b *Batch) writeJSON(to Target) error {
	var results []*feedback.Result
	for _, entry := range b.Entries {
		results = append(results, entry.Result)
	}
	return textio.WriteJSON(to, struct {
		Version  int                `json:"version"`
		Results  []*feedback.Result `json:"results"`
		Failures []page.Failure     `json:"failures"`
	}{1, results, b.failures()})
}

func (b *Batch) writeJUnit(to Target) error {
	var cases []junit.Case
	for _, entry := range b.Entries {
		cases = append(cases, junit.Cases(entry.Name+" / ", entry.Result.Judgement)...)
	}
	return junit.Write(to, cases)
}

// PagesDir is the folder that takes the students' pages of an overview.
func PagesDir(overview string) string {
	return strings.TrimSuffix(overview, filepath.Ext(overview)) + "-pages"
}

func (b *Batch) writePages(to Target) error {
	dir := PagesDir(to.Path)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	class := page.Class{Exercise: b.Exercise.Name(), Summary: b.headline(), Tabs: b.tabs(), Failures: b.worstFailures(25)}
	for _, entry := range b.Entries {
		student := page.Student{Name: entry.Name, Grade: entry.Result.Grade, Tabs: b.tabGrades(entry.Result)}
		if entry.Result.Verdict != feedback.NC {
			name := FileName(entry.Name) + ".html"
			if err := b.writePage(entry, filepath.Join(dir, name)); err != nil {
				return err
			}
			student.Link = (&url.URL{Path: "./" + filepath.Base(dir) + "/" + name}).String()
		}
		class.Students = append(class.Students, student)
	}
	return page.WriteClass(to, class)
}

func (b *Batch) writePage(entry Entry, path string) error {
	source, _ := exercise.SourceText(entry.Path) // if it cannot be read, the result says so
	var text bytes.Buffer
	err := page.Write(&text, *entry.Result, source, b.Job.NaturalLanguage)
	return errors.Join(err, os.WriteFile(path, text.Bytes(), 0o644))
}
