package queue

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	jobPrefix   = "tested.jobs."
	wakeSubject = "tested.wake"
	// Lanes is how many queues each language has. Each needs a consumer, and a stream has at most 1,000 of those.
	Lanes = 64
	// ackWait is how long a job stays with a worker that has gone silent.
	ackWait = 10 * time.Second
	// lookEvery is for jobs that come back from such a worker, of which nobody is told.
	lookEvery = time.Second
)

// The queue is full, or else the caller's lane is.
var (
	ErrFull     = errors.New("the queue is full")
	ErrLaneFull = errors.New("the lane is full")
)

func (s *Store) enqueue(ctx context.Context, j *Judgement, lane int) error {
	subject := fmt.Sprintf("%s%s.%d", jobPrefix, token(j.Language), lane)
	err := persist(ctx, func(ctx context.Context) error {
		_, err := s.js.Publish(ctx, subject, []byte(j.ID), jetstream.WithMsgID(fmt.Sprint(j.ID, j.Created.UnixNano())))
		return err
	})
	// JetStream has one code for both.
	if refused, ok := errors.AsType[*jetstream.APIError](err); ok && strings.Contains(refused.Description, "maximum messages per subject") {
		return ErrLaneFull
	} else if ok && strings.Contains(refused.Description, "maximum messages") {
		return ErrFull
	} else if err == nil {
		_ = s.conn.Publish(wakeSubject, nil)
	}
	return err
}

// Waiting returns how many jobs are queued or running, by language.
func (s *Store) Waiting(ctx context.Context) (map[string]int, error) {
	lines, err := countBySubject(ctx, s.js, s.jobs, jobPrefix)
	counts := map[string]int{}
	for line, count := range lines {
		counts[languageOf(line)] += count
	}
	return counts, err
}

func languageOf(line string) string {
	language, _, _ := strings.Cut(line, ".")
	return untoken(language)
}

// A Taker gives one worker its jobs. Each language and lane is a line of its own, and
// the lines that have jobs get equal shares of the worker's time, however long they are.
type Taker struct {
	store     *Store
	languages []string
	woken     chan *nats.Msg
	waking    *nats.Subscription
	consumers map[string]jetstream.Consumer

	mu     sync.Mutex
	shares shares
}

// NewTaker returns one for a worker that has these languages. The caller closes it.
func (s *Store) NewTaker(languages []string) (t *Taker, err error) {
	t = &Taker{store: s, languages: languages, woken: make(chan *nats.Msg, 1), consumers: map[string]jetstream.Consumer{}}
	t.waking, err = s.conn.Subscribe(wakeSubject, func(message *nats.Msg) {
		select {
		case t.woken <- message:
		default:
		}
	})
	return t, err
}

// Close stops listening for new jobs.
func (t *Taker) Close() { _ = t.waking.Unsubscribe() }

// Next waits for a job, and returns nil once ctx ends. Calls must not overlap.
func (t *Taker) Next(ctx context.Context) *Job {
	for ctx.Err() == nil {
		job, err := t.look(ctx)
		if job != nil {
			return job
		} else if err != nil && ctx.Err() == nil {
			t.store.log.Warn("cannot take a job", "error", err)
		}
		select {
		case <-t.woken:
		case <-time.After(lookEvery):
		case <-ctx.Done():
		}
	}
	return nil
}

func (t *Taker) look(ctx context.Context) (*Job, error) {
	counts, err := countBySubject(ctx, t.store.js, t.store.jobs, jobPrefix)
	var lines []string
	for line := range counts {
		if slices.Contains(t.languages, languageOf(line)) {
			lines = append(lines, line)
		}
	}
	t.mu.Lock()
	t.shares.sort(lines)
	t.mu.Unlock()
	for _, line := range lines {
		message, fetchErr := t.fetch(ctx, line)
		if message != nil {
			return t.newJob(line, message), nil
		}
		err = cmp.Or(err, fetchErr)
	}
	return nil, err
}

// fetch returns nil if other workers have all the jobs of a line.
func (t *Taker) fetch(ctx context.Context, line string) (_ jetstream.Msg, err error) {
	if t.consumers[line] == nil {
		ctx, cancel := context.WithTimeout(ctx, patience)
		defer cancel()
		t.consumers[line], err = t.store.jobs.CreateOrUpdateConsumer(ctx, jetstream.ConsumerConfig{
			Durable: strings.ReplaceAll(line, ".", "-"), FilterSubject: jobPrefix + line,
			AckWait: ackWait, MaxAckPending: -1, InactiveThreshold: time.Hour,
		})
	}
	var batch jetstream.MessageBatch
	if err == nil {
		batch, err = t.consumers[line].FetchNoWait(1)
	}
	if err == nil {
		if message := <-batch.Messages(); message != nil {
			return message, nil
		}
		err = batch.Error()
	}
	if err == nil {
		// A consumer that was removed for lying idle gives no error of its own.
		if _, err = t.consumers[line].Info(ctx); err == nil {
			return nil, nil
		}
	}
	delete(t.consumers, line)
	return nil, err
}

// Job is the task to give one judgement its result. It stays with this worker until it is ended.
type Job struct {
	// ID is the judgement's.
	ID      string
	number  uint64
	message jetstream.Msg
	release func()
}

func (t *Taker) newJob(line string, message jetstream.Msg) *Job {
	t.mu.Lock()
	defer t.mu.Unlock()
	expected, started, ended := t.shares.begin(line), time.Now(), make(chan struct{})
	go func() {
		for {
			select {
			case <-time.After(ackWait / 4):
				_ = message.InProgress()
			case <-ended:
				return
			}
		}
	}()
	about, _ := message.Metadata() // a consumer's messages always have it
	return &Job{string(message.Data()), about.Sequence.Stream, message, func() {
		close(ended)
		t.mu.Lock()
		defer t.mu.Unlock()
		t.shares.end(line, expected, time.Since(started))
	}}
}

// IsDouble reports whether another job is seeing to the judgement.
func (j *Job) IsDouble(of *Judgement) bool { return of.Job != 0 && of.Job != j.number }

// Done takes the job out of the queue. If that word is lost, the next worker finds the judgement over.
func (j *Job) Done() {
	j.release()
	_ = j.message.Ack()
}

// GiveBack has the job delivered again, after a moment.
func (j *Job) GiveBack() {
	j.release()
	_ = j.message.NakWithDelay(lookEvery)
}
