package oracle

import (
	"strings"

	"tested/feedback"
	"tested/internal/lang/diagnostics"
	"tested/internal/suite"
	"tested/internal/suite/expr"
	"tested/internal/text/excerpt"
	"tested/internal/text/files"
	"tested/internal/text/textio"
)

// traceSize is how much of an unexpected stderr is searched for the student's lines.
const traceSize = 8 << 10

func (j *judging) text(channel string, expected suite.TextChannel, actual string) {
	switch {
	case expected.Expect == suite.Checked:
		test := feedback.Test{Channel: channel, Expected: j.must(j.Resources.Text(expected.Content)), Generated: actual}
		if expected.Custom != nil {
			j.custom(&test, expected.Custom, expr.Scalar(expr.Text, textio.Escaped(test.Expected)), expr.Scalar(expr.Text, textio.Escaped(actual)))
		} else {
			j.compare(&test, expected.Options)
		}
		j.add(j.withheld(test, expected.Options))
	case expected.Expect == suite.Empty && actual != "":
		test := feedback.Test{Channel: channel, Status: feedback.Wrong, Summary: j.Say.Text("test.unexpected"), Generated: actual}
		if channel == stderrChannel {
			test.Generated = j.Diagnostics.Clean(actual)
			if trace := excerpt.Head(j.Diagnostics.Trace(actual), traceSize); diagnostics.PointsAtSubmission(trace) {
				test.Messages = []feedback.Message{{Text: trace, Format: feedback.FormatTrace}}
				// The message holds it all, unless it was cut.
				if len(actual) <= traceSize {
					test.Generated, _, _ = strings.Cut(strings.TrimLeft(test.Generated, "\n"), "\n")
				}
			}
		}
		j.add(test)
	}
}

func (j *judging) compare(test *feedback.Test, options suite.TextOptions) {
	if !isLoose(options) {
		compareText(test, options)
		return
	}
	expected, actual := textio.Newlines(test.Expected), test.Generated
	if options.Match != suite.MatchExactly {
		// The line end that closes a text is no part of a pattern.
		expected, actual = strings.TrimSuffix(expected, "\n"), strings.TrimSuffix(actual, "\n")
	}
	same, err := matches(expected, actual, options)
	j.must("", err)
	j.settleLoosely(test, same, options)
}

// settleLoosely shows a passing test's own text, as Dodona shows only the expected one, and tells a failing one how it was compared.
func (j *judging) settleLoosely(test *feedback.Test, same bool, options suite.TextOptions) {
	if test.Status = statusOf(same); same && j.finished() {
		test.Expected = test.Generated
		return
	}
	for _, key := range looseness(options) {
		test.Messages = append(test.Messages, feedback.Message{Text: j.Say.Text(key)})
	}
}

// withheld takes the answer out of a test that hides it. Dodona shows a passing test's expected text.
func (j *judging) withheld(test feedback.Test, options suite.TextOptions) feedback.Test {
	switch {
	case !options.HideExpected:
	case test.Status == feedback.Correct && j.finished():
		test.Expected = test.Generated
	default:
		test.Expected = j.Say.Text("test.hidden")
	}
	return test
}

func (j *judging) files(expected suite.FileChannel) {
	if expected.Custom != nil {
		j.customFiles(expected)
		return
	}
	for _, file := range expected.Expected {
		test := feedback.Test{Channel: file.Path, Expected: j.must(j.Resources.Text(file.Content))}
		if j.finished() {
			j.compareFile(&test, expected.Options)
		}
		j.add(j.withheld(test, expected.Options))
	}
}

func (j *judging) compareFile(test *feedback.Test, options suite.TextOptions) {
	file, err := files.OpenRegular(j.Dir.Root, test.Channel)
	var data []byte
	if err == nil {
		defer file.Close()
		data, err = files.ReadFrom(file, j.MaxFile)
	}
	switch {
	case files.IsTooLarge(err):
		test.Status, test.Generated = feedback.OutputLimitExceeded, textio.Output(data[:min(len(data), traceSize)])+excerpt.Gap
	case err != nil:
		test.Status, test.Summary = feedback.Wrong, j.Say.Text("file.missing")
	default:
		test.Generated = textio.Newlines(string(data))
		j.compare(test, options)
	}
}

// customFiles gives a check the expected contents and, as the actual value, the files' paths.
func (j *judging) customFiles(expected suite.FileChannel) {
	var contents, paths []string
	for _, file := range expected.Expected {
		contents, paths = append(contents, j.must(j.Resources.Text(file.Content))), append(paths, file.Path)
	}
	test := feedback.Test{Channel: fileChannel, Expected: strings.Join(contents, ", "), Generated: strings.Join(paths, ", ")}
	j.custom(&test, expected.Custom, textList(contents), textList(paths))
	j.add(j.withheld(test, expected.Options))
}

func textList(texts []string) *expr.Node {
	list := &expr.Node{Kind: expr.Literal, Type: expr.Sequence}
	for _, text := range texts {
		list.Items = append(list.Items, expr.Scalar(expr.Text, text))
	}
	return list
}
