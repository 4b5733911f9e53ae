// Package roster fills in the grades in a platform's own list of students:
// Moodle's grading worksheet, or Canvas's gradebook export. It changes no other byte.
package roster

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"tested/internal/author/handin"
	"tested/internal/text/files"
	"tested/internal/text/lazy"
	"tested/internal/text/names"
)

const maxSize = 32 << 20

// Roster is a list of students with a column for one assignment's grades.
type Roster struct {
	Platform handin.Platform
	// Column is the heading of the grades, and Max the highest one.
	Column string
	Max    float64
	People []*Person

	sheet  *sheet
	column int
	// comma is set if the file writes decimals with one.
	comma bool
}

// Person is a student's row.
type Person struct {
	Name, ID string
	// Grade is what the row holds already.
	Grade string
	// Locked says why the platform takes no grade for the student.
	Locked string
	// Submitted and Late are what the file says of the student's upload, if it says.
	Submitted, Late bool

	row int
	// details are the row's other cells before the grade, such as an email address. groups are those that may name a group.
	details, groups []string
}

// Choice tells which column takes the grades, where a file has several.
type Choice struct {
	// Column is the teacher's word, and Exam the name to go by without it.
	Column, Exam string
}

var errOtherFile = errors.New(`found no heading of Moodle's grading worksheet ("Identifier", "Grade") or of Canvas's gradebook export ("Student", "ID")`)

// Read opens a roster, with any of the separators and encodings that spreadsheets save.
func Read(path string, choice Choice) (*Roster, error) {
	data, err := files.Read(path, maxSize)
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(data, []byte("PK\x03\x04")) {
		return nil, fmt.Errorf("%s: got a workbook, want CSV, which is what the platforms import", path)
	}
	var unparsed error
	for _, separator := range []byte(",;\t") {
		s, parseErr := parseSheet(data, separator)
		if s == nil {
			return nil, fmt.Errorf("%s: %w", path, parseErr)
		}
		for _, read := range []func(*sheet, Choice) (*Roster, error){readCanvas, readMoodle} {
			r, err := read(s, choice)
			if errors.Is(err, errOtherFile) {
				continue
			}
			if err = cmp.Or(parseErr, err); err == nil {
				err = r.check()
			}
			if err != nil {
				return nil, fmt.Errorf("%s: %w", path, err)
			}
			return r, nil
		}
		if separator == ',' {
			unparsed = parseErr
		}
	}
	if unparsed != nil {
		return nil, fmt.Errorf("%s: %w; %w", path, errOtherFile, unparsed)
	}
	return nil, fmt.Errorf("%s: %w", path, errOtherFile)
}

func (r *Roster) check() error {
	if len(r.People) == 0 {
		return errors.New("it lists no students")
	}
	return nil
}

// find returns the column with one of some headings, or -1.
func (r row) find(headings ...string) int {
	return slices.IndexFunc(r.cells, func(c cell) bool {
		return slices.ContainsFunc(headings, func(heading string) bool { return names.Key(c.text) == names.Key(heading) })
	})
}

// A maximum has two decimals, or none once a spreadsheet has saved it. "1,000" could be either of two numbers.
var maximum = lazy.Regexp(`^(\d+|\d{1,3}(?:[., \x{a0}\x{202f}]\d{3})+)([.,](?:\d{1,2}|\d{4,}))$|^(\d+)$`)

// exponent is a spreadsheet's scientific notation.
var exponent = lazy.Regexp(`[eE]\+?\d+$`)

// readMax takes the highest grade from a cell, and with it the way in which the file writes decimals.
func (r *Roster) readMax(in row, column int) error {
	text := in.text(column)
	plain := text
	if number, err := strconv.ParseFloat(text, 64); err == nil && exponent().MatchString(text) {
		plain = strconv.FormatFloat(number, 'f', 2, 64)
	}
	parts := maximum().FindStringSubmatch(plain)
	if parts == nil {
		return fmt.Errorf("line %d: got %q as the highest grade, want a number such as 20.00", in.line, text)
	}
	digits := strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, parts[1]+parts[3])
	most, err := strconv.ParseFloat(digits+strings.Replace(parts[2], ",", ".", 1), 64)
	switch {
	case err != nil || most == 0:
		return fmt.Errorf("line %d: got %q as the highest grade, want more than 0", in.line, text)
	case r.Max != 0 && most != r.Max:
		return fmt.Errorf("line %d: got %q as the highest grade, but earlier lines have %v", in.line, text, r.Max)
	}
	r.Max, r.comma = most, r.comma || strings.HasPrefix(parts[2], ",")
	return nil
}

// Scale turns a score out of most into the platform's grade, which has two decimals and lies between 0 and Max.
func (r *Roster) Scale(score, most float64) float64 {
	if most <= 0 {
		return 0
	}
	// The small term keeps a half, such as 1.005, from being rounded down by its binary form.
	return min(max(math.Round(score/most*r.Max*100+1e-7)/100, 0), r.Max)
}

// Differs reports whether the row holds a grade already, and another one than this.
func (p *Person) Differs(grade float64) bool {
	old, err := strconv.ParseFloat(strings.Replace(p.Grade, ",", ".", 1), 64)
	return p.Grade != "" && (err != nil || old != grade)
}

// Filled returns the file with the grades of some people.
func (r *Roster) Filled(grades map[*Person]float64) ([]byte, error) {
	texts := map[int]string{}
	for person, grade := range grades {
		text := strconv.FormatFloat(grade, 'f', -1, 64)
		if r.comma {
			text = strings.Replace(text, ".", ",", 1)
		}
		if person.Locked == "" && (person.Grade == "" || person.Differs(grade)) {
			texts[person.row] = text
		}
	}
	return r.sheet.with(r.column, texts)
}
