package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"
	"github.com/spf13/cobra"

	"tested/internal/server/worker"
)

// workerFlags are those of every command that judges.
type workerFlags struct {
	worker.Worker
	memoryMiB int64
}

func (f *workerFlags) addTo(command *cobra.Command) {
	flags := command.Flags()
	flags.IntVarP(&f.Slots, "jobs", "j", runtime.GOMAXPROCS(0), "judge `N` submissions at a time")
	flags.StringSliceVar(&f.Only, "languages", nil, "judge only the languages in this `LIST` (default: all that the machine has)")
	flags.StringArrayVar(&f.Rules.Packs, "packs", nil, "load language packs from `DIR` before the built-in ones")
	flags.BoolVar(&f.Rules.WeakSandbox, "weak-sandbox", false, "judge also on a machine without user namespaces, or another part of the sandbox")
	flags.DurationVar(&f.Rules.MostTime, "max-time", 10*time.Minute, "give no judgement more than this `TIME`, whatever its exercise says")
	flags.Int64Var(&f.memoryMiB, "max-memory", 4096, "give no judgement more than `MIB` of memory, whatever its exercise says")
}

// settle checks the flags and the machine. Nothing that is judged may read the private paths.
func (f *workerFlags) settle(p *place, private ...string) (err error) {
	const leastMemory, mostMemory = 64, 1 << 20
	switch {
	case f.Slots < 0:
		return fmt.Errorf("--jobs: got %d, want 0 or more", f.Slots)
	case f.Rules.MostTime < time.Second:
		return fmt.Errorf("--max-time: got %v, want 1s or more", f.Rules.MostTime)
	case f.memoryMiB < leastMemory || f.memoryMiB > mostMemory:
		return fmt.Errorf("--max-memory: got %d, want %d to %d", f.memoryMiB, leastMemory, mostMemory)
	}
	f.Rules.MostMemory, f.Log, f.Rules.Private = f.memoryMiB<<20, p.log, append(private, p.data)
	if p.credentials != "" {
		f.Rules.Private = append(f.Rules.Private, p.credentials)
	}
	// A judging process has another current directory.
	for _, paths := range [][]string{f.Rules.Packs, f.Rules.Private} {
		for i := range paths {
			if paths[i], err = filepath.Abs(paths[i]); err != nil {
				return err
			}
		}
	}
	if f.Slots == 0 {
		return nil
	}
	return f.Rules.CheckSandbox()
}

func newRegistry() *prometheus.Registry {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}), collectors.NewGoCollector())
	return registry
}

func workerCommand(p *place) *cobra.Command {
	var flags workerFlags
	var address string
	command := &cobra.Command{
		Use:   "worker",
		Short: "Add this machine to a server's workers",
		Long: `Judge the jobs of a server, in the languages that this machine has.

On SIGTERM it takes no new job, and exits when it has finished those that it has.`,
		Example: "  tested-server worker --nats nats://queue-1:4222,nats://queue-2:4222",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if flags.Slots == 0 {
				return errors.New("--jobs: got 0, want 1 or more")
			}
			return work(command.Context(), p, &flags, address)
		},
	}
	flags.addTo(command)
	command.Flags().StringVar(&address, "metrics", "", "serve Prometheus metrics at this `ADDRESS`, such as 127.0.0.1:9100")
	return command
}

func work(ctx context.Context, p *place, w *workerFlags, metricsAddress string) (err error) {
	if err := w.settle(p); err != nil {
		return err
	}
	var closeStore, removeFolder func()
	if w.Store, closeStore, err = p.open(ctx, guest, defaultSettings); err != nil {
		return err
	}
	defer closeStore()
	if w.Dir, removeFolder, err = p.workFolder(); err != nil {
		return err
	}
	defer removeFolder()
	registry := newRegistry()
	if w.Metrics = registry; metricsAddress != "" {
		listener, err := net.Listen("tcp", metricsAddress)
		if err != nil {
			return err
		}
		server := newHTTPServer(promhttp.HandlerFor(registry, promhttp.HandlerOpts{}))
		defer server.Close()
		go func() { _ = server.Serve(listener) }()
	}
	return w.Run(ctx, func(languages []string) {
		p.log.Info("working", "jobs", w.Slots, "languages", strings.Join(languages, ","))
	})
}
