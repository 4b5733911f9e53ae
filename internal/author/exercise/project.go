package exercise

import (
	"cmp"
	"io"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tested/internal/author/answer"
	"tested/internal/author/handin"
	"tested/internal/judge"
	"tested/internal/judge/submission"
	"tested/internal/lang/pack"
	"tested/internal/suite"
	"tested/internal/text/files"
	"tested/internal/text/names"
)

// Question tells how to recognise an answer to the exercise, whose suite is s.
func (p *Prepared) Question(s *suite.Suite) *answer.Question {
	return p.question(s, p.ProgrammingLanguage)
}

func (job Job) question(s *suite.Suite, language string) *answer.Question {
	e := answer.Exercise{Suite: s, Language: language, Workdir: job.Files, Packs: job.Engine.Packs, OpenData: s.OpenData || job.Options.OpenData}
	if job.folder != nil {
		e.Name = job.folder.Name()
	}
	return answer.NewQuestion(e)
}

// solutionFiles lists all that is in and below the folder of solutions, and counts the code among it.
func (e *Exercise) solutionFiles(language string, engine *judge.Engine) (list []handin.File, code int) {
	dir, _ := filepath.Abs(e.solutionDir())
	_ = files.Walk(dir, files.FollowLinks, func(name string, info os.FileInfo) error {
		switch {
		case name != "." && strings.HasPrefix(info.Name(), "."):
			return filepath.SkipDir
		case info.IsDir():
			return nil
		}
		list = append(list, handin.File{Name: name, Size: info.Size(), Open: func() (io.ReadCloser, error) { return os.Open(filepath.Join(dir, name)) }})
		if p, err := engine.Packs.Load(language); err == nil && (p.Owns(name) || pack.Joins(p.Sources, path.Base(name))) {
			code++
		}
		return nil
	})
	return list, code
}

// programsAmong leaves out the solutions that only help another. If they are one program together, it returns their folder.
func (e *Exercise) programsAmong(solutions []string, language string, engine *judge.Engine) []string {
	list, code := e.solutionFiles(language, engine)
	if e.Format != nil || code == 0 || code == 1 && len(solutions) == 1 {
		return solutions
	}
	job, err := e.BareJob(Choice{Language: language}, engine)
	if err != nil {
		return solutions
	}
	s, err := LoadSuite(job)
	if err != nil {
		return solutions // judging them says what is wrong
	}
	var given []string
	for _, solution := range solutions {
		given = append(given, filepath.Base(solution))
	}
	programs := job.question(s, language).Folder(list).Programs(given)
	if len(programs) == 0 {
		return []string{e.solutionDir()}
	}
	return slices.DeleteFunc(solutions, func(solution string) bool { return !slices.Contains(programs, filepath.Base(solution)) })
}

// gatherSolution gives one of the exercise's solutions the files beside it that it needs, in dir. It reports whether there were any.
func (p *Prepared) gatherSolution(dir string, s *judge.Submission) (bool, error) {
	e, language := p.folder, p.languageOf(s)
	isFolder := sameFile(s.Source, e.solutionDir())
	if e.Format != nil || !isFolder && !sameFile(filepath.Dir(s.Source), e.solutionDir()) {
		return false, nil
	}
	list, code := e.solutionFiles(language, p.Engine)
	if code < 2 && !isFolder {
		return false, nil
	}
	own, _ := p.Suite(language)
	if own == nil || p.IsOpenData() {
		return false, nil
	}
	folder := p.question(own, language).Folder(list)
	found := folder.Around(filepath.Base(s.Source))
	if isFolder {
		found = folder.Whole()
	}
	if found == nil || len(found.Files) == 1 && !isFolder {
		return false, nil
	}
	written, err := found.Write(dir)
	s.Source, s.Name = written.Source, written.Name
	return true, err
}

func (p *Prepared) languageOf(s *judge.Submission) string {
	return cmp.Or(s.Language, p.ProgrammingLanguage)
}

// mainFileOf names the file of a folder or zip that defines what the suite calls, unless one has the suite's own name for it.
func (p *Prepared) mainFileOf(s *judge.Submission) string {
	own, _ := p.Suite(p.languageOf(s))
	if own == nil || own.Programs || p.IsOpenData() {
		return ""
	}
	handedIn, _ := submission.Open(s.Source) // the judgement says what is wrong with it
	if handedIn == nil {
		return ""
	}
	defer handedIn.Close()
	var list []handin.File
	for _, name := range handedIn.Names {
		if stem := names.Key(strings.TrimSuffix(name, path.Ext(name))); stem == names.Key(own.Namespace) || stem == "submission" {
			return ""
		}
		list = append(list, handin.File{Name: name, Open: func() (io.ReadCloser, error) { return handedIn.Open(name) }})
	}
	return p.question(own, p.languageOf(s)).Folder(list).Main()
}
