// Package checkhost calls teachers' custom checks, in one helper process.
// The helper reads a Call as a JSON line on
// descriptor 4 and answers with a Reply on descriptor 3.
package checkhost

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"sync"

	"golang.org/x/sys/unix"

	"tested/internal/sandbox"
	"tested/internal/text/excerpt"
	"tested/internal/text/files"
)

// maxReply bounds what a check may hand back.
const maxReply = 32 << 20

// Call asks for one check. Values are in the form in which a harness reports them.
type Call struct {
	File      string  `json:"file"`
	Function  string  `json:"function"`
	Arguments [][]any `json:"arguments"`
	Expected  []any   `json:"expected"`
	Actual    []any   `json:"actual"`

	ExecutionDirectory  string `json:"execution_directory"`
	EvaluationDirectory string `json:"evaluation_directory"`
	ProgrammingLanguage string `json:"programming_language"`
	NaturalLanguage     string `json:"natural_language"`
	SubmissionPath      string `json:"submission_path,omitempty"`
}

// Reply holds a check's result, or the error that it ran into, and what it printed.
type Reply struct {
	Result json.RawMessage `json:"result"`
	Error  string          `json:"error"`
	Output string          `json:"output"`
}

// Host is the helper process. It is started again if it dies, and is safe for concurrent use.
type Host struct {
	Command sandbox.Command
	// Log is the file that takes what the helper itself prints.
	Log string
	// Attend is told that a check is at work, until done is called.
	Attend func(name string) (done func())

	mu             sync.Mutex
	process        *sandbox.Process
	calls, replies *os.File
}

// Start starts the helper ahead of the first call.
func (h *Host) Start() error {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.start()
}

func (h *Host) start() (err error) {
	if h.process != nil {
		return nil
	}
	theirs := make([]*os.File, 5)
	var errs [4]error
	theirs[0], errs[0] = os.Open(os.DevNull)
	theirs[1], errs[1] = os.Create(h.Log)
	theirs[2] = theirs[1]
	h.replies, theirs[3], errs[2] = os.Pipe()
	theirs[4], h.calls, errs[3] = os.Pipe()
	if err = errors.Join(errs[:]...); err == nil {
		h.process, err = sandbox.Start(h.Command, theirs)
	}
	if err == nil {
		err = unix.SetNonblock(int(h.calls.Fd()), true)
	}
	for _, file := range theirs {
		_ = file.Close()
	}
	return err
}

// Call runs one check, until ctx ends at the latest.
func (h *Host) Call(ctx context.Context, call Call) (Reply, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	var reply Reply
	if err := errors.Join(context.Cause(ctx), h.start()); err != nil {
		return reply, err
	}
	// A check that is given the submission may be running that, so its time is not surely its own.
	if call.SubmissionPath == "" {
		defer h.Attend("the check " + call.Function)()
	}
	l := line{h.process.WatchFromNow(ctx, h.Command.Limits), int(h.calls.Fd()), int(h.replies.Fd())}
	err := json.NewEncoder(l).Encode(call)
	if err == nil {
		err = json.NewDecoder(io.LimitReader(l, maxReply)).Decode(&reply)
	}
	if err == nil {
		return reply, nil
	}
	h.stop()
	if ctx.Err() != nil {
		return reply, context.Cause(ctx)
	}
	printed, _ := files.Read(h.Log, 8<<10)
	return reply, fmt.Errorf("its process ended without a result (%w)\n%s", err, excerpt.Head(string(printed), 4<<10))
}

// line talks with the helper while a watch holds its limits.
type line struct {
	watch          *sandbox.Watch
	calls, replies int
}

func (l line) await(fd int, event int16) error {
	for ready := []unix.PollFd{{Fd: int32(fd), Events: event}}; ; {
		exited := l.watch.Exited
		switch err := l.watch.Poll(ready, sandbox.SampleInterval); {
		case err != nil:
			return err
		case l.watch.Exceeded != sandbox.None:
			return fmt.Errorf("it needed more %s than it may have", l.watch.Exceeded)
		case ready[0].Revents != 0:
			return nil
		case exited:
			return io.EOF
		}
	}
}

func (l line) Read(buffer []byte) (int, error) {
	if err := l.await(l.replies, unix.POLLIN); err != nil {
		return 0, err
	}
	n, err := unix.Read(l.replies, buffer)
	if n <= 0 {
		return 0, cmp.Or(err, io.EOF)
	}
	return n, nil
}

func (l line) Write(data []byte) (written int, err error) {
	for written < len(data) && err == nil {
		if err = l.await(l.calls, unix.POLLOUT); err == nil {
			var n int
			n, err = unix.Write(l.calls, data[written:])
			written += max(n, 0)
		}
	}
	return written, err
}

// Close ends the helper.
func (h *Host) Close() {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.stop()
}

func (h *Host) stop() {
	if h.process != nil {
		h.process.Close()
	}
	_, _ = h.calls.Close(), h.replies.Close()
	h.process, h.calls, h.replies = nil, nil, nil
}
