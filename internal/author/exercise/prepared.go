package exercise

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tested/feedback"
	"tested/internal/judge"
	"tested/internal/judge/submission"
	"tested/internal/suite"
	"tested/internal/text/files"
	"tested/internal/text/textio"
)

// Prepared is an exercise that judges submissions in Dodona's layout, which teachers' checks count on.
type Prepared struct {
	Job
	exercise *judge.Exercise
	// Close removes what was built. No judgement may be under way.
	Close func()
}

// Prepare readies the job's exercise for any number of submissions.
func (job Job) Prepare() *Prepared {
	x := job.Engine.Prepare(job.Spec)
	return &Prepared{job, x, x.Close}
}

// Vary returns the exercise under another job. It shares what was built, so closing either closes both.
func (p *Prepared) Vary(job Job) *Prepared { return &Prepared{job, p.exercise.Vary(job.Spec), p.Close} }

// Suite returns the suite for a language, or for the job's. Its problems name the file by its whole path.
func (p *Prepared) Suite(language string) (*suite.Suite, error) {
	s, err := p.exercise.Suite(language)
	return s, Below(p.Resources, err)
}

// Tools returns what runs the exercise's own programs, with results as their TDIR. The caller closes it.
func (p *Prepared) Tools(ctx context.Context, results string) (judge.Tools, error) {
	return p.exercise.Tools(ctx, results)
}

// IsOpenData reports whether a submission is output files, and not code.
func (p *Prepared) IsOpenData() bool {
	s, err := p.Suite("")
	return p.Options.OpenData || err == nil && s.OpenData
}

// Judge judges a submission in a temporary folder. One without a Source is empty.
func (p *Prepared) Judge(ctx context.Context, s judge.Submission) *feedback.Judgement {
	root, err := os.MkdirTemp("", "tested-")
	if err != nil {
		return judge.Refuse(s, err)
	}
	defer func() { _ = files.Remove(root) }()
	return p.JudgeIn(ctx, root, s)
}

// JudgeIn is Judge in an empty folder, which keeps the generated code.
func (p *Prepared) JudgeIn(ctx context.Context, root string, s judge.Submission) *feedback.Judgement {
	s.Private = slices.Concat(s.Private, []string{root, s.Source})
	s.Workdir, s.CheckDir = filepath.Join(root, "workdir"), filepath.Join(root, "judge")
	resources, err := filepath.Abs(p.Resources)
	if err := errors.Join(err, p.copySource(root, &s), os.Mkdir(s.CheckDir, 0o755), os.Symlink(resources, filepath.Join(root, "resources"))); err != nil {
		return judge.Refuse(s, err)
	}
	return p.exercise.Judge(ctx, s)
}

// JudgeInPlace judges a submission that has its own Workdir, as a platform has laid it out.
func (p *Prepared) JudgeInPlace(ctx context.Context, s judge.Submission) *feedback.Judgement {
	return p.exercise.Judge(ctx, s)
}

// copySource keeps hooks away from the student's own file. It leaves in place
// what is known by the names of its files, and a student's link, which the judge refuses.
func (p *Prepared) copySource(root string, s *judge.Submission) (err error) {
	if p.folder.isAuthors(s.Source) {
		if gathered, err := p.gatherSolution(filepath.Join(root, "solution"), s); gathered {
			return err
		}
		if s.Source, err = submission.Authored(s.Source, filepath.Join(root, "authored"), suite.Edits{}); err != nil {
			return err
		}
	}
	if s.Name == "" && IsBundle(s.Source) {
		s.Name = p.mainFileOf(s)
	}
	if IsBundle(s.Source) || submission.IsLink(s.Source) || s.Source != "" && p.IsOpenData() {
		return nil
	}
	source, err := ReadSource(s.Source)
	if err != nil {
		return err
	}
	s.Source, s.Name = filepath.Join(root, "submission", "source"), filepath.Base(s.Source)
	return files.Write(root, "submission/source", string(source))
}

// ReadSource returns a submission, or nothing for an empty path. It stops
// well past the size that the judge refuses, so a huge file costs no memory.
func ReadSource(path string) ([]byte, error) {
	const most = 32 << 20
	if path == "" {
		return nil, nil
	}
	file, err := submission.OpenFile(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := files.ReadFrom(file, most)
	if files.IsTooLarge(err) {
		return data, nil
	}
	return data, err
}

// IsBundle reports whether a submission is a folder or a zip.
func IsBundle(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (info.IsDir() || strings.EqualFold(filepath.Ext(path), ".zip"))
}

// SourceText returns a submission to show, or nothing for a folder, a zip or a link.
func SourceText(path string) (string, error) {
	if IsBundle(path) || submission.IsLink(path) {
		return "", nil
	}
	source, err := ReadSource(path)
	return textio.File(source), err
}
