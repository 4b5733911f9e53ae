package worker

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"tested/feedback"
	"tested/internal/author/exercise"
	"tested/internal/author/jury"
	"tested/internal/judge"
	"tested/internal/server/queue"
	"tested/internal/suite"
	"tested/internal/text/files"
)

// mostPrepared is how many exercises a judging process keeps prepared.
const mostPrepared = 32

// judging is the process that judges. It knows nothing of NATS, and holds no credential.
type judging struct {
	rules  Rules
	engine *judge.Engine
	// prepared holds the exercises, the one that was used last at the end.
	prepared []preparedAt
}

type preparedAt struct {
	dir string
	*exercise.Prepared
}

// Judge is the whole life of a judging process. It ends when its worker closes orders, or dies.
func Judge(orders io.Reader, answers io.Writer) error {
	in, out := json.NewDecoder(orders), json.NewEncoder(answers)
	p := &judging{}
	if err := in.Decode(&p.rules); err != nil {
		return err
	}
	p.engine = judge.New(p.rules.settings())
	alive, end := context.WithCancel(context.Background())
	var running sync.WaitGroup
	defer func() {
		end()
		running.Wait()
		for _, x := range p.prepared {
			x.Close()
		}
		p.engine.Close(alive)
	}()
	for stop := func() {}; ; {
		var o order
		if err := in.Decode(&o); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		if stop(); o.Stop {
			continue
		}
		running.Wait()
		ctx, cancel := context.WithCancel(alive)
		stop = cancel
		running.Go(func() {
			defer cancel()
			events := &teller{out: out}
			_ = out.Encode(answer{Outcome: &queue.Outcome{Result: p.judge(ctx, o, events), Order: events.order}})
		})
	}
}

func (p *judging) judge(ctx context.Context, o order, listener feedback.Listener) *feedback.Judgement {
	handedIn := judge.Submission{Language: o.Language, NaturalLanguage: o.NaturalLanguage, Listener: listener}
	if o.Language == queue.NoLanguage {
		handedIn.Language = ""
	}
	prepared, err := p.prepare(ctx, o.Dir)
	if err != nil {
		return judge.Refuse(handedIn, err)
	}
	dir, err := os.MkdirTemp("", "handed-in-")
	if err != nil {
		return judge.Refuse(handedIn, err)
	}
	defer func() { _ = files.Remove(dir) }()
	if handedIn.Source, err = write(dir, o.HandedIn); err != nil {
		return judge.Refuse(handedIn, err)
	}
	return prepared.Judge(ctx, handedIn)
}

// write returns the path of the submission. A lone file goes by any name, as it does at a terminal.
func write(dir string, handedIn queue.HandedIn) (source string, err error) {
	texts := handedIn.Files
	if len(texts) == 0 {
		texts = map[string]string{"source": handedIn.Source}
	}
	for name, text := range texts {
		err = errors.Join(err, files.Write(dir, name, text))
	}
	if names := slices.Collect(maps.Keys(texts)); len(names) == 1 && !exercise.IsBundle(filepath.Join(dir, names[0])) {
		return filepath.Join(dir, names[0]), err
	}
	return dir, err
}

func (p *judging) prepare(ctx context.Context, dir string) (*exercise.Prepared, error) {
	if at := slices.IndexFunc(p.prepared, func(x preparedAt) bool { return x.dir == dir }); at >= 0 {
		x := p.prepared[at]
		p.prepared = append(slices.Delete(p.prepared, at, at+1), x)
		return x.Prepared, nil
	}
	found, err := exercise.Load(dir)
	if err != nil {
		return nil, err
	}
	job, err := found.BareJob(exercise.Choice{}, p.engine)
	if err != nil {
		return nil, err
	}
	job.NetworkEnabled, job.Private = false, append(job.Private, p.rules.Private...)
	// Submissions already run side by side.
	job.Options.Parallel, job.Adjust = false, func(s *suite.Suite) error {
		s.Parallel = false
		return nil
	}
	prepared, _, err := jury.Prepare(ctx, job, func(jury.Limit) {})
	if err != nil {
		return nil, err
	}
	if p.prepared = append(p.prepared, preparedAt{dir, prepared}); len(p.prepared) > mostPrepared {
		p.prepared[0].Close()
		p.prepared = slices.Delete(p.prepared, 0, 1)
	}
	return prepared, nil
}

// teller sends each context's result to the worker.
type teller struct {
	out   *json.Encoder
	open  []feedback.Group
	order []string
}

func (t *teller) StartGroup(g *feedback.Group) {
	t.open = append(t.open, feedback.Group{Name: g.Name, Hidden: g.Hidden, Permission: g.Permission})
}

func (t *teller) Context(c *feedback.Context) {
	t.order = append(t.order, c.Name)
	_ = t.out.Encode(answer{Event: &queue.Event{Groups: t.open, Context: c}})
}

func (t *teller) EndGroup(*feedback.Group) { t.open = t.open[:len(t.open)-1] }
func (*teller) End(*feedback.Judgement)    {}
