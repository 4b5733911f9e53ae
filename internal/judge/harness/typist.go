package harness

import (
	"bytes"
	"time"

	"tested/internal/sandbox"
)

// doubt is how long a program that may be waiting for input, and shows no prompt, must be silent before it gets some.
const doubt = 3 * time.Second

// Written is what a program wrote before an input was typed.
type Written struct{ Stdout, Stderr string }

// typist gives a program each input only when it waits for one, as a person at a terminal does.
type typist struct {
	// inputs are those that the testcase at hand has left, and before has an entry for each of the others.
	inputs []string
	before []Written
	// askedMore is set once the input was ended, because the program waited and there was none left.
	askedMore bool
	// news is when, on the watch's clock, something was last typed or written; heard is the output by then.
	news  time.Duration
	heard int
}

// patience is how long to wait before the next look. A program mostly asks again soon after an input.
func (w *watch) patience() time.Duration {
	if w.typist == nil || w.feed.fd < 0 {
		return sandbox.SampleInterval
	}
	return min(max((w.Wall-w.typist.news)/4, time.Millisecond), sandbox.SampleInterval)
}

// attend types the next input if the program waits for it, and ends the input if there is none.
func (w *watch) attend() {
	t := w.typist
	if t == nil || w.feed.fd < 0 || len(w.feed.pending) > 0 {
		return
	}
	wait := w.process.WaitsFor(w.feed.fd)
	// What the program wrote before it began to wait is in the pipes by now.
	if w.drain(); w.stdout.size()+w.stderr.size() != t.heard {
		t.news, t.heard = w.Wall, w.stdout.size()+w.stderr.size()
	}
	prompts := endsInOpenLine(w.stdout.data) || endsInOpenLine(w.stderr.data)
	if w.stopped() || wait == sandbox.NotWaiting || wait == sandbox.MayBeWaiting && !prompts && w.Wall-t.news < doubt {
		return
	}
	if len(t.inputs) == 0 {
		t.askedMore = true
		w.feed.close()
		return
	}
	var written Step
	w.takeStreams(&written)
	t.before, t.news, t.heard = append(t.before, Written{written.Stdout, written.Stderr}), w.Wall, 0
	w.feed.pending, t.inputs = []byte(t.inputs[0]), t.inputs[1:]
	w.failure = w.feed.pump()
}

func endsInOpenLine(output []byte) bool {
	return len(output) > 0 && !bytes.HasSuffix(output, []byte("\n"))
}

// beginTyping readies the inputs of a testcase. After the last dialogue, the input has ended.
func (w *watch) beginTyping(dialogues [][]string, testcase int) {
	if testcase < len(dialogues) {
		w.typist = &typist{inputs: dialogues[testcase], news: w.Wall}
	} else if w.typist != nil {
		w.typist = nil
		w.feed.close()
	}
}

// takeStep moves all that a testcase wrote into its step.
func (w *watch) takeStep(step *Step) {
	if w.takeStreams(step); w.typist != nil {
		step.BeforeInputs, step.AskedMore = w.typist.before, w.typist.askedMore
	}
}
