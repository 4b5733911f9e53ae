package packkit

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"tested/feedback"
	"tested/internal/format/yamlsuite"
	"tested/internal/lang/build"
	"tested/internal/text/files"
)

// loopMark stands on the line of the one loop in the submission for rules.
const loopMark = "loop here"

// ruleSuite has rules that are kept and rules that are broken, by turns.
const ruleSuite = `
- tab: rules
  rules:
    - {in: count_down, require: recursion}
    - {in: add_up, require: recursion}
    - {in: add_up, require: loops}
    - {in: add_up, forbid: loops}
    - {in: count_down, forbid: loops}
    - {in: step_down, forbid: recursion}
    - {in: add_up, require_calls: [add_from]}
    - {in: count_down, require_calls: [add_from]}
`

// rulesRow tries the pack's facts.
func (t *Trial) rulesRow(ctx context.Context) (Row, error) {
	const name = "rules"
	if !t.Generator.Pack.ChecksRules() {
		return Row{Name: name, Outcome: LeftOut, Note: "the pack has no facts or outline"}, nil
	}
	file, err := t.submission("rules")
	if err != nil {
		return Row{}, err
	}
	result, err := t.Judge(ctx, "rules", "rules", must(yamlsuite.Parse("rules.yaml", ruleSuite)))
	if err != nil {
		return Row{}, err
	}
	before, _, _ := strings.Cut(file.Text, loopMark)
	line := strings.Count(before, "\n") + 1
	switch got, want := marks(result), "+-+-+-+-"; {
	case got != want:
		return failed(name, fmt.Sprintf("got the marks %s, want %s", got, want), result), nil
	case !slices.ContainsFunc(result.Annotations, func(a feedback.Annotation) bool { return a.Line == line }):
		return failed(name, fmt.Sprintf("no annotation on line %d, which has the loop", line), result), nil
	}
	return Row{Name: name, Outcome: Passed}, nil
}

// unitTestsRow tries the pack's framework.
func (t *Trial) unitTestsRow(ctx context.Context) (Row, error) {
	const name, folder = "unit tests", "unit-tests"
	language := t.Generator.Pack
	if language.UnitTests == nil {
		return Row{Name: name, Outcome: LeftOut, Note: "the pack has no unit_tests"}, nil
	}
	if lacking := build.Probe(ctx, language); lacking != nil {
		return Row{Name: name, Outcome: LeftOut, Note: lacking.Error()}, nil //nolint:nilerr // a machine need not have the framework
	}
	tests, err := t.submission("unit_tests")
	if err != nil {
		return Row{}, err
	}
	file := "unit_tests." + language.Extensions[0]
	if err := files.Write(filepath.Join(t.dir, folder, "resources"), file, tests.Text); err != nil {
		return Row{}, err
	}
	s, err := yamlsuite.Parse("unit_tests.yaml", fmt.Sprintf("[{tab: unit tests, unit_tests: {%q: %q}}]", language.Name, file))
	if err != nil {
		return Row{}, err
	}
	result, err := t.Judge(ctx, folder, "solution", s)
	if err != nil {
		return Row{}, err
	}
	if got, want := marks(result), "+--+"; got != want {
		return failed(name, fmt.Sprintf("got the marks %s, want %s", got, want), result), nil
	}
	return Row{Name: name, Outcome: Passed}, nil
}

// marks has a plus for each context that passed, and a minus for each other.
func marks(result *feedback.Judgement) (all string) {
	for _, group := range result.Groups {
		for _, context := range group.Contexts {
			if context.Status == feedback.Correct {
				all += "+"
			} else {
				all += "-"
			}
		}
	}
	return all
}
