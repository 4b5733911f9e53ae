package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/spf13/cobra"

	"tested/internal/server/queue"
	"tested/internal/text/files"
)

// place says where the server's data is.
type place struct {
	data, url, credentials, authority string
	log                               *slog.Logger
}

var defaultSettings = queue.Settings{Keep: 7 * 24 * time.Hour, Capacity: 20_000}

func (p *place) addTo(root *cobra.Command) {
	flags := root.PersistentFlags()
	flags.StringVar(&p.data, "data", "", "keep the data, and this machine's working files, in `DIR` (default: tested-server in $XDG_STATE_HOME)")
	flags.StringVar(&p.url, "nats", "", "keep the data in the NATS cluster at `URL`, or at several with commas between them (default: $TESTED_NATS)")
	flags.StringVar(&p.credentials, "nats-creds", "", "sign in to NATS with the credentials in `FILE`")
	flags.StringVar(&p.authority, "nats-ca", "", "trust the certificate authority in `FILE` for NATS")
	root.PersistentPreRunE = func(command *cobra.Command, _ []string) (err error) {
		if p.url = cmp.Or(p.url, os.Getenv("TESTED_NATS")); p.data == "" && !command.Hidden {
			home, err := os.UserHomeDir()
			if err != nil && os.Getenv("XDG_STATE_HOME") == "" {
				return errors.New("this user has no home folder; name a folder with --data")
			}
			p.data = filepath.Join(cmp.Or(os.Getenv("XDG_STATE_HOME"), filepath.Join(home, ".local", "state")), "tested-server")
		}
		p.data, err = filepath.Abs(p.data)
		return err
	}
}

// role says what a command does where no cluster is given.
type role int

const (
	// host runs the embedded NATS, and its settings hold.
	host role = iota
	// guest joins the host of the data folder.
	guest
	// visitor joins the host, or stands in for it for a moment.
	visitor
)

// open opens the store. The caller calls done.
func (p *place) open(ctx context.Context, as role, settings queue.Settings) (_ *queue.Store, done func(), err error) {
	options, stop, err := p.reach(as)
	if err != nil {
		return nil, nil, err
	}
	conn, err := queue.Connect(p.url, p.log, options...)
	if err != nil && p.url == "" {
		err = fmt.Errorf("no tested-server runs in %s; name its folder with --data, or its cluster with --nats", p.data)
	}
	if err != nil {
		stop()
		return nil, nil, fmt.Errorf("connecting to NATS: %w", err)
	}
	done = func() {
		_ = conn.FlushTimeout(time.Second)
		conn.Close()
		stop()
	}
	store, err := queue.Open(ctx, conn, settings, as == host, p.log)
	if err != nil {
		done()
	}
	return store, done, err
}

func (p *place) reach(as role) (options []nats.Option, stop func(), err error) {
	if p.credentials != "" {
		options = append(options, nats.UserCredentials(p.credentials))
	}
	if p.authority != "" {
		options = append(options, nats.RootCAs(p.authority))
	}
	if p.url != "" {
		return options, func() {}, nil
	}
	if as != guest {
		embedded, err := queue.Embed(p.data, p.log)
		if err == nil {
			return []nats.Option{embedded.Option()}, embedded.Close, nil
		} else if as == host || !errors.Is(err, queue.ErrInUse) {
			return nil, nil, err
		}
	}
	return []nats.Option{queue.Beside(p.data)}, func() {}, nil
}

// workFolder makes a folder for this process, and removes those of processes that have died. The caller calls done.
func (p *place) workFolder() (dir string, done func(), err error) {
	all := filepath.Join(p.data, "work")
	if err := os.MkdirAll(all, 0o700); err != nil {
		return "", nil, err
	}
	// Another process that starts now must not take our new folder for a dead one's.
	turn, err := lock(all, 0)
	if err != nil {
		return "", nil, err
	}
	defer turn.Close()
	others, _ := filepath.Glob(filepath.Join(all, "*"))
	for _, other := range others {
		if unused, err := lock(other, syscall.LOCK_NB); err == nil {
			_, _ = files.Remove(other), unused.Close()
		}
	}
	if dir, err = os.MkdirTemp(all, ""); err != nil {
		return "", nil, err
	}
	own, err := lock(dir, 0)
	return dir, func() { _, _ = files.Remove(dir), own.Close() }, err
}

func lock(dir string, how int) (*os.File, error) {
	folder, err := os.Open(dir)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(folder.Fd()), syscall.LOCK_EX|how); err != nil {
		return nil, errors.Join(err, folder.Close())
	}
	return folder, nil
}
