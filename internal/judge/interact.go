package judge

import (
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

	"tested/internal/judge/harness"
	"tested/internal/sandbox"
	"tested/internal/suite"
	"tested/internal/text/textio"
)

// wire is a pipe from one program to another. We hold both of its ends until
// we have seen a program end, so the other cannot end first because of that.
type wire struct{ from, into *os.File }

func newWire() (w wire, err error) {
	if w.from, w.into, err = os.Pipe(); err != nil {
		return w, err
	}
	return w, errors.Join(syscall.SetNonblock(int(w.from.Fd()), false), syscall.SetNonblock(int(w.into.Fd()), false))
}

func (w wire) close() { _, _ = w.into.Close(), w.from.Close() }

// release lets the program that is left read to the end, and write without being heard.
func release(written, read wire, helpers *sync.WaitGroup) {
	_ = written.into.Close()
	helpers.Go(func() { _, _ = io.Copy(io.Discard, read.from) })
}

var errDecided = errors.New("the validator has decided")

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

	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var submissionEnded atomic.Bool
	ended := make(chan suite.Finished, 1)
	helpers.Go(func() {
		code := exitCode(peer.Wait())
		first := !submissionEnded.Load()
		ended <- suite.Finished{Code: code, First: first}
		if first && c.Decides != nil && c.Decides(code) {
			stop(errDecided)
		}
		release(questions, answers, &helpers)
	})
	err = t.executePass(running, nil, []*os.File{questions.from, answers.into})
	submissionEnded.Store(true)
	release(answers, questions, &helpers)
	if errors.Is(err, errDecided) {
		// How the submission ended is our doing.
		t.outcome = harness.Outcome{Steps: make([]harness.Step, 1), Wall: t.outcome.Wall, Usage: t.outcome.Usage}
	} else if err != nil {
		return suite.Finished{}, err
	}
	select {
	case finished := <-ended:
		printed, err := io.ReadAll(io.NewSectionReader(log, 0, keptText))
		finished.Stderr, finished.SubmissionFailed = textio.Output(printed), t.endedBadly()
		return finished, err
	case <-ctx.Done():
		return suite.Finished{}, context.Cause(ctx)
	case <-time.After(command.Limits.Wall):
		return suite.Finished{}, fmt.Errorf("%s was still running %v after the submission had ended", filepath.Base(command.Args[0]), command.Limits.Wall)
	}
}
