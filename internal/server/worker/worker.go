// Package worker takes jobs from the queue, and has them judged.
//
// Each of a worker's slots has a judging process of its own: this program again, with one
// engine that keeps exercises prepared and toolchains warm. The worker supervises those
// processes, and alone talks to NATS. So a judgement that crashes or hangs costs one retry,
// and nothing that runs beside a submission holds a credential.
package worker

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"tested/internal/judge"
	"tested/internal/server/catalog"
	"tested/internal/server/queue"
)

const (
	// mostAttempts is how often a judgement is begun before it ends as an internal error.
	mostAttempts = 4
	// aloneFrom is the attempt from which it has the worker to itself, so that it takes no other with it.
	aloneFrom = 3
)

// Worker judges on one machine.
type Worker struct {
	Store *queue.Store
	Rules Rules
	// Slots is how many judgements it makes at a time.
	Slots int
	// Only, if set, leaves out all other languages.
	Only []string
	// Dir is an empty folder for its files.
	Dir     string
	Log     *slog.Logger
	Metrics prometheus.Registerer

	shelf *catalog.Shelf
	// floor is shared by the judgements under way, unless one must be alone.
	floor            sync.RWMutex
	verdicts, losses *prometheus.CounterVec
	waited, took     *prometheus.HistogramVec
}

// Run works until ctx ends, and then finishes what it has begun. It calls ready once its languages are known to the store.
func (w *Worker) Run(ctx context.Context, ready func(languages []string)) error {
	languages, passed, err := w.survey(ctx)
	if err == nil {
		err = w.Store.AnnounceLanguages(ctx, languages)
	}
	if err != nil {
		return err
	}
	var names []string
	for _, language := range languages {
		names = append(names, language.Name)
	}
	taker, err := w.Store.NewTaker(append(slices.Clone(names), queue.NoLanguage))
	if err != nil {
		return err
	}
	defer taker.Close()
	w.shelf = catalog.NewShelf(w.Store, filepath.Join(w.Dir, "exercises"))
	w.register()
	var taking sync.Mutex
	var running sync.WaitGroup
	for slot := range w.Slots {
		running.Go(func() {
			c := &child{rules: w.Rules, env: environmentFor(passed), temporary: filepath.Join(w.Dir, fmt.Sprint(slot+1))}
			defer func() { _ = c.stop() }()
			for {
				_ = c.start() // so that it is ready; a failure comes up again with the job
				taking.Lock()
				job := taker.Next(ctx)
				if taking.Unlock(); job == nil {
					return
				}
				w.serve(context.WithoutCancel(ctx), c, job)
			}
		})
	}
	ready(names)
	for {
		select {
		case <-ctx.Done():
			running.Wait()
			return nil
		case <-time.After(time.Hour):
			if err := w.Store.AnnounceLanguages(ctx, languages); err != nil {
				w.Log.Warn("cannot announce the languages", "error", err)
			}
		}
	}
}

func (w *Worker) register() {
	with, seconds := promauto.With(w.Metrics), prometheus.ExponentialBuckets(0.025, 2, 15)
	w.verdicts = with.NewCounterVec(prometheus.CounterOpts{Name: "tested_judgements_total", Help: "Judgements that this worker has finished."}, []string{"language", "verdict"})
	w.losses = with.NewCounterVec(prometheus.CounterOpts{Name: "tested_retries_total", Help: "Attempts that failed, and were given back."}, []string{"language"})
	w.waited = with.NewHistogramVec(prometheus.HistogramOpts{Name: "tested_wait_seconds", Help: "Time from submitting to judging.", Buckets: seconds}, []string{"language"})
	w.took = with.NewHistogramVec(prometheus.HistogramOpts{Name: "tested_judging_seconds", Help: "Time that judging took.", Buckets: seconds}, []string{"language"})
}

func (w *Worker) serve(ctx context.Context, c *child, job *queue.Job) {
	j, err := w.Store.Judgement(ctx, job.ID)
	if err == nil && !job.IsDouble(j) {
		err = w.attempt(ctx, c, job, j)
	}
	if err == nil || errors.Is(err, queue.ErrOver) || errors.Is(err, queue.ErrNotFound) {
		job.Done()
		return
	}
	w.Log.Warn("a judgement is to be tried again", "attempt", j.Attempts, "exercise", j.Exercise, "error", err)
	w.losses.WithLabelValues(j.Language).Inc()
	job.GiveBack()
}

func (w *Worker) attempt(ctx context.Context, c *child, job *queue.Job, j *queue.Judgement) error {
	if j.Attempts >= mostAttempts {
		cause := fmt.Errorf("judging this submission failed %d times; the server's log says how", j.Attempts)
		return w.finish(ctx, j, queue.Outcome{Result: judge.Refuse(judge.Submission{NaturalLanguage: j.NaturalLanguage}, cause)})
	}
	lock := w.floor.RLocker()
	if j.Attempts+1 >= aloneFrom {
		lock = &w.floor
	}
	lock.Lock()
	defer lock.Unlock()

	// Listening starts first, so that a cancellation either fails Begin or is heard.
	forgotten, stop, err := w.Store.Listen(j.ID, queue.Forgotten)
	if err != nil {
		return err
	}
	defer stop()
	if err := w.Store.Begin(ctx, j, job); err != nil {
		return err
	}
	wanted, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	go func() {
		select {
		case <-forgotten:
			cancel(queue.ErrOver)
		case <-wanted.Done():
		}
	}()
	started := time.Now()
	w.waited.WithLabelValues(j.Language).Observe(started.Sub(j.Created).Seconds())
	outcome, err := w.judge(wanted, c, j)
	if err != nil {
		return err
	}
	w.took.WithLabelValues(j.Language).Observe(time.Since(started).Seconds())
	return w.finish(ctx, j, outcome)
}

func (w *Worker) finish(ctx context.Context, j *queue.Judgement, outcome queue.Outcome) error {
	err := w.Store.Finish(ctx, j, outcome)
	if err == nil {
		w.verdicts.WithLabelValues(j.Language, string(outcome.Result.Verdict)).Inc()
	}
	return err
}

var errHung = errors.New("the judgement went far past its time limit")

func (w *Worker) judge(ctx context.Context, c *child, j *queue.Judgement) (none queue.Outcome, err error) {
	// The time limit leaves out waiting for a core, and preparing a package takes judgements of its own.
	ctx, cancel := context.WithTimeoutCause(ctx, 4*w.Rules.MostTime, errHung)
	defer cancel()
	o := order{Language: j.Language, NaturalLanguage: j.NaturalLanguage}
	if o.HandedIn, err = w.Store.HandedIn(ctx, j); err != nil {
		return none, err
	}
	var giveBack func()
	if o.Dir, giveBack, err = w.shelf.Borrow(ctx, j.Archive); err != nil {
		return none, fmt.Errorf("fetching the exercise: %w", err)
	}
	defer giveBack()

	var mu sync.Mutex
	var events []queue.Event
	stop, err := w.Store.Offer(j.ID, func(count int) []queue.Event {
		mu.Lock()
		defer mu.Unlock()
		return events[min(max(count, 0), len(events)):]
	})
	if err != nil {
		return none, err
	}
	defer stop()
	return c.judge(ctx, o, func(event queue.Event) {
		mu.Lock()
		defer mu.Unlock()
		events = append(events, event)
		w.Store.Progress(j.ID)
	})
}
