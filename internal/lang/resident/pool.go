// Package resident keeps compilers and linters running from one submission to the next.
//
// A pack may name, beside a command, a resident that does the same work without
// starting anew. A [Pool] starts each resident in a slot of its own, where it never
// sees a judgement's folders. For a [Job], the pool copies the command's folder
// to the resident, sends it the command's words, copies back what it wrote, and
// empties its folder again.
//
// A resident is only ever a short cut. If it dies, hangs, passes a limit or
// declines, the job's folder is as it was, and the caller runs the command itself.
// docs/residents.md has the protocol.
package resident

import (
	"context"
	"errors"
	"log/slog"
	"runtime"
	"slices"
	"sync"
	"time"

	"tested/internal/sandbox"
)

// leastNumber is room for the compilers and linters of two languages.
const leastNumber = 4

// bounds are what a pool allows its residents.
type bounds struct {
	// number counts the busy and the idle ones together.
	number int
	memory sandbox.Size
	// jobs is how many one resident does before it is replaced.
	jobs int
	// patience is the longest that a start or a job may take, and stall the longest that it may do nothing.
	patience, stall time.Duration
	// idle is how long one waits for work.
	idle time.Duration
	// A kind that has this many false starts in a row is not tried for as long as rest.
	falseStarts int
	rest        time.Duration
}

// Pool holds the residents of one engine. It is safe for concurrent use, and a nil one serves nothing.
type Pool struct {
	bounds bounds
	log    *slog.Logger

	mu sync.Mutex
	// idle has the one that has waited longest first.
	idle []*process
	// busiest is the most that have been busy at once.
	busy, busiest int
	troubles      map[kind]trouble
	closed        bool
	// leaving counts the idle ones that are being stopped.
	leaving sync.WaitGroup
}

// trouble counts the residents of one kind that have failed in a row before they had done a job.
type trouble struct {
	count int
	last  time.Time
}

// NewPool returns an empty pool, which the caller closes.
func NewPool(log *slog.Logger) *Pool {
	return &Pool{log: log, troubles: map[kind]trouble{}, bounds: bounds{
		// Each core can have a compiler and a linter.
		number: max(2*runtime.GOMAXPROCS(0), leastNumber), memory: 1 << 30, jobs: 1000,
		patience: 20 * time.Second, stall: 5 * time.Second, idle: 10 * time.Minute,
		falseStarts: 3, rest: 5 * time.Minute,
	}}
}

// Serve has a resident do a job. If served is false, nothing has changed, and the caller runs the command.
// The time that it takes is excused, so a resident that fails costs a judgement none of its own.
// An error says that the resident's files could not be written to the job's folder.
func (p *Pool) Serve(ctx context.Context, job Job) (result sandbox.Result, served bool, err error) {
	// Whoever turns the sandbox off may have a toolchain that does not work in it.
	if p == nil || len(job.Start) == 0 || job.Command.Policy.Off {
		return result, false, nil
	}
	done, err := p.try(ctx, job)
	if err != nil {
		p.log.Info("no resident did the job", "pack", job.Pack.Name, "of", job.Title, "cause", err)
		return result, false, nil
	}
	p.log.Info("a resident did the job", "pack", job.Pack.Name, "of", job.Title)
	return done.result, true, done.written.writeTo(job.Command.Dir)
}

func (p *Pool) try(ctx context.Context, job Job) (done answer, err error) {
	job = job.confined(p.bounds)
	wanted, err := job.kind()
	if err != nil {
		return done, err
	}
	given, err := readFolder(job.Command.Dir)
	if err != nil {
		return done, err
	}
	r, err := p.take(wanted)
	if err != nil {
		return done, err
	}
	defer func() { p.release(r, err != nil && !errors.Is(err, errDeclined), ctx.Err() != nil) }()
	if r.tree == nil {
		p.log.Info("start a resident", "pack", job.Pack.Name, "of", job.Title)
		if err := r.start(ctx, job); err != nil {
			return done, err
		}
	}
	return r.do(ctx, job, given)
}

// take returns an idle resident of a kind, or else one that is yet to be started.
func (p *Pool) take(wanted kind) (*process, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for i, r := range slices.Backward(p.idle) {
		if r.kind == wanted {
			r.expiry.Stop()
			p.idle, p.busy, p.busiest = slices.Delete(p.idle, i, i+1), p.busy+1, max(p.busiest, p.busy+1)
			return r, nil
		}
	}
	for k, t := range p.troubles {
		if time.Since(t.last) > p.bounds.rest {
			delete(p.troubles, k)
		}
	}
	switch {
	case p.closed:
		return nil, errors.New("the engine is closed")
	case p.troubles[wanted].count >= p.bounds.falseStarts:
		return nil, errors.New("its residents keep failing")
	case p.busy >= p.bounds.number:
		return nil, errors.New("all residents are busy")
	}
	p.busy, p.busiest = p.busy+1, max(p.busiest, p.busy+1)
	// An engine that judges one by one, as each of a server's does, needs few however large the machine is.
	if p.busy+len(p.idle) > min(max(2*p.busiest, leastNumber), p.bounds.number) {
		p.dismiss(p.idle[0])
	}
	return &process{kind: wanted, stall: p.bounds.stall}, nil
}

// release takes a resident back, or stops it. An interrupted one is not to blame for its failure.
func (p *Pool) release(r *process, failed, interrupted bool) {
	fit := !failed && r.jobs < p.bounds.jobs && r.forget() == nil
	p.mu.Lock()
	defer p.mu.Unlock()
	p.busy--
	if !failed {
		delete(p.troubles, r.kind)
	} else if r.jobs == 0 && !interrupted {
		p.troubles[r.kind] = trouble{p.troubles[r.kind].count + 1, time.Now()}
	}
	if !fit || p.closed {
		p.leaving.Go(r.stop)
		return
	}
	p.idle = append(p.idle, r)
	r.expiry = time.AfterFunc(p.bounds.idle, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.dismiss(r)
	})
}

// dismiss stops a resident, if it is idle. The caller holds the lock.
func (p *Pool) dismiss(r *process) {
	if i := slices.Index(p.idle, r); i >= 0 {
		r.expiry.Stop()
		p.idle = slices.Delete(p.idle, i, i+1)
		p.leaving.Go(r.stop)
	}
}

// Close stops every resident, and removes its files. No job may be under way.
func (p *Pool) Close() {
	if p == nil {
		return
	}
	p.mu.Lock()
	for p.closed = true; len(p.idle) > 0; {
		p.dismiss(p.idle[0])
	}
	p.mu.Unlock()
	p.leaving.Wait()
}
