package main

import (
	"errors"
	"io"
	"path/filepath"
	"strings"

	"tested/feedback"
	"tested/internal/report"
	"tested/internal/suite"
	"tested/internal/text/messages"
)

// reportFailure writes a report without a score, in a format that must always have one, for a run that ended in err.
func (r *runner) reportFailure(err error) error {
	if _, reported := errors.AsType[exitCode](err); err == nil || reported || errors.Is(err, errInterrupted) || r.output.written {
		return err
	}
	format, refused := r.output.choose(r.Submission, r.Suite, filepath.Join(r.dir, "config.json"))
	if refused != nil || !report.Formats[format].Always {
		return err
	}
	failed := &feedback.Judgement{Status: feedback.InternalError, Grade: feedback.Grade{Verdict: feedback.TSF}}
	// An error about the exercise may quote its answers, so a student only reads one about the submission.
	if failed.Messages = []feedback.Message{{Text: err.Error()}}; r.Submission == "" || !strings.Contains(err.Error(), r.Submission) || errors.As(err, new(*suite.Problem)) {
		failed.Messages = []feedback.Message{{Text: messages.For("en").Text("judge.failed")}, {Text: err.Error(), Permission: "staff"}}
	}
	return errors.Join(err, r.output.write(func(out io.Writer, _ bool) error {
		writer := report.Formats[format].New(out, report.Subject{})
		writer.End(failed)
		return writer.Err()
	}))
}
