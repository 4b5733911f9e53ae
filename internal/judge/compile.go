package judge

import (
	"context"
	"errors"
	"slices"

	"tested/feedback"
	"tested/internal/lang/diagnostics"
	"tested/internal/suite"
	"tested/internal/suite/expr"
	"tested/internal/text/spell"
)

// part is the visible, or the secret, contexts of one tab.
type part struct {
	group    *suite.Group
	contexts []*suite.Context
}

// parts returns the secret parts of the suite, or the others. Secret ones are compiled and run
// only when the others are over, whose code can then neither find them nor be left anything by them.
func (j *judgement) parts(secret bool) []part {
	var all []part
	for _, group := range j.Suite.Groups {
		contexts := slices.DeleteFunc(slices.Collect(group.AllContexts()), func(c *suite.Context) bool { return c.Secret != secret || isRandom(c) })
		if len(contexts) > 0 {
			all = append(all, part{group, contexts})
		}
	}
	return all
}

// visibleParts has a stand-in if all is secret or random, so that the student still gets their compile errors.
func (j *judgement) visibleParts() []part {
	if parts := j.parts(false); len(parts) > 0 {
		return parts
	}
	testcase := &suite.Testcase{Return: suite.ValueChannel{Expect: suite.Ignored}}
	if !j.Suite.Programs {
		testcase.Statement = &expr.Node{
			Kind: expr.Assignment, Type: expr.Text, Target: &expr.Node{Kind: expr.Variable, Name: "unused"}, Value: expr.Scalar(expr.Text, ""),
		}
	}
	return []part{{contexts: []*suite.Context{{Testcases: []*suite.Testcase{testcase}}}}}
}

func (j *judgement) generateHarness(context.Context) (err error) {
	if err := j.hireWorkers(); err != nil || j.Options.OpenData {
		return err
	}
	j.first, err = j.generate(j.visibleParts())
	return err
}

// compile builds one harness for the whole suite. If that fails through no
// fault in the submission's own lines, it builds what it can, tab by tab.
func (j *judgement) compile(ctx context.Context) error {
	u := j.first
	if u == nil {
		return nil
	}
	if err := j.build(ctx, u); err != nil {
		if refused, ok := errors.AsType[*refusal](err); ok && ctx.Err() == nil {
			return j.notCompiled(refused)
		}
		return err
	}
	if u.failure == nil || !u.failure.InSubmission && j.Options.AllowFallback && len(u.parts) > 1 && !j.Suite.Programs {
		return j.settle(ctx, u)
	}
	u.failure.InSubmission = u.failure.InSubmission || j.Suite.Programs
	j.record.note(feedback.Correct, nil, u.failure.Annotations)
	return j.notCompiled(&refusal{status: feedback.CompilationError, messages: j.compilationMessages(*u.failure, u.parts)})
}

// notCompiled gives every context the status of the failure, and returns that.
func (j *judgement) notCompiled(failure *refusal) error {
	for context := range j.Suite.Contexts() {
		j.record.context(context, j.notRun(context, failure.status, ""))
	}
	return failure
}

// settle gives each context that u was built for its harness, or the failure to build one.
func (j *judgement) settle(ctx context.Context, u *unit) error {
	for context := range u.index {
		j.units[context] = u
	}
	if u.failure == nil {
		return nil
	}
	// Tabs that call what the compiler found missing need no try of their own.
	var others []part
	for _, p := range u.parts {
		switch own := []part{p}; {
		case len(u.parts) == 1 || u.failure.InSubmission || !j.Options.AllowFallback:
			j.tellOfFailure(p, *u.failure)
		case len(j.missingFor(u.failure.Missing, own)) > 0:
			j.tellOfFailure(p, diagnostics.Compilation{Missing: u.failure.Missing})
		default:
			others = append(others, p)
		}
	}
	size := max(len(others), 1)
	if len(others) == len(u.parts) {
		size = 1
	}
	for parts := range slices.Chunk(others, size) {
		if err := j.buildAndSettle(ctx, parts); err != nil {
			return err
		}
	}
	return nil
}

func (j *judgement) buildAndSettle(ctx context.Context, parts []part) error {
	u, err := j.generate(parts)
	if err != nil {
		return err
	}
	if err := j.build(ctx, u); err != nil {
		return err
	}
	return j.settle(ctx, u)
}

func (j *judgement) tellOfFailure(p part, failure diagnostics.Compilation) {
	list := j.compilationMessages(failure, []part{p})
	if p.contexts[0].Secret {
		// A compiler quotes the code that it is given.
		for i := range list {
			list[i].Permission = "staff"
		}
		list, failure.Annotations = append(list, feedback.Message{Text: j.say.Text("compile.harness")}), nil
	}
	j.record.noteGroup(p.group, list)
	j.record.note(feedback.CompilationError, nil, failure.Annotations)
}

func (j *judgement) compilationMessages(failure diagnostics.Compilation, parts []part) []feedback.Message {
	list := []feedback.Message{{Text: j.say.Text("compile.failed")}}
	if !failure.InSubmission {
		list = []feedback.Message{{Text: j.say.Text("compile.harness")}}
		if missing := j.missingFor(failure.Missing, parts); len(missing) > 0 {
			return j.missingMessages(missing)
		}
	}
	if failure.Text != "" {
		list = append(list, feedback.Message{Text: failure.Text, Format: feedback.FormatTrace})
	}
	return append(list, j.habitHints(failure.Text)...)
}

// missingFor returns those of the missing names that the parts use.
func (j *judgement) missingFor(missing []string, parts []part) []string {
	var used []string
	for _, context := range contextsOf(parts) {
		for _, testcase := range context.Testcases {
			used = append(used, j.usedBy(testcase, missing)...)
		}
	}
	slices.Sort(used)
	return slices.Compact(used)
}

func contextsOf(parts []part) []*suite.Context {
	var all []*suite.Context
	for _, p := range parts {
		all = append(all, p.contexts...)
	}
	return all
}

// usedBy returns those of the names that a testcase needs the submission to define.
func (j *judgement) usedBy(testcase *suite.Testcase, names []string) []string {
	var used []string
	if testcase.IsMain() && slices.Contains(names, j.generator.Pack.Syntax.Main) {
		used = append(used, j.generator.Pack.Syntax.Main)
	}
	for node := range testcase.Statement.All() {
		if name := j.generator.Name(node); node.Kind != expr.Variable && slices.Contains(names, name) && !slices.Contains(used, name) {
			used = append(used, name)
		}
	}
	return used
}

func (j *judgement) missingMessages(names []string) []feedback.Message {
	var list []feedback.Message
	for _, name := range names {
		text := j.say.Text("name.missing", "name", name)
		defined := slices.DeleteFunc(j.setting.Source.Definitions(), func(other string) bool { return other == name })
		if nearest := spell.Nearest(name, defined); nearest != "" {
			text += " " + j.say.Text("name.nearest", "nearest", nearest)
		}
		list = append(list, feedback.Message{Text: text})
	}
	return list
}
