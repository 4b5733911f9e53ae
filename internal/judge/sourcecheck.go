package judge

import (
	"cmp"
	"fmt"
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
		if err != nil {
			return suite.Problemf(check.Pos, "%v", err)
		} else if broken == nil {
			continue
		}
		text := cmp.Or(check.Message, broken.text)
		refused := refuse(feedback.Wrong, text)
		refused.verdict = feedback.PCF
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
			case err != nil:
				return nil, fmt.Errorf("%s in %s: %w", pattern, name, err)
			case check.Kind == suite.HasPattern:
				required, found[pattern] = append(required, pattern), found[pattern] || line > 0
			case line > 0:
				return &breach{say.Text("source.forbidden", "pattern", pattern), name, line}, nil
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
