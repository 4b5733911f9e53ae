package judge

import (
	"slices"
	"strings"

	"tested/feedback"
	"tested/internal/judge/harness"
)

// blamedOutside returns the sentences for what code outside the submission's functions did, if that has made the first testcase fail.
func (t *trial) blamedOutside() (sentences []string) {
	// A line that depends on the input would tell of that.
	if t.result == nil || len(t.outcome.Steps) == 0 || !t.plan.options.Hints || t.context.Secret || t.context.Withheld {
		return nil
	}
	first := t.result.Testcases[0]
	for _, deed := range t.outcome.Steps[0].Outside {
		harms := func(test feedback.Test) bool { return mayCause(deed, test) }
		if key := "outside." + deed.Did; t.say.Has(key) && slices.ContainsFunc(first.Tests, harms) {
			sentences = append(sentences, t.say.Text(key, "line", deed.Line))
		}
	}
	return sentences
}

// mayCause reports whether a test failed in the way that a deed makes it. Some suites do want such code to read and print.
func mayCause(deed harness.Deed, test feedback.Test) bool {
	switch {
	case test.Status == feedback.Correct:
		return false
	case deed.Did == harness.Prints:
		return test.Channel == "stdout" && strings.HasSuffix(test.Generated, test.Expected)
	case deed.Did == harness.Reads:
		return test.Channel == "stderr" || test.Channel == "exception"
	}
	return true
}

// tellOutside says each of those once, for the whole judgement, since the same code runs before every test.
func (t *tester) tellOutside() {
	const most = 3
	var said []feedback.Message
	for c := range t.plan.suite.Contexts() {
		stored, _ := t.outside.Load(c)
		sentences, _ := stored.([]string)
		for _, sentence := range sentences {
			if len(said) < most && !slices.ContainsFunc(said, func(m feedback.Message) bool { return m.Text == sentence }) {
				said = append(said, feedback.Message{Text: sentence})
			}
		}
	}
	t.record.note(feedback.Correct, said, nil)
}
