package yamlsuite

import (
	"slices"
	"strings"

	"tested/internal/format/document"
	"tested/internal/suite"
	"tested/internal/text/lazy"
)

const (
	naturalTag     = "!natural_language"
	programmingTag = "!programming_language"
	// anyLanguage is the key for the programming languages that a map does not name.
	anyLanguage = "default"
	// maxLanguages bounds each kind, since a check of translations reads the suite for every pair.
	maxLanguages = 32
	maxMissing   = 50
)

var naturalSyntax = lazy.Regexp(`^[a-z]{2,3}(-[a-z0-9]{1,8}){0,3}$`)

func normalCode(language string) string {
	return strings.ReplaceAll(strings.ToLower(language), "_", "-")
}

// choose returns the variant that n stands for. If it is the one of a named
// programming language, key is where that is named.
func (e *expander) choose(n *document.Node) (variant, key *document.Node) {
	for {
		switch n.Tag {
		case naturalTag:
			n = e.natural(n)
		case programmingTag:
			pair := e.programming(n)
			if n, key = pair.Value, pair.Key; key.IsWord(anyLanguage) {
				key = nil
			}
		default:
			return n, key
		}
	}
}

// natural returns the value for the chosen language, or else for that without its
// region, for English, or for the language that the suite names first.
func (e *expander) natural(n *document.Node) *document.Node {
	values := map[string]*document.Node{}
	for _, pair := range e.variantsIn(n) {
		code := normalCode(pair.Key.Written)
		if !slices.Contains(e.Natural, code) && !naturalSyntax().MatchString(code) {
			e.Mismatch(pair.Key, `the code of a natural language, such as "en" or "nl-BE"`)
		}
		values[code] = pair.Value
		e.use(&e.Natural, code, pair.Key)
	}
	wanted := normalCode(e.Chosen.Natural)
	base, _, _ := strings.Cut(wanted, "-")
	for i, code := range slices.Concat([]string{wanted, base, "en"}, e.Natural) {
		if value := values[code]; value != nil {
			if i > 1 && wanted != "" {
				e.missing(&e.Untranslated, n, "there is no translation for %q; %q is used", wanted, code)
			}
			return value
		}
	}
	return standIn(n)
}

func (e *expander) programming(n *document.Node) document.Pair {
	pairs := e.variantsIn(n)
	if len(pairs) == 0 {
		return document.Pair{Value: standIn(n)}
	}
	var names []string
	for _, pair := range pairs {
		names = append(names, pair.Key.Written)
		if !pair.Key.IsWord(anyLanguage) && !slices.Contains(e.Programming, pair.Key.Written) {
			e.use(&e.Programming, e.Language(pair.Key), pair.Key)
		}
	}
	for _, name := range []string{e.Chosen.Programming, anyLanguage} {
		if i := slices.Index(names, name); i >= 0 {
			return pairs[i]
		}
	}
	if e.Chosen.Programming != "" {
		e.missing(&e.Unavailable, n, "there is no variant for %s, only for %s", e.Chosen.Programming, strings.Join(names, ", "))
	}
	return pairs[0]
}

func (e *expander) variantsIn(n *document.Node) []document.Pair {
	if len(n.Pairs) == 0 {
		e.Mismatch(&document.Node{Kind: n.Kind, Text: n.Text, Written: n.Written, Line: n.Line, Column: n.Column},
			"a map with at least one language as a key")
	}
	if !e.grow(n, size{nodes: len(n.Pairs)}) {
		return nil
	}
	return n.Pairs
}

func (e *expander) use(languages *[]string, name string, at *document.Node) {
	switch {
	case slices.Contains(*languages, name):
	case len(*languages) == maxLanguages:
		e.Errorf(at, "the suite has variants for more than %d languages", maxLanguages)
		e.stopped = true
	default:
		*languages = append(*languages, name)
	}
}

func (e *expander) missing(list *[]*suite.Problem, at *document.Node, format string, args ...any) {
	if len(*list) < maxMissing && !slices.ContainsFunc(*list, func(p *suite.Problem) bool { return p.Pos == e.Pos(at) }) {
		*list = append(*list, suite.Problemf(e.Pos(at), format, args...))
	}
}

// standIn takes the place of a node that has an error.
func standIn(n *document.Node) *document.Node { return &document.Node{Line: n.Line, Column: n.Column} }
