package yamlsuite

import (
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"tested/internal/format/document"
	"tested/internal/suite/expr"
	"tested/internal/text/lazy"
)

// parse returns the one document in source, or nil after noting why not.
func (b *builder) parse(source string) *document.Node {
	r := b.Reader
	if !mayParse(r, source) {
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
		if root := b.build(first.Content[0], 0); !r.Failed() {
			return root
		}
	}
	return nil
}

func place(n *yaml.Node) *document.Node { return &document.Node{Line: n.Line, Column: n.Column} }

var (
	errorWithLine = lazy.Regexp(`^line (\d+): (.*)`)
	unknownAnchor = lazy.Regexp(`^unknown anchor '(.*)' referenced`)
	// The library counts lines from 0 in the errors of its parser, and from 1 in those of its scanner.
	parserError = lazy.Regexp(`^did not find expected (key|node content|'-' indicator|',' or|<document start>)`)
)

// syntaxError finds the place of an error, which the library gives only as text.
func syntaxError(r *document.Reader, source string, err error) {
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	at := &document.Node{Line: 1}
	if match := errorWithLine().FindStringSubmatch(message); match != nil {
		at.Line, _ = strconv.Atoi(match[1])
		if message = match[2]; parserError().MatchString(message) {
			at.Line++
			message += ", here or further on in what starts here"
		}
	} else if match := unknownAnchor().FindStringSubmatch(message); match != nil {
		at = r.At(max(0, strings.Index(source, "*"+match[1])))
	} else if offset := strings.IndexFunc(source, isControl); offset >= 0 {
		at = r.At(offset)
	}
	if line := unquotedCode(source, at.Line); line == at.Line || line > 0 && strings.HasSuffix(message, "starts here") {
		at, message = &document.Node{Line: line}, "it takes a part of this line's code for its own punctuation; "+addQuotes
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
	budget
	deepest int
	// tagged is set once there is a map of variants.
	tagged bool
	// spare holds nodes for later use, since allocating them one by one is slow.
	spare []document.Node
}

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
	b.deepest = max(b.deepest, depth)
	if depth > document.MaxNesting && !b.stopped {
		b.Errorf(place(n), "the suite is nested more than %d levels deep", document.MaxNesting)
		b.stopped = true
	}
	return b.spend(b.Reader, n.Line, n.Column, by, "aliases")
}

func (b *builder) content(n *yaml.Node, depth int) *document.Node {
	if len(b.spare) == 0 {
		b.spare = make([]document.Node, min(16+b.total.nodes, 256))
	}
	node := &b.spare[0]
	node.Line, node.Column, b.spare = n.Line, n.Column, b.spare[1:]
	if !b.grow(n, size{1, len(n.Value)}, depth) {
		return node
	}
	switch n.Kind {
	case yaml.SequenceNode:
		node.Kind, node.Items = document.List, make([]*document.Node, len(n.Content))
		for i, item := range n.Content {
			// Letting go of the library's node keeps one tree in memory, and not two.
			node.Items[i], n.Content[i] = b.build(item, depth+1), nil
		}
	case yaml.MappingNode:
		node.Kind, node.Pairs = document.Map, b.pairs(n.Content, depth+1)
	default:
		node.Kind, node.Text, node.Written = document.Text, n.Value, n.Value
		if node.Bare = n.Style == 0; node.Bare {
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
			if (source.Kind != document.Map || source.Tag == naturalTag || source.Tag == programmingTag) && !b.stopped {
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
var ownTags = map[string]document.Kind{
	"!expression": document.Text, "!path": document.Text, "!oracle": document.Map, "!fields": document.Map,
	naturalTag: document.Map, programmingTag: document.Map,
}

func (b *builder) tag(n *document.Node, tag string) {
	kind, standard := standardTags[tag]
	switch own, isOwn := ownTags[tag]; {
	case standard:
		if n.Kind == document.Text && kind != document.Text {
			b.force(n, kind)
		}
	case isOwn:
		kind, b.tagged = own, b.tagged || tag == naturalTag || tag == programmingTag
	case tag == "!!set", expr.Type(strings.TrimPrefix(tag, "!")).Valid():
		n.Tag = "!" + strings.TrimLeft(tag, "!")
		return
	default:
		hint := document.TypeHint(strings.TrimLeft(tag, "!"), "!", "expression", "fields", "oracle", "path", naturalTag[1:], programmingTag[1:])
		b.Errorf(n, "unknown tag %.40q%s", tag, hint)
		return
	}
	if n.Kind != kind {
		b.Errorf(n, "the tag %s does not fit %v", tag, n)
	} else if !standard {
		n.Tag = tag
	}
}
