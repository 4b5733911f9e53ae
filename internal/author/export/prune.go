package export

import (
	"bytes"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
)

// pruner takes out of a YAML suite what students may not have. It works on the
// document and not on the model, so that tables and every variant stay as they are.
// Whatever it cannot be sure of goes.
type pruner struct {
	// isAnswer reports whether a text names a file that gives a solution away.
	isAnswer func(text string) bool
	// dropped counts the tabs, contexts and testcases that it took out, and goneTabs holds the names of the tabs.
	dropped  int
	goneTabs []string
}

// prune returns the suite's new text, or "" if no test is left.
func (p *pruner) prune(source string) (string, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(source), &document); err != nil || len(document.Content) == 0 {
		return "", err
	}
	root := plain(document.Content[0])
	if !p.keeps(root) {
		return "", nil
	}
	p.tidy(root)
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := encoder.Encode(root)
	return text.String(), err
}

// plain returns a copy without aliases, merges and comments. An anchor or a comment may belong to a secret test.
func plain(n *yaml.Node) *yaml.Node {
	if n.Alias != nil {
		return plain(n.Alias)
	}
	copied := &yaml.Node{Kind: n.Kind, Style: n.Style, Value: n.Value}
	// An implicit tag is left for our own reader to resolve, by the rules of YAML 1.1.
	if n.Style&yaml.TaggedStyle != 0 {
		copied.Tag = n.Tag
	}
	// The encoder does not write every text back as it was in these styles.
	if n.Style&yaml.FoldedStyle != 0 || n.Style&yaml.LiteralStyle != 0 && strings.TrimLeft(n.Value, " \t\n") != n.Value {
		copied.Style = n.Style&yaml.TaggedStyle | yaml.DoubleQuotedStyle
	}
	// A flow collection would put quotes around an empty value, or one with a comma.
	copied.Style &^= yaml.FlowStyle
	for _, part := range n.Content {
		copied.Content = append(copied.Content, plain(part))
	}
	for at := indexOf(copied, "<<"); at >= 0 && copied.Content[at].Style == 0; at = indexOf(copied, "<<") {
		sources := []*yaml.Node{copied.Content[at+1]}
		if sources[0].Kind == yaml.SequenceNode {
			sources = sources[0].Content
		}
		copied.Content = slices.Delete(copied.Content, at, at+2)
		for _, source := range sources {
			for pair := range slices.Chunk(source.Content, 2) {
				if indexOf(copied, pair[0].Value) < 0 {
					copied.Content = append(copied.Content, pair...)
				}
			}
		}
	}
	return copied
}

// indexOf returns where a map has a key, or -1.
func indexOf(n *yaml.Node, key string) int {
	for at := 0; n.Kind == yaml.MappingNode && at < len(n.Content); at += 2 {
		if n.Content[at].Value == key {
			return at
		}
	}
	return -1
}

func valueOf(n *yaml.Node, key string) *yaml.Node {
	if at := indexOf(n, key); at >= 0 {
		return n.Content[at+1]
	}
	return nil
}

func remove(n *yaml.Node, key string) {
	if at := indexOf(n, key); at >= 0 {
		n.Content = slices.Delete(n.Content, at, at+2)
	}
}

func isVariants(n *yaml.Node) bool {
	return n.Tag == "!natural_language" || n.Tag == "!programming_language"
}

// partKeys hold the tabs of a suite, the contexts of a tab, or testcases.
var partKeys = []string{"tabs", "units", "contexts", "cases", "testcases", "scripts", "script"}

// keeps prunes the suite, a tab, a context or a list of those, and reports whether anything is left.
func (p *pruner) keeps(n *yaml.Node) bool {
	switch {
	case isVariants(n):
		for pair := range slices.Chunk(n.Content, 2) {
			if !p.keeps(pair[1]) {
				return false
			}
		}
		return true
	case n.Kind == yaml.SequenceNode:
		n.Content = slices.DeleteFunc(n.Content, func(part *yaml.Node) bool { return !p.keeps(part) })
		return len(n.Content) > 0
	}
	remove(n, "definitions")
	name := nameOf(n)
	// The testcases of a context build on each other, so they go together.
	isWhole := name == nil && indexOf(n, "tabs") < 0 && indexOf(n, "units") < 0
	kept := !p.withholds(n, isWhole)
	if !kept {
		p.dropped++
	}
	for _, key := range partKeys {
		if parts := valueOf(n, key); parts != nil && kept && !isWhole && len(parts.Content) > 0 && !p.keeps(parts) {
			remove(n, key)
			kept = indexOf(n, "rules") >= 0 || indexOf(n, "unit_tests") >= 0
		}
	}
	if !kept && name != nil {
		p.goneTabs = append(p.goneTabs, scalars(name)...)
	}
	return kept
}

func nameOf(tab *yaml.Node) *yaml.Node {
	if name := valueOf(tab, "tab"); name != nil {
		return name
	}
	return valueOf(tab, "unit")
}

// withholds reports whether a part is not for students. It looks into the parts below it only if it is whole.
func (p *pruner) withholds(n *yaml.Node, whole bool) bool {
	if n.Kind != yaml.MappingNode {
		return p.isAnswer(n.Value) || slices.ContainsFunc(n.Content, func(part *yaml.Node) bool { return p.withholds(part, true) })
	}
	for pair := range slices.Chunk(n.Content, 2) {
		switch key, value := pair[0].Value, pair[1]; {
		case key == "secret" || key == "hideExpected":
			if !slices.Contains([]string{"false", "no", "off"}, strings.ToLower(value.Value)) {
				return true
			}
		case key == "permission" && nameOf(n) != nil:
			if value.Value != "student" {
				return true
			}
		case (whole || !slices.Contains(partKeys, key)) && p.withholds(value, true):
			return true
		}
	}
	return false
}

// tidy removes what only the parts that are gone had a use for.
func (p *pruner) tidy(n *yaml.Node) {
	if needed := valueOf(n, "depends_on"); needed != nil && nameOf(n) != nil {
		isGone := func(name *yaml.Node) bool {
			return slices.ContainsFunc(scalars(name), func(text string) bool { return slices.Contains(p.goneTabs, text) })
		}
		if needed.Kind == yaml.SequenceNode {
			needed.Content = slices.DeleteFunc(needed.Content, isGone)
		}
		if isGone(needed) || needed.Kind == yaml.SequenceNode && len(needed.Content) == 0 {
			remove(n, "depends_on")
		}
	}
	if words := valueOf(n, "translations"); words != nil && p.dropped > 0 {
		texts := scalars(n)
		for pair := range slices.Chunk(slices.Clone(words.Content), 2) {
			if !slices.ContainsFunc(texts, func(text string) bool { return strings.Contains(text, "{{") && strings.Contains(text, pair[0].Value) }) {
				remove(words, pair[0].Value)
			}
		}
	}
	for _, part := range n.Content {
		p.tidy(part)
	}
}

// scalars returns every text in a node.
func scalars(n *yaml.Node) []string {
	if n.Kind == yaml.ScalarNode {
		return []string{n.Value}
	}
	var texts []string
	for at, part := range n.Content {
		if !isVariants(n) || at%2 == 1 {
			texts = append(texts, scalars(part)...)
		}
	}
	return texts
}
