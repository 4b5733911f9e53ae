package feedback

// Verdict is a result as contests name it. It tells apart what a Status cannot.
type Verdict string

// The verdicts.
const (
	OK  Verdict = "OK"  // accepted
	WA  Verdict = "WA"  // wrong answer
	PE  Verdict = "PE"  // presentation error, such as a missing output file
	RE  Verdict = "RE"  // runtime error
	TL  Verdict = "TL"  // time limit
	ML  Verdict = "ML"  // memory limit
	OL  Verdict = "OL"  // output limit
	CE  Verdict = "CE"  // compilation error
	PCF Verdict = "PCF" // a check on the source failed
	TSF Verdict = "TSF" // the judge or the exercise failed
	NC  Verdict = "NC"  // not run
)

// Verdict returns the verdict that usually goes with the status.
func (s Status) Verdict() Verdict { return [...]Verdict{OK, WA, OL, RE, CE, ML, TL, TSF}[s] }

// Grade is the verdict and score of a context, a group or a judgement. A
// group's follows from its children's by the suite's rules, so it may be OK
// with a part of the score while its Status is not Correct. In a suite without
// scores, each context is worth 1.
type Grade struct {
	Verdict         Verdict
	Score, MaxScore float64
}

// Failed reports whether something ran, or was compiled, and was not accepted.
func (v Verdict) Failed() bool { return v != OK && v != NC }

// Partial reports whether the grade is an acceptance with less than the highest score.
func (g Grade) Partial() bool { return g.Verdict == OK && g.Score < g.MaxScore }

// OwnGrade is the context's grade as reports show it. Code that does not
// compile is a failure of the group, so the context itself then has the verdict NC.
func (c *Context) OwnGrade() Grade {
	own := c.Grade
	if own.Verdict == CE {
		own.Verdict = NC
	}
	return own
}

// Verdict returns the testcase's verdict.
func (t Testcase) Verdict() Verdict { return t.VerdictOf(Test{Status: t.Status}) }

// VerdictOf returns the verdict of one of the testcase's tests.
func (t Testcase) VerdictOf(test Test) Verdict {
	// Any worse status of a testcase that did not run is the reason why it did not.
	if t.NotRun && (test.Status == Wrong || test.Status == CompilationError) {
		return NC
	}
	return test.Status.Verdict()
}
