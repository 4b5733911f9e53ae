package statement

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"tested/internal/format/yamlsuite"
	"tested/internal/suite"
	"tested/internal/suite/expr"
	"tested/internal/text/jinja"
)

// Block is a "dsl" block: a suite that a statement shows as a session.
type Block struct {
	// Pos is that of its opening fence.
	Pos  suite.Position
	Text string
}

// Suite reads the block. Its problems have their place in the template.
func (b Block) Suite(languages suite.Languages) (*suite.Suite, error) {
	return yamlsuite.ParseFor(b.Pos.File, strings.Repeat("\n", b.Pos.Line)+b.Text, languages)
}

// fenceMark surrounds the number by which a fence tells where it stood before the template was filled in.
const fenceMark = "\uFDD2"

var markdown = sync.OnceValue(func() (p struct{ special, mark, opening, item *regexp.Regexp }) {
	const bullet = `(?:[-*+]|\d{1,9}[.)])[ \t]`
	p.special = regexp.MustCompile("(?:```|~~~)[ \t]*(?:dsl|tested)\\b")
	p.mark = regexp.MustCompile(fenceMark + `(\d+)` + fenceMark)
	p.opening = regexp.MustCompile(`^((?:[ \t>]|` + bullet + ")*)(?:(```+)([^`]*)|(~~~+)(.*\n?))$")
	p.item = regexp.MustCompile(`^[ \t>]*` + bullet)
	return p
})

func (w *writer) markFences(text string, at jinja.Place) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		if found := markdown().special.FindStringIndex(line); found != nil {
			line = line[:found[1]] + fenceMark + strconv.Itoa(len(w.fences)) + fenceMark + line[found[1]:]
			w.fences = append(w.fences, suite.Position{File: at.File, Line: at.Line})
		}
		out.WriteString(line)
		at.Line++
	}
	return out.String()
}

// unmarked returns a line without its mark, and the place that this stands for.
func (w *writer) unmarked(line string) (string, suite.Position) {
	pos := suite.Position{File: w.Path}
	if found := markdown().mark.FindStringSubmatch(line); found != nil {
		if number, err := strconv.Atoi(found[1]); err == nil && number < len(w.fences) {
			pos = w.fences[number]
		}
		line = markdown().mark.ReplaceAllString(line, "")
	}
	return line, pos
}

// fence is a fenced block of Markdown.
type fence struct {
	pos suite.Position
	// lead stands before its first line, in a list or quote, and margin before the others.
	lead, margin string
	marker, kind string
	body         []string
}

func (f *fence) isSpecial() bool { return f.kind == "dsl" || f.kind == "tested" }

// openFence returns nil for a line that opens none.
func openFence(line string, pos suite.Position, inList bool) *fence {
	found := markdown().opening.FindStringSubmatch(line)
	// Outside a list, such an indentation makes the line code itself.
	if found == nil || !inList && (strings.HasPrefix(line, "    ") || strings.HasPrefix(line, "\t")) {
		return nil
	}
	f := &fence{pos: pos, lead: found[1], marker: found[2] + found[4]}
	if words := strings.Fields(found[3] + found[5]); len(words) > 0 {
		f.kind = words[0]
	}
	f.margin = strings.Map(func(r rune) rune {
		if r == '>' || r == '\t' {
			return r
		}
		return ' '
	}, f.lead)
	return f
}

// take reads a further line, and reports whether it closes the block.
func (f *fence) take(line string) (closes bool) {
	for _, r := range f.margin {
		line = strings.TrimPrefix(line, string(r))
	}
	bare := strings.TrimSpace(line)
	if strings.HasPrefix(bare, f.marker) && strings.Trim(bare, f.marker[:1]) == "" && !strings.HasPrefix(line, "    ") {
		return true
	}
	f.body = append(f.body, strings.TrimSuffix(line, "\n"))
	return false
}

// replaceBlocks converts the special blocks in place. It parses no other Markdown, since Dodona's is not CommonMark.
func (w *writer) replaceBlocks(text string) (string, error) {
	var out strings.Builder
	var open *fence
	var problems []error
	inList := false
	for marked := range strings.Lines(text) {
		line, pos := w.unmarked(marked)
		current, closes := open, false
		if open == nil {
			inList = markdown().item.MatchString(line) || inList && strings.ContainsAny(line[:min(1, len(line))], " \t\n")
			open = openFence(line, pos, inList)
			current = open
		} else if closes = open.take(line); closes {
			open = nil
		}
		switch {
		case current == nil || !current.isSpecial():
			out.WriteString(line)
		case closes:
			block, err := w.convert(current)
			problems = append(problems, err)
			out.WriteString(current.lead + strings.ReplaceAll(block, "\n", "\n"+current.margin) + line[len(strings.TrimSuffix(line, "\n")):])
		}
	}
	if open != nil && open.isSpecial() {
		problems = append(problems, suite.Problemf(open.pos, "this %s block has no closing %s", open.kind, open.marker))
	}
	return out.String(), errors.Join(problems...)
}

func (w *writer) convert(f *fence) (string, error) {
	if f.kind == "dsl" {
		block := Block{f.pos, strings.Join(f.body, "\n") + "\n"}
		s, err := block.Suite(w.Languages)
		if err != nil {
			return "", err
		}
		w.blocks = append(w.blocks, block)
		var testcases []*suite.Testcase
		for context := range s.Contexts() {
			if context.Secret {
				return "", suite.Problemf(context.Pos, "a secret test cannot be an example, since the statement would show it")
			}
			testcases = append(testcases, context.Testcases...)
		}
		return w.session(s, testcases)
	}
	var scope expr.Scope
	var problems []error
	lines := make([]string, len(f.body))
	for i, line := range f.body {
		if strings.TrimSpace(line) == "" {
			continue
		}
		var err error
		if lines[i], err = w.translate(line, &scope); err != nil {
			problems = append(problems, suite.Problemf(suite.Position{File: f.pos.File, Line: f.pos.Line + 1 + i}, "%v", err))
		}
	}
	return fenced(w.highlight(), strings.Join(lines, "\n")), errors.Join(problems...)
}

// highlight is the name by which platforms colour the language.
func (w *writer) highlight() string { return cmp.Or(w.code.Pack.Syntax.Highlight, w.code.Pack.Name) }

// fenced returns a block that nothing in its body can close, without a line end after it.
func fenced(info, body string) string {
	marker := "```"
	for run := range strings.FieldsFuncSeq(body, func(r rune) bool { return r != '`' }) {
		if len(run) >= len(marker) {
			marker = run + "`"
		}
	}
	return fmt.Sprintf("%s%s\n%s\n%[1]s", marker, info, body)
}
