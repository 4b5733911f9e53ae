package judge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"tested/feedback"
	"tested/internal/suite"
	"tested/internal/text/textio"
)

func worthOf(c *suite.Context) suite.Worth { return *cmp.Or(c.Worth, &suite.Worth{Accepted: 1}) }

// capped holds a validator's score to what a context is worth. Contexts that share a result may differ in that.
func (n narrator) capped(c *suite.Context, raw *feedback.Context) *feedback.Context {
	// A validator prints a worth such as 100/6 rounded.
	const rounding = 1e-6
	result, worth := *raw, worthOf(c)
	switch {
	case !worth.Capped || raw.Verdict != feedback.OK || raw.MaxScore > 0 || raw.Score < worth.Accepted-rounding:
	case raw.Score <= worth.Accepted+rounding:
		result.Score = worth.Accepted
	default:
		status, said := explain(n.say, suite.Problemf(c.Pos, "the validator gave the score %v, want at most %v", raw.Score, suite.RoundScore(worth.Accepted)))
		result.Status, result.Grade = status, feedback.Grade{Verdict: status.Verdict()}
		result.Testcases = []feedback.Testcase{{Description: raw.Testcases[0].Description, Status: status, Messages: said}}
	}
	return &result
}

// presented returns a context's result as it goes out: named, graded and, if secret, concealed.
// A result that has a verdict already has its score too: a share of the worth, if it has a highest one.
func (n narrator) presented(c *suite.Context, raw *feedback.Context) *feedback.Context {
	result, worth := *raw, worthOf(c)
	result.Name, result.Testcases = n.plan.names[c], escaped(result.Testcases)
	begun := slices.ContainsFunc(result.Testcases, func(t feedback.Testcase) bool { return !t.NotRun })
	switch {
	case result.Verdict == feedback.OK && result.MaxScore > 0:
		result.Score = worth.Accepted * result.Score / result.MaxScore
	case result.Verdict != "":
	case result.Status == feedback.Correct:
		result.Verdict, result.Score = feedback.OK, worth.Accepted
	case begun:
		result.Verdict, result.Score = result.Status.Verdict(), worth.Rejected
	case result.Status == feedback.Wrong:
		result.Verdict = feedback.NC
	default:
		result.Verdict = result.Status.Verdict()
	}
	result.MaxScore = max(worth.Accepted, result.Score)
	if c.Secret {
		return n.concealed(&result, begun)
	}
	if c.Withheld {
		withhold(&result)
	}
	return &result
}

// escaped makes text of the bytes that were compared.
func escaped(testcases []feedback.Testcase) []feedback.Testcase {
	messages := func(list []feedback.Message) []feedback.Message {
		list = slices.Clone(list)
		for i := range list {
			list[i].Text = textio.Escaped(list[i].Text)
		}
		return list
	}
	testcases = slices.Clone(testcases)
	for i := range testcases {
		testcase := &testcases[i]
		testcase.Messages, testcase.Tests = messages(testcase.Messages), slices.Clone(testcase.Tests)
		for at := range testcase.Tests {
			test := &testcase.Tests[at]
			test.Expected, test.Generated, test.Messages = textio.Escaped(test.Expected), textio.Escaped(test.Generated), messages(test.Messages)
		}
	}
	return testcases
}

// withhold leaves a student the judge's and the validator's own words, and nothing that the submission read or wrote.
func withhold(result *feedback.Context) {
	result.Replay, result.Testcases = nil, slices.Clone(result.Testcases)
	for i := range result.Testcases {
		testcase := &result.Testcases[i]
		testcase.Description = feedback.Message{Text: result.Name, Format: "text"}
		testcase.Tests, testcase.Messages = nil, slices.Clone(testcase.Messages)
		for at, message := range testcase.Messages {
			if message.Format != "" && feedback.ForStudent(message.Permission) {
				testcase.Messages[at].Permission = "staff"
			}
		}
	}
}

// concealed keeps only whether a context passed. How it failed, and what it
// used, would be a way for the submission to pass the secret on.
func (n narrator) concealed(result *feedback.Context, begun bool) *feedback.Context {
	var details []string
	for _, testcase := range result.Testcases {
		details = append(details, fmt.Sprintf("%s: %s", strings.TrimSpace(testcase.Description.Text), testcase.Status))
		for _, test := range testcase.Tests {
			details = append(details, fmt.Sprintf("  %s: %s\n    expected: %q\n    generated: %q", test.Channel, test.Status, test.Expected, test.Generated))
			details = append(details, texts(test.Messages)...)
		}
		details = append(details, texts(testcase.Messages)...)
	}
	details = append(details, texts(result.Messages)...)
	if result.Description != "" {
		details = slices.Insert(details, 0, result.Description)
	}
	shown := &feedback.Context{Name: result.Name, Status: result.Status, Grade: result.Grade}
	if shown.Status != feedback.Correct && shown.Status != feedback.InternalError && begun {
		shown.Status, shown.Verdict = feedback.Wrong, feedback.WA
	}
	shown.Testcases = []feedback.Testcase{{
		Description: feedback.Message{Text: n.say.Text("run.secret"), Format: "text"}, Status: shown.Status, NotRun: !begun,
		Messages: []feedback.Message{forStaff(strings.Join(details, "\n"))},
	}}
	if !begun {
		shown.Testcases[0].Messages = append(shown.Testcases[0].Messages, feedback.Message{Text: n.say.Text("run.skipped")})
	}
	return shown
}

func texts(list []feedback.Message) []string {
	all := make([]string, len(list))
	for i, message := range list {
		all[i] = "  " + message.Text
	}
	return all
}
