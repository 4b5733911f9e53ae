package oracle

import (
	"slices"
	"strings"

	"tested/feedback"
	"tested/internal/suite"
	"tested/internal/text/textio"
)

// DialogueChannel is the name of a dialogue's test.
const DialogueChannel = "dialogue"

// Typed shows an input within a session.
func Typed(input string) string { return "«" + strings.TrimSuffix(input, "\n") + "»\n" }

// Session returns what a terminal would show before each input that was read, and after the last.
// A prompt may be written to stderr, unless the testcase has its own use for that.
func (o Observed) Session(testcase *suite.Testcase) (shown []string) {
	for _, written := range o.BeforeInputs {
		if testcase.Stderr.Expect == suite.Empty {
			written.Stdout += written.Stderr
		}
		shown = append(shown, written.Stdout)
	}
	return append(shown, o.Stdout)
}

// AllStderr returns what is judged on that channel.
func (o Observed) AllStderr(testcase *suite.Testcase) string {
	var text strings.Builder
	for _, written := range o.BeforeInputs {
		if testcase.Stderr.Expect != suite.Empty {
			text.WriteString(written.Stderr)
		}
	}
	return text.String() + o.Stderr
}

// dialogue adds one test for the whole session. A part that is right is shown as it was
// written on both sides, so that the only differences are the faults.
func (j *judging) dialogue(testcase *suite.Testcase) {
	turns := append(slices.Clip(testcase.Dialogue.Turns), suite.Turn{Output: testcase.Dialogue.End})
	session := j.Session(testcase)
	test := feedback.Test{Channel: DialogueChannel}
	var expected, generated strings.Builder
	var notes []string
	for i, turn := range turns {
		texts, written, reached := textsOf(turn, testcase.Stdout), "", i < len(session)
		if reached {
			written = session[i]
		}
		wanted := written
		if !reached || !j.finished() || !j.fits(texts, written) {
			test.Status, wanted = feedback.Wrong, j.wanted(texts, written)
			notes = append(notes, j.dialogueNotes(texts, wanted, written)...)
		}
		expected.WriteString(wanted)
		generated.WriteString(written)
		if turn.Input != "" {
			expected.WriteString(Typed(turn.Input))
		}
		if i < len(session)-1 {
			generated.WriteString(Typed(turn.Input))
		}
	}
	switch unread := len(turns) - len(session); {
	case unread > 0:
		test.Status, notes = feedback.Wrong, []string{j.Say.Text("dialogue.unread")}
	case j.AskedMore && (test.Status != feedback.Correct || j.Exception != nil && testcase.Exception.Expect == suite.Empty):
		test.Status, notes = feedback.Wrong, append(notes, j.Say.Text("dialogue.more"))
	}
	if test.Status != feedback.Correct {
		for i, note := range append(notes, j.Say.Text("dialogue.marks")) {
			if note != "" && !slices.Contains(notes[:i], note) {
				test.Messages = append(test.Messages, feedback.Message{Text: note})
			}
		}
	}
	test.Expected, test.Generated = expected.String(), generated.String()
	j.add(test)
}

// textsOf lists the texts that make up what is written in a turn. A nil one is any prompt.
func textsOf(turn suite.Turn, unmentioned suite.TextChannel) (texts []*suite.TextChannel) {
	for i := range turn.Output {
		texts = append(texts, &turn.Output[i])
	}
	if len(texts) == 0 && unmentioned.Expect == suite.Ignored {
		texts = append(texts, &unmentioned)
	}
	if turn.Input != "" {
		texts = append(texts, turn.Prompt)
	}
	return texts
}

// fits reports whether written can be cut into parts that match the texts.
func (j *judging) fits(texts []*suite.TextChannel, written string) bool {
	if len(texts) == 0 {
		return written == ""
	}
	// starts holds each place up to which the texts so far can match.
	starts := []int{0}
	for _, text := range texts[:len(texts)-1] {
		var ends []int
		for _, start := range starts {
			for _, size := range likelySizes(text, written[start:]) {
				if len(ends) < mostCuts && !slices.Contains(ends, start+size) && j.textFits(text, written[start:start+size]) {
					ends = append(ends, start+size)
				}
			}
		}
		starts = ends
	}
	return slices.ContainsFunc(starts, func(start int) bool { return j.textFits(texts[len(texts)-1], written[start:]) })
}

// mostCuts bounds the ways in which output is tried against a text that can match more than one.
const mostCuts = 32

// likelySizes returns where in written a text may end: after as many bytes or lines as it has, or at one of the first or last line ends.
func likelySizes(text *suite.TextChannel, written string) []int {
	ends := []int{0}
	for line := range strings.Lines(written) {
		ends = append(ends, ends[len(ends)-1]+len(line))
	}
	sizes := []int{min(len(text.Text), len(written)), ends[min(strings.Count(text.Text, "\n"), len(ends)-1)]}
	return slices.Concat(sizes, ends[max(len(ends)-mostCuts/4, 0):], ends[:min(len(ends), mostCuts/2)])
}

func (j *judging) textFits(text *suite.TextChannel, written string) bool {
	if text == nil {
		return !strings.Contains(strings.TrimSuffix(written, "\n"), "\n")
	}
	test := feedback.Test{Expected: text.Text, Generated: written}
	if text.Expect == suite.Checked {
		j.compare(&test, text.Options)
	}
	return test.Status == feedback.Correct
}

// wanted shows the texts of a turn. Any prompt is shown as the line that the program left open.
func (j *judging) wanted(texts []*suite.TextChannel, written string) string {
	var shown strings.Builder
	for _, text := range texts {
		switch {
		case text == nil && j.finished():
			shown.WriteString(written[strings.LastIndexByte(written, '\n')+1:])
		case text == nil:
		case text.Options.HideExpected:
			shown.WriteString(j.Say.Text("test.hidden") + "\n")
		default:
			shown.WriteString(textio.Newlines(text.Text))
		}
	}
	return shown.String()
}

// dialogueNotes say how a turn that is wrong was compared, and what slip it shows.
func (j *judging) dialogueNotes(texts []*suite.TextChannel, wanted, written string) (notes []string) {
	for _, text := range texts {
		if text != nil {
			for _, key := range looseness(text.Options) {
				notes = append(notes, j.Say.Text(key))
			}
		}
	}
	if j.Hints {
		notes = append(notes, j.textSlip(wanted, written))
	}
	return notes
}
