package result

import (
	"strconv"

	"tested/feedback"
	"tested/internal/judge/grade"
)

// Verdict is the short code of a verdict.
type Verdict string

// The verdicts; docs/results.md says when each is given.
const (
	OK                  Verdict = "OK"
	WrongAnswer         Verdict = "WA"
	PresentationError   Verdict = "PE"
	RuntimeError        Verdict = "RE"
	TimeLimit           Verdict = "TL"
	MemoryLimit         Verdict = "ML"
	OutputLimit         Verdict = "OL"
	CompilationError    Verdict = "CE"
	PrecompileCheckFail Verdict = "PCF"
	TestSystemFailure   Verdict = "TSF"
	NotRun              Verdict = "NC"
)

var verdictWords = map[Verdict]string{
	OK: "correct", WrongAnswer: "wrong", PresentationError: "presentation error", RuntimeError: "runtime error",
	TimeLimit: "time limit exceeded", MemoryLimit: "memory limit exceeded", OutputLimit: "output limit exceeded",
	CompilationError: "compilation error", PrecompileCheckFail: "precompile check failed",
	TestSystemFailure: "internal error", NotRun: "not run",
}

// Words spells the verdict out.
func (v Verdict) Words() string { return verdictWords[v] }

// Failed reports whether something ran, or was compiled, and was not accepted.
func (v Verdict) Failed() bool { return v != OK && v != NotRun }

// verdictOf gives the verdict of a testcase or a test, which have only a status.
func verdictOf(status feedback.Status, notRun bool) Verdict {
	// A worse status on what never ran is the reason why it did not.
	if notRun && (status == feedback.Wrong || status == feedback.CompilationError) {
		return NotRun
	}
	return Verdict(status.Verdict())
}

// GradeOf returns one of the engine's grades.
func GradeOf(g feedback.Grade) Grade { return Grade{Verdict(g.Verdict), g.Score, g.MaxScore} }

// Partial reports whether the grade is an acceptance with less than the highest score.
func (g Grade) Partial() bool { return g.Verdict == OK && g.Score < g.MaxScore }

// Words spells out the verdict, as far as the score bears it out.
func (g Grade) Words() string {
	if g.Partial() {
		return "partly correct"
	}
	return g.Verdict.Words()
}

// Number writes a score to six decimals, without an exponent or needless zeros.
func Number(score float64) string { return strconv.FormatFloat(grade.Round(score), 'f', -1, 64) }
