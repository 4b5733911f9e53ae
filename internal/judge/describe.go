package judge

import (
	"cmp"
	"slices"
	"strings"

	"tested/feedback"
	"tested/internal/lang/pack"
	"tested/internal/suite"
	"tested/internal/text/excerpt"
)

// commandQuoting shows a program's arguments as one would type them.
var commandQuoting = pack.Quoting{Delimiter: "'", Bare: `[\w@%+=:,./-]+`, Escapes: map[string]string{"'": `'"'"'`}, Keep: "all"}

// describe starts a context's result with what a student sees of its input.
func (j *judgement) describe(c *suite.Context) (*feedback.Context, error) {
	stdin, err := j.stdin(c.Testcases[0])
	if err != nil {
		return nil, err
	}
	result := &feedback.Context{Description: c.Description}
	var statements []string
	var named, unnamed []feedback.Link
	for _, testcase := range c.Testcases {
		code, err := j.code(testcase)
		if err != nil {
			return nil, atTestcase(testcase, err)
		}
		if code != "" {
			statements = append(statements, code)
		}
		shown := j.shownInput(testcase, code, stdin)
		shown.Text = excerpt.Head(shown.Text, keptSuiteText)
		for _, link := range testcase.Links {
			if shown.Format != "html" && shown.Format != "markdown" && strings.Contains(shown.Text, link.Name) {
				shown.Links = append(shown.Links, feedback.Link(link))
			} else if !slices.Contains(unnamed, feedback.Link(link)) {
				unnamed = append(unnamed, feedback.Link(link))
			}
		}
		named = append(named, shown.Links...)
		result.Testcases = append(result.Testcases, feedback.Testcase{Description: shown})
	}
	if first := c.Testcases[0]; !first.IsMain() && stdin != "" && first.Description.Text == "" {
		result.Testcases[0].Messages = []feedback.Message{{Text: excerpt.Head("stdin:\n"+stdin, keptText), Format: "code"}}
	}
	result.Messages = j.fileList(slices.DeleteFunc(unnamed, func(link feedback.Link) bool { return slices.Contains(named, link) }))
	if j.generator.Pack.Debugger && len(stdin) <= keptSuiteText {
		result.Replay = &feedback.Replay{Statements: strings.Join(statements, "\n"), Stdin: stdin}
	}
	return result, nil
}

// code is a testcase's statement in the submission's language, or nothing for a run of the program.
func (j *judgement) code(testcase *suite.Testcase) (string, error) {
	if testcase.Statement == nil {
		return testcase.Code[j.generator.Pack.Name], nil
	}
	return j.generator.Show(testcase.Statement)
}

func (j *judgement) shownInput(testcase *suite.Testcase, code, stdin string) feedback.Message {
	language := j.generator.Pack
	switch {
	case testcase.Description.Text != "":
		return feedback.Message{Text: testcase.Description.Text, Format: cmp.Or(testcase.Description.Format, "text")}
	case testcase.IsMain():
		return feedback.Message{Text: j.commandLine(testcase, stdin), Format: "console"}
	case testcase.Comment != "":
		code += " " + language.Syntax.Comment + " " + testcase.Comment
	}
	return feedback.Message{Text: code, Format: cmp.Or(language.Syntax.Highlight, language.Name)}
}

// commandLine shows a run of the program; one with nothing but stdin is shown as that.
func (j *judgement) commandLine(testcase *suite.Testcase, stdin string) string {
	line := "$ " + commandQuoting.Quote(j.generator.Namespace)
	for _, argument := range testcase.Arguments {
		line += " " + commandQuoting.Quote(argument)
	}
	switch {
	case testcase.Stdin != nil && testcase.Stdin.Path != "":
		return line + " < " + testcase.Stdin.Path
	case stdin == "":
		return line
	case len(testcase.Arguments) == 0:
		return stdin
	}
	delimiter := "STDIN"
	for strings.Contains(stdin, delimiter) {
		delimiter += "N"
	}
	return line + " << '" + delimiter + "'\n" + strings.TrimSuffix(stdin, "\n") + "\n" + delimiter
}

// fileList links the files that no shown input names.
func (j *judgement) fileList(links []feedback.Link) []feedback.Message {
	if len(links) == 0 {
		return nil
	}
	names := make([]string, len(links))
	for i, link := range links {
		names[i] = link.Name
	}
	return []feedback.Message{{Text: j.say.Text("feedback.files", "files", strings.Join(names, ", ")), Links: links}}
}
