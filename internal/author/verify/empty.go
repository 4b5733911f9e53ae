package verify

import (
	"context"

	"tested/feedback"
	"tested/internal/author/exercise"
	"tested/internal/judge"
	"tested/internal/report/phrase"
)

// tryEmpty warns of a suite that tests nothing. It also shows whether an exercise without a solution can judge at all.
func tryEmpty(ctx context.Context, t task, row *Row) {
	early, stop := context.WithCancel(ctx)
	defer stop()
	listener := &untilFailure{stop: stop}
	job := t.prepared.Job
	exercise.SetLinter(&job, false)
	job.Suite, _ = t.prepared.Suite(t.handedIn.Language)
	job.CaseTime, job.ProgrammingLanguage = 0, t.handedIn.Language // the suite has its limits
	judgement := t.prepared.Vary(job).Judge(early, judge.Submission{Listener: listener})
	switch {
	case listener.failed:
	case judgement.Status == feedback.Correct:
		row.Warnings = append(row.Warnings, "the suite accepts an empty submission")
	case judgement.Status == feedback.InternalError && row.Outcome == Unchecked:
		row.Outcome, row.Cause = Broken, phrase.Cause(judgement)
	}
}

// untilFailure is a listener that stops a judgement at the first context that ran and failed.
type untilFailure struct {
	stop   func()
	failed bool
}

func (*untilFailure) StartGroup(*feedback.Group) {}
func (*untilFailure) EndGroup(*feedback.Group)   {}
func (*untilFailure) End(*feedback.Judgement)    {}

func (u *untilFailure) Context(c *feedback.Context) {
	if c.OwnGrade().Verdict.Failed() {
		u.failed = true
		u.stop()
	}
}
