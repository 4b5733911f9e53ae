// Package memo keeps what is costly to make. It never keeps a failure, so that one bad moment does not last.
package memo

import (
	"context"
	"sync"
)

// Map holds a value for each key. The zero Map is empty, and it is safe for concurrent use.
type Map[K comparable, V any] struct{ entries sync.Map }

type entry[V any] struct {
	// turn is held by whoever looks at the value or makes it.
	turn  chan struct{}
	made  bool
	value V
}

// Get returns the value of a key, and calls create if there is none yet.
// Other callers wait for that, for as long as their ctx lasts.
func (m *Map[K, V]) Get(ctx context.Context, key K, create func() (V, error)) (value V, err error) {
	stored, _ := m.entries.LoadOrStore(key, &entry[V]{turn: make(chan struct{}, 1)})
	e := stored.(*entry[V])
	select {
	case e.turn <- struct{}{}:
		defer func() { <-e.turn }()
	case <-ctx.Done():
		return value, context.Cause(ctx)
	}
	if !e.made {
		if value, err = create(); err != nil {
			return value, err
		}
		e.value, e.made = value, true
	}
	return e.value, nil
}
