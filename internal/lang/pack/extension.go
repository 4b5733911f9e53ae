package pack

import (
	"path/filepath"
	"slices"
	"strings"
)

// Extension returns that of a file, without the dot.
func Extension(file string) string { return strings.TrimPrefix(filepath.Ext(file), ".") }

// Owns reports whether a file has one of the language's extensions, in any letter case.
func (p *Pack) Owns(file string) bool {
	return slices.ContainsFunc(p.Extensions, func(own string) bool { return strings.EqualFold(own, Extension(file)) })
}

// Owns reports whether a file is in a language whose pack loads.
func (l Library) Owns(language, file string) bool {
	p, err := l.Load(language)
	return err == nil && p.Owns(file)
}

// LanguageOf names the language of the first of some files that has one, or else returns usual.
// Where packs share an extension, usual comes first, and then a pack that spells it in the same case.
// The further extensions that a pack has for whole programs count too.
func (l Library) LanguageOf(usual string, files ...string) string {
	if usual != "" && (!l.Has(usual) || slices.ContainsFunc(files, func(file string) bool { return l.Owns(usual, file) })) {
		return usual
	}
	var packs []*Pack
	for _, name := range l.Names() {
		if p, err := l.Load(name); err == nil {
			packs = append(packs, p)
		}
	}
	for _, file := range files {
		at := slices.IndexFunc(packs, func(p *Pack) bool { return slices.Contains(p.Extensions, Extension(file)) })
		if at < 0 {
			at = slices.IndexFunc(packs, func(p *Pack) bool {
				program, err := p.AsProgram()
				return err == nil && slices.Contains(program.Extensions, Extension(file))
			})
		}
		if at < 0 {
			at = slices.IndexFunc(packs, func(p *Pack) bool { return p.Owns(file) })
		}
		if at >= 0 {
			return packs[at].Name
		}
	}
	return usual
}
