package moe

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"

	"tested/internal/suite"
	"tested/internal/text/files"
	"tested/internal/text/textio"
)

// maxValueBytes lets a value fit in a command's environment.
const maxValueBytes = 64 << 10

func readText(path string) (string, error) {
	data, err := files.Read(path, files.MaxSettings)
	return textio.File(data), err
}

// sourceFile takes the assignments of a file, whose name starts from the task's folder.
func (r *reader) sourceFile(s scope, name string, required bool) {
	path := name
	if filepath.IsAbs(name) {
		name, _ = filepath.Rel(r.dir, name)
	} else {
		path = filepath.Join(r.dir, name)
	}
	if text, err := readText(path); err == nil {
		r.source(s, name, text)
	} else if required || !errors.Is(err, fs.ErrNotExist) {
		r.errorf(suite.Position{File: name}, "cannot read the file: %v", err)
	}
}

func (r *reader) source(s scope, name, text string) {
	at := func(pos syntax.Pos) suite.Position {
		return suite.Position{File: name, Line: int(pos.Line()), Column: int(pos.Col())}
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if mistake, ok := errors.AsType[syntax.ParseError](err); ok {
		r.errorf(at(mistake.Pos), "%s", mistake.Text)
		return
	} else if err != nil {
		r.errorf(suite.Position{File: name}, "%v", err)
		return
	}
	for _, statement := range file.Stmts {
		assignments, ok := assignmentsOf(statement)
		if !ok {
			line, _, _ := strings.Cut(text[statement.Pos().Offset():statement.End().Offset()], "\n")
			r.errorf(at(statement.Pos()), "got %.60q, want NAME=value: this file is read, and never run", line)
		}
		for _, assignment := range assignments {
			if assignment.Naked {
				continue
			}
			if value, err := r.valueOf(s, assignment); err != nil {
				r.errorf(at(assignment.Pos()), "%s: %v", assignment.Name.Value, err)
			} else {
				r.assign(s, variable{assignment.Name.Value, value, at(assignment.Pos())})
			}
		}
	}
}

func assignmentsOf(statement *syntax.Stmt) (_ []*syntax.Assign, ok bool) {
	if len(statement.Redirs) > 0 || statement.Background {
		return nil, false
	}
	switch command := statement.Cmd.(type) {
	case *syntax.CallExpr:
		if len(command.Args) == 0 {
			return command.Assigns, true
		}
	case *syntax.DeclClause:
		return command.Args, true
	}
	return nil, false
}

// valueOf gives the items of an array a line each.
func (r *reader) valueOf(s scope, assignment *syntax.Assign) (value string, err error) {
	settings := r.expansion(s)
	earlier := s[assignment.Name.Value].value
	switch {
	case assignment.Index != nil:
		return "", errors.New("got an item of an array, want a whole value")
	case assignment.Array != nil:
		var words []*syntax.Word
		for _, item := range assignment.Array.Elems {
			if item.Value != nil {
				words = append(words, item.Value)
			}
		}
		var items []string
		items, err = expand.Fields(settings, words...)
		value, earlier = strings.Join(items, "\n"), earlier+"\n"
	case assignment.Value != nil:
		value, err = expand.Literal(settings, unescaped(assignment.Value))
	}
	if assignment.Append {
		value = earlier + value
	}
	if len(value) > maxValueBytes {
		return "", fmt.Errorf("the value is longer than %d KiB", maxValueBytes>>10)
	}
	return value, err
}

// unescaped takes the backslashes out of what is not quoted, as in 'it'\”s', which expand.Literal leaves in.
func unescaped(word *syntax.Word) *syntax.Word {
	for i, part := range word.Parts {
		if literal, ok := part.(*syntax.Lit); ok && strings.Contains(literal.Value, `\`) {
			pieces := strings.Split(literal.Value, `\\`)
			for at := range pieces {
				pieces[at] = strings.ReplaceAll(pieces[at], `\`, "")
			}
			word.Parts[i] = &syntax.SglQuoted{Value: strings.Join(pieces, `\`)}
		}
	}
	return word
}

func (r *reader) expansion(s scope) *expand.Config {
	environment := expand.FuncEnviron(func(name string) string {
		r.used[name] = true
		if _, set := s[name]; !set && slices.Contains(lateVariables, name) {
			return "${" + name + "}"
		}
		return s[name].value
	})
	return &expand.Config{
		Env:       environment,
		CmdSubst:  func(out io.Writer, command *syntax.CmdSubst) error { return r.substitute(s, out, command) },
		ProcSubst: func(*syntax.ProcSubst) (string, error) { return "", errCommand },
	}
}

var errCommand = errors.New(`got a command to run, want at most "seq" of whole numbers or "echo": this file is read, and never run`)

// substitute works out the two commands with which tasks list their tests.
func (r *reader) substitute(s scope, out io.Writer, command *syntax.CmdSubst) error {
	if len(command.Stmts) != 1 || len(command.Stmts[0].Redirs) > 0 {
		return errCommand
	}
	call, ok := command.Stmts[0].Cmd.(*syntax.CallExpr)
	if !ok {
		return errCommand
	}
	words, err := expand.Fields(r.expansion(s), call.Args...)
	switch {
	case err != nil:
	case len(words) > 1 && words[0] == "echo" && !strings.HasPrefix(words[1], "-"):
		_, err = io.WriteString(out, strings.Join(words[1:], " "))
	case len(words) > 1 && words[0] == "seq":
		err = sequence(out, words[1:])
	default:
		err = errCommand
	}
	return err
}

func sequence(out io.Writer, arguments []string) error {
	padded := arguments[0] == "-w"
	if padded {
		arguments = arguments[1:]
	}
	var numbers []int
	width := 0
	for _, argument := range arguments {
		number, err := strconv.ParseUint(argument, 10, 31)
		if err != nil {
			return errCommand
		}
		if numbers = append(numbers, int(number)); padded {
			width = max(width, len(argument))
		}
	}
	for len(numbers) == 1 || len(numbers) == 2 {
		numbers = slices.Insert(numbers, len(numbers)-1, 1)
	}
	if len(numbers) != 3 || numbers[1] == 0 {
		return errCommand
	}
	for number, written := numbers[0], 0; number <= numbers[2] && written <= maxValueBytes+1; number += numbers[1] {
		count, err := fmt.Fprintf(out, "%0*d\n", width, number)
		if written += count; err != nil {
			return err
		}
	}
	return nil
}
