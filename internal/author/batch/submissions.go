package batch

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tested/feedback"
	"tested/internal/author/exercise"
)

// Add takes files, and all files in the exercise's language below folders.
// It returns the other files in those folders.
func (b *Batch) Add(paths []string) (passedOver []string, err error) {
	var files []string
	for _, path := range paths {
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		for file := range exercise.Files(path) {
			if !info.IsDir() || b.isSubmission(file) {
				files = append(files, file)
			} else {
				passedOver = append(passedOver, file)
			}
		}
	}
	slices.Sort(files)
	if files = slices.Compact(files); len(files) == 0 {
		return nil, fmt.Errorf("found no submissions in %s", strings.Join(paths, ", "))
	}
	shared := sharedFolder(files[0], files[len(files)-1])
	b.Job.Private = append(b.Job.Private, covering(paths, shared)...)
	for _, file := range files {
		name := strings.TrimPrefix(file, shared)
		waiting := &feedback.Result{Judgement: &feedback.Judgement{Grade: feedback.Grade{Verdict: feedback.NC}}, Submission: name}
		b.Entries = append(b.Entries, Entry{Name: name, Path: file, Result: waiting})
	}
	return passedOver, nil
}

// covering returns what to hide from a submission, since the others may lie where a toolchain
// can read. Each path costs every judgement time, so a folder that is mostly submissions goes as one.
func covering(paths []string, shared string) []string {
	const few = 10
	if entries, _ := os.ReadDir(shared); len(paths) > few && 2*len(paths) > len(entries) && filepath.Dir(filepath.Clean(shared)) != "/" {
		return []string{shared}
	}
	return paths
}

func (b *Batch) isSubmission(file string) bool {
	if b.Job.Suite.Programs && exercise.IsBundle(file) {
		return true
	}
	if language := b.Job.ProgrammingLanguage; language != "" {
		return exercise.IsIn(file, language, b.Job.Packs)
	}
	return exercise.LanguageOf(file, "", b.Job.Packs) != ""
}

// sharedFolder returns the folders that two paths start with, up to and with the last separator.
func sharedFolder(a, b string) string {
	same := 0
	for same < min(len(a), len(b)) && a[same] == b[same] {
		same++
	}
	return a[:strings.LastIndexByte(a[:same], filepath.Separator)+1]
}
