package answer

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"unicode"

	"tested/internal/lang/pack"
	"tested/internal/lang/render"
	"tested/internal/text/files"
	"tested/internal/text/lazy"
)

// unit is a source, read in one language.
type unit struct {
	*source
	language *pack.Pack
	// file is its path, with the language's extension if it had none.
	file    string
	namings []naming
	// defines holds the names that it defines, and folded the same without their conventions.
	defines, folded set
	// words holds all names in its code, and uses those that look like a call or a type.
	words, uses set
	// imports holds the names in its import statements and in the paths that it quotes, and quoted those paths' last parts.
	imports, quoted set

	// helpers are the units that it needs itself, once they have been looked for.
	// unchosen are other versions of those, which lie as near.
	helpers, unchosen []*unit
	linked            bool
}

var (
	identifier = lazy.Regexp(`[\pL_][\pL\w]*`)
	quotedPath = lazy.Regexp(`["'<]([\pL\w./ -]*[./][\pL\w./ -]+)["'>]`)
	// controlWords look like definitions to a pattern: "if (x) {".
	controlWords = set{"if": true, "for": true, "while": true, "switch": true, "catch": true, "return": true}
)

func newUnit(s *source, language *pack.Pack, file string) *unit {
	u := &unit{source: s, language: language, file: file, defines: set{}, folded: set{}, words: set{}, uses: set{}, imports: set{}, quoted: set{}}
	parsed := render.SourceIn(language, s.text)
	for _, name := range parsed.Definitions() {
		if !controlWords[name] {
			u.defines[name], u.folded[fold(name)] = true, true
		}
	}
	code := parsed.Code()
	for _, at := range identifier().FindAllStringIndex(code, -1) {
		name := code[at[0]:at[1]]
		u.words[name] = true
		isMember := strings.HasSuffix(code[:at[0]], ".")
		if !isMember && (strings.HasPrefix(code[at[1]:], "(") || unicode.IsUpper([]rune(name)[0])) {
			u.uses[name] = true
		}
	}
	for line := range strings.Lines(code) {
		if slices.ContainsFunc(language.Syntax.Imports, func(p pack.Pattern) bool { return p.Regexp().MatchString(line) }) {
			for _, name := range identifier().FindAllString(line, -1) {
				u.imports[name] = true
			}
		}
	}
	for _, match := range quotedPath().FindAllStringSubmatch(s.text, -1) {
		u.quoted[path.Base(match[1])], u.imports[stemOf(match[1])] = true, true
	}
	return u
}

// module is the name by which other code knows the unit.
func (u *unit) module() string {
	stem := stemOf(u.file)
	return cmp.Or(copyMark().ReplaceAllString(stem, ""), stem)
}

func (u *unit) mainName() string { return cmp.Or(u.language.Syntax.Main, "main") }
func (u *unit) hasMain() bool    { return u.defines[u.mainName()] }

// project is all of a student's code in one language.
type project struct {
	questions []*Question
	units     []*unit
}

func newProject(questions []*Question, sources []*source, language *pack.Pack) *project {
	p := &project{questions: questions}
	for _, s := range sources {
		file := s.path
		if s.plain || path.Ext(file) == "" {
			file += "." + language.Extensions[0]
		}
		if language.Owns(file) || pack.Joins(language.Sources, path.Base(file)) {
			u := newUnit(s, language, file)
			u.namings = namings(questions, file)
			p.units = append(p.units, u)
		}
	}
	return p
}

// areRivals reports whether two units are versions of one thing, which cannot be in one program.
func (p *project) areRivals(a, b *unit) bool {
	return a.hasMain() && b.hasMain() || slices.ContainsFunc(p.questions, func(q *Question) bool { return q.definedIn(a).meets(b.folded) })
}

// standsAlone reports whether a unit is there for a question, and not to help another unit.
func (p *project) standsAlone(u *unit) bool {
	return u.hasMain() || slices.Max(u.namings) >= byPart || slices.ContainsFunc(p.questions, func(q *Question) bool { return len(q.definedIn(u)) > 0 })
}

func (p *project) needs(a, b *unit) bool {
	folder := path.Dir(b.file)
	switch {
	case b.plain || a.module() == b.module() && path.Ext(a.file) == path.Ext(b.file) && path.Dir(a.file) == folder:
		return false
	case a.imports[b.module()] || a.imports[stemOf(b.file)] || slices.Contains(a.language.Sources, path.Base(b.file)):
		return true
	case a.imports[path.Base(folder)] && !strings.HasPrefix(a.file, folder+"/"):
		return true
	case len(a.language.Sources) == 0:
		return false
	}
	// Files that are compiled together use one another's names without importing them.
	if a.words[b.module()] && !a.defines[b.module()] && (b.defines[b.module()] || !p.areRivals(a, b)) {
		return true
	}
	if p.standsAlone(b) {
		return false
	}
	for name := range b.defines {
		if a.uses[name] && !a.defines[name] {
			return true
		}
	}
	return false
}

// helpersOf takes, of files with one name, the nearest, and of those the latest.
func (p *project) helpersOf(u *unit) []*unit {
	if u.linked {
		return u.helpers
	}
	needed := slices.DeleteFunc(slices.Clone(p.units), func(other *unit) bool { return other == u || !p.needs(u, other) })
	slices.SortStableFunc(needed, func(a, b *unit) int {
		return cmp.Or(len(files.CommonFolder(u.file, b.file))-len(files.CommonFolder(u.file, a.file)), b.Upload.Compare(a.Upload), len(a.Name)-len(b.Name))
	})
	taken := map[string]*unit{}
	for _, other := range needed {
		name := other.module() + path.Ext(other.file)
		if folder := path.Base(path.Dir(other.file)); u.imports[folder] {
			name = folder + "/" + name
		}
		if first := taken[name]; first == nil {
			taken[name], u.helpers = other, append(u.helpers, other)
		} else if first.text != other.text && files.CommonFolder(u.file, first.file) == files.CommonFolder(u.file, other.file) {
			u.unchosen = append(u.unchosen, other)
		}
	}
	u.linked = true
	return u.helpers
}

// withHelpers returns some units, and after them all that they need.
func (p *project) withHelpers(units ...*unit) []*unit {
	seen := map[*unit]bool{}
	for _, u := range units {
		seen[u] = true
	}
	for i := 0; i < len(units); i++ {
		for _, helper := range p.helpersOf(units[i]) {
			if !seen[helper] {
				seen[helper], units = true, append(units, helper)
			}
		}
	}
	return units
}

// program returns a main unit with its helpers. Where files are compiled together, the suite may need further ones.
func (p *project) program(q *Question, main *unit) []*unit {
	units := p.withHelpers(main)
	if len(main.language.Sources) == 0 {
		return units
	}
	others := slices.Clone(p.units)
	slices.SortStableFunc(others, func(a, b *unit) int {
		return len(files.CommonFolder(main.file, b.file)) - len(files.CommonFolder(main.file, a.file))
	})
	for _, other := range others {
		// Two main functions clash, unless each lies in a class that its file is named after.
		offered := q.definedIn(other)
		clashes := other.hasMain() && main.hasMain() && !other.defines[other.module()]
		if len(offered) > 0 && !other.plain && !clashes && !offered.meets(q.definedIn(units...)) {
			units = p.withHelpers(append(units, other)...)
		}
	}
	return units
}

// definedIn returns those of the question's names that some units define.
func (q *Question) definedIn(units ...*unit) set {
	found := set{}
	for name := range q.wanted {
		if slices.ContainsFunc(units, func(u *unit) bool { return u.folded[name] }) {
			found[name] = true
		}
	}
	return found
}

func (s set) meets(other set) bool {
	for name := range s {
		if other[name] {
			return true
		}
	}
	return false
}
