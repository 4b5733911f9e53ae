// Package report is the table of formats in which a judgement can be written.
//
// A format either streams, as a feedback.Listener, or is written from the whole
// result at the end.
package report

import (
	"io"

	"tested/feedback"
	"tested/internal/report/gradescope"
	"tested/internal/report/junit"
	"tested/internal/report/metafile"
	"tested/internal/report/page"
	"tested/internal/report/terminal"
	"tested/internal/text/textio"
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
	// Always is set if whoever reads it needs a report even when nothing could be judged.
	Always bool
	New    func(out io.Writer, subject Subject) Writer
}

// Formats lists the formats, the default first.
var Formats = []Format{
	{"terminal", ".txt", false, func(out io.Writer, s Subject) Writer { return terminal.New(out, s.Colour, s.Submission) }},
	{"jsonl", ".jsonl", false, func(out io.Writer, s Subject) Writer {
		return feedback.NewDodonaWriter(out, s.OutputLimit, s.NaturalLanguage)
	}},
	{"json", ".json", false, whole(func(out io.Writer, r feedback.Result, _ Subject) error { return textio.WriteJSON(out, r) })},
	{"junit", ".xml", false, whole(func(out io.Writer, r feedback.Result, _ Subject) error {
		return junit.Write(out, junit.Cases("", r.ForStudents()))
	})},
	{"html", ".html", false, whole(func(out io.Writer, r feedback.Result, s Subject) error {
		return page.Write(out, r, s.Source, s.NaturalLanguage)
	})},
	{"gradescope", "", true, whole(func(out io.Writer, r feedback.Result, _ Subject) error { return gradescope.Write(out, r.Judgement) })},
	{"metafile", ".meta", false, whole(func(out io.Writer, r feedback.Result, _ Subject) error {
		return metafile.Write(out, r.Judgement, r.Exercise, r.Submission)
	})},
}

func whole(write func(io.Writer, feedback.Result, Subject) error) func(io.Writer, Subject) Writer {
	return func(out io.Writer, s Subject) Writer {
		return &atEnd{write: func(j *feedback.Judgement) error {
			return write(out, feedback.Result{Judgement: j, Exercise: s.Exercise, Submission: s.Submission}, s)
		}}
	}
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

// Replay tells a listener of a judgement that is over. Within a group, its contexts come before its groups.
func Replay(j *feedback.Judgement, listener feedback.Listener) {
	var tell func([]*feedback.Group)
	tell = func(groups []*feedback.Group) {
		for _, group := range groups {
			// A listener hears of a group before there is anything in it.
			told := &feedback.Group{Name: group.Name, Scored: group.Scored, Hidden: group.Hidden, Permission: group.Permission}
			listener.StartGroup(told)
			for _, context := range group.Contexts {
				listener.Context(context)
			}
			tell(group.Groups)
			*told = *group
			listener.EndGroup(told)
		}
	}
	tell(j.Groups)
	listener.End(j)
}
