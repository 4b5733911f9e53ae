package exam

import (
	"archive/zip"
	"crypto/sha256"
	"encoding/csv"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"time"

	"tested/internal/author/batch"
	"tested/internal/author/exercise"
	"tested/internal/text/files"
	"tested/internal/text/lazy"
	"tested/internal/text/names"
)

// dolosColumns are those of info.csv, by which Dolos finds the files and labels them.
var dolosColumns = []string{"filename", "id", "full_name", "labels", "status", "created_at", "name_en", "exercise_id"}

// WriteDolos writes a zip for the plagiarism checker Dolos, which compares single files: so each answer becomes one.
// The info.csv at the top lists the whole exam, and that in an exercise's folder only that exercise.
func (e *Exam) WriteDolos(out io.Writer) (count int, err error) {
	archive := zip.NewWriter(out)
	whole := [][]string{dolosColumns}
	type copied struct {
		by   *paper
		code [sha256.Size]byte
	}
	listed := map[copied]bool{}
	for i, x := range e.Exercises {
		folder, own := fmt.Sprintf("%d-%s", i+1, plainName(x.Name)), [][]string{dolosColumns}
		for at, p := range e.papers {
			m := p.marks[i]
			if m == nil || m.work.Language == "" {
				continue
			}
			code := m.code()
			name := fmt.Sprintf("%d-%s%s", at+1, plainName(p.Name), path.Ext(m.work.Submission.Name))
			file, err := create(archive, folder+"/"+name)
			if err == nil {
				_, err = io.WriteString(file, code)
			}
			if err != nil {
				return count, err
			}
			title := batch.AsText(x.Name)
			facts := []string{
				fmt.Sprint(at + 1), batch.AsText(p.Name), title, strings.ToLower(string(m.Verdict)), m.modified.UTC().Format(time.RFC3339), title, fmt.Sprint(i + 1),
			}
			own, count = append(own, slices.Concat([]string{name}, facts)), count+1
			// A file that answers several exercises would look like a copy of itself.
			if key := (copied{p, sha256.Sum256([]byte(code))}); !listed[key] {
				listed[key], whole = true, append(whole, slices.Concat([]string{folder + "/" + name}, facts))
			}
		}
		if err := writeInfo(archive, folder, own); err != nil {
			return count, err
		}
	}
	if err := writeInfo(archive, "", whole); err != nil {
		return count, err
	}
	return count, archive.Close()
}

func writeInfo(archive *zip.Writer, folder string, rows [][]string) error {
	file, err := create(archive, path.Join(folder, "info.csv"))
	if err != nil {
		return err
	}
	return csv.NewWriter(file).WriteAll(rows)
}

var notPlain = lazy.Regexp(`[^a-z0-9]+`)

// plainName keeps to ASCII, since the unzip that Dolos calls spells other names by the locale.
func plainName(name string) string {
	return fmt.Sprintf("%.40s", strings.Trim(notPlain().ReplaceAllString(names.Key(name), "-"), "-"))
}

// code is the main file, followed by its helpers.
func (m *mark) code() string {
	main, _ := exercise.SourceText(m.mainFile()) // what cannot be read has been noted
	texts := []string{main}
	for file := range exercise.Files(files.KeepLinks, m.work.Source) {
		if file != m.mainFile() {
			text, _ := exercise.SourceText(file)
			texts = append(texts, text)
		}
	}
	return strings.Join(texts, "\n")
}
