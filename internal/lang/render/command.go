package render

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/google/shlex"
)

// wordBreak ends each of the arguments that one word of a command expands to. No argument can hold it.
const wordBreak = "\x00"

var action = regexp.MustCompile(`(?s)\{\{.*?\}\}`)

// Command expands a command of the manifest. It is split into words first, so
// a path with spaces stays one argument. A word that expands to nothing is dropped.
func (g *Generator) Command(line string, data any) ([]string, error) {
	// Actions are set aside while splitting, as they have spaces and quotes of their own.
	const placeholder = "\uE000"
	actions := action.FindAllString(line, -1)
	words, err := shlex.Split(action.ReplaceAllString(line, placeholder))
	if err != nil {
		return nil, fmt.Errorf("%s/pack.yaml: command %q: %w", g.Pack.Name, line, err)
	}
	var arguments []string
	for _, word := range words {
		for strings.Contains(word, placeholder) {
			word, actions = strings.Replace(word, placeholder, actions[0], 1), actions[1:]
		}
		expanded, err := g.Expand(word, data)
		if err != nil {
			return nil, err
		}
		if expanded != "" {
			arguments = append(arguments, strings.Split(strings.TrimSuffix(expanded, wordBreak), wordBreak)...)
		}
	}
	return arguments, nil
}

// words makes each of its arguments, and each item of those that are lists, an argument of a command.
func words(values ...any) string {
	var all []string
	for _, value := range values {
		switch value := value.(type) {
		case []string:
			all = append(all, value...)
		case []any:
			for _, item := range value {
				all = append(all, fmt.Sprint(item))
			}
		default:
			all = append(all, fmt.Sprint(value))
		}
	}
	if len(all) == 0 {
		return ""
	}
	return strings.Join(all, wordBreak) + wordBreak
}
