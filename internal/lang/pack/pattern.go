package pack

import (
	"regexp"
	"sync"
)

// Pattern is a regular expression in which ^ and $ match at every line.
// It is compiled on first use; the empty one matches nothing.
type Pattern string

var compiledPatterns sync.Map

// Compile returns the pattern as a regular expression.
func (p Pattern) Compile() (*regexp.Regexp, error) {
	if known, ok := compiledPatterns.Load(p); ok {
		return known.(*regexp.Regexp), nil
	}
	source := "(?m)" + string(p)
	if p == "" {
		source = `[^\s\S]`
	}
	compiled, err := regexp.Compile(source)
	if err == nil {
		compiledPatterns.Store(p, compiled)
	}
	return compiled, err
}

// Regexp is Compile for a pattern of a manifest, which loading has validated.
func (p Pattern) Regexp() *regexp.Regexp {
	compiled, err := p.Compile()
	if err != nil {
		panic(err)
	}
	return compiled
}

// Match is one match of a pattern.
type Match struct {
	Start, End int
	// Groups holds the named groups that took part.
	Groups map[string]string
}

// FindAll returns every match in text. Alternatives may use the same group names.
func (p Pattern) FindAll(text string) []Match {
	re := p.Regexp()
	var matches []Match
	for _, at := range re.FindAllStringSubmatchIndex(text, -1) {
		match := Match{Start: at[0], End: at[1], Groups: map[string]string{}}
		for i, name := range re.SubexpNames() {
			if name != "" && at[2*i] >= 0 {
				match.Groups[name] = text[at[2*i]:at[2*i+1]]
			}
		}
		matches = append(matches, match)
	}
	return matches
}

// Names returns group "name" of every match of the patterns in text, each once.
func Names(patterns []Pattern, text string) []string {
	var names []string
	seen := map[string]bool{"": true}
	for _, pattern := range patterns {
		for _, match := range pattern.FindAll(text) {
			if name := match.Groups["name"]; !seen[name] {
				seen[name] = true
				names = append(names, name)
			}
		}
	}
	return names
}
