package record

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"
)

// dialogue writes the whole session anew, around the inputs that the author gave.
// It also reports whether that replaces anything that was expected.
func (p planner) dialogue(c *change, t trial) (given bool, err error) {
	_, old := entry(c.in, c.key)
	turns, session := t.Dialogue.Turns, t.seen.Session(t.Testcase)
	if len(session) <= len(turns) || old == nil || !isLiteral(old) || !utf8.ValidString(strings.Join(session, "")) {
		return true, errByHand
	}
	given = len(t.Dialogue.End) > 0
	for _, turn := range turns {
		given = given || len(turn.Output) > 0
	}
	// An author who has written the output and left out a prompt means to take any.
	keepsOpen := given
	var steps []string
	addOutput := func(text string) {
		if text != "" {
			steps = append(steps, fmt.Sprintf("{output: %s}", output(text, p.endsLines).Flow))
		}
	}
	for i, turn := range turns {
		prompt := session[i][strings.LastIndexByte(session[i], '\n')+1:]
		if turn.Prompt != nil && strings.HasSuffix(session[i], turn.Prompt.Text) && len(turn.Prompt.Text) > len(prompt) {
			prompt = turn.Prompt.Text
		}
		given = given || turn.Prompt != nil && turn.Prompt.Text != prompt
		addOutput(strings.TrimSuffix(session[i], prompt))
		step := "input: " + strconv.Quote(strings.TrimSuffix(turn.Input, "\n"))
		if turn.Prompt != nil || prompt != "" && !keepsOpen {
			step = "prompt: " + strconv.Quote(prompt) + ", " + step
		}
		steps = append(steps, "{"+step+"}")
	}
	addOutput(session[len(turns)])
	c.value = spelling{Flow: "[" + strings.Join(steps, ", ") + "]", Items: steps}
	return given, nil
}

// isLiteral reports whether steps hold nothing that writing them anew would lose: no comment, option, tag, alias or placeholder.
func isLiteral(n *yaml.Node) bool {
	if n.HeadComment+n.LineComment+n.FootComment != "" || n.Style&yaml.TaggedStyle != 0 || n.Alias != nil || strings.Contains(n.Value, "{{") {
		return false
	}
	options, _ := entry(n, "config")
	return options == nil && !slices.ContainsFunc(n.Content, func(child *yaml.Node) bool { return !isLiteral(child) })
}
