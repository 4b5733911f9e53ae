package batch

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"tested/feedback"
	"tested/internal/judge/submission"
	"tested/internal/text/files"
	"tested/internal/text/savefile"
)

const (
	// maxHashed is how much of a submission is hashed; a larger one also goes by its size and time.
	maxHashed = 32 << 20
	// maxStored is the largest result that is read back.
	maxStored = 256 << 20
)

// store is a folder with a result file for each submission.
type store struct {
	dir string
	// exercise is the hash of what all submissions are judged from.
	exercise []byte
	// toolchains has a function that describes that of each language.
	toolchains sync.Map
}

// hashExercise covers the settings, the exercise's files, outside packs and this program.
// It leaves out the outputs and submissions, which may lie among those files.
func (b *Batch) hashExercise(outputs []string) []byte {
	hash, job := sha256.New(), b.Job
	program, _ := os.Executable()
	fmt.Fprintf(hash, "%#v\n", []any{job.Config, job.Variables, b.FixedLanguage, job.CaseTime, files.Stamp(program)})
	leftOut := absoluteSet(outputs)
	for _, entry := range b.Entries {
		leftOut[entry.Path] = true
	}
	workdir := filepath.Join(b.Exercise.Dir, "workdir")
	roots := slices.Concat([]string{job.Resources, workdir}, job.Engine.Packs.Dirs)
	if len(job.Hooks) > 0 || len(b.Suite.Hooks) > 0 {
		roots = append(roots, b.Exercise.Dir) // a hook can read any of it
	}
	for _, root := range roots {
		absolute, _ := filepath.Abs(root)
		err := files.Walk(absolute, files.FollowLinks, func(below string, info fs.FileInfo) error {
			switch path := filepath.Join(absolute, below); {
			case leftOut[path] || info.Name() == ".git" || info.Name() == "__pycache__":
				return fs.SkipDir
			case !info.IsDir():
				fmt.Fprintf(hash, "%q %v %d\n", path, info.Mode(), info.Size())
				if file, err := os.Open(path); err == nil {
					_, _ = io.Copy(hash, file) // what cannot be read cannot be judged from
					file.Close()
				}
			case root == workdir: // only there does a submission see an empty folder
				fmt.Fprintf(hash, "%q\n", path)
			}
			return nil
		})
		fmt.Fprintln(hash, err)
	}
	return hash.Sum(nil)
}

// inputs hashes all that a submission is judged from.
func (b *Batch) inputs(w Work) []byte {
	hash := sha256.New()
	fmt.Fprintf(hash, "%x %x %q\n", b.store.exercise, b.installed(w.Language), w.Submission.Name)
	if info, err := os.Lstat(w.Source); err != nil || !info.IsDir() {
		hashFile(hash, w.Source)
		return hash.Sum(nil)
	}
	fmt.Fprintln(hash, files.Walk(w.Source, files.KeepLinks, func(name string, info fs.FileInfo) error {
		if !info.IsDir() {
			fmt.Fprintf(hash, "%q %d\n", name, info.Size())
			hashFile(hash, filepath.Join(w.Source, name))
		}
		return nil
	}))
	return hash.Sum(nil)
}

func hashFile(hash io.Writer, path string) {
	file, err := submission.OpenFile(path)
	if fmt.Fprintln(hash, err); err == nil {
		_, _ = io.Copy(hash, io.LimitReader(file, maxHashed)) // the judgement says what cannot be read
		if info, err := file.Stat(); err == nil && info.Size() > maxHashed {
			fmt.Fprintln(hash, info.Size(), info.ModTime().UnixNano())
		}
		file.Close()
	}
}

// fingerprint covers the result's own content too, so that a damaged file is not believed.
func fingerprint(inputs []byte, j *feedback.Judgement) string {
	hash := sha256.New()
	hash.Write(inputs)
	// Hashing what is read back gives one hash for text that JSON cannot hold.
	var content any
	data, _ := json.Marshal(feedback.Result{Judgement: j})
	_ = json.Unmarshal(data, &content)
	_ = json.NewEncoder(hash).Encode(content)
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// FileName is one that a person can recognise, and that no other path gets.
func FileName(path string) string {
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

func (s *store) path(key string) string {
	return filepath.Join(s.dir, FileName(key)+".json")
}

// Recall returns the stored result of a submission, if it can be read and still holds.
func (b *Batch) Recall(w Work) *feedback.Result {
	stored := &feedback.Result{}
	data, err := files.Read(b.store.path(w.Key), maxStored)
	if err != nil || json.Unmarshal(data, stored) != nil || stored.Fingerprint != fingerprint(b.inputs(w), stored.Judgement) {
		return nil
	}
	stored.Exercise, stored.Submission = b.Exercise.Name(), w.Name
	return stored
}

func (s *store) keep(key string, r *feedback.Result) error {
	data, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return savefile.Write(s.path(key), data)
}
