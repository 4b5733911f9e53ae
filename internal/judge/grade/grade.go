// Package grade works out a group's verdict and score from those of its children.
package grade

import (
	"math"
	"slices"

	"tested/feedback"
	"tested/internal/suite"
)

// Child is the grade of a context or group within another.
type Child struct {
	feedback.Grade
	// Skipped is set if the suite's own rules left it out. It then adds only to the highest score.
	Skipped bool
	// Barred is set if that was for a failed dependency, which makes the least score 0.
	Barred bool
}

// From best to worst.
var severities = map[suite.VerdictRule][]feedback.Verdict{
	suite.WorstStatus: {feedback.OK, feedback.NC, feedback.PE, feedback.WA, feedback.OL, feedback.RE, feedback.CE, feedback.PCF, feedback.ML, feedback.TL, feedback.TSF},
	suite.WorstError:  {feedback.OK, feedback.NC, feedback.PE, feedback.WA, feedback.OL, feedback.TL, feedback.ML, feedback.RE, feedback.CE, feedback.PCF, feedback.TSF},
}

// Judged returns the grades that count for a group's own.
func Judged(rules suite.Grading, children []Child) []feedback.Grade {
	var judged []feedback.Grade
	for _, child := range children {
		if !child.Skipped {
			judged = append(judged, child.Grade)
		}
	}
	if rules.LastOnly && len(judged) > 1 {
		return judged[len(judged)-1:]
	}
	return judged
}

// Aggregate grades a group by the built-in rules.
func Aggregate(rules suite.Grading, children []Child) feedback.Grade {
	judged := Judged(rules, children)
	result := feedback.Grade{Verdict: verdict(rules, judged)}
	// A failure of the judge is never graded away.
	if slices.ContainsFunc(children, func(c Child) bool { return c.Verdict == feedback.TSF }) {
		result.Verdict = feedback.TSF
	} else if len(judged) == 0 && len(children) > 0 {
		result.Verdict = feedback.NC
	}
	var scores, best []float64
	accepted, earned := 0, 0.0
	for _, grade := range judged {
		if scores = append(scores, grade.Score); grade.Verdict == feedback.OK {
			accepted, earned = accepted+1, earned+grade.MaxScore
		}
	}
	for _, child := range children {
		if best = append(best, child.MaxScore); child.Barred && rules.Score == suite.Minimum {
			scores = append(scores, 0)
		}
	}
	if rules.LastOnly && len(best) > 1 {
		best = best[len(best)-1:]
	}
	switch {
	case rules.Score != suite.Polar && rules.Score != suite.Graded && rules.Score != suite.Proportional:
		result.Score, result.MaxScore = combine(rules.Score, scores), combine(rules.Score, best)
	case accepted == len(best):
		result.Score, result.MaxScore = rules.Points, rules.Points
	case rules.Score == suite.Graded:
		result.Score, result.MaxScore = math.Floor(share(rules.Points, earned, best)), rules.Points
	case rules.Score == suite.Proportional:
		result.Score, result.MaxScore = share(rules.Points, earned, best), rules.Points
	default:
		result.MaxScore = rules.Points
	}
	if rules.Best != nil {
		result.MaxScore = *rules.Best
	}
	return result
}

func verdict(rules suite.Grading, judged []feedback.Grade) feedback.Verdict {
	result := feedback.OK
	for _, grade := range judged {
		order := severities[rules.Verdict]
		switch {
		case rules.Verdict == suite.AlwaysAccept || rules.AcceptIfAny && grade.Verdict == feedback.OK:
			return feedback.OK
		case result == feedback.OK || slices.Index(order, grade.Verdict) > slices.Index(order, result):
			result = grade.Verdict
		}
	}
	return result
}

func combine(rule suite.ScoreRule, scores []float64) float64 {
	if len(scores) == 0 {
		return 0
	}
	sum := 0.0
	for _, score := range scores {
		sum += score
	}
	switch rule {
	case suite.Minimum:
		return suite.RoundScore(slices.Min(scores))
	case suite.Maximum:
		return suite.RoundScore(slices.Max(scores))
	case suite.Average:
		return suite.RoundScore(sum / float64(len(scores)))
	default:
		return suite.RoundScore(sum)
	}
}

// share is the part of points that earned is of all that could be. Its last digits
// are rounded off, since in floating point a whole number can come out just below itself.
func share(points, earned float64, best []float64) float64 {
	if earned == 0 {
		return 0
	}
	whole := 0.0
	for _, worth := range best {
		whole += worth
	}
	return suite.RoundScore(points * earned / whole)
}
