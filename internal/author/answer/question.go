// Package answer finds, among the files that somebody handed in, the answer to each question of an exam.
//
// An answer is a main file and the helpers that it needs. The main file is known by its name, or else
// by the names that it defines. All that is known of a language comes from the patterns of its pack.
package answer

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"tested/internal/lang/pack"
	"tested/internal/suite"
	"tested/internal/suite/expr"
	"tested/internal/text/lazy"
	"tested/internal/text/names"
)

// Question is an exercise, as far as is needed to recognise an answer to it.
type Question struct {
	Name string
	// label and title are the halves of a name such as "q1_change", if it has them.
	label, title string
	// namespace is the suite's own name for the submission's file, if it gives one.
	namespace string
	// wanted holds, folded, the names that the suite needs a submission to define.
	wanted set
	// runsProgram is set if the suite starts the submission as a program.
	runsProgram bool
	// packs are the languages that an answer may be in.
	packs   []*pack.Pack
	library pack.Library
	// workdir is the folder of the exercise's own files, and laidOut holds those that its suite brings or expects.
	workdir string
	laidOut set
	// outputs is set if an answer is output files, and not code.
	outputs bool
	// tests are the names by which the judge looks for those files.
	tests []string
}

// Exercise is what a question is made from.
type Exercise struct {
	Name  string
	Suite *suite.Suite
	// Language is empty if any will do, and Workdir if the exercise has no files.
	Language, Workdir string
	Packs             pack.Library
	OpenData          bool
}

// NewQuestion reads from a suite what its answers look like.
func NewQuestion(e Exercise) *Question {
	q := &Question{Name: e.Name, wanted: set{}, laidOut: set{}, library: e.Packs, workdir: e.Workdir, outputs: e.OpenData}
	q.label, q.title = labelAndTitle(e.Name)
	if e.Suite.Namespace != "submission" {
		q.namespace = e.Suite.Namespace
	}
	languages := []string{e.Language}
	if e.Language == "" {
		languages = e.Packs.Names()
	}
	for _, language := range languages {
		p, err := e.Packs.Load(language)
		if err == nil && e.Suite.Programs {
			p, err = p.AsProgram()
		}
		if err == nil {
			q.packs = append(q.packs, p)
		}
	}
	for context := range e.Suite.Contexts() {
		q.tests = append(q.tests, cmp.Or(context.Name, strconv.Itoa(len(q.tests)+1)))
		for _, testcase := range context.Testcases {
			q.want(testcase, e.Suite.Namespace)
			for _, file := range testcase.InputFiles {
				q.laidOut[file.Path] = true
			}
		}
	}
	return q
}

var called = lazy.Regexp(`(?:^|[^.\pL\w])([\pL_][\pL\w]*)\s*\(`)

func (q *Question) want(testcase *suite.Testcase, namespace string) {
	q.runsProgram = q.runsProgram || testcase.IsMain()
	for _, code := range testcase.Code {
		for _, match := range called().FindAllStringSubmatch(code, -1) {
			q.wanted[fold(match[1])] = true
		}
	}
	if testcase.Statement == nil {
		return
	}
	for n := range testcase.Statement.All() {
		isGlobal := n.Receiver == nil || fold(n.Receiver.Name) == fold(namespace)
		if n.Kind == expr.Constructor || n.Kind == expr.Class || n.Kind == expr.Constant || n.Kind == expr.Call && isGlobal {
			q.wanted[fold(n.Name)] = true
		}
	}
}

// fold gives a name in code the same spelling under every naming convention.
func fold(name string) string { return strings.ToLower(strings.ReplaceAll(name, "_", "")) }

// takes reports whether a file is in a language that an answer may be in.
func (q *Question) takes(file string) bool {
	return slices.ContainsFunc(q.packs, func(p *pack.Pack) bool { return p.Owns(file) })
}

// ownFile returns where the exercise's file with this path is, if it could have one.
func (q *Question) ownFile(name string) string {
	if q.workdir == "" {
		return ""
	}
	return filepath.Join(q.workdir, name)
}

// naming is how well a file's name fits a question. Greater is better.
type naming int

const (
	unnamed naming = iota
	// byNumber is "exercise1.py" for q1.
	byNumber
	// byTitle is "change.py" for q1_change.
	byTitle
	// byFolder is "q1/main.py".
	byFolder
	// byPart is "ada_q1_final.py".
	byPart
	// byName is "q1.py" or "Q1 (1).py".
	byName
)

// namings says for each question how well a path fits it.
func namings(questions []*Question, file string) []naming {
	found := make([]naming, len(questions))
	mark := func(how naming, fits func(q *Question, alias string) bool) bool {
		var best []string
		fitting := map[int]string{}
		for i, q := range questions {
			for _, alias := range q.aliases(questions) {
				if fitting[i] == "" && fits(q, alias) {
					fitting[i], best = alias, append(best, alias)
				}
			}
		}
		for i, alias := range fitting {
			// "q1b_final.py" is for q1b, though it holds the name of q1 too.
			if !slices.ContainsFunc(best, func(other string) bool { return names.Key(other) != names.Key(alias) && names.Contains(other, alias) }) {
				found[i] = how
			}
		}
		return len(fitting) > 0
	}
	stem := stemOf(file)
	for _, whole := range []string{stem, copyMark().ReplaceAllString(stem, "")} {
		if mark(byName, func(_ *Question, alias string) bool { return names.Key(whole) == names.Key(alias) }) {
			return found
		}
	}
	if mark(byPart, func(_ *Question, alias string) bool { return names.Contains(stem, alias) }) {
		return found
	}
	for folder := path.Dir(file); folder != "."; folder = path.Dir(folder) {
		if mark(byFolder, func(_ *Question, alias string) bool { return names.Contains(path.Base(folder), alias) }) {
			return found
		}
	}
	// A piece of a name counts only if it tells one question from all others.
	markOne := func(how naming, fits func(q *Question) bool) bool {
		if mark(how, func(q *Question, _ string) bool { return fits(q) }) && count(found, how) > 1 {
			clear(found)
		}
		return count(found, how) == 1
	}
	bare := copyMark().ReplaceAllString(stem, "")
	if markOne(byName, func(q *Question) bool { return q.label != "" && names.Key(bare) == names.Key(q.label) }) ||
		markOne(byTitle, func(q *Question) bool { return q.title != "" && names.Contains(stem, q.title) }) {
		return found
	}
	if number := onlyNumber(bare); number != "" {
		markOne(byNumber, func(q *Question) bool { return onlyNumber(q.Name) == number })
	}
	return found
}

// labelAndTitle splits "q1_change" after its number. It gives nothing for "q1b" or "1_2", whose ends are no titles.
func labelAndTitle(name string) (label, title string) {
	const shortestTitle = 3
	words := names.Words(name)
	end := slices.IndexFunc(words, names.IsNumber) + 1
	if end == 0 || end == len(words) || names.IsNumber(words[end]) || len(strings.Join(words[end:], "")) < shortestTitle {
		return "", ""
	}
	return strings.Join(words[:end], " "), strings.Join(words[end:], " ")
}

// aliases are what a file for the question may be called. A namespace that several share says nothing.
func (q *Question) aliases(all []*Question) []string {
	if q.namespace == "" || slices.ContainsFunc(all, func(other *Question) bool { return other != q && other.namespace == q.namespace }) {
		return []string{q.Name}
	}
	return []string{q.Name, q.namespace}
}

// copyMark is what a browser, a file manager or Canvas adds to the name of a second copy.
var copyMark = lazy.Regexp(`(?i)(?: ?\(\d+\)|-\d{1,2}|(?: -)? copy(?: \d+)?)+$`)

func stemOf(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

func onlyNumber(name string) string {
	if numbers := slices.DeleteFunc(names.Words(name), func(word string) bool { return !names.IsNumber(word) }); len(numbers) == 1 {
		return numbers[0]
	}
	return ""
}

func count[T comparable](list []T, wanted T) (n int) {
	for _, item := range list {
		if item == wanted {
			n++
		}
	}
	return n
}

type set map[string]bool
