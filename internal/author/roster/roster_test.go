package roster

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"tested/internal/author/handin"
)

func read(t *testing.T, text string, choice Choice) (*Roster, error) {
	path := filepath.Join(t.TempDir(), "roster.csv")
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	return Read(path, choice)
}

const (
	moodle = "Identifier,\"Full name\",\"Online text\",Grade,\"Maximum Grade\"\n\"Participant 7\",\"Zoë Li\",\"a,\n\"\"b\"\"\",¤,10.00\n\"Participant 8\",=Bo,,4.00,10.00\n"
	canvas = "Student,ID,SIS Login ID,Section,Lab (5),Final exam (6),Current Score\n,,,,,Manual Posting,\n    Points Possible,,,,\"1,000.00\",10.00,(read only)\n\"Li, Zoë\",7,zli,A,3.00,¤,30\n"
)

// TestOnlyTheGradeChanges gives the first student a third of the marks, in the cell that holds "¤".
func TestOnlyTheGradeChanges(t *testing.T) {
	same := func(text string) string { return text }
	replace := func(pairs ...string) func(string) string { return strings.NewReplacer(pairs...).Replace }
	encode := func(encoder interface{ String(string) (string, error) }) func(string) string {
		return func(text string) string { text, _ = encoder.String(text); return text }
	}
	for name, c := range map[string]struct {
		text, grade string
		save        func(string) string
	}{
		"Moodle":          {moodle, "3.33", same},
		"Canvas":          {canvas, "3.33", same},
		"mark and CRLF":   {"\uFEFF" + moodle, "3.33", replace("\n", "\r\n")},
		"CR":              {canvas, "3.33", replace("\n", "\r")},
		"semicolons":      {"sep=;\nTitle\n\n" + strings.NewReplacer(",", ";", ".", ",").Replace(moodle), "3,33", same},
		"decimal comma":   {strings.ReplaceAll(moodle, "10.00", `"10,00"`), `"3,33"`, same},
		"Windows-1252":    {moodle, "3.33", encode(charmap.Windows1252.NewEncoder())},
		"UTF-16 and tabs": {strings.ReplaceAll(moodle, ",", "\t"), "3.33", encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder())},
		"exponent":        {strings.ReplaceAll(moodle, "10.00", "1.000E+01"), "3.33", same},
		"short row":       {"Student,ID,Section,Exam (6)\nPoints Possible,,,10\nZoë Li,7¤", ",,3.33", same},
		"German":          {"ID,Name,Matrikel,Status,Bewertung,Bestwertung,Geändert\nTeilnehmer/in7,Zoë Li,123,Abgegeben,¤,10.00,-\n", "3.33", same},
	} {
		r, err := read(t, c.save(strings.Replace(c.text, "¤", "", 1)), Choice{Exam: "exam"})
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		first := r.People[0]
		got, err := r.Filled(map[*Person]float64{first: r.Scale(1, 3)})
		if want := c.save(strings.Replace(c.text, "¤", c.grade, 1)); err != nil || string(got) != want || first.ID != "7" || !strings.Contains(first.Name, "Zoë") {
			t.Errorf("%s: got %q for %+v and %v, want %q", name, got, first, err, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for want, text := range map[string]string{
		"found no heading":                "name,mark\nAda,3\n",
		`["Final exam (1)" "Lab (2)"]`:    "Student,ID,Section,Final exam (1),Lab (2)\nPoints Possible,,,1,1\nAda,1,,1,\n",
		"got a workbook":                  "PK\x03\x04",
		"graded on a scale":               "Identifier,Grade,Scale\nParticipant 1,,Pass\n",
		"lists no students":               "Identifier,Grade,Maximum grade\n",
		`line 2: got "1,000" as`:          "Identifier,Grade,Maximum grade\nParticipant 1,,\"1,000\"\n",
		"line 3: got \"20\" as":           "Identifier,Grade,Maximum grade\nParticipant 1,,10\nParticipant 2,,20\n",
		"line 3":                          "Identifier,Grade,Maximum grade\nParticipant 1,,10\n\"Participant 2,,10\n",
		`["A (1)" "B (2)"] with --column`: "Student,ID,Section,A (1),B (2)\nPoints Possible,,,1,1\nAda,1,,,\n",
	} {
		if _, err := read(t, text, Choice{Exam: "exam"}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestCanvasColumnAndExcusedStudent(t *testing.T) {
	text := strings.Replace(canvas, "3.00", "EX", 1)
	r, err := read(t, text, Choice{Column: "lab"})
	if err != nil || r.Max != 1000 {
		t.Fatalf("got %+v and %v", r, err)
	}
	if got, _ := r.Filled(map[*Person]float64{r.People[0]: 5}); string(got) != text {
		t.Errorf("got %q", got)
	}
}

func TestLinks(t *testing.T) {
	r, err := read(t, `Identifier,Full name,Email address,Group,Grade,Maximum grade
Participant 1,Zoë Li,zli@example.org,Red team,,10
Participant 2,Sam Roe,sam1@example.org,Red team,,10
Participant 3,Sam Roe,sam2@example.org,Blue,,10
`, Choice{})
	if err != nil {
		t.Fatal(err)
	}
	fromMoodle := func(name, id string) *handin.Student {
		return &handin.Student{Name: name, ID: id, Platform: handin.Moodle}
	}
	for _, c := range []struct {
		students []*handin.Student
		want     []string
	}{
		{[]*handin.Student{fromMoodle("Sam Roe", "3"), fromMoodle("Sam Roe", "9"), fromMoodle("Participant", "1")}, []string{"3", "not on the roster", "1"}},
		{[]*handin.Student{fromMoodle("Z. Li", "9")}, []string{"not on the roster"}},
		{[]*handin.Student{fromMoodle("Red team", "3"), fromMoodle("Blue", "1")}, []string{"12", "3"}},
		{[]*handin.Student{fromMoodle("Red team-Sam Roe", "2"), fromMoodle("Ann", "1")}, []string{"2", "1the download calls number 1 Ann"}},
		{[]*handin.Student{{Name: "li-zoe"}, {Name: "sam2"}, {Name: "Sam Roe"}}, []string{"1", "3", "not filled in: 2 rows of the roster fit this name"}},
		{[]*handin.Student{{Name: "zli"}, {Name: "ZoeLi"}}, slices.Repeat([]string{"not filled in: the roster's Zoë Li could be any of zli, ZoeLi"}, 2)},
	} {
		var got []string
		for _, link := range r.Link(c.students) {
			ids := ""
			for _, p := range link.People {
				ids += p.ID
			}
			got = append(got, ids+link.Note)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
