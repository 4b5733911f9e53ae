package judge

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"tested/feedback"
	"tested/internal/judge/submission"
	"tested/internal/judge/workspace"
	"tested/internal/lang/build"
	"tested/internal/lang/render"
	"tested/internal/sandbox"
	"tested/internal/suite"
	"tested/internal/text/files"
	"tested/internal/text/messages"
	"tested/internal/text/textio"
)

const maxSourceSize = 16 << 20

var languageLine = regexp.MustCompile(`\A\s*(#!tested\b[ \t]*(.*))`)

// languageNamedIn returns the language of a "#!tested" line. A later step complains of a source that cannot be read.
func languageNamedIn(source string) string {
	file, err := submission.OpenFile(source)
	if err != nil {
		return ""
	}
	defer file.Close()
	start, _ := files.ReadFrom(file, 4<<10)
	if match := languageLine.FindStringSubmatch(textio.File(start)); match != nil {
		return strings.TrimSpace(match[2])
	}
	return ""
}

// sourceReader makes a program of what was handed in.
type sourceReader struct {
	handedIn *submission.Submission
	// name is what its author called a single file, or the main one of several.
	name string
	// suite has the rules for the files, and the files to lay over them.
	suite     *suite.Suite
	resources workspace.Resources
	say       messages.Catalogue
}

// read prefers, as the main file, one with one of these stems.
func (r sourceReader) read(g *render.Generator, stems ...string) (program build.Program, err error) {
	texts, err := r.handedIn.ReadAll(maxSourceSize)
	if err != nil {
		return program, unreadableSource(r.say, err)
	}
	if err := r.admit(g, texts); err != nil {
		return program, err
	}
	if !r.handedIn.Single {
		// A project is often handed in with the tests that came with it, which need a framework to compile.
		tests := testFileNames(r.suite, g.Pack.Name)
		maps.DeleteFunc(texts, func(name, _ string) bool { return slices.Contains(tests, path.Base(name)) })
	}
	placed := slices.Concat(r.suite.Placed[suite.AnyFile], r.suite.Placed[g.Pack.Name])
	driver := driverAmong(placed, g, stems)
	if r.handedIn.Single {
		stored := r.handedIn.Names[0]
		if program, err = build.OfFile(g, cmp.Or(r.name, stored), withoutLanguageLine(texts[stored])); err != nil {
			return program, err
		}
		program.MakeWay(driver, cmp.Or(r.name, stored))
	} else {
		program = build.OfFolder(g, texts)
	}
	if err := checkSource(r.suite.SourceChecks, program, r.say); err != nil {
		return program, err
	}
	for _, file := range placed {
		if program.Files[file.Path], err = r.resources.Text(file.Content); err != nil {
			return program, err
		}
	}
	if err = program.ChooseMain(cmp.Or(driver, r.name), stems...); errors.Is(err, build.ErrNoCode) {
		err = refuse(feedback.CompilationError, r.say.Text("source.empty", "language", g.Pack.Title))
	}
	return program, err
}

// admit refuses a language that the suite does not allow, and more code than it does.
func (r sourceReader) admit(g *render.Generator, texts map[string]string) error {
	if !r.suite.Allows(g.Pack.Name) {
		return refuse(feedback.CompilationError, r.say.Text("source.language", "language", g.Pack.Title, "allowed", strings.Join(r.suite.OnlyLanguages, ", ")))
	}
	size := int64(0)
	for _, text := range texts {
		size += int64(len(text))
	}
	if most := r.suite.MaxCode; most > 0 && size > most {
		return refuse(feedback.CompilationError, r.say.Text("source.long", "size", size, "most", most))
	}
	return nil
}

// driverAmong returns the path of the placed file that is named as a main file, or "".
func driverAmong(placed []suite.File, g *render.Generator, stems []string) string {
	for _, file := range placed {
		if build.HasStem(g.Pack, file.Path, stems) {
			return file.Path
		}
	}
	return ""
}

func unreadableSource(say messages.Catalogue, err error) error {
	if fault, ok := errors.AsType[*submission.Fault](err); ok {
		return refuse(feedback.CompilationError, fault.In(say))
	}
	if errors.Is(err, submission.ErrTooLarge) {
		return refuse(feedback.CompilationError, say.Text("source.large", "size", sandbox.Size(maxSourceSize), "files", submission.MaxFiles))
	}
	return fmt.Errorf("source: %w", err)
}

// withoutLanguageLine leaves the line empty, so that the others keep their numbers.
func withoutLanguageLine(content string) string {
	text := textio.File([]byte(content))
	if at := languageLine.FindStringSubmatchIndex(text); at != nil {
		return text[:at[2]] + text[at[3]:]
	}
	return text
}
