package feedback

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"time"
)

// version is the format that this release writes, and the newest that it reads.
// A new field does not raise it; a changed meaning does.
const version = 1

// Result is a judgement with the names of what was judged. Its JSON is the
// stored result that schema/result.schema.json describes. That leaves out exit
// codes, links, replays and a context's Summary, and statuses are read back from verdicts.
type Result struct {
	*Judgement
	Exercise, Submission string
	// Fingerprint lets whoever stores the result see whether it still holds.
	Fingerprint string
}

// These types give the keys of the stored JSON. Tags on the exported types would
// change what programs get that encode a Judgement themselves.
type (
	resultJSON struct {
		Version int `json:"version"`
		gradeJSON
		Scored      bool             `json:"scored,omitempty"`
		Exercise    string           `json:"exercise,omitempty"`
		Submission  string           `json:"submission,omitempty"`
		Language    string           `json:"language,omitempty"`
		Fingerprint string           `json:"fingerprint,omitempty"`
		Messages    []messageJSON    `json:"messages,omitempty"`
		Annotations []annotationJSON `json:"annotations,omitempty"`
		Groups      []groupJSON      `json:"groups"`
	}
	gradeJSON struct {
		Verdict  Verdict `json:"verdict"`
		Score    float64 `json:"score"`
		MaxScore float64 `json:"max_score"`
	}
	groupJSON struct {
		Name string `json:"name"`
		gradeJSON
		Hidden     bool          `json:"hidden,omitempty"`
		Permission string        `json:"permission,omitempty"`
		Messages   []messageJSON `json:"messages,omitempty"`
		Groups     []groupJSON   `json:"groups"`
		Contexts   []contextJSON `json:"cases"`
	}
	contextJSON struct {
		Name  string `json:"id,omitempty"`
		Title string `json:"name"`
		gradeJSON
		Description string         `json:"description,omitempty"`
		WallTime    float64        `json:"wall_seconds"`
		CPUTime     float64        `json:"cpu_seconds"`
		PeakMemory  int64          `json:"memory_bytes"`
		Messages    []messageJSON  `json:"messages,omitempty"`
		Testcases   []testcaseJSON `json:"testcases"`
	}
	testcaseJSON struct {
		Description messageJSON   `json:"input"`
		Verdict     Verdict       `json:"verdict"`
		Messages    []messageJSON `json:"messages,omitempty"`
		Tests       []testJSON    `json:"tests,omitempty"`
	}
	testJSON struct {
		Channel   string        `json:"channel"`
		Verdict   Verdict       `json:"verdict"`
		Summary   string        `json:"summary,omitempty"`
		Expected  string        `json:"expected"`
		Generated string        `json:"generated"`
		Messages  []messageJSON `json:"messages,omitempty"`
	}
	messageJSON struct {
		Text       string `json:"text"`
		Format     string `json:"format,omitempty"`
		Permission string `json:"permission,omitempty"`
		Links      []Link `json:"-"`
	}
	annotationJSON struct {
		Line     int    `json:"line"`
		Column   int    `json:"column,omitempty"`
		Lines    int    `json:"lines,omitempty"`
		Columns  int    `json:"columns,omitempty"`
		Severity string `json:"severity"`
		Text     string `json:"text"`
		URL      string `json:"url,omitempty"`
	}
)

// MarshalJSON writes the newest version of the stored result.
func (r Result) MarshalJSON() ([]byte, error) {
	r.Judgement = cmp.Or(r.Judgement, &Judgement{})
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(resultJSON{
		version, gradeJSON(r.Grade), r.Scored, r.Exercise, r.Submission, r.Language, r.Fingerprint, writeMessages(r.Messages),
		each(r.Annotations, func(a Annotation) annotationJSON { return annotationJSON(a) }), each(r.Groups, writeGroup),
	})
	return text.Bytes(), err
}

func writeGroup(g *Group) groupJSON {
	return groupJSON{g.Name, gradeJSON(g.Grade), g.Hidden, g.Permission, writeMessages(g.Messages), each(g.Groups, writeGroup), each(g.Contexts, writeContext)}
}

func writeContext(c *Context) contextJSON {
	return contextJSON{
		c.Name, c.Title(), gradeJSON(c.OwnGrade()), c.Description, c.WallTime.Seconds(), c.CPUTime.Seconds(), c.PeakMemory,
		writeMessages(c.Messages), each(c.Testcases, writeTestcase),
	}
}

func writeTestcase(t Testcase) testcaseJSON {
	return testcaseJSON{messageJSON(t.Description), t.Verdict(), writeMessages(t.Messages), each(t.Tests, func(test Test) testJSON {
		return testJSON{test.Channel, t.VerdictOf(test), test.Summary, test.Expected, test.Generated, writeMessages(test.Messages)}
	})}
}

func writeMessages(list []Message) []messageJSON {
	return each(list, func(m Message) messageJSON { return messageJSON(m) })
}

// UnmarshalJSON reads a result that this or an earlier release wrote.
// It refuses a later version, and a verdict that is missing or unknown.
func (r *Result) UnmarshalJSON(data []byte) error {
	var stored resultJSON
	// A later version may give a key another type, so its number is checked first.
	err := json.Unmarshal(data, &stored)
	if stored.Version > version || err == nil && stored.Version < 1 {
		return fmt.Errorf("got a result of version %d, want 1 to %d", stored.Version, version)
	}
	reader := &resultReader{scored: stored.Scored, err: err}
	root := reader.group(groupJSON{gradeJSON: stored.gradeJSON, Messages: stored.Messages, Groups: stored.Groups})
	if root.Verdict == OK && !root.Partial() {
		root.Status = Correct
	}
	*r = Result{Exercise: stored.Exercise, Submission: stored.Submission, Fingerprint: stored.Fingerprint, Judgement: &Judgement{
		Status: root.Status, Grade: root.Grade, Scored: stored.Scored, Language: stored.Language, Messages: root.Messages, Groups: root.Groups,
		Annotations: each(stored.Annotations, func(a annotationJSON) Annotation { return Annotation(a) }),
	}}
	return reader.err
}

// resultReader keeps the first error in a stored result.
type resultReader struct {
	scored bool
	err    error
}

func (r *resultReader) status(verdict Verdict) Status {
	switch verdict {
	case PE, NC:
		return Wrong
	case PCF:
		return CompilationError
	}
	for status := range InternalError + 1 {
		if status.Verdict() == verdict {
			return status
		}
	}
	r.err = cmp.Or(r.err, fmt.Errorf("got the verdict %q, want one such as OK or WA", verdict))
	return InternalError
}

func (r *resultReader) group(stored groupJSON) *Group {
	g := &Group{
		Name: stored.Name, Status: r.status(stored.Verdict), Grade: Grade(stored.gradeJSON), Scored: r.scored, Hidden: stored.Hidden,
		Permission: stored.Permission, Messages: readMessages(stored.Messages), Groups: each(stored.Groups, r.group), Contexts: each(stored.Contexts, r.context),
	}
	for _, part := range g.Groups {
		g.Status = max(g.Status, part.Status)
	}
	for _, c := range g.Contexts {
		g.Status = max(g.Status, c.Status)
	}
	return g
}

func (r *resultReader) context(c contextJSON) *Context {
	duration := func(seconds float64) time.Duration { return time.Duration(math.Round(seconds * float64(time.Second))) }
	return &Context{
		Name: c.Name, Description: c.Description, Status: r.status(c.Verdict), Grade: Grade(c.gradeJSON), Messages: readMessages(c.Messages),
		Testcases: each(c.Testcases, r.testcase), WallTime: duration(c.WallTime), CPUTime: duration(c.CPUTime), PeakMemory: c.PeakMemory,
	}
}

func (r *resultReader) testcase(stored testcaseJSON) Testcase {
	t := Testcase{Description: Message(stored.Description), Status: r.status(stored.Verdict), NotRun: stored.Verdict == NC, Messages: readMessages(stored.Messages)}
	for _, test := range stored.Tests {
		t.NotRun = t.NotRun || test.Verdict == NC
		t.Tests = append(t.Tests, Test{test.Channel, r.status(test.Verdict), test.Summary, test.Expected, test.Generated, readMessages(test.Messages)})
	}
	return t
}

func readMessages(list []messageJSON) []Message {
	return each(list, func(m messageJSON) Message { return Message(m) })
}
