package judge

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"tested/feedback"
	"tested/internal/format/config"
	"tested/internal/judge/oracle"
	"tested/internal/lang/diagnostics"
	"tested/internal/lang/render"
	"tested/internal/suite"
	"tested/internal/text/excerpt"
)

// narrator puts the contexts of a suite into words, in one programming language.
type narrator struct {
	*site
	generator *render.Generator
	oracles   *oracle.Oracles
}

func newNarrator(at *site, g *render.Generator, scratch, box string) narrator {
	return narrator{at, g, &oracle.Oracles{
		Generator: g, Diagnostics: diagnostics.Reader{Rules: g.Pack.Diagnostics, Submission: g.Submission, Scratch: scratch, Box: box},
		Say: at.say, Resources: at.resources, Hints: at.plan.options.Hints, Subtypes: at.plan.options.Conventions == config.NativeConventions,
	}}
}

// describe starts a context's result with what a student sees of its input.
func (n narrator) describe(c *suite.Context) (*feedback.Context, error) {
	if first := c.Testcases[0]; !c.RunsInHarness() {
		title := feedback.Message{Text: first.Description.Text, Format: "text"}
		if first.Rule != nil {
			title.Text = n.ruleTitle(first.Rule)
		}
		return &feedback.Context{Testcases: []feedback.Testcase{{Description: title}}}, nil
	}
	stdin, err := n.shownStdin(c.Testcases[0])
	if err != nil {
		return nil, err
	}
	result := &feedback.Context{Description: c.Description}
	var statements []string
	var unnamed []feedback.Link
	// listed holds the links that the list of files need not repeat.
	listed := map[feedback.Link]bool{}
	for _, testcase := range c.Testcases {
		code, err := n.code(testcase)
		if err != nil {
			return nil, atTestcase(testcase, err)
		}
		if code != "" {
			statements = append(statements, code)
		}
		shown := n.shownInput(testcase, code, stdin)
		shown.Text = excerpt.Head(shown.Text, keptSuiteText)
		for _, link := range testcase.Links {
			if shown.Format != "html" && shown.Format != "markdown" && strings.Contains(shown.Text, link.Name) {
				shown.Links, listed[feedback.Link(link)] = append(shown.Links, feedback.Link(link)), true
			} else {
				unnamed = append(unnamed, feedback.Link(link))
			}
		}
		result.Testcases = append(result.Testcases, feedback.Testcase{Description: shown})
	}
	if first := c.Testcases[0]; !first.IsMain() && stdin != "" && first.Description.Text == "" {
		result.Testcases[0].Messages = []feedback.Message{{Text: excerpt.Head(n.say.Text("input.label")+"\n"+stdin, keptText), Format: "code"}}
	}
	result.Messages = n.fileList(slices.DeleteFunc(unnamed, func(link feedback.Link) bool {
		repeated := listed[link]
		listed[link] = true
		return repeated
	}))
	for _, testcase := range c.Testcases {
		stdin += strings.Join(testcase.Dialogue.Inputs(), "")
	}
	if n.generator.Pack.Debugger && len(stdin) <= keptSuiteText {
		result.Replay = &feedback.Replay{Statements: strings.Join(statements, "\n"), Stdin: stdin}
	}
	return result, nil
}

// shownStdin returns a context's input as text. Of a validator's data, which may be of any size, it returns the start.
func (n narrator) shownStdin(first *suite.Testcase) (text string, err error) {
	if first.Validator != nil {
		text, err = n.resources.Head(stdinOf(first), shownData)
	} else {
		text, err = n.resources.Text(stdinOf(first))
	}
	return text, atTestcase(first, err)
}

// redescribed returns another context's result as that of c.
func (n narrator) redescribed(c *suite.Context, other *feedback.Context) *feedback.Context {
	result := *other
	result.Description, result.Testcases = c.Description, slices.Clone(other.Testcases)
	if own, err := n.describe(c); err == nil && len(own.Testcases) == len(result.Testcases) {
		for i := range own.Testcases {
			result.Testcases[i].Description = own.Testcases[i].Description
		}
	}
	return &result
}

// code is a testcase's statement in the submission's language, or nothing for a run of the program.
func (n narrator) code(testcase *suite.Testcase) (string, error) {
	if testcase.Statement == nil {
		return testcase.Code[n.generator.Pack.Name], nil
	}
	return n.generator.Show(testcase.Statement)
}

func (n narrator) shownInput(testcase *suite.Testcase, code, stdin string) feedback.Message {
	language := n.generator.Pack
	switch {
	case testcase.Description.Text != "":
		return feedback.Message{Text: testcase.Description.Text, Format: cmp.Or(testcase.Description.Format, "text")}
	case testcase.IsMain():
		return feedback.Message{Text: n.commandLine(testcase, stdin) + n.typedInputs(testcase.Dialogue), Format: "console"}
	case testcase.Comment != "":
		code += " " + language.Syntax.Comment + " " + testcase.Comment
	}
	return feedback.Message{Text: code, Format: cmp.Or(language.Syntax.Highlight, language.Name)}
}

// commandLine shows a run of the program; one with nothing but stdin is shown as that.
func (n narrator) commandLine(testcase *suite.Testcase, stdin string) string {
	if stdin != "" && len(testcase.Arguments) == 0 && (testcase.Stdin == nil || testcase.Stdin.Path == "") {
		return stdin
	}
	return n.generator.ShowRun(testcase, stdin)
}

// fileList links the files that no shown input names.
func (n narrator) fileList(links []feedback.Link) []feedback.Message {
	if len(links) == 0 {
		return nil
	}
	names := make([]string, len(links))
	for i, link := range links {
		names[i] = link.Name
	}
	return []feedback.Message{{Text: n.say.Text("feedback.files", "files", strings.Join(names, ", ")), Links: links}}
}

func markNotRun(testcase *feedback.Testcase, status feedback.Status, why string) {
	testcase.NotRun, testcase.Status = true, status
	testcase.Messages = append(testcase.Messages, feedback.Message{Text: why})
}

// notRun is the result of a context that was never begun. It shows what it can, and why if that is given.
func (n narrator) notRun(c *suite.Context, status feedback.Status, why string) *feedback.Context {
	result := &feedback.Context{Description: c.Description, Testcases: make([]feedback.Testcase, len(c.Testcases))}
	err := guarded(func() error {
		described, err := n.describe(c)
		if err != nil {
			return err
		}
		result = described
		for i, testcase := range c.Testcases {
			if testcase.Validator != nil || !c.RunsInHarness() {
				continue
			}
			if err := n.addTests(context.Background(), &result.Testcases[i], testcase, oracle.Observed{Unfinished: feedback.Wrong}); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		n.log.Info("a context that was not run cannot be shown in full", "cause", err)
	}
	for i := range result.Testcases {
		markNotRun(&result.Testcases[i], status, cmp.Or(why, n.say.Text("run.skipped")))
	}
	result.Status = status
	return result
}
