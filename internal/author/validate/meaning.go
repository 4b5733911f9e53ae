package validate

import (
	"math"
	"strconv"

	"tested/internal/lang/pack"
	"tested/internal/suite"
	"tested/internal/suite/expr"
	"tested/internal/text/compare"
)

// variables warns of each variable that a context uses, and that only another one assigns.
func (s *slips) variables(whole *suite.Suite) {
	lines := map[string]int{}
	for context := range whole.Contexts() {
		for _, testcase := range context.Testcases {
			if name := assignedBy(testcase); name != "" && lines[name] == 0 {
				lines[name] = testcase.Pos.Line
			}
		}
	}
	for context := range whole.Contexts() {
		// Code in a language itself may assign anything.
		known, isOpaque := map[string]bool{}, len(context.Before) > 0
		for _, testcase := range context.Testcases {
			known[assignedBy(testcase)], isOpaque = true, isOpaque || testcase.Code != nil || testcase.Random != nil
		}
		for _, testcase := range context.Testcases {
			for node := range testcase.Statement.All() {
				for _, parameter := range node.Items {
					known[parameter.Name] = known[parameter.Name] || node.Kind == expr.Lambda
				}
				if node.Kind == expr.Variable && lines[node.Name] > 0 && !known[node.Name] && !isOpaque {
					known[node.Name] = true
					s.warnf(testcase.Pos, `the variable %q is assigned on line %d, in another context; to share it, put both testcases in one item of "contexts"`, node.Name, lines[node.Name])
				}
			}
		}
	}
}

func assignedBy(t *suite.Testcase) string {
	if t.Statement == nil || t.Statement.Target == nil || t.Statement.Target.Kind != expr.Variable {
		return ""
	}
	return t.Statement.Target.Name
}

// unreachable returns the first expected value that no result in a language can equal, or nil.
func unreachable(s *suite.Suite, language *pack.Pack) *suite.Problem {
	if !language.Types.WholeIsInteger {
		return nil
	}
	for context := range s.Contexts() {
		for _, t := range context.Testcases {
			isQuotient := t.Statement != nil && t.Statement.Kind == expr.Operation && t.Statement.Type == expr.Real
			if t.Return.Custom != nil || t.Return.Options.Tolerance != (compare.Tolerance{}) || isQuotient {
				continue
			}
			for node := range t.Return.Value.All() {
				if number, err := strconv.ParseFloat(node.Text, 64); node.Type.Basic() == expr.Real && err == nil && !math.IsInf(number, 0) && number == math.Trunc(number) {
					return suite.Problemf(t.Pos, "no solution in %s can return the real %s, as a whole number is an integer there; set a tolerance in config.return", language.Title, node.Text)
				}
			}
		}
	}
	return nil
}
