// Package phrase puts results into the few English words that reports for staff share.
package phrase

import (
	"strconv"

	"tested/feedback"
	"tested/internal/suite"
	"tested/internal/text/messages"
)

var english = messages.For("en")

// Verdict spells a verdict out.
func Verdict(v feedback.Verdict) string { return GradeIn(english, feedback.Grade{Verdict: v}) }

// Grade spells out a verdict, which is "partly correct" if it is OK without the highest score.
func Grade(g feedback.Grade) string { return GradeIn(english, g) }

// GradeIn is Grade in any natural language.
func GradeIn(say messages.Catalogue, g feedback.Grade) string {
	if g.Partial() {
		return say.Text("verdict.partial")
	}
	if key := "verdict." + string(g.Verdict); say.Has(key) {
		return say.Text(key)
	}
	return ""
}

// Score writes a score as "3/4".
func Score(g feedback.Grade) string { return Number(g.Score) + "/" + Number(g.MaxScore) }

// Total writes a judgement's score with what it counts: "3/4 points", or in a suite without those, "3/4 contexts passed".
func Total(j *feedback.Judgement) string {
	if j.Scored {
		return Score(j.Grade) + " points"
	}
	return Score(j.Grade) + " contexts passed"
}

// Number writes a score to six decimals, without an exponent or needless zeros.
func Number(score float64) string { return strconv.FormatFloat(suite.RoundScore(score), 'f', -1, 64) }
