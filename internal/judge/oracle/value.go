package oracle

import (
	"strings"

	"tested/feedback"
	"tested/internal/suite"
	"tested/internal/suite/expr"
)

func (j *judging) value(expected suite.ValueChannel) {
	actual := j.Value
	switch {
	case expected.Specific != nil:
		j.add(j.specific(returnChannel, j.ValueCheck))
	case expected.Expect == suite.Checked:
		j.add(j.checkedValue(expected, actual))
	case expected.Expect == suite.Empty && actual != nil && actual.Type.Basic() != expr.Nothing:
		j.add(feedback.Test{
			Channel: returnChannel, Status: feedback.Wrong, Summary: j.Say.Text("test.unexpected"),
			Generated: j.show(abridged(actual, nil)),
		})
	}
}

func (j *judging) show(value *expr.Node) string { return j.must(j.Generator.Show(value)) }

func (j *judging) checkedValue(channel suite.ValueChannel, actual *expr.Node) feedback.Test {
	expected := withClasses(channel.Value, actual)
	j.nameCycles(actual)
	// Text of several lines reads better, and diffs better, as it would print.
	asText := channel.Custom == nil && !channel.QuoteText && expected.Type == expr.Text && strings.Contains(expected.Text, "\n")
	show := func(value, other *expr.Node) string {
		if asText && value.Type == expr.Text {
			return strings.ReplaceAll(value.Text, "\t", "    ")
		}
		return j.show(abridged(value, other))
	}
	test := feedback.Test{Channel: returnChannel, Expected: show(expected, actual)}
	if actual == nil {
		test.Status, test.Summary = feedback.Wrong, j.Say.Text("value.missing")
		return test
	}
	test.Generated = show(actual, expected)
	if channel.Custom != nil {
		j.custom(&test, channel.Custom, expected, actual)
		return test
	}
	comparison := valueComparison{effective: j.Generator.Effective, options: channel.Options, rounding: j.Generator.Pack.Types.Rounding}
	test.Status = statusOf(comparison.same(normalised(expected), normalised(actual)))
	if isLoose(channel.Options) {
		j.settleLoosely(&test, test.Status == feedback.Correct, channel.Options)
	}
	if test.Status != feedback.Correct && expected.HasFields() {
		test.Messages = append(test.Messages, j.difference(&comparison, normalised(expected), normalised(actual))...)
	} else if test.Status != feedback.Correct && test.Expected == test.Generated && comparison.wanted != "" {
		text := j.Say.Text("value.type", "expected", comparison.wanted, "actual", comparison.found)
		test.Messages = []feedback.Message{{Text: text}}
	}
	return test
}
