package judge

import (
	"cmp"
	"maps"
	"slices"

	"tested/feedback"
	"tested/internal/suite"
)

// checkSource holds the student's own files against the suite's rules for their text.
func (j *judgement) checkSource() error {
	for _, check := range j.Suite.SourceChecks {
		broken, err := j.breach(check)
		if broken == nil {
			continue
		}
		list := []feedback.Message{{Text: cmp.Or(check.Message, broken.text)}}
		if err != nil {
			// A text on which the search takes for ever must not slip through.
			list = append(list, forStaff(suite.Problemf(check.Pos, "%v", err).Error()))
		}
		if broken.file == j.generator.Submission && broken.line > 0 {
			j.record.note(feedback.Correct, nil, []feedback.Annotation{{Line: broken.line, Severity: "error", Text: list[0].Text}})
		}
		return &refusal{status: feedback.Wrong, verdict: feedback.PCF, messages: list}
	}
	return nil
}

type breach struct {
	text, file string
	line       int
}

func (j *judgement) breach(check suite.SourceCheck) (*breach, error) {
	// required holds, in order, the patterns that some file should match; found those that one does.
	var required []suite.Pattern
	found := map[suite.Pattern]bool{}
	for _, name := range slices.Sorted(maps.Keys(j.extras)) {
		text, isCode := j.extras[name], j.handedIn.Single || j.isCode(name)
		if check.Kind == suite.NoImport && isCode {
			if line := j.generator.Source(text).ImportLine(); line > 0 {
				return &breach{j.say.Text("source.import"), name, line}, nil
			}
		}
		for _, pattern := range j.patternsFor(check, name, isCode) {
			line, err := pattern.Find(text)
			switch {
			case check.Kind == suite.HasPattern && err != nil:
				return &breach{text: j.say.Text("source.required", "pattern", pattern)}, err
			case check.Kind == suite.HasPattern:
				required, found[pattern] = append(required, pattern), found[pattern] || line > 0
			case line > 0 || err != nil:
				return &breach{j.say.Text("source.forbidden", "pattern", pattern), name, line}, err
			}
		}
	}
	for _, pattern := range required {
		if !found[pattern] {
			return &breach{text: j.say.Text("source.required", "pattern", pattern)}, nil
		}
	}
	return nil, nil
}

// patternsFor lets a language's extensions stand for one another, so that renaming a file escapes nothing.
func (j *judgement) patternsFor(check suite.SourceCheck, name string, isCode bool) []suite.Pattern {
	keys := []string{extensionOf(name)}
	if isCode {
		keys = slices.Concat([]string{suite.AnyFile, j.generator.Pack.Name}, j.generator.Pack.Extensions)
	}
	var patterns []suite.Pattern
	for _, key := range slices.Compact(slices.Sorted(slices.Values(keys))) {
		patterns = append(patterns, check.Patterns[key]...)
	}
	return patterns
}
