package render

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tested/internal/lang/toolchain"
	"tested/internal/suite"
	"tested/internal/suite/expr"
)

// Setting is what templates know of a judgement, apart from the suite.
type Setting struct {
	Source *Source
	// Sources names the exercise's files that join the compilation.
	Sources []string
	Tools   map[string]toolchain.Tool
	// Cached holds the folder of each of the pack's cache entries that is there.
	Cached map[string]string
	// Options are the configuration's options for this language.
	Options  map[string]any
	Optimize bool
	// Native is set if the habits of Python TESTed are to be dropped.
	Native bool
	// MemoryLimit is in bytes.
	MemoryLimit int64
}

// Unit is what a harness's templates and commands get: contexts that are compiled together.
type Unit struct {
	Setting
	Namespace, Submission string
	// Dir holds the harness.
	Dir        string
	Contexts   []*Context
	Evaluators []Evaluator
	// TestFile is the path, below Dir, of a teacher's unit tests.
	TestFile string
	// Context is the one at hand, in a file for each context and in a command that is not reused.
	Context *Context
}

// Context is a context as templates see it.
type Context struct {
	// Index counts the unit's contexts from 0.
	Index         int
	Before, After string
	Testcases     []*Testcase
	// HasMain is set if the first testcase runs the program; OnlyMain if nothing else happens.
	HasMain, OnlyMain bool
	// HasDialogue is set if a testcase is one, so that the program must behave as at a terminal.
	HasDialogue bool
	// Variables holds the first assignment to each variable.
	Variables []*Term
}

// Testcase is a testcase as templates see it. It never holds what is expected.
type Testcase struct {
	Index int
	// The input is a run of the program with Arguments, or Statement, or Code in the language itself.
	Main      bool
	Arguments []string
	Statement *Term
	Code      string
	// Dialogue is set if input is typed as the testcase asks for it.
	Dialogue bool
	// GivesInput is set if the testcase has arguments, a dialogue or text on stdin.
	GivesInput bool
	// Reports is set if the input's value is to be reported; ExpectsValue if that must be more than nothing.
	Reports, ExpectsValue      bool
	ValueCheck, ExceptionCheck *Check
	// Fields is set if the value is to be reported with its objects.
	Fields *FieldRequest
	// ExpectsOutput is set if the testcase needs text on a stream, or an exception. ExpectsFailure stands for an
	// exit code other than 0.
	ExpectsOutput, ExpectsFiles, ExpectsFailure bool
	AllowsStderr, AllowsException               bool
}

// Evaluator is a teacher's file with checks in the submission's language.
type Evaluator struct {
	// Module is the file's stem, in the convention for namespaces.
	Module string
	// File is its name beside the harness; Path is where it lies among the resources.
	File, Path string
}

// Check is a call of a function in an Evaluator.
type Check struct {
	Module, Function string
	// Arguments follow the value that is checked, and are code.
	Arguments []string
}

// Reader returns the text of a suite's content.
type Reader func(suite.Content) (string, error)

// Unit prepares contexts for a harness in dir.
func (g *Generator) Unit(setting Setting, dir string, contexts []*suite.Context, read Reader) (*Unit, error) {
	u := &Unit{Setting: setting, Namespace: g.Namespace, Submission: g.Submission, Dir: dir}
	for i, context := range contexts {
		c := &Context{Index: i, HasMain: context.Testcases[0].IsMain(), HasDialogue: context.HasDialogue()}
		var err error
		if c.Before, err = read(context.Before[g.Pack.Name]); err != nil {
			return nil, suite.Problemf(context.Pos, "before: %v", err)
		}
		if c.After, err = read(context.After[g.Pack.Name]); err != nil {
			return nil, suite.Problemf(context.Pos, "after: %v", err)
		}
		for _, testcase := range context.Testcases {
			c.Testcases = append(c.Testcases, g.testcase(u, c, testcase))
		}
		c.OnlyMain = c.HasMain && len(c.Testcases) == 1 && c.Before+c.After == "" && c.Testcases[0].ExceptionCheck == nil
		u.Contexts = append(u.Contexts, c)
	}
	return u, nil
}

func (g *Generator) testcase(u *Unit, c *Context, testcase *suite.Testcase) *Testcase {
	t := &Testcase{
		Index: len(c.Testcases), Main: testcase.IsMain(), Arguments: testcase.Arguments, Code: testcase.Code[g.Pack.Name],
		Reports: testcase.Return.Expect != suite.Ignored, ExpectsValue: testcase.Return.Expect == suite.Checked,
		ValueCheck: g.check(u, testcase.Return.Specific), ExceptionCheck: g.check(u, testcase.Exception.Specific),
		Dialogue:        testcase.Dialogue != nil,
		GivesInput:      givesInput(testcase),
		ExpectsOutput:   testcase.Dialogue != nil || needsText(testcase.Stdout) || needsText(testcase.Stderr) || testcase.Exception.Expect == suite.Checked,
		Fields:          fieldRequest(testcase.Return),
		ExpectsFiles:    len(testcase.Files.Expected) > 0,
		ExpectsFailure:  testcase.ExitCode != nil && *testcase.ExitCode != 0,
		AllowsStderr:    testcase.Stderr.Expect != suite.Empty,
		AllowsException: testcase.Exception.Expect != suite.Empty,
	}
	if testcase.Statement == nil {
		return t
	}
	t.Statement = g.term(testcase.Statement, false)
	if target := t.Statement.Target; target != nil && target.Kind == string(expr.Variable) {
		t.Statement.Redeclared = slices.ContainsFunc(c.Variables, func(first *Term) bool { return first.Target.Name == target.Name })
		if !t.Statement.Redeclared {
			c.Variables = append(c.Variables, t.Statement)
		}
	}
	return t
}

func givesInput(testcase *suite.Testcase) bool {
	stdin := testcase.Stdin
	hasStdin := stdin != nil && (strings.TrimSpace(stdin.Text) != "" || stdin.Source != "")
	return hasStdin || len(testcase.Arguments) > 0 || testcase.Dialogue != nil
}

func needsText(channel suite.TextChannel) bool {
	text := channel.Text
	if channel.Options.IgnoreWhitespace {
		text = strings.TrimSpace(text)
	}
	return channel.Expect == suite.Checked && (text != "" || channel.Source != "" || channel.Custom != nil)
}

func (g *Generator) check(u *Unit, byLanguage map[string]suite.SpecificCheck) *Check {
	specific, ok := byLanguage[g.Pack.Name]
	if !ok {
		return nil
	}
	base := path.Base(specific.File)
	module := g.Pack.Naming.Namespace.Apply(strings.TrimSuffix(base, path.Ext(base)))
	evaluator := Evaluator{Module: module, File: module + path.Ext(base), Path: specific.File}
	if !slices.Contains(u.Evaluators, evaluator) {
		u.Evaluators = append(u.Evaluators, evaluator)
	}
	return &Check{Module: module, Function: g.Pack.Naming.Function.Apply(specific.Name), Arguments: specific.Arguments}
}

// At returns the unit with one context at hand.
func (u *Unit) At(index int) *Unit {
	focused := *u
	focused.Context = u.Contexts[index]
	return &focused
}

// Harness passes write the name and text of each file that the pack generates for a unit.
func (g *Generator) Harness(u *Unit, write func(name, text string) error) error {
	generate := func(fileName, templateName string, data *Unit) error {
		name, err := g.Expand(fileName, data)
		if err != nil || name == "" {
			return err
		}
		if !filepath.IsLocal(name) {
			return fmt.Errorf("%s/pack.yaml: the harness file %q lies outside the harness's folder", g.Pack.Name, name)
		}
		text, err := g.include(templateName, data)
		if err != nil {
			return err
		}
		return write(name, text)
	}
	for _, file := range g.Pack.Harness {
		if !file.PerContext {
			if err := generate(file.File, file.Template, u); err != nil {
				return err
			}
			continue
		}
		for i := range u.Contexts {
			if err := generate(file.File, file.Template, u.At(i)); err != nil {
				return err
			}
		}
	}
	return nil
}
