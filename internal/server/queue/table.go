package queue

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// ErrNotFound says that there is no such record.
var ErrNotFound = errors.New("there is no such record")

var errChanged = errors.New("the record has changed")

// table holds JSON records by key. It is a stream with one message for each subject.
// JetStream's own key-value store would do, but for its reads, which a replica may answer with stale data.
type table[T any] struct {
	js     jetstream.JetStream
	stream jetstream.Stream
	prefix string
}

func openTable[T any](m *maker, name string, keep time.Duration) table[T] {
	prefix := "tested." + name + "."
	return table[T]{m.js, m.stream(jetstream.StreamConfig{Name: "tested-" + name, Subjects: []string{prefix + "*"}, MaxMsgsPerSubject: 1, MaxAge: keep}), prefix}
}

// token makes any text a part of a subject.
func token(text string) string { return "_" + base64.RawURLEncoding.EncodeToString([]byte(text)) }

func untoken(token string) string {
	text, _ := base64.RawURLEncoding.DecodeString(strings.TrimPrefix(token, "_"))
	return string(text)
}

// get returns a record with its revision.
func (t table[T]) get(ctx context.Context, key string) (record T, revision uint64, err error) {
	var message *jetstream.RawStreamMsg
	err = persist(ctx, func(ctx context.Context) (err error) {
		message, err = t.stream.GetLastMsgForSubject(ctx, t.prefix+token(key))
		return err
	})
	if errors.Is(err, jetstream.ErrMsgNotFound) {
		return record, 0, ErrNotFound
	} else if err != nil {
		return record, 0, err
	}
	return record, message.Sequence, json.Unmarshal(message.Data, &record)
}

// swap writes a record that is still at a revision, where 0 means that there is none. It returns the new one.
// errChanged may also mean that an earlier try of this very write got through.
func (t table[T]) swap(ctx context.Context, key string, record T, revision uint64) (uint64, error) {
	revision, err := t.put(ctx, key, record, jetstream.WithExpectLastSequencePerSubject(revision))
	if refused, ok := errors.AsType[*jetstream.APIError](err); ok && refused.ErrorCode == jetstream.JSErrCodeStreamWrongLastSequence {
		return 0, errChanged
	}
	return revision, err
}

func (t table[T]) put(ctx context.Context, key string, record T, options ...jetstream.PublishOpt) (revision uint64, err error) {
	data, err := json.Marshal(record)
	if err != nil {
		return 0, err
	}
	err = persist(ctx, func(ctx context.Context) error {
		ack, err := t.js.Publish(ctx, t.prefix+token(key), data, options...)
		if err == nil {
			revision = ack.Sequence
		}
		return err
	})
	return revision, err
}

func (t table[T]) remove(ctx context.Context, key string) error {
	return persist(ctx, func(ctx context.Context) error {
		return t.stream.Purge(ctx, jetstream.WithPurgeSubject(t.prefix+token(key)))
	})
}

// all returns every record, by key.
func (t table[T]) all(ctx context.Context) (map[string]T, error) {
	subjects, err := countBySubject(ctx, t.js, t.stream, t.prefix)
	records := map[string]T{}
	for subject := range subjects {
		record, _, err := t.get(ctx, untoken(subject))
		if err == nil {
			records[untoken(subject)] = record
		} else if !errors.Is(err, ErrNotFound) {
			return nil, err
		}
	}
	return records, err
}

// countBySubject returns how many messages a stream has, by what follows the prefix in their subjects.
func countBySubject(ctx context.Context, js jetstream.JetStream, stream jetstream.Stream, prefix string) (map[string]int, error) {
	counts := map[string]int{}
	err := persist(ctx, func(ctx context.Context) error {
		// Info writes to the handle that it is called on, so the shared one will not do.
		own, err := js.Stream(ctx, stream.CachedInfo().Config.Name)
		if err != nil || own.CachedInfo().State.Msgs == 0 {
			return err
		}
		info, err := own.Info(ctx, jetstream.WithSubjectFilter(prefix+">"))
		if err != nil {
			return err
		}
		for subject, count := range info.State.Subjects {
			counts[strings.TrimPrefix(subject, prefix)] = int(count)
		}
		return nil
	})
	return counts, err
}
