package judge

import (
	"context"
	"errors"
	"slices"

	"tested/feedback"
	"tested/internal/lang/diagnostics"
	"tested/internal/suite"
)

// part is the visible, or the secret, contexts of one tab.
type part struct {
	group    *suite.Group
	contexts []*suite.Context
}

// partsOf returns the secret parts of a suite, or the others. Random tests are in neither, as they bring their own harnesses;
// nor are rules and unit tests.
func partsOf(s *suite.Suite, secret bool) []part {
	var all []part
	for _, group := range s.Groups {
		contexts := slices.DeleteFunc(slices.Collect(group.AllContexts()), func(c *suite.Context) bool {
			return c.Secret != secret || isRandom(c) || !c.RunsInHarness()
		})
		if len(contexts) > 0 {
			all = append(all, part{group, contexts})
		}
	}
	return all
}

func contextsOf(parts []part) []*suite.Context {
	var all []*suite.Context
	for _, p := range parts {
		all = append(all, p.contexts...)
	}
	return all
}

// generateFirst writes one harness for all visible contexts. If all is secret or random,
// it takes a stand-in, so that the student still gets their compile errors.
func (t *tester) generateFirst() (err error) {
	contexts := contextsOf(partsOf(t.plan.suite, false))
	if len(contexts) == 0 {
		contexts = []*suite.Context{{Testcases: []*suite.Testcase{t.plan.strategy.standIn()}}}
	}
	t.first, err = t.generate(contexts)
	return err
}

// compile builds the first harness. If that fails through no fault in the
// submission's own lines, it builds what it can, tab by tab.
func (t *tester) compile(ctx context.Context) error {
	u, parts := t.first, partsOf(t.plan.suite, false)
	err := t.hire()
	if err == nil {
		err = t.crew[0].build(ctx, u)
	}
	refused, isRefusal := errors.AsType[*refusal](err)
	switch {
	case err != nil && (!isRefusal || ctx.Err() != nil):
		return err
	case err != nil:
	case u.failure == nil || t.canSplit(u, parts) || t.sparesOthers(u, parts):
		return t.settle(ctx, u, parts)
	default:
		refused = &refusal{status: feedback.CompilationError, messages: t.compilationMessages(*u.failure, u.contexts), annotations: u.failure.Annotations}
	}
	for context := range t.plan.suite.Contexts() {
		t.record.context(context, t.notRun(context, refused.status, ""))
	}
	return refused
}

// canSplit reports whether some of the parts may compile without the others.
func (t *tester) canSplit(failed *unit, parts []part) bool {
	return len(parts) > 1 && !failed.failure.InSubmission && t.plan.options.AllowFallback
}

// sparesOthers reports whether there are rules or unit tests, which need no harness, beside one that alone is at fault.
func (t *tester) sparesOthers(failed *unit, parts []part) bool {
	others := slices.ContainsFunc(slices.Collect(t.plan.suite.Contexts()), func(c *suite.Context) bool { return !c.RunsInHarness() })
	return others && len(parts) > 0 && !failed.failure.InSubmission && t.plan.options.AllowFallback
}

// settle gives each context of the parts its harness, or the failure to build one.
func (t *tester) settle(ctx context.Context, u *unit, parts []part) error {
	for _, context := range u.contexts {
		t.units[context] = u
	}
	if u.failure == nil {
		return nil
	}
	// Tabs that call what the compiler found missing need no try of their own.
	var others []part
	for _, p := range parts {
		switch {
		case !t.canSplit(u, parts):
			t.tellOfFailure(p, *u.failure)
		case len(t.missingFor(u.failure.Missing, p.contexts)) > 0:
			t.tellOfFailure(p, diagnostics.Compilation{Missing: u.failure.Missing})
		default:
			others = append(others, p)
		}
	}
	size := max(len(others), 1)
	if len(others) == len(parts) {
		size = 1
	}
	for some := range slices.Chunk(others, size) {
		if err := t.buildAndSettle(ctx, some); err != nil {
			return err
		}
	}
	return nil
}

func (t *tester) buildAndSettle(ctx context.Context, parts []part) error {
	u, err := t.crew[0].buildFor(ctx, contextsOf(parts))
	if err != nil {
		return err
	}
	return t.settle(ctx, u, parts)
}

func (t *tester) tellOfFailure(p part, failure diagnostics.Compilation) {
	list := t.compilationMessages(failure, p.contexts)
	if p.contexts[0].Secret {
		// A compiler quotes the code that it is given.
		for i := range list {
			list[i].Permission = "staff"
		}
		list, failure.Annotations = append(list, feedback.Message{Text: t.say.Text("compile.harness")}), nil
	}
	t.record.noteGroup(p.group, list)
	t.record.note(feedback.CompilationError, nil, failure.Annotations)
}
