package exam

import (
	"bytes"
	"errors"
	"net/url"
	"os"
	"path/filepath"

	"tested/feedback"
	"tested/internal/author/batch"
	"tested/internal/author/roster"
	"tested/internal/report/junit"
	"tested/internal/report/page"
	"tested/internal/report/phrase"
	"tested/internal/report/terminal"
	"tested/internal/text/lazy"
	"tested/internal/text/textio"
)

// Writers has a writer for each of a batch's formats, by its name.
var Writers = map[string]func(*Exam, batch.Target) error{
	"csv":      (*Exam).writeCSV,
	"terminal": (*Exam).writeTable,
	"json":     (*Exam).writeJSON,
	"junit":    (*Exam).writeJUnit,
	"html":     (*Exam).writeOverview,
}

// wholeNumber is one that a spreadsheet keeps as it is.
var wholeNumber = lazy.Regexp(`^[1-9]\d{0,10}$`)

func (e *Exam) writeCSV(to batch.Target) error {
	if e.Roster != nil {
		return e.writeRoster(to)
	}
	heading := []string{"student", "id"}
	for _, x := range e.Exercises {
		heading = append(heading, batch.AsText(x.Name))
	}
	table := [][]string{append(heading, "total", "max", "note")}
	_, most := e.maxScores()
	for _, r := range e.rows() {
		line := []string{batch.AsText(r.name), r.id}
		if !wholeNumber().MatchString(r.id) {
			line[1] = batch.AsText(r.id)
		}
		table = append(table, append(append(line, e.scores(r)...), r.totalText(), phrase.Number(most), batch.AsText(r.note())))
	}
	return to.WriteCSV(table)
}

// scores are empty where there is no answer, or no judgement of it.
func (e *Exam) scores(r row) []string {
	scores := make([]string, len(e.Exercises))
	for i := range scores {
		if m := r.mark(i); m.graded() {
			scores[i] = phrase.Number(m.Score)
		}
	}
	return scores
}

func (e *Exam) writeRoster(to batch.Target) error {
	_, most := e.maxScores()
	grades := map[*roster.Person]float64{}
	for _, r := range e.rows() {
		if r.person != nil && r.total != nil {
			grades[r.person] = e.Roster.Scale(*r.total, most)
		}
	}
	filled, err := e.Roster.Filled(grades)
	if err == nil {
		_, err = to.Write(filled)
	}
	return err
}

func (e *Exam) writeTable(to batch.Target) error {
	p := &terminal.Printer{Out: to, Colour: to.Colour}
	heading := []terminal.Cell{{Style: terminal.Bold, Text: "student"}}
	for _, x := range e.Exercises {
		heading = append(heading, terminal.Cell{Style: terminal.Bold, Text: x.Name})
	}
	table := [][]terminal.Cell{append(heading, terminal.Cell{Style: terminal.Bold, Text: "total"})}
	for _, r := range e.rows() {
		line := []terminal.Cell{{Text: r.name}}
		for i, score := range e.scores(r) {
			if score == "" {
				line = append(line, terminal.Cell{Style: terminal.Dim, Text: "-"})
			} else {
				line = append(line, terminal.Cell{Style: terminal.GradeStyle(r.mark(i).Grade), Text: score})
			}
		}
		table = append(table, append(line, terminal.Cell{Text: r.totalText()}))
	}
	p.Table(0, table)
	p.Print(0, terminal.Plain, "")
	e.PrintSummary(p)
	return p.Err()
}

type answerJSON struct {
	Files   []string         `json:"files"`
	Verdict feedback.Verdict `json:"verdict"`
	Score   *float64         `json:"score"`
}

type studentJSON struct {
	Student string                `json:"student"`
	ID      string                `json:"id"`
	Answers map[string]answerJSON `json:"answers"`
	Total   *float64              `json:"total"`
	Notes   []string              `json:"notes"`
}

func (e *Exam) writeJSON(to batch.Target) error {
	rows := e.rows()
	var students []studentJSON
	for _, r := range rows {
		s := studentJSON{r.name, r.id, map[string]answerJSON{}, r.total, append([]string{}, r.notes...)}
		for i, x := range e.Exercises {
			if m := r.mark(i); m.graded() {
				s.Answers[x.Name] = answerJSON{m.sent, m.Verdict, &m.Score}
			} else if m != nil {
				s.Answers[x.Name] = answerJSON{m.sent, m.Verdict, nil}
			}
		}
		students = append(students, s)
	}
	_, most := e.maxScores()
	return textio.WriteJSON(to, struct {
		Version   int             `json:"version"`
		Exam      string          `json:"exam"`
		Max       float64         `json:"max"`
		Students  []studentJSON   `json:"students"`
		Histogram []page.Bar      `json:"histogram"`
		Exercises []page.Exercise `json:"exercises"`
	}{1, e.Name, most, students, histogram(rows, most), e.statistics()})
}

func (e *Exam) writeJUnit(to batch.Target) error {
	var cases []junit.Case
	for _, r := range e.rows() {
		for i, x := range e.Exercises {
			if m := r.mark(i); m != nil {
				result, err := x.result(m)
				if err != nil {
					return err
				}
				cases = append(cases, junit.Cases(r.name+" / "+x.Name+" / ", result.Judgement)...)
			}
		}
	}
	return junit.Write(to, cases)
}

func (e *Exam) writeOverview(to batch.Target) error {
	dir := batch.PagesDir(to.Path)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	rows := e.rows()
	_, most := e.maxScores()
	overview := page.Exam{Name: e.Name, Summary: e.headline(rows), Remarks: e.remarks(), Histogram: histogram(rows, most), Exercises: e.statistics()}
	for _, r := range rows {
		student := page.Examinee{Name: r.name, ID: r.id, Note: r.note(), Total: r.totalText(), Marks: make([]feedback.Grade, len(e.Exercises))}
		for i := range e.Exercises {
			if m := r.mark(i); m != nil {
				student.Marks[i] = m.Grade
			}
		}
		if r.paper != nil && r.paper.marks != nil {
			name := batch.FileName(r.paper.Key+"/"+r.name+" "+r.id) + ".html"
			var text bytes.Buffer
			if err := errors.Join(e.writePaper(&text, r, most), os.WriteFile(filepath.Join(dir, name), text.Bytes(), 0o644)); err != nil {
				return err
			}
			student.Link = (&url.URL{Path: "./" + filepath.Base(dir) + "/" + name}).String()
		}
		overview.Students = append(overview.Students, student)
	}
	return page.WriteExam(to, overview)
}
