package statement

import (
	"errors"
	"fmt"
	"slices"

	"tested/internal/author/exercise"
	"tested/internal/suite"
	"tested/internal/suite/expr"
	"tested/internal/text/spell"
)

// examples shows the suite's examples as one session: those of the tabs that are named, or all.
func (w *writer) examples(names []any) (any, error) {
	if w.suite == nil {
		return nil, errors.New("there is no suite to take them from")
	}
	tabs, err := tabsNamed(w.suite, names)
	if err != nil {
		return nil, err
	}
	var testcases []*suite.Testcase
	for _, tab := range tabs {
		for context := range tab.AllContexts() {
			testcases = append(testcases, examplesIn(context)...)
		}
	}
	if len(testcases) == 0 {
		return "", nil
	}
	text, err := w.session(w.suite, testcases)
	return text, exercise.Below(w.Resources, err)
}

func tabsNamed(s *suite.Suite, names []any) (tabs []*suite.Group, err error) {
	if len(names) == 0 {
		return s.Groups, nil
	}
	var known []string
	for _, tab := range s.Groups {
		known = append(known, tab.Name)
	}
	for _, name := range names {
		at := slices.Index(known, fmt.Sprint(name))
		if at < 0 {
			return nil, fmt.Errorf("the suite has no tab %q%s", fmt.Sprint(name), spell.Hint(fmt.Sprint(name), known))
		}
		tabs = append(tabs, s.Groups[at])
	}
	return tabs, nil
}

// examplesIn returns a context's examples, with the earlier testcases without which they would not be true:
// those that use the same variables, and those that are only there for their effect.
func examplesIn(context *suite.Context) (shown []*suite.Testcase) {
	needed := map[string]bool{}
	for _, testcase := range slices.Backward(context.Testcases) {
		var variables []string
		for node := range testcase.Statement.All() {
			if node.Kind == expr.Variable || node.Kind == expr.Constant || node.Kind == expr.Class {
				variables = append(variables, node.Name)
			}
		}
		prepares := len(variables) == 0 && testcase.Return.Expect != suite.Checked && testcase.Exception.Expect != suite.Checked
		if testcase.Example || len(shown) > 0 && (prepares || slices.ContainsFunc(variables, func(name string) bool { return needed[name] })) {
			shown = append(shown, testcase)
			for _, name := range variables {
				needed[name] = true
			}
		}
	}
	slices.Reverse(shown)
	return shown
}
