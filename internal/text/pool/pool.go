// Package pool shares numbered jobs among a few goroutines.
package pool

import (
	"context"
	"sync"
	"sync/atomic"
)

// Run calls work for each job below count, in order, and tells it which of the workers it is.
// Once ctx ends, no further job is begun. Run returns when all that were begun are over.
func Run(ctx context.Context, workers, count int, work func(worker, job int)) {
	var taken atomic.Int64
	var running sync.WaitGroup
	for worker := range min(max(workers, 1), count) {
		running.Go(func() {
			for job := int(taken.Add(1)) - 1; job < count && ctx.Err() == nil; job = int(taken.Add(1)) - 1 {
				work(worker, job)
			}
		})
	}
	running.Wait()
}
