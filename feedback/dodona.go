package feedback

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"regexp"
	"strconv"
	"unicode"

	"tested/internal/text/excerpt"
	"tested/internal/text/messages"
)

const (
	// dodonaLimit is the size past which Dodona discards all feedback.
	dodonaLimit = 10 << 20
	// closingRoom is kept free for the commands that close the stream.
	closingRoom  = 512
	shortestText = 60
)

// DodonaWriter is a Listener that streams Dodona's JSON lines. It keeps them
// below a size limit by shortening texts and, failing that, leaving contexts
// out; the verdict stays the same.
type DodonaWriter struct {
	out     io.Writer
	err     error
	say     messages.Catalogue
	limit   int
	written int
	pending bytes.Buffer
	// textSize is the most that one text may take in what is being rendered.
	textSize int
	depth    int
	tabOpen  bool
	omitted  int
}

// NewDodonaWriter starts a judgement on out, of at most limit bytes (0 for
// Dodona's own limit), with the writer's own notes in naturalLanguage.
func NewDodonaWriter(out io.Writer, limit int64, naturalLanguage string) *DodonaWriter {
	if limit <= 0 || limit > dodonaLimit {
		limit = dodonaLimit
	}
	w := &DodonaWriter{out: out, limit: int(limit) - closingRoom, say: messages.For(naturalLanguage)}
	w.add(command{Command: "start-judgement"})
	w.flush()
	return w
}

// Err returns the first error in writing.
func (w *DodonaWriter) Err() error { return w.err }

// StartGroup opens a tab. Dodona has no deeper groups, so those merge into their tab.
func (w *DodonaWriter) StartGroup(g *Group) {
	if w.depth++; w.depth == 1 {
		w.tabOpen = w.fit(0.9, func() {
			title := w.text(g.Name)
			w.add(command{Command: "start-tab", Title: &title, Hidden: g.Hidden, Permission: g.Permission})
		})
	}
}

// EndGroup closes a tab.
func (w *DodonaWriter) EndGroup(g *Group) {
	w.depth--
	if !w.tabOpen {
		return
	}
	w.fit(0.9, func() {
		w.addMessages(g.Messages)
		if g.Scored {
			w.addScore("score.group", g.Name, g.Grade)
		}
	})
	if w.depth == 0 {
		w.add(command{Command: "close-tab"})
		w.flush()
	}
}

// Context writes a context with everything in it.
func (w *DodonaWriter) Context(c *Context) {
	// When room runs out, what is left goes to failures.
	share := 0.9
	if c.Status == Correct {
		share = 0.7
	}
	if !w.tabOpen || !w.fit(share, func() { w.addContext(c) }) {
		w.omitted++
	}
}

// End closes the judgement.
func (w *DodonaWriter) End(j *Judgement) {
	if j.Scored {
		w.fit(1, func() { w.addScore("score.total", "", j.Grade) })
	}
	for _, message := range j.Messages {
		w.fit(1, func() { w.addMessages([]Message{message}) })
	}
	for _, annotation := range j.Annotations {
		w.fit(1, func() { w.addAnnotation(annotation) })
	}
	if w.omitted > 0 {
		w.textSize = closingRoom
		w.addMessages([]Message{{Text: w.say.Text("feedback.omitted", "count", w.omitted)}})
	}
	w.add(command{Command: "close-judgement", Accepted: new(j.Status == Correct), Status: &status{j.Status.String(), w.summary(j)}})
	w.flush()
}

// summary is what Dodona shows in its list of submissions. It takes that from the closing status alone.
func (w *DodonaWriter) summary(j *Judgement) string {
	words := []rune(w.say.Text("verdict." + string(j.Status.Verdict())))
	words[0] = unicode.ToUpper(words[0])
	if !j.Scored || j.Status == InternalError {
		return string(words)
	}
	return fmt.Sprintf("%s (%.10g/%.10g)", string(words), j.Score, j.MaxScore)
}

// fit writes what render adds, if it can stay within a share of the limit.
// It takes long texts only while they leave most of the room to what follows.
func (w *DodonaWriter) fit(share float64, render func()) bool {
	room := int(share*float64(w.limit)) - w.written
	for w.textSize = dodonaLimit; room > 0; w.textSize = max(min(w.textSize, room)/8, shortestText) {
		render()
		size, shortest := w.pending.Len(), w.textSize == shortestText
		if size <= room/4 || shortest && size <= room {
			w.flush()
			return true
		}
		w.pending.Reset()
		if shortest {
			break
		}
	}
	return false
}

func (w *DodonaWriter) text(text string) string { return excerpt.Head(text, w.textSize) }

func (w *DodonaWriter) addContext(c *Context) {
	start := command{Command: "start-context"}
	if c.Description != "" {
		start.Description = w.message(Message{Text: c.Description})
	}
	w.add(start)
	for _, testcase := range c.Testcases {
		w.addTestcase(testcase)
	}
	w.addMessages(c.Messages)
	end := command{Command: "close-context", Accepted: new(c.Status == Correct)}
	if r := c.Replay; r != nil && len(r.Statements)+len(r.Stdin) <= w.textSize {
		end.Data = &replay{Statements: r.Statements, Stdin: r.Stdin}
	}
	w.add(end)
}

func (w *DodonaWriter) addTestcase(t Testcase) {
	w.add(command{Command: "start-testcase", Description: w.message(t.Description)})
	worst := Correct
	for _, test := range t.Tests {
		expected, generated, cut := excerpt.Pair(test.Expected, test.Generated, w.textSize)
		w.add(command{Command: "start-test", Expected: &expected, Channel: test.Channel})
		w.addMessages(test.Messages)
		if cut {
			w.addMessages([]Message{{Text: w.say.Text("feedback.cut")}})
		}
		w.add(command{Command: "close-test", Generated: &generated, Status: &status{test.Status.String(), test.Summary}})
		worst = max(worst, test.Status)
	}
	w.addMessages(t.Messages)
	if t.Status > worst {
		w.add(command{Command: "escalate-status", Status: &status{Enum: t.Status.String()}})
	}
	w.add(command{Command: "close-testcase", Accepted: new(t.Status == Correct)})
}

// addScore uses a message, as Dodona has no field for scores.
func (w *DodonaWriter) addScore(key, name string, grade Grade) {
	number := func(score float64) string { return strconv.FormatFloat(score, 'f', -1, 64) }
	w.addMessages([]Message{{Text: w.say.Text(key, "name", name, "score", number(grade.Score), "best", number(grade.MaxScore))}})
}

func (w *DodonaWriter) addMessages(list []Message) {
	for _, m := range list {
		w.add(command{Command: "append-message", Message: w.message(m)})
	}
}

func (w *DodonaWriter) message(m Message) *message {
	m.Text = w.text(m.Text)
	if page, ok := asHTML(m); ok {
		m.Text, m.Format = page, "html"
	}
	return &message{Description: m.Text, Format: cmp.Or(m.Format, "text"), Permission: m.Permission}
}

func (w *DodonaWriter) addAnnotation(a Annotation) {
	c := command{
		Command: "annotate-code", Row: new(max(a.Line-1, 0)), Rows: a.Lines, Columns: a.Columns,
		Text: new(w.text(a.Text)), Type: a.Severity, ExternalURL: a.URL,
	}
	if a.Column > 0 {
		c.Column = new(a.Column - 1)
	}
	w.add(c)
}

// Dodona splits the stream wherever this matches, inside strings too.
var objectBoundary = regexp.MustCompile(`(\} *)\{`)

func (w *DodonaWriter) add(c command) {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	w.err = cmp.Or(w.err, encoder.Encode(c))
	w.pending.Write(objectBoundary.ReplaceAll(line.Bytes(), []byte(`${1}\u007b`)))
}

func (w *DodonaWriter) flush() {
	w.written += w.pending.Len()
	_, err := w.pending.WriteTo(w.out)
	w.err = cmp.Or(w.err, err)
	w.pending.Reset()
}
