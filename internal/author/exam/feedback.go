package exam

import (
	"archive/zip"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"tested/feedback"
	"tested/internal/author/answer"
	"tested/internal/author/exercise"
	"tested/internal/report/page"
)

// WriteFeedback writes a zip with a page for each student who handed something in, and returns how many those are.
func (e *Exam) WriteFeedback(out io.Writer) (count int, err error) {
	archive := zip.NewWriter(out)
	_, most := e.maxScores()
	taken := map[string]bool{}
	for _, r := range e.rows() {
		// Without its row, a number could be a group's, and the platform would give the page to a stranger.
		if r.paper == nil || e.Roster != nil && r.person == nil {
			continue
		}
		owner := r.owner(e.Roster)
		name := owner.ReturnName("feedback.html")
		for n := 2; taken[strings.ToLower(name)]; n++ {
			name = owner.ReturnName(fmt.Sprintf("feedback-%d.html", n))
		}
		taken[strings.ToLower(name)] = true
		file, err := create(archive, name)
		if err == nil {
			err = e.writePaper(file, r, most)
		}
		if err != nil {
			return count, err
		}
		count++
	}
	return count, archive.Close()
}

func create(archive *zip.Writer, name string) (io.Writer, error) {
	return archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Now()})
}

func (e *Exam) writePaper(out io.Writer, r row, most float64) error {
	paper := page.Paper{Exam: e.Name, Student: r.name, Received: r.paper.received}
	if r.total != nil {
		paper.Total = feedback.Grade{Score: *r.total, MaxScore: most}
	}
	for i, x := range e.Exercises {
		part := page.Part{Exercise: x.Name}
		if m := r.mark(i); m != nil {
			result, err := x.result(m)
			if err != nil {
				return err
			}
			part.Judgement, part.Files = result.Judgement, answer.List(m.sent)
			part.Source, _ = exercise.SourceText(m.mainFile()) // if it cannot be read, the result says so
		}
		paper.Parts = append(paper.Parts, part)
	}
	return page.WritePaper(out, paper, e.Exercises[0].Job.NaturalLanguage)
}

func (m *mark) mainFile() string {
	if s := m.work.Submission; exercise.IsBundle(s.Source) {
		return filepath.Join(s.Source, s.Name)
	}
	return m.work.Source
}
