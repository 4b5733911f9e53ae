package handin

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// zipOf packs pairs of a name and a content. A content that starts with "->" makes a link.
func zipOf(t *testing.T, pairs ...string) string {
	var data bytes.Buffer
	archive := zip.NewWriter(&data)
	for pair := range slices.Chunk(pairs, 2) {
		header := &zip.FileHeader{Name: pair[0], Method: zip.Deflate}
		if strings.HasPrefix(pair[1], "->") {
			header.SetMode(fs.ModeSymlink | 0o777)
		}
		file, err := archive.CreateHeader(header)
		if err != nil {
			t.Fatal(err)
		}
		_, _ = file.Write([]byte(pair[1]))
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return data.String()
}

func save(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "download.zip")
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func expect(t *testing.T, paths []string, options Options, want ...string) {
	t.Helper()
	class, err := Open(paths, options)
	if err != nil {
		t.Fatal(err)
	}
	defer class.Close()
	var got []string
	for _, s := range class.Students {
		sent, err := s.Files(t.TempDir())
		if err != nil {
			t.Fatal(err)
		}
		line := fmt.Sprintf("%s #%s:", s.Name, s.ID)
		for _, file := range sent.List {
			line += " " + file.Name
		}
		if s.Late {
			line += " (late)"
		}
		got = append(got, strings.Join(append([]string{line}, sent.Notes...), "; "))
		sent.Close()
	}
	if got = append(got, class.Strays...); !slices.Equal(got, want) {
		t.Errorf("got\n%s\nwant\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
	}
}

func TestMoodle(t *testing.T) {
	download := save(t, zipOf(t,
		"exam/Zoe\u0308_1_assignsubmission_file/a.py", "", "exam/Zo\u00eb_1_assignsubmission_onlinetext/onlinetext.html", "",
		"exam/Ren\x82e_2_assignsubmission_file_/sub/../a.py", "",
		"exam/Sam Li_3_assignsubmission_file_my_q1.py", "", "exam/Sam Li_4_assignsubmission_file_q1.py", "",
		`exam\@Home_5_assignsubmission_file\a.py`, "", "exam/. Singh_6_assignsubmission_file/", "",
		"exam/Default group_assignsubmission_file/a.py", "", "exam/notes.txt", "",
		"__MACOSX/exam/._Sam Li_4_assignsubmission_file_q1.py", "",
	))
	expect(t, []string{download}, Options{},
		"Default group #: a.py", "@Home #5: a.py", "Renée #2: a.py", "Sam Li #3: my_q1.py", "Sam Li #4: q1.py", ". Singh #6:", "Zoë #1: a.py onlinetext.html", "notes.txt")
}

func TestCanvas(t *testing.T) {
	first := save(t, zipOf(t, "doejane_12_900_q_1_2.py", "", "doejane_12_901_b.py", "", "roerick_LATE_13_902_a.py", "", "lisam_14_text.html", "", "LATE_anon_x7Ab2_903_a.py", ""))
	second := save(t, zipOf(t, "doejane_LATE_12_950_b-1.py", ""))
	expect(t, []string{first, second}, Options{},
		"anon_x7Ab2 #anon_x7Ab2: a.py (late)", "doejane #12: q_1_2.py b.py b-1.py (late)", "lisam #14: text.html", "roerick #13: a.py (late)")
}

func TestCanvasWithoutLettersAndInAQuiz(t *testing.T) {
	expect(t, []string{save(t, zipOf(t, "_15_900_a.py", "", "doejane_12_901_a.py", ""))}, Options{}, "doejane #12: a.py", "student #15: a.py")
	expect(t, []string{save(t, zipOf(t, "doe_jane12_question_7_900_a.py", "", "doe_jane12_question_8_901_b.py", "", "_15_question_7_902_a.py", ""))}, Options{},
		"doe_jane #12: a.py b.py", "student #15: a.py")
}

func TestOtherArchives(t *testing.T) {
	tarOf := func(headers ...*tar.Header) string {
		var data bytes.Buffer
		packed := gzip.NewWriter(&data)
		archive := tar.NewWriter(packed)
		for _, header := range headers {
			if err := archive.WriteHeader(header); err != nil {
				t.Fatal(err)
			}
		}
		_, _ = archive.Close(), packed.Close() // one lacks its content on purpose
		return data.String()
	}
	download := save(t, zipOf(t,
		"ada.tar.gz", tarOf(&tar.Header{Name: "./w/", Typeflag: tar.TypeDir}, &tar.Header{Name: "./w/a.py"}, &tar.Header{Name: "b.py", Typeflag: tar.TypeSymlink, Linkname: "w/a.py"}),
		"bob/a.py", "", "bob/fixed.rar", "", "cy.tgz", tarOf(&tar.Header{Name: "a.py", Size: maxZipBytes + 1}), "dan.tar", "no tar",
	))
	expect(t, []string{download}, Options{OneEach: true}, "ada #ada.tar.gz: ada.tar.gz/w/a.py; ada.tar.gz/b.py "+linkProblem,
		"bob #bob: a.py; fixed.rar is an archive that cannot be opened; only zip and tar can", "cy #cy.tgz:; cy.tgz is too large", "dan #dan.tar:; dan.tar is damaged")
}

func TestOtherNamesWithNumbersAreNoDownload(t *testing.T) {
	for _, pairs := range [][]string{
		{"ada_2024_1_q.py", "", "bob_2024_1_q.py", ""},
		{"try_1_1_q.py", "", "try_2_1_q.py", "", "try_3_1_q.py", ""},
		{"Ada_1_assignsubmission_file_q.py", "", "bob.py", "", "cy.py", ""},
		{"ada_1_2_q.py", "", "bob.py", "", "cy.py", ""},
	} {
		paths := []string{save(t, zipOf(t, pairs...))}
		if _, err := Open(paths, Options{}); !errors.Is(err, ErrNoDownload) || IsDownload(paths) {
			t.Errorf("%q: got %v", pairs, err)
		}
	}
}

func TestOneBadZipCostsOnlyItself(t *testing.T) {
	deep := zipOf(t, "a.py", "")
	for range maxNesting {
		deep = zipOf(t, "z.zip", deep)
	}
	download := save(t, zipOf(t,
		"ada/cut.zip", zipOf(t, "a.py", "x")[:40], "ada/b.py", "", "bob.zip", zipOf(t, "in.zip", zipOf(t, "../../a.py", "", "venv/x.py", "")),
		"cy/a.py", "->/etc/passwd", "dan.zip", deep,
	))
	expect(t, []string{download}, Options{OneEach: true},
		"ada #ada: b.py; cut.zip is damaged, or is no zip", "bob #bob.zip: bob.zip/in.zip/a.py", "cy #cy:; a.py "+linkProblem,
		"dan #dan.zip:; dan.zip/z.zip/z.zip/z.zip/z.zip is one zip too many")
}

func TestAHugeZipIsNeverUnpacked(t *testing.T) {
	s := &Student{entries: []entry{{File: File{Name: "bomb.zip", Size: maxZipBytes + 1}}}}
	if sent, err := s.Files(t.TempDir()); err != nil || !slices.Equal(sent.Notes, []string{"bomb.zip is too large"}) {
		t.Errorf("got %+v and %v", sent, err)
	}
}

func TestAFolderOfStudents(t *testing.T) {
	dir := t.TempDir()
	at := func(name string) string { return filepath.Join(dir, name) }
	err := errors.Join(os.MkdirAll(at("ada/.git"), 0o755), os.WriteFile(at("ada/.git/a.py"), nil, 0o644), os.WriteFile(at("ada/b.py"), nil, 0o644),
		os.Symlink(at("ada"), at("bob")), os.Mkdir(at("cy"), 0o755), os.WriteFile(at("grades.csv"), nil, 0o644))
	if err != nil {
		t.Fatal(err)
	}
	expect(t, []string{dir}, Options{OneEach: true, LeftOut: []string{at("grades.csv")}}, "ada #ada: b.py", "bob #bob:; bob "+linkProblem, "cy #cy:")
}

func TestReturnName(t *testing.T) {
	for want, s := range map[string]Student{
		"A B C_7_assignsubmission_file_f.html": {Name: ". A_B/C", ID: "7", Platform: Moodle},
		"doejane_12_900_f.html":                {Name: "doejane", ID: "12", Attachment: "900", Platform: Canvas},
		"student_f.html":                       {Name: "..", ID: ".."},
	} {
		if got := s.ReturnName("f.html"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
