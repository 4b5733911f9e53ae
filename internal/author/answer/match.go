package answer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"tested/internal/author/handin"
	"tested/internal/lang/pack"
	"tested/internal/text/excerpt"
)

// matcher holds one student's files.
type matcher struct {
	questions []*Question
	sent      []handin.File
	sources   []*source
	projects  map[*pack.Pack]*project
	notes     []string
}

func newMatcher(questions []*Question, sent []handin.File) *matcher {
	m := &matcher{questions: questions, sent: sent, projects: map[*pack.Pack]*project{}}
	m.sources, m.notes = readSources(questions, sent)
	return m
}

// Match returns an answer to each question, or nil where there is none.
// The notes name every file that was a guess, had a rival or could not be read.
func Match(questions []*Question, sent []handin.File) (answers []*Answer, notes []string) {
	m := newMatcher(questions, sent)
	var missing []string
	used := set{}
	for i, q := range questions {
		found := m.answer(i)
		if answers = append(answers, found); found == nil {
			missing = append(missing, q.Name)
			continue
		}
		for _, name := range found.Sent {
			used[name] = true
		}
	}
	if len(missing) > 0 {
		m.notes = append(m.notes, "no answer to "+strings.Join(missing, ", "))
	}
	if slices.ContainsFunc(answers, func(a *Answer) bool { return a == nil || a.Unrelated || a.isPartial }) {
		var unused []string
		for _, file := range sent {
			if !used[file.Name] {
				unused = append(unused, file.Name)
			}
		}
		if len(unused) > 0 {
			m.notes = append(m.notes, "not used: "+List(unused))
		}
	}
	return answers, m.notes
}

// List names some files, and counts the rest of a long list.
func List(files []string) string {
	const most, longest = 12, 200
	var shown []string
	for _, name := range files[:min(len(files), most)] {
		shown = append(shown, excerpt.Head(name, longest))
	}
	if len(files) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(shown, ", "), len(files)-most)
	}
	return strings.Join(shown, ", ")
}

func (m *matcher) note(q *Question, format string, arguments ...any) {
	m.notes = append(m.notes, q.Name+": "+fmt.Sprintf(format, arguments...))
}

func (m *matcher) project(language *pack.Pack) *project {
	if m.projects[language] == nil {
		m.projects[language] = newProject(m.questions, m.sources, language)
	}
	return m.projects[language]
}

// candidate is a unit that could be the main file of an answer.
type candidate struct {
	*unit
	naming naming
	// own and helped count the question's names that it defines, alone and with its helpers.
	own, helped int
	isHelper    bool
	// starts is set if the suite runs a program, and this looks like where one starts.
	starts bool
}

func (m *matcher) candidates(at int) (list []candidate) {
	q := m.questions[at]
	for _, language := range q.packs {
		if len(q.packs) > 1 && !slices.ContainsFunc(m.sources, func(s *source) bool { return language.Owns(s.path) }) {
			continue
		}
		p := m.project(language)
		helpers := map[*unit]bool{}
		for _, u := range p.units {
			for _, helper := range p.helpersOf(u) {
				helpers[helper] = true
			}
		}
		for _, u := range p.units {
			if !language.Owns(u.file) || len(q.packs) > 1 && q.library.LanguageOf("", u.path) != language.Name {
				continue
			}
			c := candidate{unit: u, naming: u.namings[at], own: len(q.definedIn(u)), helped: len(q.definedIn(p.withHelpers(u)...)), isHelper: helpers[u]}
			if c.starts = q.runsProgram && (u.hasMain() || !c.isHelper && len(language.Sources) == 0); m.isCandidate(q, c) {
				list = append(list, c)
			}
		}
	}
	slices.SortStableFunc(list, func(a, b candidate) int { return -a.compare(b) })
	return list
}

func (m *matcher) isCandidate(q *Question, c candidate) bool {
	switch {
	case c.plain:
		return c.own > 0 || c.naming == byName && len(q.wanted) == 0
	case c.naming != unnamed || len(m.questions) == 1:
		return true
	case len(q.wanted) == 0 && slices.Max(c.namings) == unnamed:
		return !slices.ContainsFunc(m.questions, func(other *Question) bool { return other != q && other.takes(c.file) })
	}
	// A file that is named for another question says nothing by defining what that one asks for too.
	telling := q.definedIn(c.unit)
	for i, other := range m.questions {
		for name := range other.wanted {
			if c.namings[i] != unnamed {
				delete(telling, name)
			}
		}
	}
	return len(telling) > 0
}

// compare is positive if c is more likely the answer. A name counts for nothing beside a file that has what the suite calls.
func (c candidate) compare(other candidate) int {
	traits := func(c candidate) []int {
		return []int{min(c.helped, 1), rank(!c.plain), rank(strings.TrimSpace(c.text) != ""), int(c.naming)}
	}
	details := func(c candidate) []int {
		isCopy := c.module() != stemOf(c.file) || c.Name != c.file
		return []int{
			rank(c.naming == byName && !isCopy), rank(c.starts), c.own, rank(c.hasMain()), rank(!c.isHelper), rank(strings.EqualFold(c.module(), "main")), -depth(c.file),
		}
	}
	order := slices.Compare(traits(c), traits(other))
	if order == 0 && c.naming == byName {
		// Files that were unpacked together differ a little in time, which says nothing.
		order = cmp.Or(c.Upload.Compare(other.Upload), cmp.Compare(c.Modified.Sub(other.Modified)/time.Minute, 0))
	}
	return cmp.Or(order, slices.Compare(details(c), details(other)), c.Upload.Compare(other.Upload), strings.Compare(other.Name, c.Name))
}

// passOverDriver swaps a first candidate such as test_q1.py, which only uses what the suite calls, with the helper that has it.
func (m *matcher) passOverDriver(q *Question, list []candidate) {
	first := list[0]
	if q.runsProgram || first.own > 0 || first.naming == byName {
		return
	}
	helpers := m.project(first.language).withHelpers(first.unit)
	if at := slices.IndexFunc(list, func(c candidate) bool {
		return c.own > 0 && c.helped == first.helped && slices.Contains(helpers, c.unit)
	}); at > 0 {
		list[0], list[at] = list[at], first
	}
}

func rank(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func (m *matcher) answer(at int) *Answer {
	q := m.questions[at]
	if q.outputs {
		return m.outputs(at)
	}
	candidates := m.candidates(at)
	if len(candidates) == 0 {
		return nil
	}
	m.passOverDriver(q, candidates)
	best := candidates[0]
	units := m.project(best.language).program(q, best.unit)
	found, replaced := q.layOut(units)
	var rivals []string
	for _, c := range candidates[1:] {
		// Where the suite calls nothing, any program could be the answer.
		competes := c.naming >= byPart || c.own > 0 || len(q.wanted) == 0 && c.naming == best.naming && !c.isHelper
		if competes && !slices.Contains(units, c.unit) && c.text != best.text {
			rivals = append(rivals, c.Name)
		}
	}
	for _, u := range units {
		for _, other := range u.unchosen {
			if !slices.Contains(units, other) && !slices.Contains(rivals, other.Name) {
				rivals = append(rivals, other.Name)
			}
		}
	}
	found.Unrelated = len(q.wanted) > 0 && best.helped == 0
	switch {
	case len(rivals) == 1 && rivals[0] == best.Name:
		m.note(q, "%s came twice, and the later one was judged", best.Name)
	case len(rivals) > 0:
		m.note(q, "judged %s, and not %s", List(found.Sent), List(rivals))
	case best.plain:
		m.note(q, "took %s for code", best.Name)
	case len(m.questions) > 1 && best.naming == byNumber:
		m.note(q, "took %s, by its number", best.Name)
	case len(m.questions) > 1 && best.naming == byTitle:
		m.note(q, "took %s, by its title", best.Name)
	case len(m.questions) > 1 && best.naming == unnamed && len(q.wanted) == 0:
		m.note(q, "took %s, by its language", List(found.Sent))
	case len(m.questions) > 1 && best.naming == unnamed:
		m.note(q, "took %s, by what it defines", List(found.Sent))
	}
	if len(q.wanted) == 0 && strings.TrimSpace(best.text) == "" {
		m.note(q, "%s is empty", best.Name)
	}
	if found.Files[found.Main] != best.text {
		m.note(q, "left out the calls that try out the code in %s", best.Name)
	}
	if len(replaced) > 0 {
		m.note(q, "the exercise's own file took the place of %s", List(replaced))
	}
	if data := m.dataFor(q, units); len(data) > 0 {
		m.note(q, "left out what is not code: %s", List(data))
	}
	return found
}
