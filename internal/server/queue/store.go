// Package queue keeps all that the server stores, in NATS JetStream: judgements, the
// jobs that wait for a worker, exercises and keys. API servers and workers share nothing else.
//
// A judgement is one record, which changes only by compare-and-swap. So it gets one result,
// however often its job is delivered. A job holds only the judgement's id.
package queue

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
)

const (
	// version is that of the stored data. A new field does not raise it; a changed meaning does, with a migration.
	version = 1
	// patience bounds one request to NATS, and persistence all tries of it. A cluster needs a few seconds to choose a leader.
	patience, persistence = 3 * time.Second, 30 * time.Second
	// languagesLast is how long a language is taken for available after a worker has said that it has it.
	languagesLast = 24 * time.Hour
)

// Settings say how the store is made.
type Settings struct {
	// Replicas is the number of nodes that hold each piece of data. Zero takes three if there is a cluster.
	Replicas int
	// Keep is how long a judgement is kept after its last change.
	Keep time.Duration
	// Capacity is how many jobs can wait.
	Capacity int
}

// Store is the server's data. It is safe for concurrent use.
type Store struct {
	conn *nats.Conn
	js   jetstream.JetStream
	log  *slog.Logger
	// secret makes ids that cannot be guessed out of idempotency keys.
	secret string

	judgements table[Judgement]
	exercises  table[Exercise]
	retired    table[time.Time]
	keys       table[Key]
	languages  table[Language]
	jobs       jetstream.Stream
	// large holds what does not fit in a record, and archives the files of exercises.
	large, archives jetstream.ObjectStore
}

// identity is the record that says what the data is.
type identity struct {
	Version int    `json:"version"`
	Secret  string `json:"secret"`
}

// Connect returns a connection that keeps trying to come back.
func Connect(url string, log *slog.Logger, options ...nats.Option) (*nats.Conn, error) {
	return nats.Connect(url, append(options,
		nats.Name("tested-server"), nats.MaxReconnects(-1), nats.ReconnectWait(250*time.Millisecond), nats.PingInterval(10*time.Second),
		nats.DisconnectErrHandler(func(_ *nats.Conn, err error) {
			if err != nil {
				log.Warn("lost the connection to NATS", "error", err)
			}
		}),
	)...)
}

// Open opens the store, and makes what it lacks. With update, the settings also replace those that it has.
func Open(ctx context.Context, conn *nats.Conn, settings Settings, update bool, log *slog.Logger) (_ *Store, err error) {
	s := &Store{conn: conn, log: log}
	if s.js, err = jetstream.New(conn); err != nil {
		return nil, err
	}
	if settings.Replicas == 0 && conn.ConnectedClusterName() != "" {
		settings.Replicas = 3
	}
	m := maker{ctx: ctx, js: s.js, replicas: settings.Replicas}
	if err := s.identify(ctx, openTable[identity](&m, "identity", 0), m.err); err != nil {
		return nil, err
	}
	m.update = update
	s.judgements, s.large = openTable[Judgement](&m, "judgements", settings.Keep), m.bucket("large", settings.Keep)
	s.exercises, s.retired, s.archives = openTable[Exercise](&m, "exercises", 0), openTable[time.Time](&m, "retired", 0), m.bucket("archives", 0)
	s.keys, s.languages = openTable[Key](&m, "keys", 0), openTable[Language](&m, "languages", languagesLast)
	s.jobs = m.stream(jetstream.StreamConfig{
		Name: "tested-jobs", Subjects: []string{jobPrefix + ">"}, Retention: jetstream.WorkQueuePolicy,
		// A full queue refuses new jobs, and one lane can fill only half of it.
		MaxMsgs: int64(settings.Capacity), MaxMsgsPerSubject: int64(settings.Capacity+1) / 2, Discard: jetstream.DiscardNew, DiscardNewPerSubject: true,
	})
	return s, m.err
}

func (s *Store) identify(ctx context.Context, identities table[identity], err error) error {
	if err != nil {
		return err
	}
	if _, err := identities.swap(ctx, "store", identity{version, rand.Text()}, 0); err != nil && !errors.Is(err, errChanged) {
		return err
	}
	found, _, err := identities.get(ctx, "store")
	if s.secret = found.Secret; err == nil && found.Version != version {
		return fmt.Errorf("the stored data has version %d, and this release reads version %d; use a later release", found.Version, version)
	}
	return err
}

// Ping reports whether the store answers.
func (s *Store) Ping(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	_, err := s.js.Stream(ctx, s.jobs.CachedInfo().Config.Name)
	return err
}

// maker makes streams, and keeps the first error.
type maker struct {
	ctx      context.Context
	js       jetstream.JetStream
	replicas int
	update   bool
	err      error
}

func (m *maker) stream(config jetstream.StreamConfig) (stream jetstream.Stream) {
	config.Replicas = m.replicas
	m.try(config.Name, func(ctx context.Context) (err error) {
		if stream, err = m.js.Stream(ctx, config.Name); err == nil && m.update || errors.Is(err, jetstream.ErrStreamNotFound) {
			stream, err = m.js.CreateOrUpdateStream(ctx, config)
		}
		return err
	})
	return stream
}

func (m *maker) bucket(name string, keep time.Duration) (bucket jetstream.ObjectStore) {
	config := jetstream.ObjectStoreConfig{Bucket: "tested-" + name, TTL: keep, Replicas: m.replicas}
	m.try(config.Bucket, func(ctx context.Context) (err error) {
		if bucket, err = m.js.ObjectStore(ctx, config.Bucket); err == nil && m.update || errors.Is(err, jetstream.ErrBucketNotFound) {
			bucket, err = m.js.CreateOrUpdateObjectStore(ctx, config)
		}
		return err
	})
	return bucket
}

func (m *maker) try(name string, open func(context.Context) error) {
	if m.err != nil {
		return
	}
	if err := persist(m.ctx, open); err != nil {
		m.err = fmt.Errorf("opening %s in JetStream: %w", name, err)
	}
}

// persist repeats a request for as long as NATS seems to be between leaders. The request must be safe to repeat.
func persist(ctx context.Context, request func(context.Context) error) error {
	for last := time.Now().Add(persistence); ; {
		once, cancel := context.WithTimeout(ctx, patience)
		err := request(once)
		if cancel(); !isPassing(err) || ctx.Err() != nil || time.Now().After(last) {
			return err
		}
		time.Sleep(100 * time.Millisecond)
	}
}

func isPassing(err error) bool {
	// JetStream gives these for a cluster that has no leader yet, or not all its nodes.
	const notAvailable, noPeers, offline, busySubject = 10008, 10005, 10118, 10164
	if refused, ok := errors.AsType[*jetstream.APIError](err); ok {
		code := refused.ErrorCode
		return code == notAvailable || code == noPeers || code == offline || code == busySubject
	}
	return errors.Is(err, context.DeadlineExceeded) || errors.Is(err, nats.ErrTimeout) || errors.Is(err, nats.ErrNoResponders) ||
		errors.Is(err, jetstream.ErrNoStreamResponse) || errors.Is(err, nats.ErrReconnectBufExceeded)
}
