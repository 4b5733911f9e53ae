package judge

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"tested/feedback"
	"tested/internal/judge/rules"
	"tested/internal/lang/pack"
	"tested/internal/sandbox"
	"tested/internal/suite"
	"tested/internal/suite/expr"
)

// mostBreaches bounds the places that are shown for one rule.
const mostBreaches = 10

// inspection examines a context by holding the submission's code to a rule. None of that code runs.
type inspection struct{ *trial }

func (inspection) run(context.Context) error      { return nil }
func (inspection) close()                         {}
func (inspection) output() (io.ReadCloser, error) { return io.NopCloser(strings.NewReader("")), nil }

func (t inspection) judge(ctx context.Context, result *feedback.Context) error {
	facts, err := t.facts.Get(ctx, struct{}{}, func() (*rules.Facts, error) { return t.gatherFacts(ctx) })
	if err != nil {
		return err
	}
	rule, into := t.first().Rule, &result.Testcases[0]
	breaches := rules.Checker{Facts: facts, Spell: t.generator.Pack.Naming.Function.Apply, Asked: t.plan.asksFor}.Check(rule)
	if len(breaches) == 0 {
		return nil
	}
	if into.Status = feedback.Wrong; rule.Message != "" {
		into.Messages = []feedback.Message{{Text: rule.Message}}
	}
	for _, breach := range breaches[:min(len(breaches), mostBreaches)] {
		text := t.breachText(rule, breach)
		if breach.File == t.generator.Submission && breach.Line > 0 && !t.context.Secret {
			t.annotations = append(t.annotations, feedback.Annotation{Line: breach.Line, Severity: "error", Text: cmp.Or(rule.Message, t.ruleTitle(rule))})
		}
		into.Messages = append(into.Messages, feedback.Message{Text: text})
	}
	return nil
}

// gatherFacts has the pack's parser, or else its outline, read the student's own files.
func (en *entrant) gatherFacts(ctx context.Context) (*rules.Facts, error) {
	language, main := en.generator.Pack, en.generator.Submission
	names, texts := []string{main}, map[string]string{}
	for _, name := range slices.Sorted(maps.Keys(en.program.Files)) {
		if name != main && !language.Owns(name) && (language.Facts != "" || !pack.Joins(language.Sources, name)) {
			continue
		}
		if texts[filepath.Join("source", name)] = en.program.Files[name]; name != main {
			names = append(names, name)
		}
	}
	if language.Facts == "" {
		return rules.Outline(language, names, en.program.Files), nil
	}
	for name, text := range en.sources {
		if _, replaced := en.program.Files[name]; !replaced {
			texts[filepath.Join("given", name)] = text
		}
	}
	u := en.bareUnit()
	u.Sources = names
	if err := en.builder.WriteBare(u, texts); err != nil {
		return nil, err
	}
	result, err := en.builder.Ask(ctx, language.Facts, u, filepath.Join(u.Dir, "source"))
	if err != nil {
		return nil, fmt.Errorf("reading the code for its rules: %w", err)
	} else if result.Exceeded != sandbox.None {
		status, _ := limitOutcome(result.Exceeded)
		return nil, refuse(status, en.say.Text("rule.limit", "limit", status))
	}
	return rules.Read(result.Stdout)
}

// asksFor reports whether the suite calls a function, or has a rule about it.
func (p *plan) asksFor(name string) bool {
	for context := range p.suite.Contexts() {
		for _, testcase := range context.Testcases {
			if testcase.Rule != nil && testcase.Rule.In == name {
				return true
			}
			for node := range testcase.Statement.All() {
				if node.Kind == expr.Call && node.Name == name {
					return true
				}
			}
		}
	}
	return false
}

// ruleOwner names the code that a rule holds for. A class keeps its capital.
func (n narrator) ruleOwner(rule *suite.Rule) string {
	if rule.In == "" {
		return n.say.Text("rule.everything")
	}
	return n.spelt(rule.In)
}

// spelt puts the last part of a name in the language's convention for functions, if it is written in the suite's.
func (n narrator) spelt(name string) string {
	at := strings.LastIndexAny(name, ".:") + 1
	if own := name[at:]; own == strings.ToLower(own) && strings.Contains(strings.Trim(own, "_"), "_") {
		return name[:at] + n.generator.Pack.Naming.Function.Apply(own)
	}
	return name
}

func (n narrator) ruleTitle(rule *suite.Rule) string {
	key, names := "rule.forbid.", slices.Clone(rule.Names)
	if rule.Required {
		key = "rule.require."
	}
	for i, name := range names {
		if rule.Subject == suite.Calls {
			names[i] = n.spelt(name)
		}
	}
	return n.say.Text(key+string(rule.Subject), "owner", n.ruleOwner(rule), "names", strings.Join(names, ", "))
}

func (n narrator) breachText(rule *suite.Rule, breach rules.Breach) string {
	place, name := n.say.Text("rule.line", "line", breach.Line), breach.Name
	if breach.File != n.generator.Submission {
		place = n.say.Text("rule.file", "line", breach.Line, "file", breach.File)
	}
	if rule.Subject == suite.Calls {
		name = n.spelt(name)
	}
	switch breach.Cause {
	case rules.Undefined:
		return n.say.Text("name.missing", "name", n.ruleOwner(rule))
	case rules.Unreadable:
		return n.say.Text("rule.unreadable", "place", place)
	case rules.Present:
		return n.say.Text("rule.present."+string(rule.Subject), "place", place, "name", name)
	}
	text := n.say.Text("rule.absent."+string(rule.Subject), "name", name)
	if breach.Line > 0 {
		text += " " + n.say.Text("rule.searched", "place", place, "owner", n.ruleOwner(rule))
	}
	return text
}
