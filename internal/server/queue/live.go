package queue

import (
	"context"
	"encoding/json"
	"strconv"

	"github.com/nats-io/nats.go"

	"tested/feedback"
)

// News is what is announced of a judgement. It is not stored, so whoever waits for it also looks now and then.
type News string

// The kinds of news.
const (
	// Changed is for a new state, and Progressed for a new event.
	Changed    News = "changed"
	Progressed News = "progressed"
	Forgotten  News = "forgotten"
)

func (s *Store) announce(id string, news News) {
	_ = s.conn.Publish("tested.news."+token(id)+"."+string(news), nil)
}

// Listen returns a channel that is ready after there has been news of a kind, or of any if that is "*". The caller calls stop.
func (s *Store) Listen(id string, kind News) (news <-chan struct{}, stop func(), err error) {
	heard := make(chan struct{}, 1)
	subscription, err := s.conn.Subscribe("tested.news."+token(id)+"."+string(kind), func(*nats.Msg) {
		select {
		case heard <- struct{}{}:
		default:
		}
	})
	return heard, func() { _ = subscription.Unsubscribe() }, err
}

// Event is the result of one context. Those of a running judgement are known only to its worker.
type Event struct {
	// Groups are those that hold it, the outermost first, without their contents.
	Groups  []feedback.Group  `json:"groups"`
	Context *feedback.Context `json:"context"`
}

// Progress says that a running judgement has a new event.
func (s *Store) Progress(id string) { s.announce(id, Progressed) }

// Offer answers requests for the events of a running judgement, until stop is called.
func (s *Store) Offer(id string, after func(count int) []Event) (stop func(), err error) {
	subscription, err := s.conn.Subscribe("tested.events."+token(id), func(request *nats.Msg) {
		count, _ := strconv.Atoi(string(request.Data))
		var batch []json.RawMessage
		room := mostInline
		for _, event := range after(count) {
			data, err := json.Marshal(event)
			// One that is too large for a message is told when the judgement is done.
			if room -= len(data); err != nil || room < 0 {
				break
			}
			batch = append(batch, data)
		}
		data, _ := json.Marshal(batch)
		_ = request.Respond(data)
	})
	return func() { _ = subscription.Unsubscribe() }, err
}

// Events asks a judgement's worker for some of the events that follow the first count. It returns none if no worker answers.
func (s *Store) Events(ctx context.Context, id string, count int) (events []Event) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if reply, err := s.conn.RequestWithContext(ctx, "tested.events."+token(id), []byte(strconv.Itoa(count))); err == nil {
		_ = json.Unmarshal(reply.Data, &events)
	}
	return events
}
