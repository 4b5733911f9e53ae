// Package diagnostics rewrites what a toolchain prints into what helps a
// student: their own lines, and none of our paths or generated code.
package diagnostics

import (
	"cmp"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"tested/feedback"
	"tested/internal/lang/pack"
)

// mostMessages bounds what is shown of one compilation; later errors mostly follow from earlier ones.
const mostMessages = 30

// Reader reads the output of one language's tools.
type Reader struct {
	Rules pack.Diagnostics
	// Submission is the name of the student's file.
	Submission string
	// Scratch is the folder whose subfolders hold harnesses, and Box that of the working directories.
	Scratch, Box string
}

// Clean takes our folders, and what the pack hides, out of text.
func (r Reader) Clean(text string) string {
	for _, folder := range []string{r.Box, r.Scratch} {
		if folder != "" && strings.Contains(text, folder) {
			text = pack.Pattern(regexp.QuoteMeta(folder)+`/[\w-]+/`).Regexp().ReplaceAllString(text, "")
		}
	}
	for _, hidden := range r.Rules.Hide {
		text = hidden.Regexp().ReplaceAllString(text, "")
	}
	return text
}

// Trace cleans a stack trace, and writes places in the submission as "<code>:LINE".
func (r Reader) Trace(text string) string { return r.markLocations(r.Clean(text)) }

func (r Reader) markLocations(text string) string {
	location := `(?:\./|\b)` + pack.Pattern(regexp.QuoteMeta(r.Submission)) + "(?:" + cmp.Or(r.Rules.Location, `:(?P<line>\d+)`) + ")"
	return location.Regexp().ReplaceAllString(text, "<code>:${line}${keep}")
}

// PointsAtSubmission reports whether a cleaned trace names one of the student's lines.
func PointsAtSubmission(trace string) bool { return strings.Contains(trace, "<code>:") }

// Missing lists the names that text says are not defined.
func (r Reader) Missing(text string) []string { return pack.Names(r.Rules.Missing, text) }

// Compilation is what a failed compilation has to tell.
type Compilation struct {
	// InSubmission is set if an error lies in the student's own lines.
	InSubmission bool
	// Text is in feedback.FormatTrace.
	Text        string
	Annotations []feedback.Annotation
	Missing     []string
}

type message struct {
	file       string
	annotation feedback.Annotation
	// whole includes the lines up to the next message.
	whole string
}

// Compilation reads a compiler's output. Of an error in a file that is not
// among visible (the exercise's own), only its text is kept.
func (r Reader) Compilation(output string, visible []string) Compilation {
	c := Compilation{Missing: r.Missing(output)}
	output = r.Clean(output)
	messages := r.split(output)
	c.InSubmission = slices.ContainsFunc(messages, func(m message) bool {
		return m.file == r.Submission && m.annotation.Severity == "error"
	})
	var shown []string
	for _, m := range messages {
		text := ""
		switch isError := m.annotation.Severity == "error"; {
		case m.file == r.Submission:
			text = m.whole
			if !slices.Contains(c.Annotations, m.annotation) {
				c.Annotations = append(c.Annotations, m.annotation)
			}
		case isError && slices.ContainsFunc(visible, func(path string) bool { return filepath.Base(path) == m.file }):
			text = m.whole
		case isError && !c.InSubmission:
			text = m.annotation.Text
		}
		if text != "" && !slices.Contains(shown, text) {
			shown = append(shown, text)
		}
		if len(shown) == mostMessages {
			break
		}
	}
	if len(messages) == 0 {
		shown = []string{strings.TrimSpace(output)}
	}
	c.Text = r.markLocations(strings.Join(shown, "\n"))
	return c
}

// Warnings returns, in feedback.FormatTrace, what a compilation that succeeded said of the student's lines.
func (r Reader) Warnings(output string) string {
	var shown []string
	for _, m := range r.split(r.Clean(output)) {
		if m.file == r.Submission && m.annotation.Severity == "warning" && !slices.Contains(shown, m.whole) && len(shown) < mostMessages {
			shown = append(shown, m.whole)
		}
	}
	return r.markLocations(strings.Join(shown, "\n"))
}

// HabitHints returns the hints, in a natural language, of the habits that may be why this code failed with this text.
func (r Reader) HabitHints(code, failure, language string) (hints []string) {
	matches := func(pattern pack.Pattern, text string) bool {
		return pattern == "" || pattern.Regexp().MatchString(text)
	}
	language, _, _ = strings.Cut(strings.ToLower(language), "-")
	for _, habit := range r.Rules.Habits {
		if hint := cmp.Or(habit.Hint[language], habit.Hint["en"]); hint != "" && matches(habit.Failure, failure) && matches(habit.Source, code) {
			hints = append(hints, hint)
		}
	}
	return hints
}

func (r Reader) split(output string) []message {
	matches := r.Rules.Message.FindAll(output)
	messages := make([]message, len(matches))
	for i, match := range matches {
		end := len(output)
		if i+1 < len(matches) {
			end = matches[i+1].Start
		}
		line, _ := strconv.Atoi(match.Groups["line"])
		column, _ := strconv.Atoi(match.Groups["column"])
		severity := "error"
		if strings.HasPrefix(strings.ToLower(match.Groups["severity"]), "w") {
			severity = "warning"
		}
		messages[i] = message{
			file:       filepath.Base(match.Groups["file"]),
			annotation: feedback.Annotation{Line: line, Column: column, Severity: severity, Text: strings.TrimSpace(match.Groups["text"])},
			whole:      strings.TrimRight(output[match.Start:end], "\n "),
		}
	}
	return messages
}
