package catalog

import (
	"context"
	"crypto/sha256"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"tested/internal/author/statement"
	"tested/internal/text/memo"
)

const (
	// textsLast is short, since a template may read files outside its exercise, whose changes go unseen.
	textsLast = 5 * time.Second
	// mostRendering bounds the processes that render templates, which compete with judgements.
	mostRendering = 2
)

// Texts is what a student reads and starts from.
type Texts struct {
	statement.Statement
	Boilerplate string
	// JudgedIn is the natural language whose tests are those that the statement describes.
	JudgedIn string
	// Problem says, for staff, why a part is missing.
	Problem error
}

type textsKey struct {
	dir                       string
	stamp                     [sha256.Size]byte
	language, naturalLanguage string
}

// recentTexts lets a class that opens an exercise together share one rendering.
type recentTexts struct {
	rendering *semaphore.Weighted

	mu    sync.Mutex
	since time.Time
	byKey *memo.Map[textsKey, Texts]
}

func newRecentTexts() *recentTexts {
	return &recentTexts{rendering: semaphore.NewWeighted(mostRendering)}
}

func (r *recentTexts) get(ctx context.Context, key textsKey, render func() Texts) (Texts, error) {
	r.mu.Lock()
	if time.Since(r.since) > textsLast {
		r.since, r.byKey = time.Now(), &memo.Map[textsKey, Texts]{}
	}
	byKey := r.byKey
	r.mu.Unlock()
	return byKey.Get(ctx, key, func() (Texts, error) {
		if err := r.rendering.Acquire(ctx, 1); err != nil {
			return Texts{}, err
		}
		defer r.rendering.Release(1)
		// What was cut short for one caller is not kept for the others.
		return render(), ctx.Err()
	})
}
