package roster

import (
	"fmt"
	"slices"
	"strings"

	"tested/internal/author/handin"
	"tested/internal/text/lazy"
	"tested/internal/text/names"
)

var (
	// assignmentHeading is a title with the assignment's number.
	assignmentHeading = lazy.Regexp(`(?s)^(.*\S)\s*\((\d+)\)$`)
	userID            = lazy.Regexp(`^(\d+)(?:[.,]0+)?$`)
	// closedCells are what Canvas exports in place of a grade that is not to be given.
	closedCells = map[string]string{"EX": "the student is excused", "N/A": "Canvas has the assignment closed to this student"}
)

func readCanvas(s *sheet, choice Choice) (*Roster, error) {
	at := slices.IndexFunc(s.rows, func(r row) bool { return r.find("ID") >= 0 && r.find("Student", "LastName") >= 0 })
	if at < 0 {
		return nil, errOtherFile
	}
	heading := s.rows[at]
	id, name, firstName := heading.find("ID"), heading.find("Student", "LastName"), heading.find("FirstName")
	var students []int
	for i := at + 1; i < len(s.rows); i++ {
		if userID().MatchString(s.rows[i].text(id)) {
			students = append(students, i)
		}
	}
	points := slices.IndexFunc(s.rows, func(r row) bool { return r.find("Points Possible") >= 0 })
	if points < 0 {
		return nil, fmt.Errorf(`there is no row "Points Possible" below line %d`, heading.line)
	}
	column, err := assignmentColumn(heading, choice, func(column int) bool {
		return !slices.ContainsFunc(students, func(i int) bool { return strings.ContainsAny(s.rows[i].text(column), "0123456789") })
	})
	if err != nil {
		return nil, err
	}
	r := &Roster{Platform: handin.Canvas, Column: heading.text(column), sheet: s, column: column}
	for _, i := range students {
		in := s.rows[i]
		p := &Person{Name: in.text(name), ID: userID().FindStringSubmatch(in.text(id))[1], Grade: in.text(column), row: i}
		if first := in.text(firstName); first != "" {
			p.Name += ", " + first
		}
		for _, detail := range []string{"ID", "SIS User ID", "SIS Login ID", "Integration ID"} {
			p.details = append(p.details, in.text(heading.find(detail)))
		}
		p.Locked, r.People = closedCells[strings.ToUpper(p.Grade)], append(r.People, p)
	}
	return r, r.readMax(s.rows[points], column)
}

// assignmentColumn takes the first of these that leaves one assignment: the teacher's
// choice, being the only one, having the exam's name, and having no grades yet.
func assignmentColumn(heading row, choice Choice, isEmpty func(column int) bool) (int, error) {
	var columns []int
	var headings []string
	for column, c := range heading.cells {
		if assignmentHeading().MatchString(c.text) {
			columns, headings = append(columns, column), append(headings, c.text)
		}
	}
	part := func(column, which int) string {
		return assignmentHeading().FindStringSubmatch(heading.text(column))[which]
	}
	tests := []func(int) bool{
		func(int) bool { return true },
		func(column int) bool { return names.Key(part(column, 1)) == names.Key(choice.Exam) },
		isEmpty,
	}
	// Where a title holds the exam's name, no other assignment is taken for it.
	if isAlike := func(column int) bool { return names.Contains(part(column, 1), choice.Exam) }; slices.ContainsFunc(columns, isAlike) {
		tests[2] = func(column int) bool { return isAlike(column) && isEmpty(column) }
	}
	if choice.Column != "" {
		tests = []func(int) bool{func(column int) bool {
			return slices.Contains([]string{names.Key(heading.text(column)), names.Key(part(column, 1)), names.Key(part(column, 2))}, names.Key(choice.Column))
		}}
	}
	for _, test := range tests {
		if left := slices.DeleteFunc(slices.Clone(columns), func(column int) bool { return !test(column) }); len(left) == 1 {
			return left[0], nil
		}
	}
	if len(columns) == 0 {
		return 0, fmt.Errorf(`line %d: there is no assignment, such as "Exam (123)"`, heading.line)
	}
	return 0, fmt.Errorf("line %d: choose one of the assignments %q with --column", heading.line, headings)
}
