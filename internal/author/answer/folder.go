package answer

import (
	"slices"

	"tested/internal/author/handin"
)

// Folder is a folder of code that is known to be for one question, such as an author's solutions.
type Folder struct {
	question *Question
	matcher  *matcher
}

// Folder reads some files as code for the question.
func (q *Question) Folder(sent []handin.File) Folder {
	return Folder{q, newMatcher([]*Question{q}, sent)}
}

func (f Folder) find(name string) (*project, *unit) {
	for _, c := range f.matcher.candidates(0) {
		if c.Name == name && !c.plain {
			return f.matcher.project(c.language), c.unit
		}
	}
	return nil, nil
}

// Whole returns the folder as one answer, or nil if it has no code.
func (f Folder) Whole() *Answer { return f.matcher.answer(0) }

// Main names the file that is most likely the main one, where the judge's own choice would be none or a blind one. It is "" otherwise.
func (f Folder) Main() string {
	candidates := f.matcher.candidates(0)
	if slices.ContainsFunc(candidates, func(c candidate) bool {
		return !c.plain && depth(c.file) == 0 && (f.question.runsProgram || c.words[c.mainName()])
	}) {
		return ""
	}
	for _, c := range candidates {
		if (c.helped > 0 || c.starts) && c.Name == c.file && (depth(c.file) == 0 || len(c.language.Sources) > 0) {
			return c.Name
		}
	}
	return ""
}

// Around returns one file with the helpers that it needs, or nil if it is no code.
func (f Folder) Around(name string) *Answer {
	p, main := f.find(name)
	if main == nil {
		return nil
	}
	a, _ := f.question.layOut(p.withHelpers(main))
	return a
}

// Programs returns those of some files that are programs of their own, and not helpers of another.
// It returns none if the folder is one program that no file holds together.
func (f Folder) Programs(files []string) (programs []string) {
	candidates := f.matcher.candidates(0)
	most := 0
	for _, name := range files {
		at := slices.IndexFunc(candidates, func(c candidate) bool { return c.Name == name })
		if at < 0 || !candidates[at].isHelper {
			programs = append(programs, name)
		}
		if at >= 0 && !candidates[at].isHelper {
			most = max(most, candidates[at].helped)
		}
	}
	if len(candidates) > 0 {
		best := candidates[0]
		if whole := f.matcher.project(best.language).program(f.question, best.unit); len(f.question.definedIn(whole...)) > most {
			return nil
		}
	}
	return programs
}
