package pack

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"
	"text/template/parse"

	"github.com/goccy/go-yaml"
	"github.com/goccy/go-yaml/ast"
	"github.com/goccy/go-yaml/parser"

	"tested/internal/suite"
)

const (
	// linterFolder holds the default linter, and otherLinters a folder for each one that an exercise may choose.
	linterFolder, otherLinters = "linter", "linters"
	linterName                 = "linter.yaml"
)

// Linter is one of a pack's linters, with the files of its folder.
type Linter struct {
	LinterManifest
	// Name chooses it in an exercise's options.
	Name string
	// Shown names its linter.yaml in messages.
	Shown string
	Files map[string]File
	// AsPack holds what finding its tools and making its cache entries ask of a pack.
	AsPack *Pack
}

// LinterManifest is a linter.yaml; docs/linters.md describes every key.
type LinterManifest struct {
	// Enabled is false in a pack that does without the linter of its base.
	Enabled *bool  `yaml:"enabled"`
	Title   string `yaml:"title"`

	Tools   map[string]Tool   `yaml:"tools"`
	Env     map[string]string `yaml:"env"`
	PassEnv []string          `yaml:"pass_env"`
	// Options are the exercise's options that name a file for the linter.
	Options map[string]LinterOption `yaml:"options"`
	// Submission names the linter's copy, if not as the pack does.
	Submission string `yaml:"submission"`
	// Sources match the names of the exercise's files that lie beside the submission.
	Sources []string `yaml:"sources"`
	// Beside names further files there, each a copy of one in the linter's folder.
	Beside map[string]string `yaml:"beside"`
	// Runtime names files of the pack's runtime that the linter's folder gets too.
	Runtime []string `yaml:"runtime"`
	// Cache holds the steps that make each of the linter's own entries.
	Cache map[string][]Step `yaml:"cache"`
	Run   string            `yaml:"run"`
	// Resident starts a process that does what Run does, for one submission after another.
	Resident string `yaml:"resident"`
	// AfterTests gives "true" if the linter would take too much from the tests to run beside them.
	AfterTests string `yaml:"after_tests"`
	// ExitCodes are those of a linter that did its work. Without any, all are.
	ExitCodes []int    `yaml:"exit_codes"`
	Findings  Findings `yaml:"findings"`
}

// LinterOption is a file that an exercise may give the linter.
type LinterOption struct {
	// Default names a file in the linter's folder.
	Default string `yaml:"default"`
	// As is the name that the linter looks for beside the submission.
	As string `yaml:"as"`
	// Binary files are copied byte for byte.
	Binary bool `yaml:"binary"`
}

// Findings tells how to read a linter's output.
type Findings struct {
	// Stream is "stdout" (as if empty) or "stderr".
	Stream string `yaml:"stream"`
	// JSON is the path to each finding. Otherwise Pattern matches each, and its groups are the fields.
	JSON    string  `yaml:"json"`
	Pattern Pattern `yaml:"pattern"`
	// Complete matches only the output of a linter that reached its end.
	Complete Pattern `yaml:"complete"`

	// These are templates over the fields of one finding.
	File      string `yaml:"file"`
	Line      string `yaml:"line"`
	Column    string `yaml:"column"`
	EndLine   string `yaml:"end_line"`
	EndColumn string `yaml:"end_column"`
	Severity  string `yaml:"severity"`
	Text      string `yaml:"text"`
	URL       string `yaml:"url"`
	// SyntaxError gives "true" for a finding that says that the code cannot be parsed.
	SyntaxError string `yaml:"syntax_error"`

	ColumnsFromZero bool `yaml:"columns_from_zero"`
	// Severities translates the linter's severities.
	Severities map[string]string `yaml:"severities"`
}

// Linter reads and validates the linter with this name, in any case. For a name that none
// has, such as "", it gives the default linter, or nil if the pack has no default.
func (p *Pack) Linter(name string) (*Linter, error) {
	for _, other := range p.otherLinters() {
		if strings.EqualFold(other, name) {
			return p.readLinter(path.Join(otherLinters, other), other)
		}
	}
	return p.readLinter(linterFolder, "")
}

// Linters returns those that are sound, the default first, and the problems of the rest.
func (p *Pack) Linters() (linters []*Linter, problems error) {
	for _, name := range append([]string{""}, p.otherLinters()...) {
		linter, err := p.Linter(name)
		if problems = errors.Join(problems, err); linter != nil && err == nil {
			linters = append(linters, linter)
		}
	}
	return linters, problems
}

// CheckLinterName says what is wrong with a name that chooses none of the linters.
func (p *Pack) CheckLinterName(name string) error {
	linters, _ := p.Linters()
	var names []string
	for _, linter := range linters {
		if strings.EqualFold(linter.Name, name) {
			return nil
		}
		names = append(names, linter.Name)
	}
	return fmt.Errorf("options.language.%s.linter: got %q, which counts as true; want true, false or one of %q", p.Name, name, names)
}

func (p *Pack) otherLinters() (names []string) {
	for _, layer := range p.layers {
		found, _ := fs.Glob(layer.files, path.Join(otherLinters, "*", linterName)) // the pattern is sound
		for _, manifest := range found {
			names = append(names, path.Base(path.Dir(manifest)))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// readLinter returns nil if the folder describes none. The last linter.yaml
// replaces those of the bases whole, while other files are inherited by name.
func (p *Pack) readLinter(dir, name string) (*Linter, error) {
	all, err := p.Files(dir)
	if err != nil {
		return nil, err
	}
	files := map[string]File{}
	for _, file := range all {
		files[file.Name] = file
	}
	manifest, found := files[linterName]
	if !found {
		return nil, nil
	}
	v := validator{file: manifest.Shown}
	tree, err := parser.ParseBytes([]byte(manifest.Text), 0)
	if err != nil {
		return nil, v.positioned(err)
	}
	if len(tree.Docs) == 0 || tree.Docs[0].Body == nil {
		return nil, suite.Problemf(suite.Position{File: v.file, Line: 1}, `the file is empty; write "enabled: false" for no linter`)
	}
	root, linter := tree.Docs[0].Body, &Linter{Shown: manifest.Shown, Files: files}
	v.check(root, reflect.TypeFor[LinterManifest]())
	if err := yaml.NodeToValue(root, &linter.LinterManifest); err != nil {
		return nil, v.positioned(err)
	}
	if linter.Enabled != nil && !*linter.Enabled {
		return nil, errors.Join(v.problems...)
	}
	linter.Name = cmp.Or(name, strings.ToLower(linter.Title))
	linter.AsPack = &Pack{
		Name: p.Name + "-linter", layers: p.layers, cacheFolders: []string{dir},
		Manifest: Manifest{Title: "linting", Tools: linter.Tools, Env: linter.Env, PassEnv: linter.PassEnv, Cache: linter.Cache},
	}
	v.checkLinter(keysOf(root), linter)
	if err := p.addRuntimeFiles(linter); err != nil {
		v.complain(keysOf(root).values["runtime"], "%v", err)
	}
	return linter, errors.Join(v.problems...)
}

// addRuntimeFiles makes those that a linter asks for its own.
func (p *Pack) addRuntimeFiles(linter *Linter) error {
	if len(linter.Runtime) == 0 {
		return nil
	}
	all, err := p.Files("runtime")
	for _, file := range all {
		if slices.Contains(linter.Runtime, file.Name) {
			linter.Files[file.Name] = file
		}
	}
	for _, name := range linter.Runtime {
		if _, found := linter.Files[name]; !found {
			return cmp.Or(err, fmt.Errorf("the pack's runtime has no file %q", name))
		}
	}
	return err
}

// keyed is a mapping in a syntax tree.
type keyed struct {
	node   ast.Node
	values map[string]ast.Node
}

func keysOf(node ast.Node) keyed {
	if anchor, ok := node.(*ast.AnchorNode); ok {
		node = anchor.Value
	}
	k := keyed{node, map[string]ast.Node{}}
	for i, entry := range entries(node) {
		if i == 0 {
			k.node = entry.Key
		}
		k.values[scalarText(entry.Key)] = entry.Value
	}
	return k
}

func (k keyed) names() []string { return slices.Sorted(maps.Keys(k.values)) }

func (v *validator) requireKeys(k keyed, names ...string) {
	for _, name := range names {
		if value := k.values[name]; value == nil || value.Type() == ast.NullType || scalarText(value) == "" {
			v.complain(k.node, "the key %q is missing", name)
		}
	}
}

// checkTemplates finds faults of syntax; the functions are the generator's to know.
func (v *validator) checkTemplates(k keyed, names ...string) {
	for _, name := range names {
		if value := k.values[name]; value != nil {
			tree := parse.New(name)
			tree.Mode = parse.SkipFuncCheck
			if _, err := tree.Parse(scalarText(value), "", "", map[string]*parse.Tree{}); err != nil {
				v.complain(value, "%v", err)
			}
		}
	}
}

func (v *validator) checkLinter(root keyed, linter *Linter) {
	files := slices.Sorted(maps.Keys(linter.Files))
	v.requireKeys(root, "title", "tools", "run", "findings")
	v.checkTemplates(root, "run", "resident", "after_tests")
	env := keysOf(root.values["env"])
	v.checkTemplates(env, env.names()...)
	v.checkFileName(root.values["submission"])
	for _, entry := range entries(root.values["beside"]) {
		v.checkFileName(entry.Key)
		oneOf(v, entry.Value, "file", files)
	}
	options := keysOf(root.values["options"])
	for _, name := range options.names() {
		option := keysOf(options.values[name])
		if file := option.values["default"]; file != nil {
			oneOf(v, file, "file", files)
		}
		v.checkFileName(option.values["as"])
	}
	if node := root.values["findings"]; node != nil {
		v.checkFindings(keysOf(node), linter.Findings)
	}
}

func (v *validator) checkFileName(node ast.Node) {
	if node == nil {
		return
	}
	if name := scalarText(node); !fs.ValidPath(name) || name == "." || path.Base(name) != name {
		v.complain(node, "got %q, want the name of a file, without a folder", name)
	}
}

func (v *validator) checkFindings(k keyed, findings Findings) {
	v.requireKeys(k, "line", "text")
	v.checkTemplates(k, "file", "line", "column", "end_line", "end_column", "severity", "text", "url", "syntax_error")
	if (findings.JSON == "") == (findings.Pattern == "") {
		v.complain(k.node, `want exactly one of the keys "json" and "pattern"`)
	}
	if stream := k.values["stream"]; stream != nil {
		oneOf(v, stream, "stream", []string{"stdout", "stderr"})
	}
	severities := keysOf(k.values["severities"])
	for _, name := range severities.names() {
		oneOf(v, severities.values[name], "severity", []string{"error", "warning", "info"})
	}
}
