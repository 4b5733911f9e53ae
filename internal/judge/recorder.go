package judge

import (
	"context"
	"slices"
	"sync"

	"tested/feedback"
	"tested/internal/judge/grade"
	"tested/internal/suite"
)

// recorder builds the result and tells the listener of it, in the suite's
// order. It alone decides what is skipped, so the result is the same in
// whatever order contexts finish. It can be closed at any moment, from any
// goroutine: contexts without a result are then shown as not run, and later
// results are dropped.
type recorder struct {
	mu       sync.Mutex
	listener feedback.Listener
	result   *feedback.Judgement
	closed   bool
	// noted is the status of the judgement as a whole, apart from its contexts; refused is its verdict if that is not the usual one.
	noted   feedback.Status
	refused feedback.Verdict

	ctx    context.Context
	judge  *judgement
	agenda []agendaItem
	// open holds the groups that are being told, the root first.
	open   []*openGroup
	groups map[*suite.Group]*feedback.Group
	// early holds results that are in before their turn.
	early map[*suite.Context]*feedback.Context
	told  map[*suite.Context]bool
	// abandon stops the work on a context that turns out to be skipped.
	abandon map[*suite.Context]func()
}

// agendaItem opens a group, is a context, or else closes a group.
type agendaItem struct {
	opens   *suite.Group
	context *suite.Context
}

type openGroup struct {
	source   *suite.Group
	result   *feedback.Group
	children []grade.Child
	// skipping, once set, tells why the rest is skipped; skipped is set if that is all of it.
	skipping string
	skipped  bool
}

type deafListener struct{}

func (deafListener) StartGroup(*feedback.Group) {}
func (deafListener) Context(*feedback.Context)  {}
func (deafListener) EndGroup(*feedback.Group)   {}
func (deafListener) End(*feedback.Judgement)    {}

func newRecorder(listener feedback.Listener) *recorder {
	if listener == nil {
		listener = deafListener{}
	}
	return &recorder{
		listener: listener, result: &feedback.Judgement{}, groups: map[*suite.Group]*feedback.Group{},
		early: map[*suite.Context]*feedback.Context{}, told: map[*suite.Context]bool{}, abandon: map[*suite.Context]func(){},
	}
}

func (r *recorder) whileOpen(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.closed {
		change()
	}
}

// expect says which results are to come.
func (r *recorder) expect(ctx context.Context, s *suite.Suite, language string, j *judgement) {
	r.whileOpen(func() {
		r.result.Language, r.result.Scored, r.ctx, r.judge = language, s.Scored, ctx, j
		r.open = []*openGroup{{source: s.Root(), result: &feedback.Group{}}}
		r.plan(s.Root())
	})
}

func (r *recorder) plan(parent *suite.Group) {
	for context, group := range parent.Children() {
		r.agenda = append(r.agenda, agendaItem{group, context})
		if group != nil {
			r.groups[group] = &feedback.Group{Name: group.Name, Hidden: group.Hidden, Permission: group.Permission, Scored: r.result.Scored}
			r.plan(group)
			r.agenda = append(r.agenda, agendaItem{})
		}
	}
}

// note adds to what is said of the judgement as a whole.
func (r *recorder) note(status feedback.Status, messages []feedback.Message, annotations []feedback.Annotation) {
	r.whileOpen(func() {
		r.noted, r.result.Status = max(r.noted, status), max(r.result.Status, status)
		r.result.Messages = append(r.result.Messages, messages...)
		for _, annotation := range annotations {
			if !slices.Contains(r.result.Annotations, annotation) {
				r.result.Annotations = append(r.result.Annotations, annotation)
			}
		}
	})
}

func (r *recorder) noteGroup(group *suite.Group, messages []feedback.Message) {
	r.whileOpen(func() { r.groups[group].Messages = append(r.groups[group].Messages, messages...) })
}

func (r *recorder) statusSoFar() (status feedback.Status) {
	r.whileOpen(func() { status = r.result.Status })
	return status
}

// claim reports whether a context's result is still wanted. If it ceases to be, abandon is called.
func (r *recorder) claim(context *suite.Context, abandon func()) (wanted bool) {
	r.whileOpen(func() {
		if wanted = !r.told[context]; wanted {
			r.abandon[context] = abandon
		}
	})
	return wanted
}

func (r *recorder) context(context *suite.Context, result *feedback.Context) {
	r.whileOpen(func() {
		r.early[context] = result
		r.advance(false)
	})
}

// advance tells what is ready, or with force everything that is left.
func (r *recorder) advance(force bool) {
	for ; len(r.agenda) > 0; r.agenda = r.agenda[1:] {
		switch item, current := r.agenda[0], r.open[len(r.open)-1]; {
		case item.opens != nil:
			r.openGroup(item.opens, current)
		case item.context == nil:
			r.closeGroup(current)
		case current.skipping != "":
			r.add(item.context, r.judge.notRun(item.context, feedback.Wrong, current.skipping), current)
		case r.early[item.context] != nil:
			r.add(item.context, r.early[item.context], current)
		case force:
			r.add(item.context, r.judge.notRun(item.context, feedback.Wrong, ""), current)
		default:
			return
		}
	}
}

func (r *recorder) openGroup(group *suite.Group, parent *openGroup) {
	opened := &openGroup{source: group, result: r.groups[group], skipping: parent.skipping}
	for _, needed := range group.DependsOn {
		if result := r.groups[needed]; opened.skipping == "" && result != nil && result.Status != feedback.Correct {
			opened.skipping = r.judge.say.Text("skip.dependency", "name", needed.Name)
		}
	}
	opened.skipped = opened.skipping != ""
	parent.result.Groups, r.open = append(parent.result.Groups, opened.result), append(r.open, opened)
	r.listener.StartGroup(opened.result)
}

func (r *recorder) closeGroup(group *openGroup) {
	r.open = r.open[:len(r.open)-1]
	r.grade(group)
	r.listener.EndGroup(group.result)
	parent := r.open[len(r.open)-1]
	child := grade.Child{Grade: group.result.Grade, Skipped: group.skipped, Barred: group.skipped && parent.skipping == ""}
	r.count(parent, child, group.result.Status)
}

func (r *recorder) grade(group *openGroup) {
	err := guarded(func() (err error) {
		group.result.Grade, err = r.judge.gradeGroup(r.ctx, group.source, group.children)
		return err
	})
	if err != nil {
		_, list := r.judge.explain(err)
		group.result.Verdict, group.result.Status = feedback.TSF, feedback.InternalError
		group.result.Messages = append(group.result.Messages, list...)
	}
}

func (r *recorder) add(context *suite.Context, result *feedback.Context, group *openGroup) {
	if abandon := r.abandon[context]; abandon != nil {
		abandon()
	}
	r.told[context] = true
	delete(r.abandon, context)
	result = r.judge.presented(context, result)
	group.result.Contexts = append(group.result.Contexts, result)
	r.listener.Context(result)
	r.count(group, grade.Child{Grade: result.Grade, Skipped: group.skipping != ""}, result.Status)
}

func (r *recorder) count(group *openGroup, child grade.Child, status feedback.Status) {
	group.children = append(group.children, child)
	group.result.Status, r.result.Status = max(group.result.Status, status), max(r.result.Status, status)
	rejected := !child.Skipped && !slices.Contains([]feedback.Verdict{feedback.OK, feedback.NC, feedback.CE}, child.Verdict)
	if rejected && group.source.Grading.StopOnReject && group.skipping == "" {
		group.skipping = r.judge.say.Text("skip.rejected")
	}
}

func (r *recorder) close() *feedback.Judgement {
	r.whileOpen(func() {
		r.closed = true
		j := r.result
		if r.advance(true); len(r.open) > 0 {
			root := r.open[0].result
			r.grade(r.open[0])
			j.Groups, j.Grade, j.Status = root.Groups, root.Grade, max(j.Status, root.Status)
			j.Messages = append(j.Messages, root.Messages...)
		}
		switch {
		case r.refused != "":
			j.Verdict = r.refused
		case r.noted != feedback.Correct && j.Verdict != feedback.TSF:
			j.Verdict = r.noted.Verdict()
		case j.Verdict == feedback.OK && j.Score >= j.MaxScore:
			j.Status = feedback.Correct
		}
		r.listener.End(j)
	})
	return r.result
}
