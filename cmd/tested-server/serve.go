package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"tested/cmd/internal/program"
	"tested/internal/judge"
	"tested/internal/server/api"
	"tested/internal/server/catalog"
	"tested/internal/server/queue"
)

// lastAnswers is how long the requests that are under way get when the server stops.
const lastAnswers = 10 * time.Second

// server is one call of the main command.
type server struct {
	*place
	worker         workerFlags
	settings       queue.Settings
	address        string
	open, keysOnly bool
}

func serveCommand(p *place) *cobra.Command {
	s := &server{place: p, settings: defaultSettings}
	command := &cobra.Command{
		Use:   "tested-server [COURSE...]",
		Short: "Judge programming exercises over HTTP",
		Long: `Serve the exercises below some course folders, and those that staff upload.

On loopback, callers without a key can submit and get what a student may see.
On SIGTERM it finishes the judgements that it has begun. The others wait in the queue.`,
		Example: `  tested-server exercise
  tested-server --listen :8080 --data /var/lib/tested course
  tested-server --nats nats://queue-1:4222 --jobs 0`,
		Args: cobra.ArbitraryArgs,
		RunE: func(command *cobra.Command, courses []string) error { return s.serve(command.Context(), courses) },
	}
	s.worker.addTo(command)
	flags := command.Flags()
	flags.StringVar(&s.address, "listen", "127.0.0.1:8080", "serve HTTP at this `ADDRESS`")
	flags.BoolVar(&s.open, "open", false, "let anyone who can reach the server submit without a key")
	flags.BoolVar(&s.keysOnly, "keys-only", false, "ask for a key on loopback too")
	flags.DurationVar(&s.settings.Keep, "keep", s.settings.Keep, "forget a judgement this `TIME` after it is done")
	flags.IntVar(&s.settings.Capacity, "queue", s.settings.Capacity, "let `N` jobs wait, and half of that for one key in one language")
	flags.IntVar(&s.settings.Replicas, "replicas", 0, "keep the data on `N` nodes of the cluster (default: 3 in a cluster)")
	command.MarkFlagsMutuallyExclusive("open", "keys-only")
	return command
}

func newHTTPServer(handler http.Handler) *http.Server {
	return &http.Server{Handler: handler, ReadHeaderTimeout: 30 * time.Second, IdleTimeout: 2 * time.Minute, MaxHeaderBytes: 64 << 10}
}

func (s *server) access(listener net.Listener) api.Access {
	switch {
	case s.open:
		return api.Anyone
	case !s.keysOnly && listener.Addr().(*net.TCPAddr).IP.IsLoopback():
		return api.ThisMachine
	}
	return api.KeysOnly
}

func (s *server) serve(ctx context.Context, courses []string) error {
	switch {
	case s.settings.Keep < time.Second:
		return fmt.Errorf("--keep: got %v, want 1s or more", s.settings.Keep)
	case s.settings.Capacity < 1:
		return fmt.Errorf("--queue: got %d, want 1 or more", s.settings.Capacity)
	}
	if err := s.worker.settle(s.place, append([]string{}, courses...)...); err != nil {
		return err
	}
	listener, err := net.Listen("tcp", s.address)
	if err != nil {
		return err
	}
	defer listener.Close()
	store, closeStore, err := s.place.open(ctx, host, s.settings)
	if err != nil {
		return err
	}
	defer closeStore()
	dir, removeFolder, err := s.workFolder()
	if err != nil {
		return err
	}
	defer removeFolder()
	engine := judge.New(judge.Settings{Packs: s.worker.Rules.Packs})
	defer engine.Close(ctx)
	exercises, err := catalog.New(store, engine, dir, courses)
	if err != nil {
		return err
	}
	registry := newRegistry()
	s.worker.Store, s.worker.Dir, s.worker.Metrics = store, filepath.Join(dir, "worker"), registry
	return s.run(ctx, listener, &api.API{Store: store, Catalog: exercises, Access: s.access(listener), Version: program.Version(), Log: s.log, Metrics: registry})
}

// run serves until ctx ends. The worker stops first, so that those who wait for its judgements still get them.
func (s *server) run(ctx context.Context, listener net.Listener, routes *api.API) error {
	closing, startClosing := context.WithCancel(context.WithoutCancel(ctx))
	defer startClosing()
	routes.Closing = closing
	web := newHTTPServer(routes.Handler())
	all, ctx := errgroup.WithContext(ctx)
	answer := func(languages []string) {
		s.log.Info("listening", "url", "http://"+listener.Addr().String(), "data", s.data, "jobs", s.worker.Slots, "languages", strings.Join(languages, ","))
		if routes.Access == api.KeysOnly {
			s.log.Info(`callers need a key: make one with "tested-server key add", or let anyone in with --open`)
		}
		all.Go(func() error { return web.Serve(listener) })
	}
	all.Go(func() error {
		s.sweep(ctx, routes.Store)
		return nil
	})
	all.Go(func() (err error) {
		if s.worker.Slots > 0 {
			err = s.worker.Run(ctx, answer)
		} else {
			answer(nil)
			<-ctx.Done()
		}
		startClosing()
		last, cancel := context.WithTimeout(context.WithoutCancel(ctx), lastAnswers)
		defer cancel()
		_ = web.Shutdown(last)
		return err
	})
	if err := all.Wait(); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (s *server) sweep(ctx context.Context, store *queue.Store) {
	for ctx.Err() == nil {
		if err := store.Sweep(ctx, s.settings.Keep); err != nil && ctx.Err() == nil {
			s.log.Warn("cannot remove old versions of exercises", "error", err)
		}
		select {
		case <-ctx.Done():
		case <-time.After(time.Hour):
		}
	}
}
