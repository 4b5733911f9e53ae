package result

import (
	"slices"
	"strconv"

	"tested/feedback"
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

var verdictOfStatus = [...]Verdict{
	feedback.Correct: OK, feedback.Wrong: WrongAnswer, feedback.OutputLimitExceeded: OutputLimit,
	feedback.RuntimeError: RuntimeError, feedback.CompilationError: CompilationError,
	feedback.MemoryLimitExceeded: MemoryLimit, feedback.TimeLimitExceeded: TimeLimit, feedback.InternalError: TestSystemFailure,
}

// verdictOf is the one place where the engine's statuses become verdicts.
func verdictOf(status feedback.Status, notRun bool) Verdict {
	// A worse status on what never ran is the reason why it did not.
	if notRun && (status == feedback.Wrong || status == feedback.CompilationError) {
		return NotRun
	}
	return verdictOfStatus[status]
}

// scoreOf is the one place where scores come from: a point for each accepted context.
func scoreOf(group *feedback.Group) (score, most float64) {
	for _, context := range group.Contexts {
		if most++; context.Status == feedback.Correct {
			score++
		}
	}
	for _, inner := range group.Groups {
		innerScore, innerMost := scoreOf(inner)
		score, most = score+innerScore, most+innerMost
	}
	return score, most
}

func grade(verdict Verdict, scored *feedback.Group) Grade {
	score, most := scoreOf(scored)
	return Grade{verdict, score, most}
}

// Number writes a score without an exponent or needless decimals.
func Number(score float64) string { return strconv.FormatFloat(score, 'f', -1, 64) }

func contextRan(c *feedback.Context) bool {
	return slices.ContainsFunc(c.Testcases, func(t feedback.Testcase) bool { return !t.NotRun })
}

func groupRan(g *feedback.Group) bool {
	return slices.ContainsFunc(g.Contexts, contextRan) || slices.ContainsFunc(g.Groups, groupRan)
}
