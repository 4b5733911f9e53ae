package judge

import (
	"cmp"
	"maps"
	"slices"

	"tested/feedback"
	"tested/internal/lang/build"
	"tested/internal/lang/pack"
	"tested/internal/suite"
	"tested/internal/text/messages"
)

// checkSource holds the student's own files against the suite's rules for their text.
func checkSource(checks []suite.SourceCheck, program build.Program, say messages.Catalogue) error {
	for _, check := range checks {
		broken, err := breachOf(check, program, say)
		if broken == nil {
			continue
		}
		text := cmp.Or(check.Message, broken.text)
		refused := refuse(feedback.Wrong, text)
		if refused.verdict = feedback.PCF; err != nil {
			// A text on which the search takes for ever must not slip through.
			refused.messages = append(refused.messages, forStaff(suite.Problemf(check.Pos, "%v", err).Error()))
		}
		if broken.file == program.Generator.Submission && broken.line > 0 {
			refused.annotations = []feedback.Annotation{{Line: broken.line, Severity: "error", Text: text}}
		}
		return refused
	}
	return nil
}

type breach struct {
	text, file string
	line       int
}

func breachOf(check suite.SourceCheck, program build.Program, say messages.Catalogue) (*breach, error) {
	g := program.Generator
	// required holds, in order, the patterns that some file should match; found those that one does.
	var required []suite.Pattern
	found := map[suite.Pattern]bool{}
	for _, name := range slices.Sorted(maps.Keys(program.Files)) {
		text, keys := program.Files[name], []string{pack.Extension(name)}
		isCode := name == g.Submission || g.Pack.Owns(name)
		if isCode {
			// A language's extensions stand for one another, so that renaming a file escapes nothing.
			keys = slices.Concat([]string{suite.AnyFile, g.Pack.Name}, g.Pack.Extensions)
		}
		if check.Kind == suite.NoImport && isCode {
			if line := g.Source(text).ImportLine(); line > 0 {
				return &breach{say.Text("source.import"), name, line}, nil
			}
		}
		for _, pattern := range patternsUnder(check, keys) {
			line, err := pattern.Find(text)
			switch {
			case check.Kind == suite.HasPattern && err != nil:
				return &breach{text: say.Text("source.required", "pattern", pattern)}, err
			case check.Kind == suite.HasPattern:
				required, found[pattern] = append(required, pattern), found[pattern] || line > 0
			case line > 0 || err != nil:
				return &breach{say.Text("source.forbidden", "pattern", pattern), name, line}, err
			}
		}
	}
	for _, pattern := range required {
		if !found[pattern] {
			return &breach{text: say.Text("source.required", "pattern", pattern)}, nil
		}
	}
	return nil, nil
}

func patternsUnder(check suite.SourceCheck, keys []string) (patterns []suite.Pattern) {
	for _, key := range slices.Compact(slices.Sorted(slices.Values(keys))) {
		patterns = append(patterns, check.Patterns[key]...)
	}
	return patterns
}
