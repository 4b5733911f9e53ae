package batch

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tested/feedback"
	"tested/internal/author/exercise"
	"tested/internal/text/savefile"
)

// store is a folder with a result file for each submission.
type store struct {
	dir string
	// exercise is the part of a fingerprint that all submissions share.
	exercise []byte
}

// fingerprint covers the settings, the exercise's files, outside packs and this program.
// It leaves out the outputs and submissions, which may lie among those files.
func (b *Batch) fingerprint(outputs []string) []byte {
	hash := sha256.New()
	_ = json.NewEncoder(hash).Encode([]any{b.Job.Options, b.FixedLanguage}) // a hash takes any write
	job := b.Job
	fmt.Fprintln(hash, job.ProgrammingLanguage, job.NaturalLanguage, job.TestSuite, job.TimeLimit, job.MemoryLimit, job.OutputLimit, job.NetworkEnabled)
	fmt.Fprintln(hash, b.TimeLimit)
	program, _ := os.Executable()
	for _, info := range exercise.Files(program) {
		fmt.Fprintln(hash, info.Size(), info.ModTime().UnixNano())
	}
	leftOut := map[string]bool{}
	for file := range exercise.Files(outputs...) {
		leftOut[file] = true
	}
	for _, entry := range b.Entries {
		leftOut[entry.Path] = true
	}
	for path, info := range exercise.Files(slices.Concat([]string{job.Resources, filepath.Join(b.Exercise.Dir, "workdir")}, job.Packs.Dirs)...) {
		if leftOut[path] {
			continue
		}
		fmt.Fprintln(hash, path, info.Size())
		if file, err := os.Open(path); err == nil {
			_, _ = io.Copy(hash, file) // what cannot be read cannot be judged from
			file.Close()
		}
	}
	return hash.Sum(nil)
}

func (s *store) fingerprint(submission string) (string, error) {
	source, err := exercise.ReadSource(submission)
	return fmt.Sprintf("%x", sha256.Sum256(slices.Concat(s.exercise, source))), err
}

// fileName is one that a person can recognise, and that no other path gets.
func fileName(path string) string {
	const longest = 60
	readable := strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		return '_'
	}, strings.ToLower(filepath.Base(path)))
	hash := sha256.Sum256([]byte(path))
	return fmt.Sprintf("%.*s-%x", longest, readable, hash[:6])
}

func (s *store) path(submission string) string {
	return filepath.Join(s.dir, fileName(submission)+".json")
}

// find returns the stored result of a submission, if it can be read and still holds.
func (s *store) find(submission string) *feedback.Result {
	data, err := os.ReadFile(s.path(submission))
	if err != nil {
		return nil
	}
	stored := &feedback.Result{}
	err = json.Unmarshal(data, stored)
	if now, _ := s.fingerprint(submission); err != nil || stored.Fingerprint != now {
		return nil
	}
	return stored
}

func (s *store) keep(submission string, r *feedback.Result) error {
	data, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return savefile.Write(s.path(submission), data)
}
