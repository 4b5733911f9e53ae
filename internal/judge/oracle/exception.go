package oracle

import (
	"cmp"
	"slices"
	"strings"

	"tested/feedback"
	"tested/internal/suite"
)

func (j *judging) exception(expected suite.ExceptionChannel) {
	switch {
	case expected.Specific != nil:
		j.add(j.specificException())
	case expected.Expect == suite.Checked:
		j.add(j.checkedException(expected))
	case expected.Expect == suite.Empty && j.Exception != nil:
		j.add(feedback.Test{
			Channel: exceptionChannel, Status: feedback.RuntimeError, Summary: j.Say.Text("exception.unexpected"),
			Generated: j.Diagnostics.Clean(readable(j.Exception.Type, j.Exception.Message)), Messages: j.explained(),
		})
	}
}

func readable(kind, message string) string {
	if kind == "" {
		return message
	}
	return kind + ": " + message
}

func (j *judging) checkedException(expected suite.ExceptionChannel) feedback.Test {
	kind := expected.Types[j.Generator.Pack.Name]
	test := feedback.Test{Channel: exceptionChannel, Status: feedback.Wrong, Expected: kind}
	if expected.Message != nil && *expected.Message != "" {
		test.Expected = readable(kind, *expected.Message)
	}
	actual := j.Exception
	derived := actual != nil && slices.Contains(actual.Bases, kind)
	switch {
	case actual == nil:
		test.Summary = j.Say.Text("exception.missing")
	case (kind == "" || kind == actual.Type || derived && j.Subtypes) && (expected.Message == nil || *expected.Message == actual.Message):
		test.Status = feedback.Correct
		test.Generated = readable(actual.Type, actual.Message)
		test.Expected = test.Generated
	case kind == "":
		// The type does not count, so it stays out of the comparison that the student sees.
		test.Generated, test.Messages = cmp.Or(actual.Message, actual.Type), j.explained()
	default:
		test.Generated, test.Messages = readable(actual.Type, actual.Message), j.explained()
		if derived && !j.Subtypes && j.Hints {
			test.Messages = append(test.Messages, feedback.Message{Text: j.Say.Text("hint.subtype", "actual", actual.Type, "expected", kind)})
		}
	}
	return test
}

// explained returns what helps to find where the exception came from.
func (j *judging) explained() []feedback.Message {
	list := j.trace(j.Exception.Trace)
	if j.Exception.Improper {
		list = append(list, feedback.Message{Text: j.Say.Text("exception.improper", "type", j.Exception.Type)})
	}
	return list
}

func (j *judging) trace(text string) []feedback.Message {
	if text = j.Diagnostics.Trace(text); text == "" {
		return nil
	}
	return []feedback.Message{{Text: text, Format: feedback.FormatTrace}}
}

// specificException treats the check's texts as the stack traces that they usually are.
func (j *judging) specificException() feedback.Test {
	test := j.specific(exceptionChannel, j.ExceptionCheck)
	test.Messages = append(test.Messages, j.trace(test.Generated)...)
	test.Expected, test.Generated = j.Diagnostics.Trace(test.Expected), j.Diagnostics.Trace(test.Generated)
	if test.Expected != "" && !j.Diagnostics.Rules.OpenEnded && !strings.HasSuffix(test.Expected, "\n") {
		test.Expected += "\n"
	}
	if test.Status == feedback.Correct {
		test.Generated = ""
	}
	return test
}
