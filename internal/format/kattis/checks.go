package kattis

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tested/internal/format/document"
	"tested/internal/format/yamlfile"
	"tested/internal/suite"
	"tested/internal/text/excerpt"
	"tested/internal/text/spell"
)

// The folders in data/ whose cases test the validators, and no submission.
const (
	invalidInput  = "invalid_input"
	invalidOutput = "invalid_output"
	validOutput   = "valid_output"
)

var checkedFolders = []string{invalidInput, invalidOutput, validOutput}

// Checks is what a package offers to test its own data and validators. Paths are from its root.
type Checks struct {
	InputValidators, OutputValidators []string
	// Every input validator must accept Inputs, and one must reject each of InvalidInputs.
	Inputs, InvalidInputs []Input
	Outputs               []Output
	Warnings              []*suite.Problem
}

// Input is a case as the input validators get it.
type Input struct {
	File string
	// own are the validators' arguments, and arguments the submission's.
	own       inputArguments
	arguments []string
	files     []suite.File
}

// Output is a file that the output validator must accept, or must reject.
type Output struct {
	File  string
	Valid bool

	input, answer string
	validator     suite.Validator
}

// inputArguments are those for all input validators, or for each by its name.
type inputArguments struct {
	pos    suite.Position
	all    []string
	byName map[string][]string
}

func readInputArguments(y yamlfile.Reader, n *document.Node) inputArguments {
	a := inputArguments{pos: y.Pos(n), byName: map[string][]string{}}
	switch {
	case !n.Is(document.Map):
		a.all = y.Strings(n)
	case n.Get("name") != nil && n.Get("flags") != nil:
		a.byName[y.Text(n.Get("name"))] = y.Strings(n.Get("flags"))
	default:
		for _, pair := range n.Pairs {
			a.byName[pair.Key.Written] = y.Strings(pair.Value)
		}
	}
	return a
}

// isCalled reports whether a program has a name, with or without its file ending.
func isCalled(program, name string) bool {
	return name == path.Base(program) || name == stemOf(program)
}

func (a inputArguments) of(program string) []string {
	for name, words := range a.byName {
		if isCalled(program, name) {
			return words
		}
	}
	return a.all
}

// ReadChecks reads the package in dir, with the parts that no judgement needs.
func ReadChecks(dir string) (*Checks, error) {
	r, err := readPackage(dir)
	if err != nil {
		return nil, err
	}
	r.Warnings = nil
	c := &Checks{OutputValidators: r.validators}
	for _, dir := range []string{"input_validators", "input_format_validators"} {
		c.InputValidators = append(c.InputValidators, r.programs(dir)...)
	}
	for _, one := range r.cases {
		c.Inputs = append(c.Inputs, r.input(one))
		r.checkShownOutput(c, one)
	}
	for _, name := range checkedFolders {
		if r.isDir(path.Join("data", name)) {
			r.readCheckedFolder(c, name)
		}
	}
	r.checkValidatorNames(c)
	c.Warnings = r.Warnings
	return c, r.Err()
}

func (r *reader) input(one settledCase) Input {
	return Input{File: one.path() + ".in", own: one.inputArguments, arguments: one.arguments, files: r.filesBelow(one.path() + ".files")}
}

func (r *reader) output(one settledCase, ending string, valid bool) Output {
	one.scoring = scoreIgnored
	return Output{
		File: one.path() + ending, Valid: valid, input: one.path() + ".in", answer: one.path() + ".ans", validator: r.validator(one.caseSettings),
	}
}

// takesOutputFiles reports whether the output validator can rule on a file, without a submission to talk to.
func (r *reader) takesOutputFiles() bool { return !r.interactive && r.passes == 1 }

// checkShownOutput wants what students are shown as a right output to be one.
func (r *reader) checkShownOutput(c *Checks, one settledCase) {
	switch {
	case r.Legacy || !r.takesOutputFiles():
	case one.has(".out"):
		c.Outputs = append(c.Outputs, r.output(one, ".out", true))
	case one.shown && len(r.validators) > 0 && !one.has(".ans.statement") && !one.has(".interaction"):
		c.Outputs = append(c.Outputs, r.output(one, ".ans", true))
	}
}

func (r *reader) readCheckedFolder(c *Checks, name string) {
	folder := r.readFolder(name, nil)
	if name != invalidInput && !r.takesOutputFiles() {
		r.Warnf(folder.pos(), "it is not used, as the output validator needs a submission to talk to")
		return
	}
	for _, one := range r.settle(folder, r.rootSettings) {
		switch {
		case name == invalidInput:
			c.InvalidInputs = append(c.InvalidInputs, r.input(one))
		case !one.has(".out"):
			r.Errorf(suite.Position{File: one.path() + ".in"}, "the case has no output; add %s.out", path.Base(one.name))
		default:
			c.Inputs, c.Outputs = append(c.Inputs, r.input(one)), append(c.Outputs, r.output(one, ".out", name == validOutput))
		}
	}
}

func (r *reader) checkValidatorNames(c *Checks) {
	var names []string
	for _, program := range c.InputValidators {
		names = append(names, stemOf(program), path.Base(program))
	}
	for _, input := range slices.Concat(c.Inputs, c.InvalidInputs) {
		for name := range input.own.byName {
			if key := input.own.pos.String() + name; !slices.Contains(names, name) && !r.told[key] {
				r.told[key] = true
				r.Warnf(input.own.pos, "there is no input validator %q%s", name, spell.Hint(name, names))
			}
		}
	}
}

// Bench is where checks run.
type Bench struct {
	// Root is the package's absolute path, and Scratch a folder that the checks may fill.
	Root, Scratch string
	Run           suite.RunFunc
}

// Rejection says why an input validator does not accept an input, or returns "".
func (b Bench) Rejection(ctx context.Context, program string, input Input) (string, error) {
	dir, err := os.MkdirTemp(b.Scratch, "input")
	if err != nil {
		return "", err
	}
	defer os.RemoveAll(dir)
	if err := b.layOut(dir, program, input.files); err != nil {
		return "", err
	}
	finished, err := b.Run(ctx, suite.Command{
		Program: program, Args: slices.Concat(input.own.of(program), input.arguments), Stdin: filepath.Join(b.Root, input.File), Dir: dir,
	})
	if err != nil || finished.Code == exitAccepted {
		return "", err
	}
	why := fmt.Sprintf("%s exited with %d, want %d", path.Base(program), finished.Code, exitAccepted)
	if said := strings.TrimSpace(finished.Stdout + finished.Stderr); said != "" {
		// A traceback ends with the reason.
		why += ": " + excerpt.Line(said[strings.LastIndex(said, "\n")+1:])
	}
	return why, nil
}

// layOut fills an input validator's working directory with links to its own files and the case's.
func (b Bench) layOut(dir, program string, files []suite.File) (err error) {
	own := map[string]string{path.Base(program): program}
	if names := Entries(filepath.Join(b.Root, program)); names != nil {
		clear(own)
		for _, name := range names {
			own[name] = path.Join(program, name)
		}
	}
	link := func(name, target string) {
		at := filepath.Join(dir, name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(at), 0o700), os.Symlink(filepath.Join(b.Root, target), at))
	}
	for _, file := range files {
		link(file.Path, file.Source)
	}
	for name, target := range own {
		link(name, target)
	}
	return err
}

// Ruling asks the output validator about an output.
func (b Bench) Ruling(ctx context.Context, output Output) (suite.Ruling, error) {
	dir, err := os.MkdirTemp(b.Scratch, "output")
	if err != nil {
		return suite.Ruling{}, err
	}
	defer os.RemoveAll(dir)
	return output.validator.Validate(ctx, suite.Exchange{
		Input: filepath.Join(b.Root, output.input), Answer: filepath.Join(b.Root, output.answer), Output: filepath.Join(b.Root, output.File),
		Scratch: dir, Run: b.Run,
	})
}
