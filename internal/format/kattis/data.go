package kattis

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"tested/internal/suite"
	"tested/internal/text/files"
)

// node is a folder or a case below data/.
type node struct {
	// name is its path from there, without an extension.
	name     string
	isCase   bool
	children []*node
}

func (n *node) path() string        { return path.Join("data", n.name) }
func (n *node) pos() suite.Position { return suite.Position{File: n.path()} }
func (n *node) isSample() bool      { return n.name == "sample" || strings.HasPrefix(n.name, "sample/") }

// cases lists those in and below a folder.
func (n *node) cases() (all []*node) {
	if n.isCase {
		return []*node{n}
	}
	for _, child := range n.children {
		all = append(all, child.cases()...)
	}
	return all
}

func (r *reader) readData() *node {
	data := &node{}
	for _, name := range []string{"sample", "secret"} {
		if r.isDir(path.Join("data", name)) {
			data.children = append(data.children, r.readFolder(name, nil))
		}
	}
	if !r.isDir("data/secret") || len(data.cases()) == 0 {
		r.Errorf(suite.Position{File: "data/secret"}, "the package has no test data; a case is NAME.in and NAME.ans in this folder")
	}
	return data
}

// readFolder follows links. above holds the real paths of the folders that it is in.
func (r *reader) readFolder(name string, above []string) *node {
	folder := &node{name: name}
	real := r.resolve(folder.path())
	if slices.Contains(above, real) {
		r.Errorf(folder.pos(), "the link leads back to %s, which holds it", real)
		return folder
	}
	if !filepath.IsLocal(real) {
		return folder
	}
	entries := r.entries(folder.path())
	has := func(entry string) bool { _, found := slices.BinarySearch(entries, entry); return found }
	for _, entry := range entries {
		extension := path.Ext(entry)
		stem, at := strings.TrimSuffix(entry, extension), suite.Position{File: path.Join(folder.path(), entry)}
		switch {
		case extension == ".files" && has(stem+".in"):
		case r.isDir(at.File):
			folder.children = append(folder.children, r.readFolder(path.Join(name, entry), append(above, real)))
		case extension == ".in" && !has(stem+".ans"):
			r.Errorf(at, "the case has no answer; add %s.ans", stem)
		case r.submitAnswer && folder.isSample():
			// Nobody hands in the answers that the statement shows.
		case extension == ".in":
			folder.children = append(folder.children, &node{name: path.Join(name, stem), isCase: true})
		case extension == ".ans" && !has(stem+".in"):
			r.Warnf(at, "the answer is ignored, as there is no %s.in", stem)
		}
	}
	slices.SortStableFunc(folder.children, func(a, b *node) int { return strings.Compare(a.name, b.name) })
	return folder
}

// caseSettings is what a scheme decides for one case.
type caseSettings struct {
	worth     suite.Worth
	flags     flags
	arguments []string
	scoring   scoreFiles
	// shown lets a student see its data.
	shown bool
}

func (r *reader) context(n *node, s caseSettings) *suite.Context {
	pos := suite.Position{File: n.path() + ".in"}
	input, answer := r.resolve(pos.File), r.resolve(n.path()+".ans")
	r.checkLineEnds(input)
	testcase := &suite.Testcase{
		Pos: pos, Arguments: s.arguments, Stdin: &suite.File{Content: suite.Content{Source: input}},
		Stdout:    suite.TextChannel{Expect: suite.Checked, Content: suite.Content{Source: answer}},
		Stderr:    suite.TextChannel{Expect: suite.Ignored},
		Return:    suite.ValueChannel{Expect: suite.Ignored},
		Validator: r.validator(s), Interactive: r.interactive, InputFiles: r.filesBelow(n.path() + ".files"),
	}
	context := &suite.Context{Pos: pos, Name: n.name, Worth: &s.worth, Limits: r.limits, Testcases: []*suite.Testcase{testcase}}
	// The input of an interactive case is for the validator's eyes.
	if context.Withheld = !s.shown || r.interactive; !context.Withheld {
		context.Description = n.name
	}
	if !r.submitAnswer {
		context.Key = fmt.Sprintf("%q %q %q %q %v %v", input, answer, s.arguments, s.flags.words, testcase.InputFiles, s.scoring)
	}
	return context
}

// checkLineEnds warns, once, of input that an editor or a checkout has changed. Only its start is read.
func (r *reader) checkLineEnds(input string) {
	if r.toldOfLineEnds {
		return
	}
	file, err := os.OpenFile(filepath.Join(r.root, input), os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return // resolve has said why, or else the judgement will
	}
	defer file.Close()
	start := make([]byte, 256)
	size, _ := file.Read(start)
	if text := string(start[:size]); strings.Contains(text, "\r\n") || strings.HasPrefix(text, "\uFEFF") {
		r.toldOfLineEnds = true
		r.Warnf(suite.Position{File: input}, "the file has CRLF line ends or a byte-order mark, and submissions get it as it is")
	}
}

// filesBelow lists the files in and below a folder, with their paths from there.
func (r *reader) filesBelow(dir string) (found []suite.File) {
	if !r.isDir(dir) {
		return nil
	}
	err := files.Walk(filepath.Join(r.root, r.resolve(dir)), files.FollowLinks, func(below string, info fs.FileInfo) error {
		if !info.IsDir() {
			found = append(found, suite.File{Path: below, Content: suite.Content{Source: r.resolve(path.Join(dir, below))}})
		}
		return nil
	})
	if err != nil {
		r.Errorf(suite.Position{File: dir}, "%v", err)
	}
	return found
}

func newGroup(n *node) *suite.Group { return &suite.Group{Pos: n.pos(), Name: path.Base(n.name)} }

// addContext puts a context after all that a group holds so far.
func addContext(group *suite.Group, context *suite.Context) {
	group.Contexts = append(group.Contexts, context)
	for _, earlier := range group.Groups {
		earlier.Ahead++
	}
}
