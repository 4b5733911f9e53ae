package statement

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"tested/internal/suite"
)

const shellPrompt = "$"

// session shows testcases of a suite as a console would, in a block that Dodona colours as one.
func (w *writer) session(s *suite.Suite, testcases []*suite.Testcase) (string, error) {
	if unavailable := s.Variants.Unavailable; len(unavailable) > 0 {
		return "", unavailable[0]
	}
	own, err := w.code.Optional("prompt", nil)
	if err != nil {
		return "", err
	}
	var parts, prompts []string
	for _, testcase := range testcases {
		prompt := cmp.Or(own, ">")
		if testcase.IsMain() {
			prompt = shellPrompt
		}
		if !slices.Contains(prompts, prompt) {
			prompts = append(prompts, prompt)
		}
		input, inputErr := w.input(testcase, prompt)
		output, outputErr := w.output(testcase)
		if err := cmp.Or(inputErr, outputErr); err != nil {
			return "", suite.Problemf(testcase.Pos, "%v", err)
		}
		parts = append(append(parts, input), output...)
	}
	info := fmt.Sprintf("console?lang=%s&prompt=%s", w.highlight(), strings.Join(prompts, ","))
	return fenced(info, strings.TrimSuffix(strings.Join(parts, "\n"), "\n")), nil
}

// input is what one types: a statement and then what it reads, or a command.
func (w *writer) input(t *suite.Testcase, prompt string) (code string, err error) {
	if t.Random != nil {
		return "", errors.New("a random test cannot be an example, since it has no values to show")
	}
	if t.Description.Text != "" {
		return prompt + " " + strings.TrimSuffix(t.Description.Text, "\n"), nil
	}
	var stdin string
	// A command names the file that it reads.
	if t.Stdin != nil && (!t.IsMain() || t.Stdin.Path == "") {
		if stdin, err = w.content(t.Stdin.Content); err != nil {
			return "", err
		}
	}
	switch own, given := t.Code[w.code.Pack.Name]; {
	case t.IsMain():
		return w.code.ShowRun(t, stdin), nil
	case t.Statement != nil:
		code, err = w.show(t.Statement, t.Comment)
	case given:
		code = strings.TrimSuffix(own, "\n")
	default:
		err = fmt.Errorf("this testcase has no code for %s", w.code.Pack.Title)
	}
	return strings.TrimSuffix(prompt+" "+code+"\n"+stdin, "\n"), err
}

// output has a part for each channel on which something is expected.
func (w *writer) output(t *suite.Testcase) (parts []string, _ error) {
	var problems []error
	add := func(part string, err error) {
		if problems = append(problems, err); part != "" {
			parts = append(parts, part)
		}
	}
	if t.Dialogue != nil {
		add(w.dialogue(t.Dialogue))
	}
	for _, channel := range []suite.TextChannel{t.Stdout, t.Stderr} {
		if channel.Expect == suite.Checked {
			add(w.expectedText(channel.Content, channel.Options))
		}
	}
	for _, file := range t.Files.Expected {
		text, err := w.expectedText(file.Content, t.Files.Options)
		add("--- "+file.Path+" ---\n"+text, err)
	}
	if t.Exception.Expect == suite.Checked {
		add(w.exception(t.Exception))
	}
	if t.Return.Expect == suite.Checked && t.Return.Value != nil {
		add(w.show(t.Return.Value, ""))
	}
	if t.ExitCode != nil && *t.ExitCode != 0 {
		add(strconv.Itoa(*t.ExitCode), nil)
	}
	return parts, cmp.Or(problems...)
}

// dialogue reads as on a terminal, with each input after its prompt.
func (w *writer) dialogue(d *suite.Dialogue) (text string, err error) {
	write := func(channels ...suite.TextChannel) {
		for _, channel := range channels {
			part, partErr := w.expectedText(channel.Content, channel.Options)
			text, err = text+part, cmp.Or(err, partErr)
		}
	}
	for _, turn := range d.Turns {
		if write(turn.Output...); turn.Prompt != nil {
			write(*turn.Prompt)
		}
		text += turn.Input
	}
	write(d.End...)
	return text, err
}

// expectedText leaves out what feedback hides, and a pattern, which no program prints.
func (w *writer) expectedText(content suite.Content, options suite.TextOptions) (string, error) {
	if options.HideExpected || options.Match == suite.MatchRegex || options.Match == suite.MatchAnything {
		return "…\n", nil
	}
	return w.content(content)
}

func (w *writer) content(c suite.Content) (string, error) {
	if c.Source == "" {
		return c.Text, nil
	}
	return course{w.Course}.read(filepath.Join(w.Resources, c.Source))
}

func (w *writer) exception(expected suite.ExceptionChannel) (string, error) {
	usual, err := w.code.Optional("exception name", nil)
	text := cmp.Or(expected.Types[w.code.Pack.Name], usual, "Exception")
	if expected.Message != nil && *expected.Message != "" {
		text += ": " + strings.TrimSuffix(*expected.Message, "\n")
	}
	return text + "\n", err
}
