package roster

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"tested/internal/author/handin"
	"tested/internal/text/lazy"
	"tested/internal/text/names"
)

// participant is "Participant 101", in any language.
var participant = lazy.Regexp(`^\pL[^\d@]*(\d+)$`)

// worksheet holds the columns of Moodle's grading worksheet. One that it lacks is -1.
type worksheet struct{ heading, id, name, grade, most, changeable, group int }

// anyColumn stands for the group's column, where the headings cannot be read.
const anyColumn = -2

func readMoodle(s *sheet, choice Choice) (*Roster, error) {
	w, found := englishWorksheet(s)
	if !found {
		if w, found = translatedWorksheet(s); !found {
			return nil, errOtherFile
		}
	}
	heading := s.rows[w.heading]
	if choice.Column != "" {
		if w.grade = heading.find(choice.Column); w.grade < 0 {
			return nil, fmt.Errorf("line %d: there is no column %q", heading.line, choice.Column)
		}
	}
	switch {
	case w.grade < 0:
		return nil, fmt.Errorf(`line %d: there is no column "Grade"`, heading.line)
	case w.most < 0 && heading.find("Scale") >= 0:
		return nil, errors.New("the assignment is graded on a scale; give it a maximum grade in points, and download the worksheet again")
	case w.most < 0:
		return nil, fmt.Errorf(`line %d: there is no column "Maximum grade"`, heading.line)
	}
	r := &Roster{Platform: handin.Moodle, Column: heading.text(w.grade), sheet: s, column: w.grade}
	for at := w.heading + 1; at < len(s.rows); at++ {
		in := s.rows[at]
		id := participant().FindStringSubmatch(in.text(w.id))
		if id == nil {
			continue
		}
		if err := r.readMax(in, w.most); err != nil {
			return nil, err
		}
		p := &Person{Name: in.text(w.name), ID: id[1], Grade: in.text(w.grade), row: at}
		for column := range max(w.grade, w.id, w.name) {
			if column != w.name {
				p.details = append(p.details, in.text(column))
			}
		}
		p.groups = []string{in.text(w.group)}
		if w.group == anyColumn {
			p.groups = slices.DeleteFunc(slices.Clone(p.details), func(text string) bool { return names.Key(text) == names.Key(p.Name) })
		}
		if strings.EqualFold(in.text(w.changeable), "No") {
			p.Locked = "the worksheet says that the grade cannot be changed"
		}
		// Such as "Submitted for grading - 2 hours late - Graded".
		if status := in.text(heading.find("Status")); strings.HasPrefix(status, "Submitted") {
			p.Submitted, p.Late = true, names.Contains(status, "late")
		}
		r.People = append(r.People, p)
	}
	return r, nil
}

func englishWorksheet(s *sheet) (worksheet, bool) {
	at := slices.IndexFunc(s.rows, func(r row) bool { return r.find("Identifier") >= 0 })
	if at < 0 || s.rows[at].find("Grade", "Maximum grade", "Full name") < 0 {
		return worksheet{}, false
	}
	r := s.rows[at]
	return worksheet{at, r.find("Identifier"), r.find("Full name"), r.find("Grade"), r.find("Maximum grade"), r.find("Grade can be changed"), r.find("Group")}, true
}

// translatedWorksheet goes by the order of the columns, since the headings are in the teacher's language:
// the identifier and the name come first, and the grade stands before the last number that all rows share.
func translatedWorksheet(s *sheet) (worksheet, bool) {
	const fewestColumns = 5
	isStudent := func(r row) bool { return len(r.cells) >= fewestColumns && participant().MatchString(r.text(0)) }
	first := slices.IndexFunc(s.rows, isStudent)
	if first < 1 {
		return worksheet{}, false
	}
	for most := len(s.rows[first].cells) - 1; most > 2; most-- {
		shared := s.rows[first].text(most)
		if maximum().MatchString(shared) && !slices.ContainsFunc(s.rows[first:], func(r row) bool { return isStudent(r) && r.text(most) != shared }) {
			w := worksheet{heading: first - 1, name: 1, grade: most - 1, most: most, changeable: -1, group: anyColumn}
			// Under blind marking only the status stands between the identifier and the grade.
			if w.grade == 2 {
				w.name = -1
			}
			return w, true
		}
	}
	return worksheet{}, false
}
