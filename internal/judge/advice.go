package judge

import (
	"slices"

	"tested/feedback"
	"tested/internal/judge/harness"
	"tested/internal/lang/diagnostics"
	"tested/internal/suite"
	"tested/internal/suite/expr"
	"tested/internal/text/excerpt"
	"tested/internal/text/spell"
)

// compilationMessages tell a student why the harness for some contexts did not compile.
func (en *entrant) compilationMessages(failure diagnostics.Compilation, contexts []*suite.Context) []feedback.Message {
	list := []feedback.Message{{Text: en.say.Text("compile.failed")}}
	if !failure.InSubmission {
		list = []feedback.Message{{Text: en.say.Text("compile.harness")}}
		if missing := en.missingFor(failure.Missing, contexts); len(missing) > 0 {
			return en.missingMessages(missing)
		}
	}
	if failure.Text != "" {
		list = append(list, feedback.Message{Text: failure.Text, Format: feedback.FormatTrace})
	}
	return append(list, en.habitHints(failure.Text)...)
}

// advice tells a student what may lie behind a testcase that failed.
func (en *entrant) advice(testcase *suite.Testcase, step harness.Step) []feedback.Message {
	stderr := excerpt.Head(step.Stderr, keptText)
	plain, typed := stderr, stderr
	if e := step.Exception; e != nil {
		message := excerpt.Head(e.Message, keptText)
		plain, typed = stderr+"\n"+message, stderr+"\n"+e.Type+": "+message
	}
	var list []feedback.Message
	if plain != "" {
		// A language without a compiler finds out only now that a name is missing.
		list = en.missingMessages(en.usedBy(testcase, en.oracles.Diagnostics.Missing(plain)))
	}
	list = append(list, en.habitHints(typed)...)
	if hint := testcase.Hint; hint.Text != "" {
		list = append(list, feedback.Message{Text: hint.Text, Format: hint.Format})
	}
	return list
}

// missingFor returns those of the missing names that the contexts use.
func (en *entrant) missingFor(missing []string, contexts []*suite.Context) []string {
	var used []string
	for _, context := range contexts {
		for _, testcase := range context.Testcases {
			used = append(used, en.usedBy(testcase, missing)...)
		}
	}
	slices.Sort(used)
	return slices.Compact(used)
}

// usedBy returns those of the names that a testcase needs the submission to define.
func (en *entrant) usedBy(testcase *suite.Testcase, names []string) []string {
	var used []string
	if main := en.generator.Pack.Syntax.Main; testcase.IsMain() && slices.Contains(names, main) {
		used = append(used, main)
	}
	for node := range testcase.Statement.All() {
		if name := en.generator.Name(node); node.Kind != expr.Variable && slices.Contains(names, name) && !slices.Contains(used, name) {
			used = append(used, name)
		}
	}
	return used
}

func (en *entrant) missingMessages(names []string) []feedback.Message {
	var list []feedback.Message
	for _, name := range names {
		text := en.say.Text("name.missing", "name", name)
		defined := slices.DeleteFunc(en.setting.Source.Definitions(), func(other string) bool { return other == name })
		if nearest := spell.Nearest(name, defined); nearest != "" {
			text += " " + en.say.Text("name.nearest", "nearest", nearest)
		}
		list = append(list, feedback.Message{Text: text})
	}
	return list
}

// habitHints name the habits of Python TESTed that a failure with this text looks like.
func (en *entrant) habitHints(failure string) (list []feedback.Message) {
	if en.setting.Native || !en.plan.options.Hints || en.plan.strategy.standsAlone() || len(en.generator.Pack.Diagnostics.Habits) == 0 {
		return nil
	}
	for _, hint := range en.oracles.Diagnostics.HabitHints(en.setting.Source.Code(), failure, en.naturalLanguage) {
		list = append(list, feedback.Message{Text: hint})
	}
	return list
}

// warningMessages show what the compiler warned of, for a program that has crashed.
func (en *entrant) warningMessages(u *unit) []feedback.Message {
	if u == nil {
		return nil
	}
	warnings := en.oracles.Diagnostics.Warnings(u.output)
	if warnings == "" {
		return nil
	}
	return []feedback.Message{{Text: en.say.Text("compile.warned")}, {Text: warnings, Format: feedback.FormatTrace}}
}
