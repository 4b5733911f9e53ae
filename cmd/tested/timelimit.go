package main

import (
	"context"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"tested/internal/author/exercise"
	"tested/internal/author/jury"
	"tested/internal/judge"
	"tested/internal/report/progress"
	"tested/internal/report/terminal"
)

// seconds is the value of --time-limit.
type seconds time.Duration

func (s *seconds) String() string { return fmt.Sprint(time.Duration(*s).Seconds()) }
func (*seconds) Type() string     { return "SECONDS" }

func (s *seconds) Set(text string) error {
	const least, most = 0.001, 100_000
	number, err := strconv.ParseFloat(text, 64)
	if err != nil || !(number >= least && number <= most) {
		return fmt.Errorf("got %q, want seconds, from %v to %v", text, least, most)
	}
	*s = seconds(number * float64(time.Second))
	return nil
}

func addTimeLimit(command *cobra.Command, into *time.Duration) {
	command.Flags().Var((*seconds)(into), "time-limit", "give each case `SECONDS` of CPU time (default: as the exercise says)")
}

// ready gives a job its suite and time limit. The caller calls done after its last judgement.
func (g *globalFlags) ready(ctx context.Context, e *exercise.Exercise, job *judge.Job, limit time.Duration) (done func(), err error) {
	return jury.Ready(ctx, e, job, limit, progress.Pool{Workers: runtime.GOMAXPROCS(0)}, func(derived jury.Limit) {
		g.printer(os.Stderr).Print(0, terminal.Dim, derived.String())
	})
}
