package yamlsuite

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"tested/internal/format/document"
	"tested/internal/suite/expr"
)

// mayParse refuses what is plainly past a limit, because the library builds its whole tree before we can count it.
func mayParse(r *document.Reader, source string) bool {
	separators := 0
	for _, separator := range []string{"\n", ",", "[", "{", "- "} {
		separators += strings.Count(source, separator)
	}
	if separators > document.MaxNodes {
		r.Errorf(&document.Node{}, "the suite has more than %d lines, commas, dashes and brackets", document.MaxNodes)
		return false
	}
	if separators > expr.MaxParts {
		if start := longList(source); start >= 0 && startsNode(source, start) {
			r.Errorf(r.At(start), "the value has more than %d parts", expr.MaxParts)
			return false
		}
	}
	return true
}

// longList returns the offset of the first brackets that hold no map and more commas than a value has parts, or -1.
func longList(source string) int {
	var start, depth, commas int
	var quote byte
	for at := 0; at < len(source); at++ {
		switch c := source[at]; {
		case quote == '"' && c == '\\':
			at++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '[':
			if depth++; depth == 1 {
				start, commas = at, 0
			}
		case depth == 0:
		case c == ']':
			depth--
		case c == ':' || c == '#':
			depth = 0
		case c == '"' || c == '\'':
			quote = c
		case c == ',':
			if commas++; commas > expr.MaxParts {
				return start
			}
		}
	}
	return -1
}

// startsNode tells YAML's own brackets from those within a text or comment: only there is an alias looked up.
func startsNode(source string, offset int) bool {
	err := yaml.Unmarshal([]byte(source[:offset]+"[*no-such-anchor]"), new(yaml.Node))
	return err != nil && strings.Contains(err.Error(), "unknown anchor 'no-such-anchor'")
}
