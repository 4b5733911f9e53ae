// Package jinja fills in Jinja templates with gonja, and gives each error its file and line.
//
// It sets no limits: a template may loop, recurse or allocate without end. So a
// template that is not trusted belongs in a process of its own.
package jinja

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"sort"
	"strconv"
	"strings"

	"github.com/nikolalohinski/gonja/v2/builtins"
	"github.com/nikolalohinski/gonja/v2/config"
	"github.com/nikolalohinski/gonja/v2/exec"
	"github.com/nikolalohinski/gonja/v2/loaders"
)

// Place is a line of a template, or the whole file if Line is 0.
type Place struct {
	File string
	Line int
}

// Error is a fault in a template.
type Error struct {
	Place
	Err error
}

func (e *Error) Error() string { return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err) }
func (e *Error) Unwrap() error { return e.Err }

// Function is one that templates may call. Lists and tuples reach it as []any, and dictionaries as map[string]any.
type Function func(arguments []any) (any, error)

// Object is a result that prints as Text, and has attributes.
type Object struct {
	Text       string
	Attributes map[string]string
}

func (o Object) String() string { return o.Text }

// GetAttribute is how gonja asks for one.
func (o Object) GetAttribute(name string) (*exec.Value, bool) {
	text, found := o.Attributes[name]
	return exec.AsValue(text), found
}

// Environment is all that a template can reach. It serves one call of Render.
type Environment struct {
	Variables map[string]any
	Functions map[string]Function
	// Find returns the file that a template names in an include, import or extends.
	Find func(name, from string) (file, text string, err error)
	// Edit, if set, may change the text between tags, but not its number of lines.
	Edit func(text string, start Place) string

	sources []source
	// raised is the last error of a function or of Find, of which gonja keeps only the words.
	raised error
}

// source is a template as gonja gets it. Its errors name no file, so each template
// starts with enough empty lines to give it line numbers of its own.
type source struct {
	file, text    string
	before, lines int
}

// Render fills in the text of a file. Every error is an *Error.
func (e *Environment) Render(out io.Writer, file, text string) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = &Error{Place{File: file}, fmt.Errorf("the template cannot be filled in: %v", cause)}
		}
	}()
	if err := e.add(file, text); err != nil {
		return err
	}
	globals := exec.EmptyContext().Update(builtins.GlobalFunctions).Update(exec.NewContext(e.Variables))
	for name, function := range e.Functions {
		globals.Set(name, e.callable(name, function))
	}
	settings := config.New()
	settings.KeepTrailingNewline = true
	template, err := exec.NewTemplate(file, settings, loader{e, file}, &exec.Environment{
		Context: globals, Filters: builtins.Filters, Tests: builtins.Tests, ControlStructures: builtins.ControlStructures, Methods: builtins.Methods,
	})
	if err == nil {
		err = template.Execute(out, nil)
	}
	if err != nil {
		return e.placed(err.Error())
	}
	return nil
}

func (e *Environment) source(file string) (source, bool) {
	for _, s := range e.sources {
		if s.file == file {
			return s, true
		}
	}
	return source{}, false
}

func (e *Environment) add(file, text string) error {
	if _, known := e.source(file); known {
		return nil
	}
	s := source{file: file, lines: strings.Count(text, "\n") + 1}
	if n := len(e.sources); n > 0 {
		s.before = e.sources[n-1].before + e.sources[n-1].lines
	}
	text, err := prepare(file, text, e.Edit)
	s.text = "{#" + strings.Repeat("\n", s.before) + " #}" + text
	if err == nil {
		e.sources = append(e.sources, s)
	}
	return err
}

func (e *Environment) callable(name string, function Function) func(*exec.VarArgs) *exec.Value {
	return func(call *exec.VarArgs) *exec.Value {
		arguments := make([]any, len(call.Args))
		for i, argument := range call.Args {
			arguments[i] = plain(argument)
		}
		result, err := function(arguments)
		if len(call.KwArgs) > 0 {
			err = errors.New("got a named argument, want them in order")
		}
		if err != nil {
			e.raised = fmt.Errorf("%s: %w", name, err)
			return exec.AsValue(e.raised)
		}
		return exec.AsValue(result)
	}
}

func plain(value *exec.Value) any {
	switch {
	case value.IsString():
		return value.String()
	case value.IsList():
		list := make([]any, value.Len())
		for i := range list {
			list[i] = plain(exec.ToValue(value.Index(i)))
		}
		return list
	}
	dictionary, isDictionary := value.Interface().(*exec.Dict)
	if !isDictionary {
		return value.Interface()
	}
	entries := map[string]any{}
	for _, pair := range dictionary.Pairs {
		entries[pair.Key.String()] = plain(pair.Value)
	}
	return entries
}

// placed picks the innermost line and cause from the chain that gonja reports.
func (e *Environment) placed(message string) *Error {
	for _, s := range e.sources {
		message = strings.ReplaceAll(message, s.text, "")
	}
	found := &Error{Place: Place{File: e.sources[0].file}}
	for _, match := range regexp.MustCompile(`(?:at line |\(Line: )([1-9]\d*)`).FindAllStringSubmatch(message, -1) {
		line, _ := strconv.Atoi(match[1])
		s := e.sources[max(0, sort.Search(len(e.sources), func(i int) bool { return e.sources[i].before >= line })-1)]
		found.Place = Place{s.file, line - s.before}
	}
	if e.raised != nil && strings.Contains(message, e.raised.Error()) {
		if inner, isPlaced := errors.AsType[*Error](e.raised); isPlaced {
			return inner
		}
		found.Err = e.raised
		return found
	}
	message = regexp.MustCompile(` \(Line: \d+ Col: \d+, (near .*)\)$`).ReplaceAllString(message, " ($1)")
	message = regexp.MustCompile(`(?s)^.*(?:parse template '': |at line \d+: |\)\): |\]\): |\]\}: )`).ReplaceAllString(message, "")
	found.Err = errors.New(strings.NewReplacer("ControlStructure", "the tag", "controlStructure", "the tag").Replace(message))
	return found
}

// loader takes the place of gonja's own, which reads any file.
type loader struct {
	*Environment
	from string
}

func (l loader) Resolve(name string) (string, error) {
	file, text, err := l.Find(name, l.from)
	if err == nil {
		err = l.add(file, text)
	}
	if err != nil {
		l.raised = err
	}
	return file, err
}

func (l loader) Inherit(file string) (loaders.Loader, error) { return loader{l.Environment, file}, nil }

func (l loader) Read(file string) (io.Reader, error) {
	if _, known := l.source(file); !known {
		var err error
		if file, err = l.Resolve(file); err != nil {
			return nil, err
		}
	}
	s, _ := l.source(file)
	return strings.NewReader(s.text), nil
}
