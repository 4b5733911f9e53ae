// Package harness runs generated harnesses and reads what they report.
//
// A harness writes reports, as JSON lines, to descriptor 3. After each testcase
// but the last it reports "next" and waits for a line on descriptor 4, so that
// stdout and stderr can be told apart by testcase without markers in them.
// A context ends when the process does. A reused runtime says "ready" once,
// reads the number of each context from descriptor 4, and reports its "end".
// docs/packs.md gives the whole protocol.
package harness

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"time"

	"golang.org/x/sys/unix"

	"tested/internal/sandbox"
	"tested/internal/suite/expr"
	"tested/internal/text/excerpt"
	"tested/internal/text/textio"
)

// Runner runs the contexts of one harness in one working directory, one at a time.
type Runner struct {
	// Command starts the harness for a context; a reused runtime gets -1.
	Command func(index int) (sandbox.Command, error)
	Reused  bool
	// PipedStdin gives a reused runtime a pipe as stdin. Without it, that is a file which is rewritten for each context.
	PipedStdin bool

	process                *sandbox.Process
	ready                  bool
	stdout, stderr, report inlet
	orders                 end
	feed                   outlet
	input                  *lastingPipe
	inputFile              *os.File
}

// Request asks for one context to be run.
type Request struct {
	Index, Testcases int
	Stdin            io.Reader
	// Dialogues, if set, take the place of Stdin. They hold the inputs of each testcase up to
	// the last that is a dialogue, which are typed one by one as the program waits for them.
	Dialogues [][]string
	// Spool, if set, takes stdout; the outcome then has only its start, and that of stderr, which has no limit.
	Spool io.Writer
	// OutputLast lets a spooled program run on, unheard, past the output limit. That then counts only if nothing else ends it.
	OutputLast bool
	// Files makes stdin and stdout regular files, which can be sought and mapped, in place
	// of pipes. It holds for a process that is not reused and has one testcase.
	Files bool
	// Wires, if set, are the stdin and stdout of a process that is not reused.
	Wires []*os.File
	// Peer is the program at the other end of the wires.
	Peer *sandbox.Process
	// Limits.Output bounds the streams together, and each report.
	Limits sandbox.Limits
	// Grace is how long children that the program leaves behind get to finish.
	Grace time.Duration
}

// Outcome is what happened in a context.
type Outcome struct {
	// Steps has an entry for each testcase that was begun, so at least one.
	Steps []Step
	Exit  sandbox.Exit
	// Exceeded is the limit that stopped the last step, if one did.
	Exceeded sandbox.Limit
	// Garbled says what was wrong with a report that stopped the last step.
	Garbled error
	// Printed is how many bytes the last step wrote to stdout and stderr, also those that were not kept.
	Printed int64
	Wall    time.Duration
	Usage   sandbox.Usage
}

// Step is what one testcase brought about.
type Step struct {
	// In a dialogue, BeforeInputs has an entry for each input that was typed, and Stdout and Stderr have what followed.
	// AskedMore is set if the program then waited for another.
	BeforeInputs   []Written
	AskedMore      bool
	Stdout, Stderr string
	Value          *expr.Node
	Exception      *Exception
	// Outside has what code outside any function did before the testcase.
	Outside []Deed
	// ValueCheck and ExceptionCheck are the results of specific checks.
	ValueCheck, ExceptionCheck json.RawMessage
}

// RejectedError says that a reused runtime could not compile the code.
type RejectedError struct{ Output string }

func (e *RejectedError) Error() string { return "the code was rejected: " + e.Output }

// LimitError says that a reused runtime passed a limit before it was ready.
type LimitError struct{ Limit sandbox.Limit }

func (e *LimitError) Error() string { return "the runtime passed a limit while starting" }

// Start starts a reused runtime, if it is not running.
func (r *Runner) Start() error {
	if !r.Reused || r.process != nil {
		return nil
	}
	err := r.start(-1, nil, nil)
	if err != nil {
		r.Close()
	}
	return err
}

// Prepare starts a reused runtime and waits until it is ready.
func (r *Runner) Prepare(ctx context.Context, limits sandbox.Limits) error {
	if err := r.Start(); err != nil || !r.Reused || r.ready {
		return err
	}
	w := r.newWatch(ctx, limits)
	report, ok := w.next()
	output := excerpt.Head(textio.Output(r.stderr.data)+textio.Output(r.stdout.data), chunkSize)
	if ok && report.Event == "ready" {
		w.drain()
		w.takeStreams(&Step{})
		r.ready = true
		return nil
	}
	r.Close()
	switch {
	case ok && report.Event == "rejected":
		return &RejectedError{report.Text}
	case w.Exceeded != sandbox.None:
		return &LimitError{w.Exceeded}
	}
	return errors.Join(fmt.Errorf("the language's runtime did not start:\n%s", output), w.garbled)
}

// Run runs one context. An error means that the judge failed, never the submission.
func (r *Runner) Run(ctx context.Context, request Request) (Outcome, error) {
	if err := r.begin(request); err != nil {
		r.Close()
		return Outcome{}, err
	}
	w := r.newWatch(ctx, request.Limits)
	w.Peer, w.outputLast = request.Peer, request.OutputLast && request.Spool != nil
	w.beginTyping(request.Dialogues, 0)
	var outcome Outcome
	var step Step
	var last *report
	for last == nil {
		report, ok := w.next()
		if !ok {
			break
		}
		switch event := report.Event; {
		case event == "value":
			step.Value = report.Value.value
		case event == "outside" && len(step.Outside) < mostDeeds:
			step.Outside = append(step.Outside, report.Deed)
		case event == "exception":
			step.Exception = &report.Exception
		case event == "check" && report.Channel == "exception":
			step.ExceptionCheck = report.Result
		case event == "check":
			step.ValueCheck = report.Result
		case event == "next" && len(outcome.Steps)+1 < request.Testcases:
			if w.drain() {
				w.takeStep(&step)
				outcome.Steps, step = append(outcome.Steps, step), Step{}
				w.beginTyping(request.Dialogues, len(outcome.Steps))
				r.order("")
			}
		case event == "end" && r.Reused:
			last = &report
		default:
			w.garbled = fmt.Errorf("the report %.40q is out of place", event)
		}
	}
	if w.typist != nil {
		r.feed.close()
	}
	w.finish(request.Grace)
	w.failure = cmp.Or(w.failure, r.stdout.collect(int(request.Limits.Output)))
	outcome.Wall, outcome.Usage, outcome.Exceeded, outcome.Garbled = w.Wall, w.Peak, w.Exceeded, w.garbled
	if last != nil {
		outcome.Exit = sandbox.Exit{Code: last.Exit, Signal: unix.Signal(last.Signal)}
		outcome.Usage.Memory = max(outcome.Usage.Memory, sandbox.Size(last.Memory))
	} else if w.Exited {
		outcome.Exit = r.process.Wait()
	}
	if r.stdout.free && outcome.Exceeded == sandbox.None && outcome.Exit == (sandbox.Exit{}) {
		outcome.Exceeded = sandbox.OutputLimit
	}
	outcome.Printed = int64(len(r.stdout.data) + r.stdout.passed + len(r.stderr.data) + r.stderr.passed)
	w.takeStep(&step)
	outcome.Steps = append(outcome.Steps, step)
	if last == nil || last.Spent || w.stopped() || w.Exited {
		r.Close()
	}
	return outcome, w.failure
}

func (r *Runner) begin(request Request) (err error) {
	r.feed.typed = request.Dialogues != nil
	r.stdout.spool, r.stderr.spool, r.stderr.free = request.Spool, nil, request.Spool != nil
	if r.stdout.free = false; r.stderr.free {
		r.stderr.spool = io.Discard
	}
	if !r.Reused {
		wires := request.Wires
		if request.Files && wires == nil && request.Testcases <= 1 {
			if wires, err = r.useFiles(request.Stdin); err != nil {
				return err
			}
		}
		return r.start(request.Index, request.Stdin, wires)
	}
	if err := r.refill(request.Stdin); err != nil {
		return err
	}
	r.order(strconv.Itoa(request.Index))
	return nil
}

// order sends a line. If the harness is gone, the watch notices that.
func (r *Runner) order(line string) { _, _ = unix.Write(r.orders.fd, []byte(line+"\n")) }

func (r *Runner) start(index int, stdin io.Reader, wires []*os.File) (err error) {
	command, err := r.Command(index)
	if err != nil {
		return err
	}
	theirs := make([]*os.File, 5)
	for fd, ours := range []*end{&r.feed.end, &r.stdout.end, &r.stderr.end, &r.report.end, &r.orders} {
		if fd < len(wires) {
			theirs[fd], ours.fd = wires[fd], -1
			continue
		}
		if fd == 0 && r.Reused {
			if theirs[fd], err = r.lastingStdin(); err != nil {
				return err
			}
			continue
		}
		if *ours, theirs[fd], err = newPipe(fd != 0 && fd != 4); err != nil {
			return err
		}
		defer theirs[fd].Close()
	}
	if err := r.feed.begin(stdin); err != nil {
		return err
	}
	r.process, err = sandbox.Start(command, theirs)
	return err
}

// Close ends the harness's processes. The runner can be used again.
func (r *Runner) Close() {
	if r.process != nil {
		r.process.Close()
	}
	if r.input != nil {
		r.input.close()
	}
	_, _ = r.inputFile.Close(), r.stdout.stored.Close()
	r.process, r.input, r.inputFile, r.stdout.stored, r.ready = nil, nil, nil, nil, false
	for _, in := range []*inlet{&r.stdout, &r.stderr, &r.report} {
		in.close()
		in.data, in.passed = in.data[:0], 0
	}
	r.orders.close()
	r.feed.close()
}
