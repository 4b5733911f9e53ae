package judge

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"tested/feedback"
	"tested/internal/lang/render"
	"tested/internal/suite"
	"tested/internal/suite/expr"
	"tested/internal/text/excerpt"
)

// keptPrinted is the most that is shown of what a failed unit test printed.
const keptPrinted = 4 << 10

// buildUnitTests gives each file of tests, among the secret contexts or the others, a harness of its own.
func (t *tester) buildUnitTests(ctx context.Context, secret bool) error {
	for _, group := range t.plan.suite.Groups {
		rest := slices.DeleteFunc(slices.Collect(group.AllContexts()), func(c *suite.Context) bool { return c.Secret != secret || !isUnitTest(c) })
		for len(rest) > 0 {
			size, file := 1, rest[0].Testcases[0].UnitTest.File
			for size < len(rest) && rest[size].Testcases[0].UnitTest.File == file {
				size++
			}
			u, err := t.generateUnitTests(file, rest[:size])
			if err != nil {
				return atTestcase(rest[0].Testcases[0], err)
			}
			if err := t.crew[0].build(ctx, u); err != nil {
				return err
			}
			if err := t.settle(ctx, u, []part{{group, u.contexts}}); err != nil {
				return err
			}
			rest = rest[size:]
		}
	}
	return nil
}

func (en *entrant) generateUnitTests(file string, contexts []*suite.Context) (*unit, error) {
	bare, own, err := en.unitWithTests(file)
	if err != nil {
		return nil, err
	}
	framework := en.generator.Pack.UnitTests
	u := &unit{Unit: bare, contexts: contexts, index: map[*suite.Context]int{}}
	u.commands = commands{compile: framework.Compile, run: framework.Run, reused: framework.Reused}
	ids := ""
	for i, c := range contexts {
		u.index[c], u.Contexts = i, append(u.Contexts, &render.Context{Index: i})
		ids += c.Testcases[0].UnitTest.ID + "\n"
	}
	texts := maps.Clone(en.sources)
	maps.Copy(texts, en.program.Files)
	maps.Copy(texts, own)
	texts[testsFolder+".txt"] = ids
	return u, en.builder.WriteBare(u.Unit, texts)
}

// unitTest examines a context by what a teacher's own test reports. It passes only if it says so.
type unitTest struct{ channels }

func (t unitTest) judge(_ context.Context, result *feedback.Context) error {
	into, step := &result.Testcases[0], t.outcome.Steps[0]
	switch failure := step.Exception; {
	case t.explainEnd(into, t.first()), into.Status != feedback.Correct:
	case failure != nil && t.meansOutOfMemory(failure.Type+": "+failure.Message):
		into.Status, into.Messages = feedback.MemoryLimitExceeded, []feedback.Message{{Text: t.say.Text("limit.memory")}}
	case failure != nil:
		// A failed assertion has no type.
		if into.Status = feedback.Wrong; failure.Type != "" {
			into.Status = feedback.RuntimeError
		}
		text := t.oracles.Diagnostics.Trace(excerpt.Head(cmp.Or(failure.Trace, failure.Message), keptText))
		into.Messages = []feedback.Message{{Text: strings.TrimRight(text, "\n"), Format: feedback.FormatTrace}}
	case step.Value != nil && step.Value.Type == expr.Boolean && step.Value.Text == "true":
		return nil
	default:
		into.Status, into.Messages = feedback.RuntimeError, []feedback.Message{{Text: t.say.Text("unit.silent", "code", exitCode(t.outcome.Exit))}}
	}
	if printed := strings.TrimSpace(excerpt.Head(step.Stdout+step.Stderr, keptPrinted)); printed != "" {
		into.Messages = append(into.Messages,
			feedback.Message{Text: t.say.Text("unit.printed")}, feedback.Message{Text: t.oracles.Diagnostics.Trace(printed), Format: feedback.FormatTrace})
	}
	return nil
}
