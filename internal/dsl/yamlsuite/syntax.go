package yamlsuite

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"tested/internal/dsl/document"
	"tested/internal/dsl/expr"
)

// parse returns the one document in source, or nil after noting why not.
func parse(r *document.Reader, source string) *document.Node {
	// The library builds its whole tree before we can count it, so count what separates nodes.
	separators := 0
	for _, separator := range []string{"\n", ",", "[", "{", "- "} {
		separators += strings.Count(source, separator)
	}
	if separators > document.MaxNodes {
		r.Errorf(&document.Node{}, "the suite has more than %d lines, commas, dashes and brackets", document.MaxNodes)
		return nil
	}
	decoder := yaml.NewDecoder(strings.NewReader(source))
	var first, second yaml.Node
	err := decoder.Decode(&first)
	if errors.Is(err, io.EOF) {
		r.Errorf(&document.Node{}, "the file is empty, want a list of tabs")
		return nil
	}
	if err == nil {
		err = decoder.Decode(&second)
	}
	switch {
	case err == nil:
		r.Errorf(place(&second), "got a second YAML document, want one")
	case !errors.Is(err, io.EOF):
		syntaxError(r, source, err)
	default:
		b := builder{Reader: r, anchors: map[*yaml.Node]*anchor{}}
		if root := b.build(first.Content[0], 0); !r.Failed() {
			return root
		}
	}
	return nil
}

func place(n *yaml.Node) *document.Node { return &document.Node{Line: n.Line, Column: n.Column} }

var (
	errorWithLine = regexp.MustCompile(`^line (\d+): (.*)`)
	unknownAnchor = regexp.MustCompile(`^unknown anchor '(.*)' referenced`)
	// The library counts lines from 0 in the errors of its parser, and from 1 in those of its scanner.
	parserError = regexp.MustCompile(`^did not find expected (key|node content|'-' indicator|',' or|<document start>)`)
)

// syntaxError finds the place of an error, which the library gives only as text.
func syntaxError(r *document.Reader, source string, err error) {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	at := &document.Node{Line: 1}
	if match := errorWithLine.FindStringSubmatch(message); match != nil {
		at.Line, _ = strconv.Atoi(match[1])
		if message = match[2]; parserError.MatchString(message) {
			at.Line++
			message += ", here or further on in what starts here"
		}
	} else if match := unknownAnchor.FindStringSubmatch(message); match != nil {
		at = r.At(max(0, strings.Index(source, "*"+match[1])))
	} else if offset := strings.IndexFunc(source, isControl); offset >= 0 {
		at = r.At(offset)
	}
	r.Errorf(at, "invalid YAML: %s", message)
}

func isControl(r rune) bool {
	return r < ' ' && r != '\t' && r != '\n' || 0x7f <= r && r <= 0x9f && r != 0x85
}

// builder resolves scalars, aliases and merges, and holds the limits.
type builder struct {
	*document.Reader
	anchors map[*yaml.Node]*anchor
	// total is the size so far, with every alias counted as a copy.
	total   size
	deepest int
	stopped bool
}

type size struct{ nodes, bytes int }

// anchor is what an alias adds. Its node is nil while it is being built.
type anchor struct {
	node   *document.Node
	size   size
	height int
}

func (b *builder) build(n *yaml.Node, depth int) *document.Node {
	if n.Kind == yaml.AliasNode {
		return b.alias(n, depth)
	}
	if n.Anchor == "" {
		return b.content(n, depth)
	}
	a, before, deepest := &anchor{}, b.total, b.deepest
	b.anchors[n], b.deepest = a, depth
	a.node = b.content(n, depth)
	a.size, a.height = size{b.total.nodes - before.nodes, b.total.bytes - before.bytes}, b.deepest-depth
	b.deepest = max(b.deepest, deepest)
	return a.node
}

func (b *builder) alias(n *yaml.Node, depth int) *document.Node {
	a := b.anchors[n.Alias]
	switch {
	case b.stopped:
	case a == nil || a.node == nil:
		b.Errorf(place(n), "the alias *%s is inside what it stands for", n.Value)
	case b.grow(n, a.size, depth+a.height):
		return a.node
	}
	return place(n)
}

// grow reports whether the document is still within the limits.
func (b *builder) grow(n *yaml.Node, by size, depth int) bool {
	b.total = size{b.total.nodes + by.nodes, b.total.bytes + by.bytes}
	b.deepest = max(b.deepest, depth)
	switch {
	case b.stopped:
	case depth > document.MaxNesting:
		b.Errorf(place(n), "the suite is nested more than %d levels deep", document.MaxNesting)
	case b.total.nodes > document.MaxNodes:
		b.Errorf(place(n), "with its aliases written out, the suite has more than %d parts", document.MaxNodes)
	case b.total.bytes > document.MaxTextBytes:
		b.Errorf(place(n), "with its aliases written out, the suite has more than %d MiB of text", document.MaxTextBytes>>20)
	default:
		return true
	}
	b.stopped = true
	return false
}

func (b *builder) content(n *yaml.Node, depth int) *document.Node {
	node := place(n)
	if !b.grow(n, size{1, len(n.Value)}, depth) {
		return node
	}
	switch n.Kind {
	case yaml.SequenceNode:
		node.Kind, node.Items = document.List, make([]*document.Node, len(n.Content))
		for i, item := range n.Content {
			node.Items[i] = b.build(item, depth+1)
		}
	case yaml.MappingNode:
		node.Kind, node.Pairs = document.Map, b.pairs(n.Content, depth+1)
	default:
		node.Kind, node.Text, node.Written = document.Text, n.Value, n.Value
		if n.Style == 0 {
			b.resolve(node)
		}
	}
	if n.Style&yaml.TaggedStyle != 0 {
		b.tag(node, n.Tag)
	}
	return node
}

// pairs gives a map's own keys precedence over merged ones, and an earlier map in a merged list over a later.
func (b *builder) pairs(content []*yaml.Node, depth int) []document.Pair {
	var merged []document.Pair
	own := make([]document.Pair, 0, len(content)/2)
	for entry := range slices.Chunk(content, 2) {
		if entry[0].Tag != "!!merge" {
			own = append(own, document.Pair{Key: b.build(entry[0], depth), Value: b.build(entry[1], depth)})
			continue
		}
		value := b.build(entry[1], depth)
		sources := value.Items
		if value.Kind != document.List {
			sources = []*document.Node{value}
		}
		for _, source := range slices.Backward(sources) {
			if source.Kind != document.Map && !b.stopped {
				b.Mismatch(source, "a map to merge")
			}
			merged = append(merged, source.Pairs...)
		}
	}
	if merged == nil {
		return b.Entries(own, 0)
	}
	return b.Entries(slices.Concat(merged, own), len(merged))
}

var standardTags = map[string]document.Kind{
	"!!null": document.Null, "!!bool": document.Boolean, "!!int": document.Integer, "!!float": document.Real,
	"!!str": document.Text, "!!timestamp": document.Text, "!!seq": document.List, "!!map": document.Map,
}

// ownTags gives the kind that each tag needs, of those that are not types.
var ownTags = map[string]document.Kind{"!expression": document.Text, "!path": document.Text, "!oracle": document.Map}

func (b *builder) tag(n *document.Node, tag string) {
	kind, standard := standardTags[tag]
	switch own, isOwn := ownTags[tag]; {
	case standard:
		if n.Kind == document.Text && kind != document.Text {
			b.force(n, kind)
		}
	case isOwn:
		kind = own
	case tag == "!!set", expr.Type(strings.TrimPrefix(tag, "!")).Valid():
		n.Tag = "!" + strings.TrimLeft(tag, "!")
		return
	default:
		b.Errorf(n, "unknown tag %.40q%s", tag, document.TypeHint(strings.TrimLeft(tag, "!"), "!", "expression", "oracle", "path"))
		return
	}
	if n.Kind != kind {
		b.Errorf(n, "the tag %s does not fit %v", tag, n)
	} else if !standard {
		n.Tag = tag
	}
}
