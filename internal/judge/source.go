package judge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"tested/feedback"
	"tested/internal/judge/submission"
	"tested/internal/lang/pack"
	"tested/internal/sandbox"
	"tested/internal/suite"
	"tested/internal/text/files"
	"tested/internal/text/textio"
)

const maxSourceSize = 16 << 20

var (
	languageLine = regexp.MustCompile(`\A\s*(#!tested\b[ \t]*(.*))`)
	// plainName is a file's name that is safe in commands and templates.
	plainName = regexp.MustCompile(`^\w[\w.+-]*$`)
)

// heedLanguageLine leaves it to readSubmission to complain of a source that cannot be read.
func (j *judgement) heedLanguageLine() {
	file, err := submission.OpenFile(j.Source)
	if err != nil {
		return
	}
	defer file.Close()
	start, _ := files.ReadFrom(file, 4<<10)
	if match := languageLine.FindStringSubmatch(textio.File(start)); match != nil {
		if name := strings.TrimSpace(match[2]); j.Packs.Has(name) || j.ProgrammingLanguage == "" {
			j.ProgrammingLanguage = name
		}
	}
}

func (j *judgement) readSubmission(context.Context) error {
	handedIn, err := submission.Open(j.Source)
	if err == nil {
		j.handedIn = handedIn
		j.atCleanUp(func() { _ = handedIn.Close() })
		if !j.Options.OpenData {
			j.extras, err = handedIn.ReadAll(maxSourceSize)
		}
	}
	switch fault, isFault := errors.AsType[*submission.Fault](err); {
	case isFault:
		return &refusal{status: feedback.CompilationError, messages: []feedback.Message{{Text: fault.In(j.say)}}}
	case errors.Is(err, submission.ErrTooLarge):
		text := j.say.Text("source.large", "size", sandbox.Size(maxSourceSize), "files", submission.MaxFiles)
		return &refusal{status: feedback.CompilationError, messages: []feedback.Message{{Text: text}}}
	case err != nil:
		return fmt.Errorf("source: %w", err)
	case j.Options.OpenData:
		return nil
	}
	for name, data := range j.extras {
		if handedIn.Single || j.isCode(name) {
			j.extras[name] = textio.File([]byte(data))
		}
	}
	if handedIn.Single {
		if err := j.nameSingleFile(handedIn.Names[0]); err != nil {
			return err
		}
	}
	if err := j.checkSource(); err != nil {
		return err
	}
	for _, file := range slices.Concat(j.Suite.Placed[suite.AnyFile], j.Suite.Placed[j.ProgrammingLanguage]) {
		if j.extras[file.Path], err = j.resources.Text(file.Content); err != nil {
			return err
		}
	}
	return j.takeMainFile()
}

func (j *judgement) isCode(name string) bool {
	return slices.Contains(j.generator.Pack.Extensions, extensionOf(name))
}

// nameSingleFile gives a lone file the name that the pack wants, whatever the platform has called it.
func (j *judgement) nameSingleFile(stored string) error {
	text := j.extras[stored]
	if at := languageLine.FindStringSubmatchIndex(text); at != nil {
		// The line stays, empty, so that the others keep their numbers.
		text = text[:at[2]] + text[at[3]:]
	}
	err := j.nameSubmission(cmp.Or(j.SourceName, stored), text)
	j.extras = map[string]string{j.generator.Submission: text}
	return err
}

func (j *judgement) nameSubmission(given, text string) error {
	if !j.isCode(given) || !plainName.MatchString(given) {
		given = ""
	}
	defer j.setDiagnostics()
	return j.generator.NameSubmission(given, text)
}

// takeMainFile moves the file that the program starts in from extras to source.
func (j *judgement) takeMainFile() error {
	main, best := "", 0
	entry := pack.Pattern(`\b` + regexp.QuoteMeta(cmp.Or(j.generator.Pack.Syntax.Main, "main")) + `\b`)
	for _, name := range slices.Sorted(maps.Keys(j.extras)) {
		rank := 1
		switch stem := strings.TrimSuffix(name, path.Ext(name)); {
		case name == j.SourceName:
			rank = 5
		case j.Suite.Programs && j.isCode(name) && (strings.EqualFold(stem, "main") || stem == "__main__"):
			rank = 4
		case name == j.generator.Submission:
			rank = 3
		case !j.isCode(name) || strings.Contains(name, "/"):
			continue
		case entry.Regexp().MatchString(j.generator.Source(j.extras[name]).Code()):
			rank = 2
		}
		if rank > best {
			main, best = name, rank
		}
	}
	if main == "" {
		text := j.say.Text("source.empty", "language", j.generator.Pack.Title)
		return &refusal{status: feedback.CompilationError, messages: []feedback.Message{{Text: text}}}
	}
	j.source = j.extras[main]
	delete(j.extras, main)
	if main == j.generator.Submission {
		return nil
	}
	return j.nameSubmission(main, j.source)
}
