package record

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"tested/internal/suite/expr"
	"tested/internal/text/lazy"
)

// spelling is a value in YAML. A text of several lines also has a Block, and a list has Items, for where those may stand.
type spelling struct {
	Flow         string
	Block, Items []string
}

// quoted relies on Go's escapes all being YAML's too.
func quoted(text string) spelling {
	s := spelling{Flow: strconv.Quote(text)}
	body, ended := strings.CutSuffix(text, "\n")
	lines := strings.Split(body, "\n")
	if !ended || len(lines) == 1 || lines[0] == "" || lines[0][0] == ' ' || lines[len(lines)-1] == "" {
		return s
	}
	for _, line := range lines {
		// Editors trim what cannot be seen.
		if strings.HasSuffix(line, " ") || strings.ContainsFunc(line, func(r rune) bool { return !unicode.IsPrint(r) }) {
			return s
		}
	}
	s.Block = lines
	return s
}

// output spells what a program wrote. Where endsLines holds, the reader gives text a last line end if it lacks one.
func output(text string, endsLines bool) spelling {
	body, ended := strings.CutSuffix(text, "\n")
	switch {
	case !ended && text != "":
		return spelling{Flow: fmt.Sprintf("{data: %s, config: {normalizeTrailingNewlines: false}}", strconv.Quote(text))}
	case endsLines && body != "" && !strings.Contains(body, "\n"):
		return quoted(body)
	}
	return quoted(text)
}

// value spells a result with basic types where it can, since every language has those.
func value(n *expr.Node) (spelling, error) {
	if err := n.CheckLimits(); err != nil {
		return spelling{}, err
	}
	for part := range n.All() {
		if part.Type == expr.Unknown && part.Name != "" {
			return spelling{}, fmt.Errorf(`a suite cannot hold a value of the type %s; name its fields, as in "return: !fields {size: }"`, part.Name)
		}
		if !part.Type.Valid() && part.Type != expr.Fields {
			return spelling{}, errors.New("a suite cannot hold a part of this value")
		}
	}
	if n.Type.Basic() == expr.Text {
		return quoted(n.Text), nil
	}
	return spelling{Flow: flow(n)}, nil
}

var (
	plainName = lazy.Regexp(`^[a-zA-Z_]\w*$`)
	yamlWords = []string{"true", "false", "yes", "no", "on", "off", "null"}
)

func flow(n *expr.Node) string {
	var parts []string
	for _, item := range n.Items {
		parts = append(parts, flow(item))
	}
	for _, pair := range n.Pairs {
		// A key without its question mark must be short.
		key := flow(pair.Key)
		if n.Type == expr.Fields && plainName().MatchString(pair.Key.Text) && !slices.Contains(yamlWords, strings.ToLower(pair.Key.Text)) {
			key = pair.Key.Text
		}
		if len(key) > 100 || len(pair.Key.Items) > 0 {
			key = "? " + key
		}
		parts = append(parts, key+": "+flow(pair.Value))
	}
	tag := ""
	if n.Type == expr.Tuple || n.Type == expr.Set || n.Type == expr.FixedPrecision {
		tag = "!" + string(n.Type) + " "
	}
	switch basic := n.Type.Basic(); {
	case basic == expr.Sequence || basic == expr.Set:
		return tag + "[" + strings.Join(parts, ", ") + "]"
	case basic == expr.Fields:
		return "!fields {" + strings.Join(parts, ", ") + "}"
	case basic == expr.Map:
		return "{" + strings.Join(parts, ", ") + "}"
	case basic == expr.Text || tag != "":
		return tag + strconv.Quote(n.Text)
	case basic == expr.Nothing:
		return "null"
	case basic == expr.Integer && strings.ContainsAny(n.Text, ".e"):
		return "!integer " + n.Text
	case basic == expr.Real:
		return realNumber(n.Text)
	}
	return n.Text
}

// realNumber follows YAML 1.1, in which a real needs its point.
func realNumber(text string) string {
	switch {
	case text == "nan" || strings.HasSuffix(text, "inf"):
		return text[:len(text)-3] + "." + text[len(text)-3:]
	case !strings.Contains(text, "."):
		return strings.Replace(text, "e", ".0e", 1)
	}
	return text
}
