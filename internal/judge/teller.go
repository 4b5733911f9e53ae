package judge

import (
	"fmt"

	"tested/feedback"
)

// teller builds the tree of results and tells a listener of it, one event at a time.
// It works beside the judgement, so that a slow listener costs a student no time,
// and it alone touches the groups that the listener holds.
type teller struct {
	listener feedback.Listener
	// last is closed when all events so far are over.
	last chan struct{}
	// panicked is set once the listener has.
	panicked error
}

func newTeller(listener feedback.Listener) *teller {
	t := &teller{listener: listener, last: make(chan struct{})}
	close(t.last)
	return t
}

// later has an event happen after those before it. Calls must not overlap.
func (t *teller) later(event func()) {
	previous, done := t.last, make(chan struct{})
	t.last = done
	go func() {
		defer close(done)
		<-previous
		event()
	}()
}

// tell is for use within an event.
func (t *teller) tell(call func(feedback.Listener)) {
	defer func() {
		if cause := recover(); cause != nil && t.panicked == nil {
			t.panicked = fmt.Errorf("the listener panicked: %v", cause)
		}
	}()
	if t.listener != nil {
		call(t.listener)
	}
}

func (t *teller) startGroup(group, parent *feedback.Group) {
	t.later(func() {
		parent.Groups = append(parent.Groups, group)
		t.tell(func(l feedback.Listener) { l.StartGroup(group) })
	})
}

func (t *teller) note(group *feedback.Group, messages []feedback.Message) {
	t.later(func() { group.Messages = append(group.Messages, messages...) })
}

func (t *teller) context(context *feedback.Context, group *feedback.Group) {
	t.later(func() {
		group.Contexts, group.Status = append(group.Contexts, context), max(group.Status, context.Status)
		t.tell(func(l feedback.Listener) { l.Context(context) })
	})
}

func (t *teller) endGroup(group *feedback.Group, status feedback.Status, grade feedback.Grade) {
	t.later(func() {
		group.Status, group.Grade = status, grade
		t.tell(func(l feedback.Listener) { l.EndGroup(group) })
	})
}

// end puts what the root holds in the result, and returns when the listener has heard all.
func (t *teller) end(result *feedback.Judgement, root *feedback.Group) {
	t.later(func() {
		result.Groups, result.Messages = root.Groups, append(result.Messages, root.Messages...)
		t.tell(func(l feedback.Listener) { l.End(result) })
		if t.panicked != nil {
			result.Messages = append(result.Messages, forStaff(t.panicked.Error()))
		}
	})
	<-t.last
}
