package packkit

import (
	"fmt"
	"slices"
	"strings"

	"tested/feedback"
	"tested/internal/suite"
	"tested/internal/suite/expr"
	"tested/internal/text/lazy"
)

// endOfCall is the line that a driver prints after each call.
var endOfCall = lazy.Regexp(`(?m)^---\n`)

// comparison is a context to judge, with the plain results to hold its feedback against.
type comparison struct {
	context *suite.Context
	// own is the result of the program that is judged. The context expects that of expected.
	own, expected plainResult
}

// comparisons gives each input twice, to show state that outlives a context.
// The first time it expects the program's own result, and then that of the right program.
func comparisons(p *program, own, right []plainResult) ([]comparison, error) {
	var all []comparison
	for _, expected := range [][]plainResult{own, right} {
		for i, result := range expected {
			context, err := p.expecting(i, result)
			if err != nil {
				return nil, err
			}
			all = append(all, comparison{context, own[i], result})
		}
	}
	return all, nil
}

// expecting returns the context for a run, or past the runs for the calls, that expects a plain result.
func (p *program) expecting(input int, result plainResult) (*suite.Context, error) {
	context := &suite.Context{Pos: p.pos, Limits: suite.Limits{Time: runLimit}}
	if input < len(p.runs) {
		context.Testcases = []*suite.Testcase{printing(p.runs[input], result.stdout)}
		context.Testcases[0].Return.Expect = suite.Ignored
	} else {
		var err error
		if context.Testcases, err = expectedCalls(p.calls, result); err != nil {
			return nil, err
		}
	}
	context.Testcases[len(context.Testcases)-1].ExitCode = &result.exit
	return context, nil
}

func printing(input *suite.Testcase, stdout string) *suite.Testcase {
	testcase := *input
	testcase.Stdout = suite.TextChannel{Expect: suite.Checked, Content: suite.Content{Text: stdout}}
	return &testcase
}

// expectedCalls shares a driver's output out among the calls. It stops at a call in which the program failed.
func expectedCalls(calls []*suite.Testcase, result plainResult) ([]*suite.Testcase, error) {
	parts := endOfCall().Split(result.stdout, -1)
	ended, rest := parts[:len(parts)-1], parts[len(parts)-1]
	if len(ended) > len(calls) || len(ended) < len(calls) && result.exit == 0 {
		return nil, fmt.Errorf(`the driver printed %d lines "---" for %d calls`, len(ended), len(calls))
	}
	var testcases []*suite.Testcase
	for i, output := range ended {
		testcase := printing(calls[i], output)
		if testcase.Return.Expect == suite.Checked {
			lastLine := strings.LastIndexByte(strings.TrimSuffix(output, "\n"), '\n') + 1
			value, err := expr.ParseValue(strings.TrimSpace(output[lastLine:]))
			if err != nil {
				return nil, fmt.Errorf("the driver printed %q for call %d, which is no value: %w", output[lastLine:], i+1, err)
			}
			testcase.Stdout.Text, testcase.Return.Value = output[:lastLine], value
		}
		testcases = append(testcases, testcase)
	}
	if len(ended) < len(calls) {
		failing := printing(calls[len(ended)], rest)
		failing.Return.Expect = suite.Ignored
		return append(testcases, failing), nil
	}
	testcases[len(testcases)-1].Stdout.Text += rest
	return testcases, nil
}

// fault says in a few words how the judge's feedback departs from the plain runs, or returns "".
func (c comparison) fault(judged *feedback.Context) string {
	switch {
	case !c.own.agrees(c.expected) && judged.Status == feedback.Correct:
		return "a wrong program is accepted"
	case !c.own.agrees(c.expected):
		if c.context.Testcases[0].IsMain() && !showsStdout(judged, c.own.stdout) {
			return "the output shown is not the plain run's"
		}
	case c.own.stderr != "" || c.own.exit < 0:
		return c.faultInFailing(judged)
	case judged.Status != feedback.Correct:
		return judged.Status.String()
	}
	return ""
}

// faultInFailing is for a program that complains or crashes, which the judge tells of in its own words.
func (c comparison) faultInFailing(judged *feedback.Context) string {
	var raised, complained bool
	for _, test := range testsOf(judged) {
		switch test.Channel {
		case "exception":
			raised = true
		case "stderr":
			complained = true
		case "stdout", "return":
			if test.Status != feedback.Correct && test.Generated != test.Expected {
				return "another " + test.Channel + " than the plain run's"
			}
		}
	}
	switch {
	case (raised || complained) != (c.own.stderr != ""):
		return "only one of the two has an error message"
	// A harness catches the exception that ends a plain run.
	case judged.ExitCode != c.own.exit && (!raised || c.own.exit == 0):
		return fmt.Sprintf("got exit code %d, want %d", judged.ExitCode, c.own.exit)
	}
	return ""
}

func showsStdout(judged *feedback.Context, stdout string) bool {
	return slices.ContainsFunc(testsOf(judged), func(test feedback.Test) bool {
		return test.Channel == "stdout" && test.Generated == stdout
	})
}

func testsOf(judged *feedback.Context) []feedback.Test {
	var tests []feedback.Test
	for _, testcase := range judged.Testcases {
		tests = append(tests, testcase.Tests...)
	}
	return tests
}

// sideBySide shows what the plain run gave, and what the judge saw.
func (c comparison) sideBySide(judged *feedback.Context) string {
	var text strings.Builder
	fmt.Fprintf(&text, "plain run: exit code %d\n  stdout: %.2000q\n  stderr: %.2000q\n", c.own.exit, c.own.stdout, c.own.stderr)
	fmt.Fprintf(&text, "judged: %s, exit code %d\n", judged.Status, judged.ExitCode)
	for _, test := range testsOf(judged) {
		fmt.Fprintf(&text, "  %s: %.2000q\n", test.Channel, test.Generated)
	}
	return text.String()
}
