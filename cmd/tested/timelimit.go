package main

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"tested/internal/author/exercise"
	"tested/internal/author/jury"
	"tested/internal/judge"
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

// prepare prepares a job's exercise, and says so if that takes deriving a time limit.
func (g *globalFlags) prepare(ctx context.Context, job exercise.Job) (*exercise.Prepared, judge.Submission, error) {
	return jury.Prepare(ctx, job, func(derived jury.Limit) { g.printer(os.Stderr).Print(0, terminal.Dim, derived.String()) })
}
