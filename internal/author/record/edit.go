package record

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"
	"go.yaml.in/yaml/v3"
)

// source is a suite's text, as it is in the file. It is changed by splicing
// text in, since a YAML library that wrote the tree back would lay it out anew.
type source struct {
	text, lineEnd string
	// starts has the offset of each line.
	starts []int
	root   yaml.Node
	// maps has the innermost map that starts at each line and column.
	maps map[[2]int]*yaml.Node
}

func parseSource(text string) (*source, error) {
	s := &source{text: text, lineEnd: "\n", maps: map[[2]int]*yaml.Node{}}
	if !utf8.ValidString(text) {
		return nil, errors.New("got another encoding, want UTF-8")
	}
	if strings.Contains(text, "\r\n") {
		s.lineEnd = "\r\n"
	}
	s.starts = []int{len(text) - len(strings.TrimPrefix(text, "\uFEFF"))}
	for at, r := range text {
		if strings.ContainsRune("\n\u0085\u2028\u2029", r) || r == '\r' && !strings.HasPrefix(text[at:], "\r\n") {
			s.starts = append(s.starts, at+utf8.RuneLen(r))
		}
	}
	err := yaml.Unmarshal([]byte(text), &s.root)
	s.index(&s.root)
	return s, err
}

func (s *source) index(n *yaml.Node) {
	if n.Kind == yaml.MappingNode {
		s.maps[[2]int{n.Line, n.Column}] = n
	}
	for _, child := range n.Content {
		s.index(child)
	}
}

func (s *source) offset(n *yaml.Node) int {
	at := s.starts[n.Line-1]
	for range n.Column - 1 {
		_, size := utf8.DecodeRuneInString(s.text[at:])
		at += size
	}
	return at
}

// entry returns the key and value that the map m has itself, or nils.
func entry(m *yaml.Node, name string) (key, value *yaml.Node) {
	for i := 0; m != nil && m.Kind == yaml.MappingNode && i < len(m.Content); i += 2 {
		if m.Content[i].Value == name {
			key, value = m.Content[i], m.Content[i+1]
		}
	}
	return key, value
}

// change gives a key of a map a value.
type change struct {
	in    *yaml.Node
	key   string
	value spelling
	// channel is the one that should pass with it.
	channel string
}

func (s *source) edit(c change) udiff.Edit {
	key, old := entry(c.in, c.key)
	isFlow := c.in.Style&yaml.FlowStyle != 0
	switch last := len(c.in.Content) - 2; {
	case isFlow && last < 0:
		at := s.offset(c.in) + strings.IndexByte(s.text[s.offset(c.in):], '{') + 1
		return udiff.Edit{Start: at, End: at, New: c.key + ": " + c.value.Flow}
	case isFlow && key == nil:
		at := s.flowEnd(s.offset(c.in.Content[last]))
		return udiff.Edit{Start: at, End: at, New: ", " + c.key + ": " + c.value.Flow}
	case isFlow:
		return udiff.Edit{Start: s.offset(key), End: s.flowEnd(s.offset(key)), New: c.key + ": " + c.value.Flow}
	case key == nil:
		at, indent := s.blockEnd(c.in.Content[last], c.in.Content[last+1]), c.in.Content[last].Column-1
		return udiff.Edit{Start: at, End: at, New: s.lineEnd + strings.Repeat(" ", indent) + s.blockEntry(c, indent, "")}
	}
	return udiff.Edit{Start: s.offset(key), End: s.blockEnd(key, old), New: s.blockEntry(c, key.Column-1, s.comment(key, old))}
}

// comment returns the one on an entry's first line, with the space before it.
func (s *source) comment(key, value *yaml.Node) string {
	line := s.line(key.Line)
	for _, comment := range []string{value.LineComment, key.LineComment} {
		if before, found := strings.CutSuffix(strings.TrimRight(line, " \t"), strings.TrimSpace(comment)); found && comment != "" {
			return line[len(strings.TrimRight(before, " \t")):]
		}
	}
	return ""
}

func (s *source) blockEntry(c change, indent int, comment string) string {
	if c.value.Items != nil {
		start := s.lineEnd + strings.Repeat(" ", indent+2) + "- "
		return c.key + ":" + comment + start + strings.Join(c.value.Items, start)
	}
	if c.value.Block == nil {
		return c.key + ": " + c.value.Flow + comment
	}
	text := c.key + ": |" + comment
	for _, line := range c.value.Block {
		if text += s.lineEnd; line != "" {
			text += strings.Repeat(" ", indent+2) + line
		}
	}
	return text
}

func (s *source) line(number int) string {
	end := len(s.text)
	if number < len(s.starts) {
		end = s.starts[number]
	}
	return strings.TrimRight(s.text[s.starts[number-1]:end], "\r\n")
}

// blockEnd returns where the last line of an entry of a block map ends.
func (s *source) blockEnd(key, value *yaml.Node) int {
	for len(value.Content) > 0 {
		value = value.Content[len(value.Content)-1]
	}
	isBlock := value.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0
	keepsBlankLines := isBlock && strings.HasSuffix(value.Value, "\n\n")
	last := key.Line
	for number := last + 1; number <= len(s.starts) && s.starts[number-1] < len(s.text); number++ {
		line := s.line(number)
		content := strings.TrimLeft(line, " ")
		isDeeper := len(line)-len(content) >= key.Column
		switch {
		case content == "" && keepsBlankLines, isDeeper && isBlock && (content != "" || strings.HasSuffix(value.Value, " \n")):
			last = number
		case strings.TrimSpace(content) == "" || content[0] == '#':
			keepsBlankLines = keepsBlankLines && number <= value.Line
		case isDeeper, number <= value.Line, len(line)-len(content) == key.Column-1 && strings.ContainsRune("]}", rune(content[0])):
			last = number
		default:
			return s.starts[last-1] + len(s.line(last))
		}
	}
	return s.starts[last-1] + len(s.line(last))
}

// flowEnd returns where the entry of a flow map that starts at an offset ends.
func (s *source) flowEnd(start int) (end int) {
	depth, inPlain := 0, false
	for at := start; at < len(s.text); at++ {
		switch c := s.text[at]; {
		case isSpace(c):
			continue
		case c == '#' && isSpace(s.text[at-1]):
			at += strings.IndexByte(s.text[at:]+"\n", '\n')
			continue
		case depth == 0 && (c == ',' || c == '}'):
			return end
		case c == '[' || c == '{':
			depth, inPlain = depth+1, false
		case c == ']' || c == '}':
			depth, inPlain = depth-1, false
		case c == ',' || c == ':' && (!inPlain || at+1 == len(s.text) || isSpace(s.text[at+1])):
			inPlain = false
		case inPlain:
		case c == '"' || c == '\'':
			for at++; at < len(s.text) && s.text[at] != c; at++ {
				if c == '"' && s.text[at] == '\\' {
					at++
				}
			}
		case c == '!' || c == '&':
			at += strings.IndexAny(s.text[at+1:]+" ", " \t\r\n,[]{}")
		default:
			inPlain = true
		}
		end = at + 1
	}
	return end
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\r' || c == '\n' }

// apply returns the text with the changes, after checking that nothing else in it reads differently.
func (s *source) apply(changes []change) (string, error) {
	var edits []udiff.Edit
	opened := map[*yaml.Node]bool{}
	for _, c := range changes {
		edit := s.edit(c)
		if len(c.in.Content) == 0 && opened[c.in] {
			edit.New = ", " + edit.New
		}
		edits, opened[c.in] = append(edits, edit), true
	}
	text, err := udiff.Apply(s.text, edits)
	if err != nil {
		return "", err
	}
	// A block at the end of a file has a last line end only if the file has.
	if len(changes) > 0 && !strings.HasSuffix(text, "\n") && slices.ContainsFunc(changes, func(c change) bool { return c.value.Block != nil }) {
		text += s.lineEnd
	}
	var after yaml.Node
	if err := yaml.Unmarshal([]byte(text), &after); err != nil {
		return "", fmt.Errorf("the values do not fit into its layout: %w", err)
	}
	changed := map[*yaml.Node][]string{}
	for _, c := range changes {
		changed[c.in] = append(changed[c.in], c.key)
	}
	if at := firstOther(&s.root, &after, changed); at != nil {
		return "", fmt.Errorf("the values do not fit into the layout of line %d", at.Line)
	}
	return text, nil
}

// firstOther returns the first node of a tree that differs in another, apart from the changed keys.
func firstOther(before, after *yaml.Node, changed map[*yaml.Node][]string) *yaml.Node {
	kept := func(n *yaml.Node) (children []*yaml.Node) {
		for pair := range slices.Chunk(n.Content, 2) {
			if !slices.Contains(changed[before], pair[0].Value) {
				children = append(children, pair...)
			}
		}
		return children
	}
	old, now := kept(before), kept(after)
	// The second form is a block that ended the file, and has a line after it now.
	if before.Kind != after.Kind || len(old) != len(now) || before.Value != after.Value && before.Value+"\n" != after.Value {
		return before
	}
	for i := range old {
		if at := firstOther(old[i], now[i], changed); at != nil {
			return at
		}
	}
	return nil
}
