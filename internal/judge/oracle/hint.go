package oracle

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tested/feedback"
	"tested/internal/suite"
	"tested/internal/suite/expr"
)

// hint adds a message, and nothing else, to each wrong test that shows a common slip.
func (j *judging) hint(testcase *suite.Testcase) {
	if !j.Hints || !j.finished() {
		return
	}
	for i := range j.tests {
		test := &j.tests[i]
		if test.Status != feedback.Wrong || len(test.Messages) > 0 {
			continue
		}
		if text := j.slip(testcase, *test); text != "" {
			test.Messages = append(test.Messages, feedback.Message{Text: text})
		}
	}
}

func (j *judging) slip(testcase *suite.Testcase, test feedback.Test) string {
	returned := j.Value != nil && j.Value.Type.Basic() != expr.Nothing
	switch stdout, expected := testcase.Stdout, testcase.Return.Value; {
	case test.Channel == returnChannel && expected != nil && testcase.Return.Custom == nil:
		switch {
		case !returned && j.Stdout != "" && spells(j.Stdout, expected, test.Expected):
			return j.Say.Text("hint.printed")
		case !returned, expected.HasFields():
		case expected.Type.Basic() == expr.Text && j.Value.Type.Basic() == expr.Text:
			return j.textSlip(expected.Text, j.Value.Text)
		case expected.Type != j.Value.Type && alike(normalised(expected), normalised(j.Value)):
			wanted, found := expected.Type, j.Value.Type
			if wanted.Basic() != found.Basic() {
				wanted, found = wanted.Basic(), found.Basic()
			}
			if j.Generator.Effective(wanted) != found.Basic() {
				return j.Say.Text("value.type", "expected", wanted, "actual", found)
			}
		}
	case test.Channel == stdoutChannel && stdout.Expect == suite.Checked && stdout.Custom == nil && !stdout.Options.HideExpected:
		if returned && j.Stdout == "" && spells(test.Expected, j.Value, "") {
			return j.Say.Text("hint.returned")
		}
		if !utf8.ValidString(test.Generated) && utf8.ValidString(test.Expected) {
			return j.Say.Text("hint.bytes")
		}
		return j.textSlip(test.Expected, test.Generated)
	}
	return ""
}

// spells reports whether printed text is a value, which is shown as given.
func spells(printed string, value *expr.Node, shown string) bool {
	printed = squeezed(printed)
	return printed != "" && (strings.EqualFold(printed, squeezed(value.Text)) || printed == squeezed(shown))
}

func squeezed(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) {
			return -1
		}
		return r
	}, text)
}

func (j *judging) textSlip(expected, actual string) string {
	// Far more text than was asked for is no slip, and is costly to copy.
	const slack = 16 << 10
	switch {
	case expected == actual || actual == "" || len(actual) > 2*len(expected)+slack:
		return ""
	case squeezed(expected) == squeezed(actual):
		return j.Say.Text("hint.whitespace")
	case strings.EqualFold(expected, actual):
		return j.Say.Text("hint.case")
	}
	return ""
}

// alike reports whether two values have the same content, whatever their types.
func alike(a, b *expr.Node) bool {
	if x, ok := parseNumber(a.Text); ok {
		y, ok := parseNumber(b.Text)
		return ok && x == y
	}
	isEmpty := func(n *expr.Node) bool { return n.Text == "" && len(n.Items)+len(n.Pairs) == 0 }
	return !isEmpty(a) && strings.EqualFold(a.Text, b.Text) && slices.EqualFunc(a.Items, b.Items, alike) &&
		slices.EqualFunc(a.Pairs, b.Pairs, func(x, y expr.Pair) bool { return alike(x.Key, y.Key) && alike(x.Value, y.Value) })
}
