package record

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"tested/feedback"
	"tested/internal/judge/oracle"
	"tested/internal/lang/diagnostics"
	"tested/internal/report/phrase"
	"tested/internal/suite"
	"tested/internal/suite/expr"
)

// planner decides what to write for each test that failed.
type planner struct {
	*source
	update      bool
	diagnostics diagnostics.Reader
	// endsLines is unset if the suite may have told the reader to leave output's line ends alone.
	endsLines bool
}

// plan returns, by a testcase's number, its changes and why they will not make it pass.
func (p planner) plan(trials []trial) (map[int][]change, map[int]string) {
	p.endsLines = !strings.Contains(p.text, "normalizeTrailingNewlines")
	changes, reasons := map[int][]change{}, map[int]string{}
	// An alias puts one map in several testcases.
	done := map[*yaml.Node]bool{}
	for at, t := range trials {
		m := p.maps[[2]int{t.Pos.Line, t.Pos.Column}]
		if t.result.Verdict() == feedback.OK || done[m] {
			continue
		}
		if m == nil || p.crashed(t) {
			reasons[at] = "not recorded: " + phrase.TestcaseCause(t.result)
			continue
		}
		done[m] = true
		for _, test := range t.result.Tests {
			if test.Status == feedback.Correct {
				continue
			}
			if c, err := p.change(m, t, test.Channel); err != nil {
				reasons[at] = fmt.Sprintf("%s: %s; %v", test.Channel, phrase.TestCause(test), err)
			} else {
				c.channel = test.Channel
				changes[at] = append(changes[at], c)
			}
		}
		if changes[at] != nil && t.IsMain() && t.last && t.ExitCode == nil && t.seen.ExitCode != 0 {
			changes[at] = append(changes[at], change{m, "exit_code", spelling{Flow: strconv.Itoa(t.seen.ExitCode)}, "exit code"})
		}
	}
	return changes, reasons
}

// crashed tells a solution that is broken from one that raises an exception on purpose.
func (p planner) crashed(t trial) bool {
	verdict, complaint := t.result.Verdict(), t.seen.Stderr
	if verdict != feedback.WA && verdict != feedback.RE || t.seen.Unfinished != feedback.Correct || t.seen.ExitCode < 0 {
		return true
	}
	if thrown := t.seen.Exception; thrown != nil && t.Exception.Expect == suite.Empty {
		if t.Return.Expect != suite.Empty || t.Stdout.Expect == suite.Checked || t.Dialogue != nil {
			return true // it should have given a result, or is only a step towards one
		}
		complaint += "\n" + thrown.Message
	}
	return len(p.diagnostics.Missing(complaint)) > 0 || slices.ContainsFunc(t.result.Tests, isTrace)
}

// isTrace recognises a crash that a language reports on stderr alone.
func isTrace(test feedback.Test) bool {
	return test.Channel == "stderr" && slices.ContainsFunc(test.Messages, func(m feedback.Message) bool { return m.Format == feedback.FormatTrace })
}

var (
	errNeedsUpdate = errors.New("--update replaces what is expected")
	errByHand      = errors.New("change this one by hand")
)

// change returns what makes one channel of the testcase m pass.
func (p planner) change(m *yaml.Node, t trial, channel string) (c change, err error) {
	c = change{in: m, key: strings.ReplaceAll(channel, " ", "_")}
	_, old := entry(m, c.key)
	var given bool
	switch channel {
	case "stdout":
		given, err = t.Stdout.Expect != suite.Empty, p.output(&c, t.Stdout, t.seen.Stdout)
	case "stderr":
		given, err = t.Stderr.Expect != suite.Empty, p.output(&c, t.Stderr, t.seen.AllStderr(t.Testcase))
	case oracle.DialogueChannel:
		if t.Dialogue == nil {
			return c, errByHand // a file of that name
		}
		given, err = p.dialogue(&c, t)
	case "return":
		// "return:" is a place to fill in; "return: null" expects nothing.
		given = t.Return.Expect != suite.Empty || old != nil && old.Value != ""
		given = given && !onlyNamesFields(old)
		if t.Return.Custom != nil || t.Return.Specific != nil || t.seen.Value == nil || t.seen.Value.Type.Basic() == expr.Nothing {
			return c, errByHand
		}
		c.value, err = value(t.seen.Value)
		if old != nil && old.Tag == "!oracle" {
			c.in, c.key = old, "value"
		}
	case "exception":
		if given = t.Exception.Expect != suite.Empty; t.seen.Exception == nil || t.Exception.Types != nil {
			return c, errByHand
		}
		c.value = quoted(t.seen.Exception.Message)
	case "exit code":
		given, c.value = true, spelling{Flow: strconv.Itoa(t.seen.ExitCode)}
	default:
		return c, errByHand
	}
	switch {
	case err != nil:
	case old != nil && hasAnchor(old):
		err = errors.New("it has an anchor, so " + errByHand.Error())
	case given && !p.update:
		err = errNeedsUpdate
	}
	return c, err
}

// output keeps the options that an author has put beside expected text.
func (p planner) output(c *change, expected suite.TextChannel, text string) error {
	_, old := entry(c.in, c.key)
	switch data, _ := entry(old, "data"); {
	case expected.Custom != nil, !utf8.ValidString(text), old != nil && old.Alias != nil && old.Alias.Kind == yaml.MappingNode:
		return errByHand
	case data != nil:
		c.in, c.key, c.value = old, "data", quoted(text)
	default:
		c.value = output(text, p.endsLines)
	}
	return nil
}

// onlyNamesFields recognises "!fields {value: , next: }", which is a place to fill in.
func onlyNamesFields(n *yaml.Node) bool {
	if n == nil || n.Tag != "!fields" {
		return false
	}
	for i := 1; i < len(n.Content); i += 2 {
		if n.Content[i].ShortTag() != "!!null" || n.Content[i].Value != "" {
			return false
		}
	}
	return true
}

func hasAnchor(n *yaml.Node) bool { return n.Anchor != "" || slices.ContainsFunc(n.Content, hasAnchor) }
