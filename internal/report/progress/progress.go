// Package progress does many jobs side by side, and shows how far they are.
package progress

import (
	"context"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"tested/internal/text/pool"
)

// Pool says how jobs are run.
type Pool struct {
	Workers int
	// Bar, if not nil, is the terminal that gets a progress bar.
	Bar io.Writer
}

// Run calls work for each number below count, and then done with its result.
// Calls of done come one at a time, and may print. Once ctx ends, nothing
// new is begun and the results of what was under way are dropped.
func Run[T any](ctx context.Context, p Pool, count int, work func(int) T, done func(int, T)) {
	b := &bar{out: p.Bar, total: count, started: time.Now()}
	b.draw()
	var telling sync.Mutex
	pool.Run(ctx, p.Workers, count, func(_, at int) {
		result := work(at)
		telling.Lock()
		defer telling.Unlock()
		if ctx.Err() == nil {
			b.erase()
			done(at, result)
			b.done++
			b.draw()
		}
	})
	b.erase()
}

type bar struct {
	out         io.Writer
	done, total int
	started     time.Time
}

func (b *bar) draw() {
	const width = 30
	if b.out == nil || b.total == 0 {
		return
	}
	filled := width * b.done / b.total
	line := fmt.Sprintf("%s%s %d/%d", strings.Repeat("█", filled), strings.Repeat("░", width-filled), b.done, b.total)
	if b.done > 0 {
		left := time.Since(b.started) / time.Duration(b.done) * time.Duration(b.total-b.done)
		line += fmt.Sprintf(", %s left", left.Round(time.Second))
	}
	fmt.Fprint(b.out, line)
}

func (b *bar) erase() {
	if b.out != nil {
		Erase(b.out)
	}
}

// Erase clears the bar, for a line that is printed while a job runs. It comes back when the next job ends.
func Erase(terminal io.Writer) { fmt.Fprint(terminal, "\r\x1b[K") }
