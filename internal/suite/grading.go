package suite

import (
	"context"
	"math"
)

// Grading says how a group's verdict and score follow from those of its children.
// The zero value takes the worst verdict and the sum.
type Grading struct {
	Verdict VerdictRule
	// AcceptIfAny accepts the group if one child is accepted.
	AcceptIfAny bool
	Score       ScoreRule
	// Points is what a Polar, Graded or Proportional group is worth.
	Points float64
	// Best, if set, is the highest score, in place of the one that follows from the rule.
	Best *float64
	// Range, if set, holds the lowest and highest score that the group may get.
	Range *[2]float64
	// LastOnly grades the last child that was judged, and no other.
	LastOnly bool
	// StopOnReject skips the children after one that is not accepted.
	StopOnReject bool
	// Grader, if set, takes the place of Verdict, AcceptIfAny and Score.
	Grader Grader
}

// VerdictRule picks a group's verdict.
type VerdictRule int

// The verdict rules.
const (
	WorstStatus  VerdictRule = iota // the worst in Dodona's order, where a limit outweighs a crash
	WorstError                      // the worst in contests' order, where a crash outweighs a limit
	FirstError                      // that of the first child that is not accepted
	AlwaysAccept                    // accepted
)

// ScoreRule computes a group's score.
type ScoreRule int

// The score rules.
const (
	Sum     ScoreRule = iota
	Average           // of the children that were judged
	Minimum
	Maximum
	Polar        // Points if every child is accepted, else 0
	Graded       // Points times the share of the children's worth that is accepted, rounded down
	Proportional // the same, without rounding
)

// Grade is a verdict, as one of the codes of feedback.Verdict, and a score.
type Grade struct {
	Verdict string
	Score   float64
}

// Grader is an author's own way to grade a group.
type Grader interface {
	Grade(ctx context.Context, children []Grade, run RunFunc) (Grade, error)
}

// Worth is what a context scores.
type Worth struct {
	Accepted, Rejected float64
	// Capped makes it the exercise's fault if a validator gives more than Accepted.
	Capped bool
}

// RoundScore keeps six decimals, as every level of the tree does.
func RoundScore(score float64) float64 {
	if math.Abs(score) > 1e9 {
		return score
	}
	return math.Round(score*1e6) / 1e6
}
