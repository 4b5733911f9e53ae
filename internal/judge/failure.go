package judge

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"

	"tested/feedback"
	"tested/internal/suite"
	"tested/internal/text/messages"
)

// refusal is an error that has its own status and words for the student. Any other error is an internal one.
type refusal struct {
	status feedback.Status
	// verdict is set where it is not the status's usual one.
	verdict     feedback.Verdict
	messages    []feedback.Message
	annotations []feedback.Annotation
}

func (r *refusal) Error() string {
	text := r.status.String()
	for _, message := range r.messages {
		text += "\n" + message.Text
	}
	return text
}

func refuse(status feedback.Status, text string) *refusal {
	return &refusal{status: status, messages: []feedback.Message{{Text: text}}}
}

// explain returns the status that an error leads to, and what to say of it.
func explain(say messages.Catalogue, err error) (feedback.Status, []feedback.Message) {
	if refused, ok := errors.AsType[*refusal](err); ok {
		return refused.status, refused.messages
	}
	switch {
	case errors.Is(err, errOutOfTime):
		return feedback.TimeLimitExceeded, nil
	case errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		return feedback.InternalError, []feedback.Message{{Text: say.Text("judge.interrupted")}}
	}
	return feedback.InternalError, []feedback.Message{{Text: say.Text("judge.failed")}, forStaff(err.Error())}
}

func forStaff(text string) feedback.Message {
	return feedback.Message{Text: text, Format: "code", Permission: "staff"}
}

// atTestcase makes an error the exercise's own, at the place of a testcase.
func atTestcase(testcase *suite.Testcase, err error) error {
	if err == nil {
		return nil
	}
	return suite.Problemf(testcase.Pos, "%v", err)
}

// guarded turns a panic into an error, so that feedback still closes.
func guarded(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the judge has a bug: %v\n%s", cause, debug.Stack())
		}
	}()
	return work()
}
