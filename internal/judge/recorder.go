package judge

import (
	"slices"
	"sync"

	"tested/feedback"
	"tested/internal/dsl"
)

// recorder builds the result and tells the listener of it, in the suite's
// order. It can be closed at any moment, from any goroutine: contexts without
// a result are then shown as not run, and later results are dropped.
type recorder struct {
	mu       sync.Mutex
	listener feedback.Listener
	result   *feedback.Judgement
	closed   bool

	// agenda is what is still to be told: groups opening and closing, and contexts.
	agenda []agendaItem
	open   []*feedback.Group
	groups map[*dsl.Group]*feedback.Group
	// early holds results that are in before their turn.
	early  map[*dsl.Context]*feedback.Context
	notRun func(*dsl.Context) *feedback.Context
}

type agendaItem struct {
	opens   *dsl.Group
	context *dsl.Context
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
		listener: listener, result: &feedback.Judgement{},
		groups: map[*dsl.Group]*feedback.Group{}, early: map[*dsl.Context]*feedback.Context{},
	}
}

func (r *recorder) whileOpen(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.closed {
		change()
	}
}

// expect says which results are to come, and how to show one that never does.
func (r *recorder) expect(suite *dsl.Suite, language string, notRun func(*dsl.Context) *feedback.Context) {
	r.whileOpen(func() {
		r.result.Language, r.notRun = language, notRun
		r.plan(suite.Groups)
	})
}

func (r *recorder) plan(groups []*dsl.Group) {
	for _, group := range groups {
		r.groups[group] = &feedback.Group{Name: group.Name, Hidden: group.Hidden, Permission: group.Permission}
		r.agenda = append(r.agenda, agendaItem{opens: group})
		for _, context := range group.Contexts {
			r.agenda = append(r.agenda, agendaItem{context: context})
		}
		r.plan(group.Groups)
		r.agenda = append(r.agenda, agendaItem{})
	}
}

// note adds to what is said of the judgement as a whole.
func (r *recorder) note(status feedback.Status, messages []feedback.Message, annotations []feedback.Annotation) {
	r.whileOpen(func() {
		r.result.Status = max(r.result.Status, status)
		r.result.Messages = append(r.result.Messages, messages...)
		for _, annotation := range annotations {
			if !slices.Contains(r.result.Annotations, annotation) {
				r.result.Annotations = append(r.result.Annotations, annotation)
			}
		}
	})
}

func (r *recorder) noteGroup(group *dsl.Group, messages []feedback.Message) {
	r.whileOpen(func() { r.groups[group].Messages = append(r.groups[group].Messages, messages...) })
}

func (r *recorder) context(context *dsl.Context, result *feedback.Context) {
	r.whileOpen(func() {
		r.early[context] = result
		r.advance(false)
	})
}

// advance tells what is ready, or with force everything that is left.
func (r *recorder) advance(force bool) {
	for ; len(r.agenda) > 0; r.agenda = r.agenda[1:] {
		switch item := r.agenda[0]; {
		case item.opens != nil:
			siblings := &r.result.Groups
			if len(r.open) > 0 {
				siblings = &r.open[len(r.open)-1].Groups
			}
			group := r.groups[item.opens]
			*siblings, r.open = append(*siblings, group), append(r.open, group)
			r.listener.StartGroup(group)
		case item.context == nil:
			r.listener.EndGroup(r.open[len(r.open)-1])
			r.open = r.open[:len(r.open)-1]
		case r.early[item.context] != nil:
			r.add(r.early[item.context])
		case force:
			r.add(r.notRun(item.context))
		default:
			return
		}
	}
}

func (r *recorder) add(result *feedback.Context) {
	innermost := r.open[len(r.open)-1]
	innermost.Contexts = append(innermost.Contexts, result)
	for _, group := range r.open {
		group.Status = max(group.Status, result.Status)
	}
	r.result.Status = max(r.result.Status, result.Status)
	r.listener.Context(result)
}

func (r *recorder) close() *feedback.Judgement {
	r.whileOpen(func() {
		r.closed = true
		r.advance(true)
		r.listener.End(r.result)
	})
	return r.result
}
