package oracle

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"tested/feedback"
	"tested/internal/judge/harness"
	"tested/internal/suite"
	"tested/internal/suite/expr"
)

// checkResult is the EvaluationResult that a teacher's check returns, in either spelling.
type checkResult struct {
	Result json.RawMessage `json:"result"`
	// Messages is an array so that decoding drops those past its end.
	Messages [1000]*checkMessage `json:"messages"`

	Expected      anyText `json:"readable_expected"`
	Actual        anyText `json:"readable_actual"`
	ExpectedValue anyText `json:"dsl_expected"`
	ActualValue   anyText `json:"dsl_actual"`

	CamelExpected      anyText `json:"readableExpected"`
	CamelActual        anyText `json:"readableActual"`
	CamelExpectedValue anyText `json:"dslExpected"`
	CamelActualValue   anyText `json:"dslActual"`
}

// anyText is a text for which a check may have given a number or a list.
type anyText string

func (t *anyText) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, (*string)(t)) != nil {
		*t = anyText(data)
	}
	return nil
}

// checkMessage is a text, or an object with one.
type checkMessage feedback.Message

func (m *checkMessage) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &m.Text) == nil {
		return nil
	}
	var fields struct{ Description, Format, Permission anyText }
	if err := json.Unmarshal(data, &fields); err != nil {
		return err
	}
	m.Text, m.Format, m.Permission = string(fields.Description), string(fields.Format), string(fields.Permission)
	if !slices.Contains([]string{"", "student", "staff", "zeus"}, m.Permission) {
		// Dodona would refuse all feedback, and the message was not meant for everyone.
		m.Permission = "staff"
	}
	return nil
}

// apply puts a check's result into a test, which keeps its own texts where the check gives none.
func (j *judging) apply(test *feedback.Test, encoded json.RawMessage) error {
	var result checkResult
	if err := json.Unmarshal(encoded, &result); err != nil {
		return fmt.Errorf("got %.200s, want an evaluation result", encoded)
	}
	status, err := checkStatus(result.Result)
	expected, expectedErr := j.checkText(cmp.Or(result.Expected, result.CamelExpected), cmp.Or(result.ExpectedValue, result.CamelExpectedValue))
	actual, actualErr := j.checkText(cmp.Or(result.Actual, result.CamelActual), cmp.Or(result.ActualValue, result.CamelActualValue))
	test.Status, test.Expected, test.Generated = status, cmp.Or(expected, test.Expected), cmp.Or(actual, test.Generated)
	for _, message := range result.Messages {
		if message != nil {
			test.Messages = append(test.Messages, feedback.Message(*message))
		}
	}
	// A text that cannot be shown is the author's slip, but no reason to withhold the verdict.
	if problem := errors.Join(expectedErr, actualErr); problem != nil {
		test.Messages = append(test.Messages, feedback.Message{Text: problem.Error(), Permission: "staff"})
	}
	return err
}

func checkStatus(encoded json.RawMessage) (feedback.Status, error) {
	result := strings.Trim(cmp.Or(string(encoded), "null"), `"`)
	if string(encoded) == "true" || string(encoded) == "false" {
		return statusOf(result == "true"), nil
	}
	for status := feedback.Correct; status <= feedback.InternalError; status++ {
		if result == status.String() {
			return status, nil
		}
	}
	return feedback.InternalError, fmt.Errorf("got %.200v as its result, want true or false", result)
}

// checkText is a check's own text or else its value, in the submission's language.
func (j *judging) checkText(text, value anyText) (string, error) {
	if text != "" || value == "" {
		return string(text), nil
	}
	node, err := expr.ParseValue(string(value))
	if err == nil {
		var shown string
		if shown, err = j.Generator.Show(abridged(node, nil)); err == nil {
			return shown, nil
		}
	}
	return string(value), fmt.Errorf("the check's value %.200q cannot be shown: %w", value, err)
}

func (j *judging) broken(test *feedback.Test, status feedback.Status, forStaff string) {
	test.Status = status
	if status == feedback.InternalError {
		test.Messages = append(test.Messages, feedback.Message{Text: j.Say.Text("judge.failed")})
	}
	test.Messages = append(test.Messages, feedback.Message{Text: forStaff, Format: "code", Permission: "staff"})
}

// specific reads the result of a check that the harness ran.
func (j *judging) specific(channel string, result json.RawMessage) feedback.Test {
	test := feedback.Test{Channel: channel}
	if result == nil {
		test.Status, test.Summary = feedback.Wrong, j.Say.Text("check.missing")
	} else if err := j.apply(&test, result); err != nil {
		j.broken(&test, feedback.InternalError, "The specific check failed: "+err.Error())
	}
	return test
}

// custom lets a teacher's check judge a test.
func (j *judging) custom(test *feedback.Test, check *suite.CustomCheck, expected, actual *expr.Node) {
	if !j.finished() || j.err != nil {
		return
	}
	call := j.Call
	call.File, call.Function = filepath.Join(call.EvaluationDirectory, check.File), check.Name
	call.Expected, call.Actual, call.ExecutionDirectory = harness.EncodeValue(expected), harness.EncodeValue(actual), j.Dir.Path
	for _, argument := range check.Arguments {
		call.Arguments = append(call.Arguments, harness.EncodeValue(argument))
	}
	if len(check.Languages) == 0 {
		call.SubmissionPath = ""
	}
	reply, err := j.Host.Call(j.ctx, call)
	switch {
	case err != nil:
	case reply.Error != "":
		err = errors.New("\n" + reply.Error)
	default:
		err = j.apply(test, reply.Result)
	}
	if reply.Output != "" {
		test.Messages = append(test.Messages,
			feedback.Message{Text: j.Say.Text("check.printed")}, feedback.Message{Text: reply.Output, Format: "code"})
	}
	where := fmt.Sprintf("%s: the check %s in %s", check.Pos, check.Name, check.File)
	switch {
	case err == nil:
	case j.ctx.Err() != nil && !errors.Is(err, suite.ErrHung):
		j.broken(test, feedback.TimeLimitExceeded, where+" had not finished when time ran out.")
	default:
		j.broken(test, feedback.InternalError, where+" failed: "+err.Error())
	}
}
