// Package expect holds a submission against the grades that its author expects of it.
//
// An Expectation is a copy of the suite's tree. Its nodes may want a verdict
// and a score, and its rules speak of sets of cases. It listens to one
// judgement, and tells of each surprise at the moment when the grade is known.
package expect

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"tested/feedback"
	"tested/internal/suite"
)

// words gives the verdicts that each word in a file stands for. A limit on memory or output ends a run as a crash does.
var words = map[string][]feedback.Verdict{
	"AC": {feedback.OK}, "WA": {feedback.WA, feedback.PE}, "TLE": {feedback.TL}, "RTE": {feedback.RE, feedback.ML, feedback.OL},
	"MLE": {feedback.ML}, "OLE": {feedback.OL}, "CE": {feedback.CE, feedback.PCF},
	"REJECTED": {feedback.WA, feedback.PE, feedback.TL, feedback.RE, feedback.ML, feedback.OL, feedback.CE, feedback.PCF},
}

var longCodes = map[feedback.Verdict]string{feedback.OK: "AC", feedback.TL: "TLE", feedback.RE: "RTE", feedback.ML: "MLE", feedback.OL: "OLE"}

// Word spells a verdict as the files of expectations do.
func Word(verdict feedback.Verdict) string { return cmp.Or(longCodes[verdict], string(verdict)) }

// Verdicts are words, any of which will do. Without any, every verdict will.
type Verdicts []string

// Allow reports whether a verdict will do.
func (v Verdicts) Allow(verdict feedback.Verdict) bool {
	return len(v) == 0 || slices.ContainsFunc(v, func(word string) bool { return slices.Contains(words[word], verdict) })
}

func (v Verdicts) only(word string) bool {
	return len(v) > 0 && !slices.ContainsFunc(v, func(other string) bool { return other != word })
}

func (v Verdicts) String() string { return strings.Join(v, " or ") }

// Node is a group or a case.
type Node struct {
	Name string
	// Path is empty for the root.
	Path     string
	IsCase   bool
	Children []*Node
	// Got is known once the node has been judged. Unexpected then says what was wanted instead, if anything.
	Got        feedback.Grade
	Unexpected string

	// Verdicts are what it should get, with a score within each of Scores.
	Verdicts Verdicts
	Scores   [][2]float64

	grading suite.Grading
	// pos is where its verdicts were written down; implied is set if they only follow from an ancestor's.
	pos     suite.Position
	implied bool
	// said is what the validator had to tell staff.
	said string
}

// Expectation is all that one submission should get. It serves one judgement.
type Expectation struct {
	Root *Node
	// Tell, if set, is called with each of Surprises as soon as it is known.
	Tell func(string)
	// Surprises fail the submission, and Warnings do not.
	Surprises, Warnings []string

	Rules []*Rule
	// FullScore is set if the root's score is likely to be the best, and PartScore if it is likely not.
	FullScore, PartScore bool
	// InContest is set where the verdict of the whole is usually that of the first failing case.
	InContest bool
	// Ranked is set if there is a best score to compare with.
	Ranked bool

	watcher
}

// New returns an expectation that every judgement of the suite meets.
func New(s *suite.Suite) *Expectation {
	count := 0
	var grow func(group *suite.Group, at string) *Node
	grow = func(group *suite.Group, at string) *Node {
		n := &Node{Name: group.Name, Path: at, grading: group.Grading}
		for context, inner := range group.Children() {
			if inner != nil {
				n.Children = append(n.Children, grow(inner, below(at, inner.Name)))
				continue
			}
			count++
			name := strings.TrimPrefix(cmp.Or(context.Name, strconv.Itoa(count)), at+"/")
			n.Children = append(n.Children, &Node{Name: name, Path: below(at, name), IsCase: true})
		}
		return n
	}
	e := &Expectation{Root: grow(s.Root(), "")}
	e.ahead = e.Root.All()[1:]
	return e
}

func below(parent, name string) string { return strings.TrimPrefix(parent+"/"+name, "/") }

// All lists the node and all below it, in the order of judging.
func (n *Node) All() []*Node {
	list := []*Node{n}
	for _, child := range n.Children {
		list = append(list, child.All()...)
	}
	return list
}

// imply hands down that a group is accepted, wherever that takes accepted children. It returns the nodes that say otherwise.
func (n *Node) imply() (conflicts []*Node) {
	rules := n.grading
	binding := n.Verdicts.only("AC") && !rules.AcceptIfAny && rules.Verdict != suite.AlwaysAccept && rules.Grader == nil
	for i, child := range n.Children {
		switch {
		case !binding || rules.LastOnly && i < len(n.Children)-1:
		case !child.Verdicts.Allow(feedback.OK):
			conflicts = append(conflicts, child)
		default:
			child.Verdicts, child.implied = Verdicts{"AC"}, len(child.Verdicts) == 0
		}
		conflicts = append(conflicts, child.imply()...)
	}
	return conflicts
}

// Matches reports whether one of some patterns matches a path or a folder above it.
func Matches(patterns []string, name string) bool {
	for ; name != "." && name != ""; name = path.Dir(name) {
		if MatchesItself(patterns, name) {
			return true
		}
	}
	return false
}

func number(score float64) string { return strconv.FormatFloat(score, 'f', -1, 64) }

func showRange(scores [2]float64) string {
	if scores[0] == scores[1] {
		return number(scores[0])
	}
	return fmt.Sprintf("%s to %s", number(scores[0]), number(scores[1]))
}
