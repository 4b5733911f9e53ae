package judge

import (
	"context"
	"errors"
	"slices"

	"tested/feedback"
	"tested/internal/judge/grade"
	"tested/internal/suite"
)

// gradeGroup gives a group its grade by the suite's rules, or by the author's own grader.
func (a authors) gradeGroup(ctx context.Context, group *suite.Group, children []grade.Child) (feedback.Grade, error) {
	rules := group.Grading
	result := grade.Aggregate(rules, children)
	var grades []suite.Grade
	for _, child := range grade.Judged(rules, children) {
		if slices.Contains([]feedback.Verdict{feedback.NC, feedback.CE, feedback.TSF}, child.Verdict) {
			// The author's rules are about tests that ran.
			return result, nil
		}
		grades = append(grades, suite.Grade{Verdict: string(child.Verdict), Score: child.Score})
	}
	if len(grades) == 0 {
		return result, nil
	}
	if rules.Grader != nil {
		ask := func() (suite.Grade, error) {
			ctx, cancel := a.clock.recovery(ctx)
			defer cancel()
			return rules.Grader.Grade(ctx, grades, func(ctx context.Context, command suite.Command) (suite.Finished, error) {
				return a.run(ctx, command, nil)
			})
		}
		inTime := ctx.Err() == nil
		own, err := ask()
		late := errors.Is(context.Cause(ctx), errOutOfTime)
		if err != nil && late && inTime {
			own, err = ask() // time ran out under it
		}
		if err != nil && late {
			return result, nil //nolint:nilerr // the submission left the grader no time, and has its verdict for that
		} else if err != nil {
			return result, suite.Problemf(group.Pos, "the grader failed: %v", err)
		}
		result.Verdict, result.Score = feedback.Verdict(own.Verdict), suite.RoundScore(own.Score)
	}
	if bounds := rules.Range; bounds != nil && result.Verdict == feedback.OK && (result.Score < bounds[0] || result.Score > bounds[1]) {
		return result, suite.Problemf(group.Pos, "got the score %v, want one from %v to %v", result.Score, bounds[0], bounds[1])
	}
	result.MaxScore = max(result.MaxScore, result.Score)
	return result, nil
}
