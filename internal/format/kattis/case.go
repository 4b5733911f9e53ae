package kattis

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
	"syscall"

	"tested/internal/suite"
	"tested/internal/text/excerpt"
	"tested/internal/text/files"
)

// caseSettings is what a scheme decides for one case.
type caseSettings struct {
	worth suite.Worth
	// flags are the output validators' arguments. onlyValidator, if set, is the one of them to run.
	flags          flags
	onlyValidator  string
	inputArguments inputArguments
	// arguments are the submission's.
	arguments []string
	scoring   scoreFiles
	// shown lets a student see its data.
	shown         bool
	hint, purpose string
}

// settledCase is a case with all its settings.
type settledCase struct {
	*node
	caseSettings
}

func (r *reader) context(one settledCase) *suite.Context {
	r.cases = append(r.cases, one)
	pos := suite.Position{File: one.path() + ".in"}
	input, answer := r.resolve(pos.File), r.resolve(one.path()+".ans")
	r.checkLineEnds(input)
	testcase := &suite.Testcase{
		Pos: pos, Arguments: one.arguments, Stdin: &suite.File{Content: suite.Content{Source: input}},
		Stdout:    suite.TextChannel{Expect: suite.Checked, Content: suite.Content{Source: answer}},
		Stderr:    suite.TextChannel{Expect: suite.Ignored},
		Return:    suite.ValueChannel{Expect: suite.Ignored},
		Validator: r.validator(one.caseSettings), Interactive: r.interactive, InputFiles: r.filesBelow(one.path() + ".files"),
		Hint: suite.Message{Text: r.note(one, one.hint, ".hint")}, Purpose: r.note(one, one.purpose, ".desc"),
	}
	context := &suite.Context{Pos: pos, Name: one.name, Worth: &one.worth, Limits: r.limits, Testcases: []*suite.Testcase{testcase}}
	// The input of an interactive case is for the validator's eyes.
	if context.Withheld = !one.shown || r.interactive || one.has(".interaction"); !context.Withheld {
		context.Description = one.name
		r.showOverrides(one, testcase)
	}
	if !r.Suite.OpenData {
		context.Key = fmt.Sprintf("%q %q %q %v %v", []string{input, answer, one.onlyValidator, testcase.Hint.Text, testcase.Purpose, testcase.ShownAnswer.Source},
			one.arguments, one.flags.words, testcase.InputFiles, one.scoring)
	}
	return context
}

// note returns a case's hint or description: the one in its settings, or else its file with this ending.
func (r *reader) note(one settledCase, given, ending string) string {
	if given == "" && one.has(ending) {
		given, _ = r.text(one.path() + ending)
	}
	return strings.TrimSpace(given)
}

// showOverrides shows students the files that the package has for that, in place of the judges' own.
func (r *reader) showOverrides(one settledCase, testcase *suite.Testcase) {
	const mostShown = 2 << 10
	if one.has(".in.statement") {
		text, _ := r.text(one.path() + ".in.statement")
		testcase.Description = suite.Message{Text: cmp.Or(excerpt.Head(text, mostShown), one.name), Format: "console"}
	}
	for _, ending := range []string{".out", ".ans.statement"} {
		if one.has(ending) && !r.Legacy {
			testcase.ShownAnswer.Source = r.resolve(one.path() + ending)
		}
	}
}

// checkLineEnds warns, once, of input that an editor or a checkout has changed. Only its start is read.
func (r *reader) checkLineEnds(input string) {
	const topic = "line ends"
	if r.told[topic] {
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
		r.told[topic] = true
		r.Warnf(suite.Position{File: input}, "the file has CRLF line ends or a byte-order mark, and submissions get it as it is")
	}
}

// filesBelow lists the files in and below a folder, with their paths from there.
func (r *reader) filesBelow(dir string) (list []suite.File) {
	if !r.isDir(dir) {
		return nil
	}
	err := files.Walk(filepath.Join(r.root, r.resolve(dir)), files.FollowLinks, func(below string, info fs.FileInfo) error {
		switch {
		case below != "." && ignores(filepath.Base(below)):
			return fs.SkipDir
		case info.IsDir():
			for _, name := range r.entries(path.Join(dir, below)) {
				if at := path.Join(dir, below, name); !r.exists(at) {
					r.resolve(at) // the walk passes over a broken link
				}
			}
		default:
			list = append(list, suite.File{Path: below, Content: suite.Content{Source: r.resolve(path.Join(dir, below))}})
		}
		return nil
	})
	if err != nil {
		r.Errorf(suite.Position{File: dir}, "%v", err)
	}
	return list
}
