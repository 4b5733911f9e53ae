package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"tested/internal/judge/harness"
	"tested/internal/sandbox"
	"tested/internal/suite"
	"tested/internal/text/textio"
)

// exitPatience is how long a validator that has closed its output gets to exit, if the submission has failed.
const exitPatience = 500 * time.Millisecond

// wire is a pipe from one program to another. We hold the submission's end of
// each until we have seen it end, so the validator cannot end first because of that.
type wire struct{ from, into *os.File }

func newWire() (w wire, err error) {
	if w.from, w.into, err = os.Pipe(); err != nil {
		return w, err
	}
	return w, errors.Join(syscall.SetNonblock(int(w.from.Fd()), false), syscall.SetNonblock(int(w.into.Fd()), false))
}

func (w wire) close() { _, _ = w.into.Close(), w.from.Close() }

// hungUp reports whether nobody is left to write.
func (w wire) hungUp() bool {
	polled := []unix.PollFd{{Fd: int32(w.from.Fd()), Events: unix.POLLIN}}
	_, err := unix.Poll(polled, 0)
	return err == nil && polled[0].Revents&unix.POLLHUP != 0
}

// release lets the program that is left read to the end, and write without being heard.
func release(written, read wire, helpers *sync.WaitGroup) {
	_ = written.into.Close()
	helpers.Go(func() { _, _ = io.Copy(io.Discard, read.from) })
}

var errDecided = errors.New("the validator has decided")

// watchPeer waits until a validator ends or passes a limit. While the submission runs, only its CPU time counts.
func watchPeer(peer *sandbox.Process, limits sandbox.Limits, log *os.File) sandbox.Limit {
	limits.CPU, limits.Wall = limits.Wall, 0
	exited := make(chan struct{})
	go func() {
		peer.Wait()
		close(exited)
	}()
	for {
		over := endsWithin(exited, sandbox.SampleInterval)
		if info, err := log.Stat(); err == nil && sandbox.Size(info.Size()) > limits.Output {
			return sandbox.OutputLimit
		} else if over {
			return sandbox.None
		} else if limit := limits.Exceeded(0, peer.Usage()); limit != sandbox.None {
			return limit
		}
	}
}

func (t validation) interact(ctx context.Context, c suite.Command) (suite.Finished, error) {
	command, err := t.authors.command(ctx, c, t.variables())
	if err != nil {
		return suite.Finished{}, err
	}
	var helpers sync.WaitGroup
	defer helpers.Wait()
	questions, questionsErr := newWire()
	defer questions.close()
	answers, answersErr := newWire()
	defer answers.close()
	if err := errors.Join(questionsErr, answersErr, t.forget(ctx)); err != nil {
		return suite.Finished{}, err
	}
	log, err := os.Create(filepath.Join(t.exchange, "stderr"))
	if err != nil {
		return suite.Finished{}, err
	}
	defer log.Close()
	peer, err := sandbox.Start(command, []*os.File{answers.from, questions.into, log})
	if err != nil {
		return suite.Finished{}, err
	}
	defer peer.Close()
	// The validator may close its output to tell the submission that there is no more.
	_ = questions.into.Close()

	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var submissionEnded atomic.Bool
	var overrun error
	ended, exited := make(chan suite.Finished, 1), make(chan struct{})
	helpers.Go(func() {
		if limit := watchPeer(peer, command.Limits, log); limit != sandbox.None {
			overrun = &stoppedError{nameOf(c), limit}
			stop(errDecided)
			peer.Close()
		}
		code := exitCode(peer.Wait())
		first := !submissionEnded.Load()
		ended <- suite.Finished{Code: code, First: first}
		close(exited)
		if first && c.Decides != nil && c.Decides(code) {
			stop(errDecided)
		}
		release(questions, answers, &helpers)
	})
	err = t.executePass(running, streams{wires: []*os.File{questions.from, answers.into}, peer: peer})
	if t.endedBadly() && questions.hungUp() {
		// A process's output closes just before its exit shows, and the submission may have failed on that.
		endsWithin(exited, exitPatience)
	}
	submissionEnded.Store(true)
	release(answers, questions, &helpers)
	if errors.Is(err, errDecided) {
		// How the submission ended is our doing.
		t.outcome = harness.Outcome{Steps: make([]harness.Step, 1), Wall: t.outcome.Wall, Usage: t.outcome.Usage}
	} else if err != nil {
		return suite.Finished{}, err
	}
	defer t.clock.attend(nameOf(c))()
	select {
	case finished := <-ended:
		printed, err := io.ReadAll(io.NewSectionReader(log, 0, keptText))
		finished.Stderr, finished.SubmissionFailed = textio.Output(printed), t.endedBadly()
		return finished, cmp.Or(overrun, err)
	case <-ctx.Done():
		return suite.Finished{}, context.Cause(ctx)
	case <-time.After(command.Limits.Wall):
		return suite.Finished{}, fmt.Errorf("%s was still running %v after the submission had ended", filepath.Base(command.Args[0]), command.Limits.Wall)
	}
}
