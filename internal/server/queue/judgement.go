package queue

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"tested/feedback"
)

// mostInline keeps a record, which holds two parcels, well within the 1 MiB of a message.
const mostInline = 256 << 10

// State is how far a judgement is.
type State string

// The states, in their order.
const (
	Queued  State = "queued"
	Running State = "running"
	Done    State = "done"
)

// Judgement is the record of one submission.
type Judgement struct {
	ID    string `json:"id"`
	State State  `json:"state"`
	// Owner is the id of the key that made it, or "" if there was none.
	Owner string `json:"owner"`
	// Request is a hash of what was asked, to tell a repeat from another use of one idempotency key.
	Request string `json:"request"`

	Exercise        string  `json:"exercise"`
	Archive         Archive `json:"archive"`
	Language        string  `json:"language"`
	NaturalLanguage string  `json:"natural_language"`

	Created  time.Time `json:"created"`
	Finished time.Time `json:"finished,omitzero"`
	// Attempts counts the times that a worker has begun it.
	Attempts int `json:"attempts"`
	// Job is the number of the job that it was begun for. A repeated request may have queued a second one.
	Job uint64 `json:"job,omitempty"`

	HandedIn parcel `json:"handed_in"`
	Outcome  parcel `json:"outcome,omitzero"`

	revision uint64
}

// HandedIn is a submission: one text, or else files by their paths.
type HandedIn struct {
	Source string            `json:"source,omitempty"`
	Files  map[string]string `json:"files,omitempty"`
}

// Outcome is the result of a judgement, with all that is for staff.
type Outcome struct {
	Result *feedback.Judgement `json:"result"`
	// Order names the contexts in the order in which they were told.
	Order []string `json:"order"`
}

// parcel is a value in a record or, if it is large, the name of the object that holds it.
type parcel struct {
	Inline json.RawMessage `json:"inline,omitempty"`
	Object string          `json:"object,omitempty"`
}

func (s *Store) wrap(ctx context.Context, value any) (parcel, error) {
	data, err := json.Marshal(value)
	if err != nil || len(data) <= mostInline {
		return parcel{Inline: data}, err
	}
	p := parcel{Object: rand.Text()}
	_, err = s.large.PutBytes(ctx, p.Object, data)
	return p, err
}

func unwrap[T any](ctx context.Context, s *Store, p parcel) (value T, err error) {
	data := []byte(p.Inline)
	if p.Object != "" {
		if data, err = s.large.GetBytes(ctx, p.Object); err != nil {
			return value, err
		}
	}
	return value, json.Unmarshal(data, &value)
}

// discard needs no check, as objects also expire.
func (s *Store) discard(ctx context.Context, parcels ...parcel) {
	for _, p := range parcels {
		if p.Object != "" {
			_ = s.large.Delete(ctx, p.Object)
		}
	}
}

// HandedIn returns the submission of a judgement.
func (s *Store) HandedIn(ctx context.Context, j *Judgement) (HandedIn, error) {
	return unwrap[HandedIn](ctx, s, j.HandedIn)
}

// Outcome returns that of a judgement that is done.
func (s *Store) Outcome(ctx context.Context, j *Judgement) (Outcome, error) {
	return unwrap[Outcome](ctx, s, j.Outcome)
}

// NewID returns an id that nobody can guess. It is the same each time for one owner's idempotency key.
func (s *Store) NewID(owner, idempotencyKey string) string {
	if idempotencyKey == "" {
		return strings.ToLower(rand.Text())
	}
	mac := hmac.New(sha256.New, []byte(s.secret))
	fmt.Fprintf(mac, "%q %q", owner, idempotencyKey)
	return fmt.Sprintf("%x", mac.Sum(nil)[:16])
}

// ErrOtherRequest says that a judgement with this id was made from another request.
var ErrOtherRequest = errors.New("the id belongs to another request")

// Submit stores a judgement and queues its job in a lane. Once it has returned without an
// error, the judgement will get a result. For a repeat, it returns the one that is there.
func (s *Store) Submit(ctx context.Context, j Judgement, handedIn HandedIn, lane int, repeatable bool) (_ *Judgement, err error) {
	// A client that goes away must not leave a record without a job.
	ctx = context.WithoutCancel(ctx)
	j.State, j.Created = Queued, time.Now().UTC()
	if j.HandedIn, err = s.wrap(ctx, handedIn); err != nil {
		return nil, err
	}
	stored := &j
	if j.revision, err = s.judgements.swap(ctx, j.ID, j, 0); errors.Is(err, errChanged) {
		stored, err = s.Judgement(ctx, j.ID)
	}
	if err == nil && !stored.Created.Equal(j.Created) {
		s.discard(ctx, j.HandedIn)
	}
	switch {
	case err != nil:
		return nil, err
	case stored.Request != j.Request:
		return nil, ErrOtherRequest
	case stored.State != Queued:
		return stored, nil
	}
	// A repeat queues the job again, since the first request may have died before it did.
	// So a record that can be repeated stays when the queue is full: a repeat may have got through meanwhile.
	if err = s.enqueue(ctx, stored, lane); err != nil && !repeatable {
		_ = s.Forget(ctx, stored)
	}
	return stored, err
}

// Judgement returns the record with an id, or ErrNotFound.
func (s *Store) Judgement(ctx context.Context, id string) (*Judgement, error) {
	j, revision, err := s.judgements.get(ctx, id)
	j.revision = revision
	return &j, err
}

// Forget removes a judgement. A worker that is at it stops, and its job is dropped when its turn comes.
func (s *Store) Forget(ctx context.Context, j *Judgement) error {
	if err := s.judgements.remove(ctx, j.ID); err != nil {
		return err
	}
	s.discard(ctx, j.HandedIn, j.Outcome)
	s.announce(j.ID, Forgotten)
	return nil
}

// ErrOver says that a judgement has its result, or has been forgotten.
var ErrOver = errors.New("the judgement is over")

// advance changes a judgement that is not over.
func (s *Store) advance(ctx context.Context, j *Judgement, change func(*Judgement)) error {
	for j.State != Done {
		changed := *j
		change(&changed)
		var err error
		if changed.revision, err = s.judgements.swap(ctx, j.ID, changed, j.revision); err == nil {
			*j = changed
			s.announce(j.ID, Changed)
			return nil
		} else if !errors.Is(err, errChanged) {
			return err
		}
		now, err := s.Judgement(ctx, j.ID)
		// An idempotency key can make a new judgement under the id of one that was forgotten.
		if errors.Is(err, ErrNotFound) || err == nil && !now.Created.Equal(j.Created) {
			break
		} else if err != nil {
			return err
		}
		*j = *now
	}
	return ErrOver
}

// Begin counts an attempt at a judgement, for a job.
func (s *Store) Begin(ctx context.Context, j *Judgement, job *Job) error {
	attempt := j.Attempts + 1
	return s.advance(ctx, j, func(j *Judgement) { j.State, j.Attempts, j.Job = Running, max(j.Attempts, attempt), job.number })
}

// Finish gives a judgement its result, unless it is over.
func (s *Store) Finish(ctx context.Context, j *Judgement, outcome Outcome) error {
	wrapped, err := s.wrap(ctx, outcome)
	if err != nil {
		return err
	}
	err = s.advance(ctx, j, func(j *Judgement) { j.State, j.Finished, j.Outcome = Done, time.Now().UTC(), wrapped })
	if errors.Is(err, ErrOver) && j.Outcome.Object != wrapped.Object {
		s.discard(ctx, wrapped)
	}
	return err
}
