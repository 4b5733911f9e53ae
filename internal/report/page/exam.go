package page

import (
	"fmt"
	"html/template"
	"io"
	"strings"

	"tested/feedback"
)

// Paper is one student's whole exam.
type Paper struct {
	Exam, Student string
	// Total has no MaxScore if the student has none.
	Total feedback.Grade
	Parts []Part
	// Received names the files that were handed in.
	Received string
}

// Part is the answer to one exercise.
type Part struct {
	Exercise string
	// Judgement is nil if there was no answer.
	*feedback.Judgement
	// Files names those that were judged, and Source is the text of the main one.
	Files, Source string
}

// WritePaper writes the page of one student's exam, as that student may see it.
func WritePaper(out io.Writer, paper Paper, naturalLanguage string) error {
	var parts []template.HTML
	for i, part := range paper.Parts {
		var lines []sourceLine
		if part.Judgement != nil {
			part.Judgement = part.ForStudents()
			lines = sourceLines(part.Source, part.Annotations)
		}
		var text strings.Builder
		err := render(&text, "part", naturalLanguage, fmt.Sprintf("part-%d-", i), struct {
			Part
			Lines []sourceLine
		}{part, lines})
		if err != nil {
			return err
		}
		parts = append(parts, template.HTML(text.String()))
	}
	return render(out, "paper.html", naturalLanguage, "", struct {
		Paper
		Rendered []template.HTML
	}{paper, parts})
}

// Exam is the overview of a class's exam, for staff.
type Exam struct {
	Name, Summary string
	// Remarks are about the exam as a whole.
	Remarks   []string
	Histogram []Bar
	Exercises []Exercise
	Students  []Examinee
}

// Bar counts the students whose total lies in a range. The last one holds its upper end too.
type Bar struct {
	From  float64 `json:"from"`
	To    float64 `json:"to"`
	Count int     `json:"count"`
	// Percent is its length, of the longest bar's.
	Percent int `json:"-"`
}

// Exercise is how a class did on one exercise.
type Exercise struct {
	Name     string  `json:"name"`
	MaxScore float64 `json:"max_score"`
	// Judged counts the answers that have a score, and Mean is their average.
	Judged int     `json:"judged"`
	Mean   float64 `json:"mean"`
	Tests  []Test  `json:"tests"`
}

// Test is how a class did on one testcase.
type Test struct {
	Group    string `json:"group"`
	Testcase string `json:"testcase"`
	Secret   bool   `json:"secret"`
	Passed   int    `json:"passed"`
	// Wrong holds the commonest wrong answers.
	Wrong []WrongAnswer `json:"wrong_answers"`
}

// WrongAnswer is what some students gave, and how many did.
type WrongAnswer struct {
	Answer string `json:"answer"`
	Count  int    `json:"count"`
}

// Examinee is a row of the overview.
type Examinee struct {
	// Link is the address of the student's own page, if there is one.
	Name, ID, Link, Note string
	// Marks has a grade for each exercise. One without a verdict is missing, as may Total be.
	Marks []feedback.Grade
	Total string
}

// WriteExam writes the overview.
func WriteExam(out io.Writer, exam Exam) error { return render(out, "exam.html", "en", "", exam) }
