// Package result is our own versioned JSON result, which schema/result.schema.json
// describes. Unlike a feedback.Judgement it can be stored and read back, so the
// writers that need a whole result are built on it.
package result

import (
	"encoding/json"
	"fmt"
	"io"
	"iter"

	"tested/internal/format/config"
)

// Version is the format that this release writes, and the newest that it reads.
// A new field does not raise it; a changed meaning does.
const Version = 1

// Grade is what the result, each group and each case has.
type Grade struct {
	Verdict  Verdict `json:"verdict"`
	Score    float64 `json:"score"`
	MaxScore float64 `json:"max_score"`
}

// Result is the whole result for one submission.
type Result struct {
	Version int `json:"version"`
	Grade
	// Scored is set if the suite gives scores of its own.
	Scored     bool   `json:"scored,omitempty"`
	Exercise   string `json:"exercise,omitempty"`
	Submission string `json:"submission,omitempty"`
	Language   string `json:"language,omitempty"`
	// Fingerprint stands for all that a stored result was judged from.
	Fingerprint string       `json:"fingerprint,omitempty"`
	Messages    []Message    `json:"messages,omitempty"`
	Annotations []Annotation `json:"annotations,omitempty"`
	Groups      []Group      `json:"groups"`
}

// Group is a tab, or a part of one.
type Group struct {
	Name string `json:"name"`
	Grade
	Hidden     bool      `json:"hidden,omitempty"`
	Permission string    `json:"permission,omitempty"`
	Messages   []Message `json:"messages,omitempty"`
	Groups     []Group   `json:"groups"`
	Cases      []Case    `json:"cases"`
}

// Case is a context: one run of the submission from fresh state.
type Case struct {
	// ID is the suite's name for it, or else its number there.
	ID   string `json:"id,omitempty"`
	Name string `json:"name"`
	Grade
	Description string     `json:"description,omitempty"`
	WallSeconds float64    `json:"wall_seconds"`
	CPUSeconds  float64    `json:"cpu_seconds"`
	MemoryBytes int64      `json:"memory_bytes"`
	Messages    []Message  `json:"messages,omitempty"`
	Testcases   []Testcase `json:"testcases"`
}

// Testcase is one input.
type Testcase struct {
	Input    Message   `json:"input"`
	Verdict  Verdict   `json:"verdict"`
	Messages []Message `json:"messages,omitempty"`
	Tests    []Test    `json:"tests,omitempty"`
}

// Test compares one channel with what was expected there.
type Test struct {
	Channel   string    `json:"channel"`
	Verdict   Verdict   `json:"verdict"`
	Summary   string    `json:"summary,omitempty"`
	Expected  string    `json:"expected"`
	Generated string    `json:"generated"`
	Messages  []Message `json:"messages,omitempty"`
}

// Message is as a feedback.Message.
type Message struct {
	Text       string `json:"text"`
	Format     string `json:"format,omitempty"`
	Permission string `json:"permission,omitempty"`
}

// Annotation is as a feedback.Annotation.
type Annotation struct {
	Line     int    `json:"line"`
	Column   int    `json:"column,omitempty"`
	Lines    int    `json:"lines,omitempty"`
	Columns  int    `json:"columns,omitempty"`
	Severity string `json:"severity"`
	Text     string `json:"text"`
	URL      string `json:"url,omitempty"`
}

// AllGroups yields every group, parents first, with a name such as "Tab / Part".
func (r *Result) AllGroups() iter.Seq2[string, Group] {
	return func(yield func(string, Group) bool) { walk("", r.Groups, yield) }
}

func walk(above string, groups []Group, yield func(string, Group) bool) bool {
	for _, group := range groups {
		if !yield(above+group.Name, group) || !walk(above+group.Name+" / ", group.Groups, yield) {
			return false
		}
	}
	return true
}

// WriteJSON writes a result, or a report that holds some, for people and programs to read.
func WriteJSON(out io.Writer, value any) error {
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// Parse reads a result that this or an earlier release wrote to the named file.
func Parse(name, text string) (*Result, error) {
	var head struct{ Version int }
	if err := config.Decode(name, text, &head); err != nil {
		return nil, err
	}
	if head.Version < 1 || head.Version > Version {
		return nil, fmt.Errorf("%s: got a result of version %d, want 1 to %d", name, head.Version, Version)
	}
	r := &Result{}
	return r, config.Decode(name, text, r)
}
