package expect

import (
	"cmp"
	"fmt"
	"slices"

	"tested/feedback"
)

// Whole is what the root is called.
const Whole = "overall"

// scoreTolerance forgives what rounding at each level of the tree has added.
const scoreTolerance = 1e-5

// watcher is how far a judgement has come.
type watcher struct {
	// ahead holds the nodes that it has not come to, and open the groups that it is in.
	ahead, open  []*Node
	firstFailure *Node
	toldImplied  bool
}

// next allows for a suite that has turned out longer, as one can that varies with the submission's language.
func (w *watcher) next() (n *Node) {
	if len(w.ahead) == 0 {
		return &Node{}
	}
	n, w.ahead = w.ahead[0], w.ahead[1:]
	return n
}

// StartGroup is that of a feedback.Listener, as are Context, EndGroup and End.
func (e *Expectation) StartGroup(*feedback.Group) { e.open = append(e.open, e.next()) }

// Context checks a case.
func (e *Expectation) Context(c *feedback.Context) {
	n := e.next()
	for _, testcase := range c.Testcases {
		for _, message := range testcase.Messages {
			if message.Format == "code" && !feedback.ForStudent(message.Permission) {
				n.said += message.Text + "\n"
			}
		}
	}
	if e.check(n, c.Grade); e.firstFailure == nil && c.Verdict != feedback.OK && c.Verdict != feedback.NC {
		e.firstFailure = n
	}
	for _, r := range e.Rules {
		r.checkCase(e, n)
	}
}

// EndGroup checks a group.
func (e *Expectation) EndGroup(g *feedback.Group) {
	last := len(e.open) - 1
	e.check(e.open[last], g.Grade)
	e.open = e.open[:last]
}

// End checks the root, and what only the whole can show.
func (e *Expectation) End(j *feedback.Judgement) {
	e.check(e.Root, j.Grade)
	if j.Verdict == feedback.TSF || j.Verdict == feedback.CE && len(e.Surprises) > 0 {
		return
	}
	for _, r := range e.Rules {
		r.checkWhole(e)
	}
	best := j.Score >= j.MaxScore-scoreTolerance
	switch {
	case j.Verdict != feedback.OK || !e.Ranked:
	case e.PartScore && best:
		e.warnf("it gets the best score, %s, and so belongs with the accepted submissions", number(j.Score))
	case e.FullScore && !best && len(e.Surprises) == 0:
		e.warnf("it scores only %s of %s", number(j.Score), number(j.MaxScore))
	}
	// To be accepted after a failure is the whole point of a partial solution.
	first := e.firstFailure
	if e.InContest && first != nil && first.Got.Verdict != j.Verdict && (!e.PartScore || j.Verdict != feedback.OK) {
		e.warnf("the grader says %s, but the first failing case, %s, says %s", Word(j.Verdict), first.Path, Word(first.Got.Verdict))
	}
}

func (e *Expectation) check(n *Node, got feedback.Grade) {
	n.Got = got
	missed := slices.IndexFunc(n.Scores, func(want [2]float64) bool {
		return got.Score < want[0]-scoreTolerance || got.Score > want[1]+scoreTolerance
	})
	switch {
	case got.Verdict == feedback.NC && missed < 0:
		if len(n.Verdicts) > 0 && !n.implied {
			e.warnf("%s is unchecked, as it was not run", cmp.Or(n.Path, Whole))
		}
	case got.Verdict != feedback.NC && !n.Verdicts.Allow(got.Verdict):
		// One failing case breaks what is implied of every group above it, which is no further news.
		if n.Unexpected = n.Verdicts.String(); !n.implied || !e.toldImplied {
			e.surprise(n, "got %s, want %s", Word(got.Verdict), n.Unexpected)
		}
		e.toldImplied = e.toldImplied || n.implied
	case missed >= 0:
		n.Unexpected = "the score " + showRange(n.Scores[missed])
		e.surprise(n, "got the score %s, want %s", number(got.Score), showRange(n.Scores[missed]))
	}
}

func (e *Expectation) surprise(n *Node, format string, args ...any) {
	text := cmp.Or(n.Path, Whole) + ": " + fmt.Sprintf(format, args...)
	if slices.Contains(e.Surprises, text) {
		return
	}
	if e.Surprises = append(e.Surprises, text); e.Tell != nil {
		e.Tell(text)
	}
}

func (e *Expectation) warnf(format string, args ...any) {
	e.Warnings = append(e.Warnings, fmt.Sprintf(format, args...))
}
