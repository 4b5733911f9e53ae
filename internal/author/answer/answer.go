package answer

import (
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"tested/internal/judge"
	"tested/internal/text/files"
	"tested/internal/text/textio"
)

// Answer is the files to judge for one question.
type Answer struct {
	// Files holds the text of each, by its path beside the main file.
	Files map[string]string
	// Main is the path of the main file. It and Language are empty for output files.
	Main, Language string
	// Sent are the files' names as they were handed in, the main one first.
	Sent     []string
	Modified time.Time
	// Unrelated is set if it seems to define nothing that the suite calls.
	Unrelated bool

	// isPartial is set if it lacks the output of some tests.
	isPartial bool
}

// Write puts the answer in a new folder, and returns it as a submission.
func (a *Answer) Write(dir string) (judge.Submission, error) {
	s := judge.Submission{Source: dir, Name: a.Main, Language: a.Language}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return s, err
	}
	for name, text := range a.Files {
		if err := files.Write(dir, name, text); err != nil {
			return s, err
		}
		if len(a.Files) == 1 && a.Main != "" {
			s.Source = path.Join(dir, name)
		}
	}
	return s, nil
}

// layOut puts the main file at the top, and its helpers where it looks for them.
// The exercise's own files go before the student's; it returns those of the student's that differ.
func (q *Question) layOut(units []*unit) (a *Answer, replaced []string) {
	main := units[0]
	// The judge leaves out a file whose name starts like an option.
	name := strings.TrimLeft(path.Base(main.file), "-@")
	if strings.HasPrefix(name, ".") {
		name = "main" + name
	}
	a = &Answer{Files: map[string]string{name: main.textFor(q)}, Main: name, Language: main.language.Name, Sent: []string{main.Name}, Modified: main.Modified}
	for _, u := range units[1:] {
		place := strings.TrimPrefix(u.file, files.CommonFolder(main.file, u.file))
		if !slices.ContainsFunc(units, func(other *unit) bool { return other.imports[stemOf(u.file)] }) {
			place = path.Join(path.Dir(place), u.module()+path.Ext(place))
		}
		// A helper that came in another zip or folder than the main file is imported as if it lay beside it.
		folder := path.Base(path.Dir(u.file))
		isPackage := slices.ContainsFunc(units, func(other *unit) bool { return other.imports[folder] })
		if len(u.language.Sources) == 0 && !isPackage && main.imports[u.module()] && !quotesFolder(main, folder) {
			place = path.Base(place)
		}
		if own, err := files.Read(q.ownFile(place), maxSource); err == nil {
			if textio.File(own) != u.text {
				replaced = append(replaced, u.Name)
			}
			continue
		}
		if _, taken := a.Files[place]; !taken {
			a.Files[place], a.Sent = u.textFor(q), append(a.Sent, u.Name)
		}
		// A main file inside a package reaches the files beside it by the package's name.
		if len(u.language.Sources) == 0 && isPackage && path.Dir(u.file) == path.Dir(main.file) {
			a.Files[path.Join(folder, place)] = u.text
		}
	}
	return a, replaced
}

func quotesFolder(u *unit, folder string) bool { return strings.Contains(u.text, folder+"/") }

// dataFor names the student's other files that an answer speaks of. They stay out, since
// one could stand in for the exercise's input, or for a file that the answer has to write.
func (m *matcher) dataFor(q *Question, units []*unit) (data []string) {
	for _, file := range m.sent {
		base := path.Base(file.Name)
		isQuoted := slices.ContainsFunc(units, func(u *unit) bool { return u.quoted[base] })
		if !isQuoted || q.laidOut[base] || slices.ContainsFunc(units, func(u *unit) bool { return u.Name == file.Name }) {
			continue
		}
		if _, err := os.Stat(q.ownFile(base)); err != nil {
			data = append(data, file.Name)
		}
	}
	return data
}
