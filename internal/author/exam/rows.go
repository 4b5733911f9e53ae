package exam

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tested/feedback"
	"tested/internal/author/handin"
	"tested/internal/author/roster"
	"tested/internal/report/phrase"
	"tested/internal/suite"
	"tested/internal/text/names"
)

const (
	sentNothing  = "sent nothing"
	late         = "late"
	notJudgedYet = "not judged yet"
)

// row is one student in the reports. The members of a group share a paper.
type row struct {
	name, id string
	// paper is nil for a student who is only on the roster, and person for one who is not on it.
	paper  *paper
	person *roster.Person
	// total is nil unless an answer was found, and all that were found have a score.
	total *float64
	notes []string
}

func (r row) note() string { return strings.Join(r.notes, "; ") }

// mark returns nil if there is no answer to the exercise.
func (r row) mark(exercise int) *mark {
	if r.paper == nil || r.paper.marks == nil {
		return nil
	}
	return r.paper.marks[exercise]
}

func (r row) totalText() string {
	if r.total == nil {
		return ""
	}
	return phrase.Number(*r.total)
}

// owner is the student as the platform knows them, which for a group's member is not who the download names.
func (r row) owner(list *roster.Roster) handin.Student {
	if r.person != nil && list.Platform == handin.Moodle {
		return handin.Student{Name: r.name, ID: r.person.ID, Platform: handin.Moodle}
	}
	return *r.paper.Student
}

func (e *Exam) rows() (rows []row) {
	_, most := e.maxScores()
	linked := map[*roster.Person]bool{}
	for _, p := range e.papers {
		whole := e.rowOf(p)
		if len(p.link.People) == 0 {
			rows = append(rows, whole)
		}
		for _, person := range p.link.People {
			own := whole
			own.name, own.id, own.person, own.notes = cmp.Or(person.Name, p.Name), person.ID, person, slices.Clone(whole.notes)
			if person.Late && !p.Late {
				own.notes = slices.Insert(own.notes, 0, late)
			}
			if person.Locked != "" {
				own.notes = append(own.notes, "not filled in: "+person.Locked)
			} else if own.total != nil && person.Differs(e.Roster.Scale(*own.total, most)) {
				own.notes = append(own.notes, "replaces the roster's grade "+person.Grade)
			}
			linked[person], rows = true, append(rows, own)
		}
	}
	if e.Roster != nil {
		for _, person := range e.Roster.People {
			note := sentNothing
			if person.Submitted {
				note = "the roster says submitted, but no hand-in fits this row"
			}
			if !linked[person] {
				rows = append(rows, row{name: cmp.Or(person.Name, "Participant "+person.ID), id: person.ID, person: person, notes: []string{note}})
			}
		}
		slices.SortStableFunc(rows, func(a, b row) int { return names.Compare(a.name, b.name) })
	}
	return rows
}

func (e *Exam) rowOf(p *paper) row {
	r := row{name: p.Name, id: p.ID, paper: p}
	if p.Late {
		r.notes = append(r.notes, late)
	}
	r.notes = append(r.notes, p.notes...)
	sum, answered, waiting, failed := 0.0, false, p.marks == nil, false
	for i, m := range p.marks {
		switch name := e.Exercises[i].Name; {
		case m == nil:
			continue
		case m.unstored != nil:
			failed, r.notes = true, append(r.notes, fmt.Sprintf("%s: %s could not be judged: %s", name, m.sent[0], phrase.Cause(m.unstored.Judgement)))
		case m.Verdict == feedback.NC:
			waiting = true
		case m.Verdict == feedback.CE:
			r.notes = append(r.notes, fmt.Sprintf("%s: %s does not compile", name, m.sent[0]))
		case m.unrelated && m.Score == 0:
			r.notes = append(r.notes, fmt.Sprintf("%s: %s defines nothing that the suite calls", name, m.sent[0]))
		}
		sum, answered = sum+m.Score, true
	}
	if waiting {
		r.notes = append(r.notes, notJudgedYet)
	} else if answered && !failed {
		r.total = new(suite.RoundScore(sum))
	}
	if p.link.Note != "" {
		r.notes = append(r.notes, p.link.Note)
	}
	return r
}
