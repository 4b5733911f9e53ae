package api

import (
	"context"
	"encoding/json"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/sse"

	"tested/feedback"
	"tested/internal/report/page"
	"tested/internal/server/queue"
)

// eventPause gathers the results of quick contexts, so that each does not cost a request to the worker.
const eventPause = 50 * time.Millisecond

// StateEvent says how far a judgement is.
type StateEvent struct {
	State string `json:"state" enum:"queued,running,cancelled"`
}

// CaseEvent is the result of one context. Its id is the number of that context in the suite.
type CaseEvent struct {
	Groups []string `json:"groups" nullable:"false" doc:"The names of the groups that hold it, the tab first."`
	Case   Document `json:"case" doc:"As one of the \"cases\" in a result."`
	HTML   string   `json:"html,omitempty" doc:"With ?html=true: the context as a student sees it, if a student may."`
}

// eventsInput refuses a caller while it can still get a status.
type eventsInput struct {
	ID   string `path:"id" maxLength:"100"`
	Last int    `header:"Last-Event-ID" minimum:"0" doc:"Go on after this event."`
	HTML bool   `query:"html" doc:"Add the feedback as HTML to each case, and to the end."`
}

func (a *API) addEvents(routes huma.API) {
	mayLook := func(ctx huma.Context, next func(huma.Context)) {
		if _, err := a.find(ctx.Context(), ctx.Param("id")); err != nil {
			writeProblem(ctx.BodyWriter().(http.ResponseWriter), err)
			return
		}
		// A proxy must pass each event on at once.
		ctx.SetHeader("X-Accel-Buffering", "no")
		next(ctx)
	}
	sse.Register(routes, huma.Operation{
		OperationID: "follow-judgement", Method: http.MethodGet, Path: "/v1/judgements/{id}/events", Summary: "Follow a judgement",
		Middlewares: huma.Middlewares{mayLook},
	}, map[string]any{"state": StateEvent{}, "case": CaseEvent{}, "done": Judgement{}}, a.streamEvents)
}

// stream is the events for one caller.
type stream struct {
	ctx  context.Context
	send sse.Sender
	// told counts the contexts that it has dealt with, those that the caller may not see included.
	told            int
	withHTML        bool
	naturalLanguage string
}

func (a *API) streamEvents(ctx context.Context, in *eventsInput, send sse.Sender) {
	s := &stream{ctx: ctx, send: send, told: in.Last, withHTML: in.HTML}
	var state queue.State
	lastWord := time.Now()
	err := a.follow(ctx, in.ID, "*", func(j *queue.Judgement) bool {
		s.naturalLanguage = j.NaturalLanguage
		switch {
		case j.State == queue.Done:
			a.streamEnd(s, j)
			return false
		case j.State != state:
			state, _ = j.State, send.Data(StateEvent{string(j.State)})
		case time.Since(lastWord) >= lookAgain:
			lastWord, _ = time.Now(), send.Comment("still here")
		}
		for more := j.State == queue.Running; more; {
			events := a.Store.Events(ctx, j.ID, s.told)
			more = s.tell(events) && len(events) > 0
			time.Sleep(eventPause)
		}
		return true
	})
	if errors.Is(err, queue.ErrNotFound) {
		_ = send.Data(StateEvent{"cancelled"})
	}
}

// streamEnd leaves the stream unfinished after a failure, so that the caller resumes it.
func (a *API) streamEnd(s *stream, j *queue.Judgement) {
	outcome, err := a.Store.Outcome(s.ctx, j)
	if err != nil {
		return
	}
	events := eventsOf(outcome)
	if view, err := a.view(s.ctx, j, s.withHTML); err == nil && s.tell(events[min(s.told, len(events)):]) {
		_ = s.send(sse.Message{ID: len(events) + 1, Data: view})
	}
}

// eventsOf returns the events that led to an outcome, in their order.
func eventsOf(outcome queue.Outcome) (events []queue.Event) {
	byName := map[string][]queue.Event{}
	var visit func(path []feedback.Group, groups []*feedback.Group)
	visit = func(path []feedback.Group, groups []*feedback.Group) {
		for _, g := range groups {
			own := append(path[:len(path):len(path)], feedback.Group{Name: g.Name, Hidden: g.Hidden, Permission: g.Permission})
			for _, c := range g.Contexts {
				byName[c.Name] = append(byName[c.Name], queue.Event{Groups: own, Context: c})
			}
			visit(own, g.Groups)
		}
	}
	visit(nil, outcome.Result.Groups)
	for _, name := range outcome.Order {
		if same := byName[name]; len(same) > 0 {
			events, byName[name] = append(events, same[0]), same[1:]
		}
	}
	return events
}

// tell reports whether the caller is still there.
func (s *stream) tell(events []queue.Event) bool {
	for _, event := range events {
		s.told++
		if told, visible := s.caseOf(event); visible && s.send(sse.Message{ID: s.told, Data: told}) != nil {
			return false
		}
	}
	return true
}

// caseOf makes a result that holds only the event's context, so that the one students' view decides what is told.
func (s *stream) caseOf(event queue.Event) (told CaseEvent, visible bool) {
	root := &feedback.Group{}
	inner := root
	for _, group := range event.Groups {
		group.Verdict = event.Context.Verdict
		inner.Groups, inner, told.Groups = []*feedback.Group{&group}, &group, append(told.Groups, group.Name)
	}
	inner.Contexts = []*feedback.Context{event.Context}
	for _, group := range shown(s.ctx, &feedback.Judgement{Groups: root.Groups}).AllGroups() {
		if len(group.Contexts) == 0 {
			continue
		}
		var result struct {
			Groups []struct{ Cases []json.RawMessage }
		}
		data, err := feedback.Result{Judgement: &feedback.Judgement{Groups: []*feedback.Group{group}}}.MarshalJSON()
		if visible = err == nil && json.Unmarshal(data, &result) == nil; visible {
			told.Case = Document(result.Groups[0].Cases[0])
		}
	}
	if s.withHTML {
		var text strings.Builder
		if page.WriteCases(&text, &feedback.Judgement{Groups: root.Groups}, s.naturalLanguage) == nil {
			told.HTML = text.String()
		}
	}
	return told, visible
}
