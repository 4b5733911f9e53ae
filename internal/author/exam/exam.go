// Package exam grades a class's answers to several exercises.
//
// It works in two rounds. The first finds each student's answers, and takes over the stored results
// that still hold. The second judges what is left. Only a digest of each result stays in memory:
// a report that needs more reads it from the store.
package exam

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"tested/feedback"
	"tested/internal/author/answer"
	"tested/internal/author/batch"
	"tested/internal/author/handin"
	"tested/internal/author/roster"
	"tested/internal/report/phrase"
	"tested/internal/report/progress"
	"tested/internal/text/files"
)

// Exam is some exercises, and the class that answered them.
type Exam struct {
	Name      string
	Exercises []*Exercise
	Class     *handin.Class
	// Roster may be nil.
	Roster *roster.Roster

	papers []*paper
	// scratch is the folder with the answers, and private holds what none of them may read.
	scratch string
	private []string
}

// paper is what one student or group handed in.
type paper struct {
	*handin.Student
	link  roster.Link
	notes []string
	// received names all the files, and is empty if none could be read.
	received string
	// marks has one for each exercise, which is nil if there is no answer. It is nil itself until the files have been read.
	marks []*mark
}

// mark is one answer, and what came of it.
type mark struct {
	work batch.Work
	// sent names its files as they were handed in.
	sent      []string
	modified  time.Time
	unrelated bool
	// Grade has the verdict NC until the answer has been judged.
	feedback.Grade
	outcomes []outcome
	// unstored is the result, if the store does not hold it.
	unstored *feedback.Result
}

// graded reports whether the mark's score is the student's doing.
func (m *mark) graded() bool {
	return m != nil && m.Verdict != feedback.NC && m.Verdict != feedback.TSF
}

// Open readies the exam, whose results are stored in dir. others are the paths that the caller
// reads or writes, which hold other students' work. The caller closes the exam, even after an error.
func (e *Exam) Open(dir string, others []string) (err error) {
	if e.scratch, err = os.MkdirTemp("", "tested-exam-"); err != nil {
		return err
	}
	e.private = []string{e.scratch}
	for _, x := range e.Exercises {
		e.private = append(e.private, x.Exercise.Dir)
		if _, err := x.Resume(dir, true, others...); err != nil {
			return fmt.Errorf("%w; choose another folder with --results", err)
		}
	}
	for _, student := range e.Class.Students {
		e.papers = append(e.papers, &paper{Student: student})
	}
	if e.Roster == nil {
		return nil
	}
	links := e.Roster.Link(e.Class.Students)
	if !slices.ContainsFunc(links, func(link roster.Link) bool { return len(link.People) > 0 }) {
		first := e.Class.Students[0]
		return fmt.Errorf("the roster has none of the students, such as %q (%s); is it of the same assignment?", first.Name, links[0].Note)
	}
	for i, link := range links {
		e.papers[i].link = link
	}
	return nil
}

// Close removes the answers, and what was built for the exercises.
func (e *Exam) Close() {
	for _, x := range e.Exercises {
		x.Job.Close()
	}
	if e.Class != nil {
		e.Class.Close()
	}
	if e.scratch != "" {
		_ = files.Remove(e.scratch)
	}
}

// Collect finds every student's answers and, unless fresh is set, takes over their stored results. It returns how many it took.
func (e *Exam) Collect(ctx context.Context, pool progress.Pool, fresh bool) (taken int, err error) {
	var questions []*answer.Question
	for _, x := range e.Exercises {
		questions = append(questions, x.question)
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	progress.Run(ctx, pool, len(e.papers), func(at int) *paper {
		read := *e.papers[at]
		if err := e.collect(&read, questions, filepath.Join(e.scratch, strconv.Itoa(at))); err != nil {
			stop(err)
		}
		for i, m := range read.marks {
			if m != nil && !fresh {
				if stored := e.Exercises[i].Recall(m.work); stored != nil {
					m.Grade, m.outcomes = stored.Grade, outcomesOf(stored.Judgement)
				}
			}
		}
		return &read
	}, func(at int, read *paper) {
		e.papers[at] = read
		for _, m := range read.marks {
			if m.graded() {
				taken++
			}
		}
	})
	return taken, context.Cause(ctx)
}

func (e *Exam) collect(p *paper, questions []*answer.Question, dir string) error {
	sent, err := p.Files(e.scratch)
	if err != nil {
		return err
	}
	defer sent.Close()
	p.marks = make([]*mark, len(questions))
	if len(sent.List)+len(sent.Notes) == 0 {
		p.notes = []string{sentNothing}
		return nil
	}
	answers, notes := answer.Match(questions, sent.List)
	var received []string
	for _, file := range sent.List {
		received = append(received, file.Name)
	}
	p.notes, p.received = append(sent.Notes, notes...), answer.List(received)
	for i, found := range answers {
		if found == nil {
			continue
		}
		m := &mark{sent: found.Sent, modified: found.Modified, unrelated: found.Unrelated, Grade: feedback.Grade{Verdict: feedback.NC}}
		x := e.Exercises[i]
		absolute, _ := filepath.Abs(x.Exercise.Dir)
		m.work = batch.Work{Name: p.Name, Key: fmt.Sprintf("%s/%q/%s %s", absolute, p.Key, p.Name, x.Name)}
		// A name that no file can have here must not stop the class.
		if m.work.Submission, err = found.Write(filepath.Join(dir, strconv.Itoa(i))); err != nil {
			m.take(&feedback.Result{Judgement: &feedback.Judgement{
				Status: feedback.InternalError, Grade: feedback.Grade{Verdict: feedback.TSF}, Messages: []feedback.Message{{Text: err.Error()}},
			}})
		}
		m.work.Private, p.marks[i] = e.private, m
	}
	return nil
}

func (m *mark) take(r *feedback.Result) {
	if m.Grade = r.Grade; m.graded() {
		m.outcomes = outcomesOf(r.Judgement)
	} else {
		m.unstored = r
	}
}

// Run judges the answers that have no result yet, and calls each after every one.
func (e *Exam) Run(ctx context.Context, pool progress.Pool, each func()) error {
	type job struct {
		*Exercise
		*mark
	}
	var left []job
	for _, p := range e.papers {
		for i, m := range p.marks {
			if m != nil && m.Verdict == feedback.NC {
				left = append(left, job{e.Exercises[i], m})
			}
		}
	}
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	progress.Run(ctx, pool, len(left), func(at int) *feedback.Result {
		r, err := left[at].Judge(ctx, left[at].work)
		if err != nil {
			stop(err)
		}
		return r
	}, func(at int, r *feedback.Result) {
		left[at].take(r)
		each()
	})
	return context.Cause(ctx)
}

// result returns the whole of a mark's result.
func (x *Exercise) result(m *mark) (*feedback.Result, error) {
	switch {
	case m.unstored != nil:
		return m.unstored, nil
	case m.Verdict == feedback.NC:
		return &feedback.Result{Judgement: &feedback.Judgement{Grade: m.Grade}, Exercise: x.Name, Submission: m.work.Name}, nil
	}
	if stored := x.Recall(m.work); stored != nil {
		return stored, nil
	}
	return nil, fmt.Errorf("the stored result of %s for %s has changed meanwhile; run the same command again", m.work.Name, x.Name)
}

// Left counts the students who still wait for a result.
func (e *Exam) Left() (count int) {
	for _, p := range e.papers {
		if p.marks == nil || slices.ContainsFunc(p.marks, func(m *mark) bool { return m != nil && m.Verdict == feedback.NC }) {
			count++
		}
	}
	return count
}

// Failure returns an error if some answers could not be judged.
func (e *Exam) Failure() error {
	var first error
	count := 0
	for _, p := range e.papers {
		for i, m := range p.marks {
			if m != nil && m.unstored != nil {
				if count++; first == nil {
					first = fmt.Errorf("%s of %q: %s", e.Exercises[i].Name, p.Name, phrase.Cause(m.unstored.Judgement))
				}
			}
		}
	}
	if first == nil {
		return nil
	}
	return fmt.Errorf("%d could not be judged, such as %w", count, first)
}
