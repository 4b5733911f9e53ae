package judge

import (
	"context"
	"slices"

	"tested/feedback"
	"tested/internal/diagnostics"
	"tested/internal/dsl"
	"tested/internal/spell"
)

// compile builds one harness for the whole suite. If that fails through no
// fault in the submission's own lines, it builds what it can, tab by tab.
func (j *judgement) compile(ctx context.Context) error {
	if err := j.hireWorkers(); err != nil {
		return err
	}
	groups := j.Suite.Groups
	u, err := j.build(ctx, groups)
	if err != nil {
		return err
	}
	if u.failure != nil && (u.failure.InSubmission || !j.Options.AllowFallback || len(groups) == 1) {
		j.record.note(feedback.CompilationError, j.compilationMessages(*u.failure, groups), u.failure.Annotations)
		j.assign(u, groups)
		return nil
	}
	return j.settle(ctx, u, groups)
}

func (j *judgement) assign(u *unit, groups []*dsl.Group) {
	for _, group := range groups {
		j.units[group] = u
	}
}

// settle gives each of the groups, for which u was built, its harness or its failure.
func (j *judgement) settle(ctx context.Context, u *unit, groups []*dsl.Group) error {
	j.assign(u, groups)
	if u.failure == nil {
		return nil
	}
	// Tabs that call what the compiler found missing need no try of their own.
	var others []*dsl.Group
	for _, group := range groups {
		own := []*dsl.Group{group}
		switch {
		case len(groups) == 1:
			j.record.noteGroup(group, j.compilationMessages(*u.failure, own))
			j.record.note(feedback.CompilationError, nil, u.failure.Annotations)
		case len(j.missingFor(u.failure.Missing, own)) > 0:
			j.record.noteGroup(group, j.compilationMessages(diagnostics.Compilation{Missing: u.failure.Missing}, own))
		default:
			others = append(others, group)
		}
	}
	size := max(len(others), 1)
	if len(others) == len(groups) {
		size = 1
	}
	for part := range slices.Chunk(others, size) {
		retry, err := j.build(ctx, part)
		if err != nil {
			return err
		}
		if err := j.settle(ctx, retry, part); err != nil {
			return err
		}
	}
	return nil
}

func (j *judgement) compilationMessages(failure diagnostics.Compilation, groups []*dsl.Group) []feedback.Message {
	list := []feedback.Message{{Text: j.say.Text("compile.failed")}}
	if !failure.InSubmission {
		list = []feedback.Message{{Text: j.say.Text("compile.harness")}}
		if missing := j.missingFor(failure.Missing, groups); len(missing) > 0 {
			return j.missingMessages(missing)
		}
	}
	if failure.Text != "" {
		list = append(list, feedback.Message{Text: failure.Text, Format: feedback.FormatTrace})
	}
	return list
}

// missingFor returns those of the missing names that the groups use.
func (j *judgement) missingFor(missing []string, groups []*dsl.Group) []string {
	var used []string
	for context := range (&dsl.Suite{Groups: groups}).Contexts() {
		for _, testcase := range context.Testcases {
			used = append(used, j.usedBy(testcase, missing)...)
		}
	}
	slices.Sort(used)
	return slices.Compact(used)
}

// usedBy returns those of the names that a testcase needs the submission to define.
func (j *judgement) usedBy(testcase *dsl.Testcase, names []string) []string {
	var used []string
	if testcase.IsMain() && slices.Contains(names, j.generator.Pack.Syntax.Main) {
		used = append(used, j.generator.Pack.Syntax.Main)
	}
	for node := range testcase.Statement.All() {
		if name := j.generator.Name(node); slices.Contains(names, name) && !slices.Contains(used, name) {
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
