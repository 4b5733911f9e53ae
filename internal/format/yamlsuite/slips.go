package yamlsuite

import (
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"

	"tested/internal/format/document"
)

// addQuotes is the remedy for code in which YAML finds its own punctuation.
const addQuotes = "put the code in single quotes"

// doubtText warns of a value without quotes that is text to YAML, and something else to a programmer.
func (r reader) doubtText(n *document.Node) {
	switch text := n.Text; {
	case n.Kind != document.Text || !n.Bare:
	case text == "None":
		r.Warnf(n, `None is the text "None"; write null for nothing, or put it in quotes if it is text`)
	case strings.HasPrefix(text, "(") && (!strings.Contains(text, ")") || text == "()" || strings.HasSuffix(text, ")") && strings.Contains(text, ",")):
		r.Warnf(n, "%.40s is text; write a tuple as !tuple [1, 2], or put it in quotes if it is text", text)
	}
}

// doubtMessage warns of an exception's message without quotes that looks like its type.
func (r reader) doubtMessage(n *document.Node) {
	for _, ending := range []string{"Error", "Exception", "StopIteration"} {
		if n.Bare && strings.HasSuffix(n.Text, ending) && !strings.Contains(n.Text, " ") {
			r.Warnf(n, "%.40s is the exception's message; write its type as {types: {LANGUAGE: %.40s}}, or put it in quotes if it is the message", n.Text, n.Text)
		}
	}
}

// isCutShort reports whether YAML has ended code without quotes at a comma or a "#" of the code's own.
func (r reader) isCutShort(n *document.Node) bool {
	code := n.Written
	isOpen := strings.Count(code, "(") > strings.Count(code, ")") || strings.Count(code, `"`)%2 == 1 || strings.Count(code, "'")%2 == 1
	return n.Bare && isOpen && (r.Holds(n, code+",") || r.Holds(n, code+" #"))
}

// unquotedCode returns the number of the first line, from a given one on, whose code is no valid YAML by itself, or 0.
func unquotedCode(source string, from int) int {
	const mostTried = 1000
	entry := regexp.MustCompile(`^[\s-]*(\{.*\b(?:expression|statement): .*\}|(?:expression|statement): .*)`)
	number, tried := 0, 0
	for line := range strings.Lines(source) {
		if number++; number < from || tried == mostTried {
			continue
		}
		if match := entry.FindStringSubmatch(line); match != nil {
			tried++
			// What is left open may go on in the next line.
			if err := yaml.Unmarshal([]byte(match[1]), &yaml.Node{}); err != nil && !strings.Contains(err.Error(), "end of stream") {
				return number
			}
		}
	}
	return 0
}
