// Command tested-server judges submissions over HTTP. By default one process is the API,
// the queue and a worker. With a NATS cluster, any number of each share the work.
package main

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"tested/cmd/internal/program"
	"tested/internal/server/worker"
)

func newRoot() *cobra.Command {
	place := &place{log: slog.New(slog.NewTextHandler(os.Stderr, nil))}
	root := serveCommand(place)
	root.SilenceErrors, root.SilenceUsage, root.Version = true, true, program.Version()
	place.addTo(root)
	root.AddCommand(workerCommand(place), keyCommand(place), program.ManualCommand(), &cobra.Command{
		Use: worker.JudgeCommand, Hidden: true, Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return worker.Judge(os.Stdin, os.Stdout) },
	})
	root.AddCommand(program.BundledJudges()...)
	return root
}

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGINT, syscall.SIGTERM)
	// A second signal ends the process at once. What it was judging goes to another worker.
	context.AfterFunc(ctx, stop)
	if err := newRoot().ExecuteContext(ctx); err != nil {
		fmt.Fprintln(os.Stderr, "tested-server:", err)
		os.Exit(2)
	}
}
