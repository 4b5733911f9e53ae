// Package report is the table of formats in which a judgement can be written.
//
// A format either streams, as a feedback.Listener, or is written from the whole
// result.Result at the end. One for students only ever gets the result without
// what is for staff, so that a writer cannot leak it.
package report

import (
	"io"

	"tested/feedback"
	"tested/internal/report/gradescope"
	"tested/internal/report/junit"
	"tested/internal/report/metafile"
	"tested/internal/report/page"
	"tested/internal/report/result"
	"tested/internal/report/terminal"
)

// Subject is what a writer knows beyond the results.
type Subject struct {
	// Exercise and Submission are names; Source is the submission's text.
	Exercise, Submission, Source string
	NaturalLanguage              string
	OutputLimit                  int64
	Colour                       bool
}

// Writer writes one judgement.
type Writer interface {
	feedback.Listener
	// Err returns the first error in writing.
	Err() error
}

// Format is one way to write a judgement.
type Format struct {
	Name string
	// Extension is that of the files for which it is the default.
	Extension string
	New       func(out io.Writer, subject Subject) Writer
}

// Formats lists the formats, the default first.
var Formats = []Format{
	{"terminal", ".txt", func(out io.Writer, s Subject) Writer { return terminal.New(out, s.Colour, s.Submission) }},
	{"jsonl", ".jsonl", func(out io.Writer, s Subject) Writer {
		return feedback.NewDodonaWriter(out, s.OutputLimit, s.NaturalLanguage)
	}},
	{"json", ".json", forStaff(func(out io.Writer, r *result.Result, _ Subject) error { return result.WriteJSON(out, r) })},
	{"junit", ".xml", forStudents(func(out io.Writer, r *result.Result, _ Subject) error { return junit.Write(out, junit.Cases("", r)) })},
	{"html", ".html", forStudents(func(out io.Writer, r *result.Result, s Subject) error {
		return page.Write(out, r, s.Source, s.NaturalLanguage)
	})},
	{"gradescope", "", forStudents(func(out io.Writer, r *result.Result, _ Subject) error { return gradescope.Write(out, r) })},
	{"metafile", ".meta", func(out io.Writer, s Subject) Writer {
		return &atEnd{write: func(j *feedback.Judgement) error { return metafile.Write(out, j, s.Exercise, s.Submission) }}
	}},
}

type writeWhole func(io.Writer, *result.Result, Subject) error

func forStaff(write writeWhole) func(io.Writer, Subject) Writer {
	return func(out io.Writer, subject Subject) Writer {
		return &atEnd{write: func(j *feedback.Judgement) error {
			r := result.Of(j)
			r.Exercise, r.Submission = subject.Exercise, subject.Submission
			return write(out, r, subject)
		}}
	}
}

func forStudents(write writeWhole) func(io.Writer, Subject) Writer {
	return forStaff(func(out io.Writer, r *result.Result, s Subject) error { return write(out, r.ForStudents(), s) })
}

// atEnd is the Writer of a format that needs the whole result.
type atEnd struct {
	write func(*feedback.Judgement) error
	err   error
}

func (*atEnd) StartGroup(*feedback.Group) {}
func (*atEnd) Context(*feedback.Context)  {}
func (*atEnd) EndGroup(*feedback.Group)   {}
func (w *atEnd) Err() error               { return w.err }

func (w *atEnd) End(j *feedback.Judgement) { w.err = w.write(j) }
