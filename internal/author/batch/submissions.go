package batch

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tested/feedback"
	"tested/internal/author/exercise"
	"tested/internal/judge/submission"
	"tested/internal/text/files"
)

// Add takes files, and all files in the exercise's language below folders.
// It returns the other files in those folders.
func (b *Batch) Add(paths []string) (passedOver []string, err error) {
	var found []string
	for _, path := range paths {
		info, err := os.Stat(path)
		switch {
		case err == nil && info.IsDir() && !b.linksIntoExercise(path):
			for file := range exercise.Files(files.KeepLinks, path) {
				if b.isSubmission(file) {
					found = append(found, file)
				} else {
					passedOver = append(passedOver, file)
				}
			}
		case err == nil || submission.IsLink(path):
			absolute, _ := filepath.Abs(path)
			found = append(found, absolute)
		default:
			return nil, err
		}
	}
	slices.Sort(found)
	if found = slices.Compact(found); len(found) == 0 {
		return nil, fmt.Errorf("found no submissions in %s", strings.Join(paths, ", "))
	}
	shared := files.CommonFolder(found[0], found[len(found)-1])
	// Hiding a student's link would hide what it points at, which could be the toolchain.
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		absolute, _ := filepath.Abs(path)
		_, handedIn := slices.BinarySearch(found, absolute)
		return handedIn && submission.IsLink(path)
	})
	b.private = append(b.private, covering(paths, shared)...)
	for _, file := range found {
		name := strings.TrimPrefix(file, shared)
		waiting := &feedback.Result{Judgement: &feedback.Judgement{Grade: feedback.Grade{Verdict: feedback.NC}}, Submission: name}
		b.Entries = append(b.Entries, Entry{Name: name, Path: file, Result: waiting})
	}
	return passedOver, nil
}

// linksIntoExercise tells a student's link, which a shell's pattern can name, from the teacher's link to the class's folder.
func (b *Batch) linksIntoExercise(path string) bool {
	target, _ := filepath.EvalSymlinks(path)
	dir, _ := filepath.EvalSymlinks(b.Exercise.Dir)
	return submission.IsLink(filepath.Clean(path)) && files.Within(dir, target)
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
	if b.Suite.Programs && exercise.IsBundle(file) {
		return true
	}
	if language := b.Job.ProgrammingLanguage; language != "" {
		return b.Job.Engine.Packs.Owns(language, file)
	}
	return b.Job.Engine.LanguageOf(file, "") != ""
}
