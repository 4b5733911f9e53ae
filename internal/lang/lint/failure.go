package lint

import (
	"fmt"
	"regexp"

	"tested/feedback"
)

var failureNote = regexp.MustCompile(`^.* did not lint the submission: `)

// FailureNote tells staff why a linter, known by its title, made no remarks.
func FailureNote(title string, cause error) string {
	return fmt.Sprintf("%s did not lint the submission: %v", title, cause)
}

// Failure returns a judgement's [FailureNote], or "" if it has none.
func Failure(j *feedback.Judgement) string {
	for _, message := range j.Messages {
		if !feedback.ForStudent(message.Permission) && failureNote.MatchString(message.Text) {
			return message.Text
		}
	}
	return ""
}
