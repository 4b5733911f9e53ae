// Command tested judges programming exercises. Without a subcommand it is a
// platform's judge: a configuration in, Dodona's JSON lines out.
package main

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"tested/cmd/internal/program"
	"tested/internal/judge"
	"tested/internal/lang/pack"
)

// exitCode is an error that has been reported already.
type exitCode int

const (
	exitRejected    exitCode = 1
	exitCannotJudge exitCode = 2
)

func (e exitCode) Error() string { return fmt.Sprint("exit status ", int(e)) }

// globalFlags are those that every command has.
type globalFlags struct {
	packs          []string
	verbose, debug bool
	colour         colourMode
	// judgesMany is set, before it asks for the engine, by a command that gains from resident compilers and linters.
	judgesMany bool
	// started is the engine, once a command has asked for it.
	started *judge.Engine
}

func (g *globalFlags) engine() *judge.Engine {
	if g.started == nil {
		g.started = judge.New(judge.Settings{Packs: g.packs, Log: g.logger(), Residents: g.judgesMany})
	}
	return g.started
}

// closeEngine lets the cache fill for as long as ctx lasts. A later call of engine makes a new one.
func (g *globalFlags) closeEngine(ctx context.Context) {
	if g.started != nil {
		g.started.Close(ctx)
		g.started = nil
	}
}

func (g *globalFlags) library() pack.Library { return g.engine().Packs }

func (g *globalFlags) logger() *slog.Logger {
	switch {
	case g.debug:
		return slog.New(slog.NewTextHandler(os.Stderr, &slog.HandlerOptions{Level: slog.LevelDebug}))
	case g.verbose:
		return slog.New(slog.NewTextHandler(os.Stderr, nil))
	}
	return nil
}

func newRoot(global *globalFlags) *cobra.Command {
	root := productionCommand(global)
	root.SilenceErrors, root.SilenceUsage = true, true
	root.Version = program.Version()
	flags := root.PersistentFlags()
	flags.StringArrayVar(&global.packs, "packs", nil, "load language packs from `DIR` before the built-in ones")
	flags.BoolVarP(&global.verbose, "verbose", "v", false, "log each step to stderr")
	flags.BoolVarP(&global.debug, "debug", "d", false, "log each command and context too")
	flags.Var(&global.colour, "color", "use colours: auto, always or never")
	root.AddCommand(
		initCommand(global),
		runCommand(global),
		recordCommand(global),
		validateCommand(global),
		verifyCommand(global),
		describeCommand(global),
		batchCommand(global),
		exportCommand(global),
		timelineCommand(global),
		schemaCommand(),
		packCommand(global),
		languagesCommand(global),
		doctorCommand(global),
		judgeFolderCommand(global),
		warmCommand(global),
		program.ManualCommand(),
	)
	root.AddCommand(program.BundledJudges()...)
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		completion.Example = "  source <(tested completion bash)"
	}
	return root
}

func main() {
	putOffFirstCollection()
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP)
	global := &globalFlags{colour: "auto"}
	err := newRoot(global).ExecuteContext(ctx)
	global.closeEngine(ctx)
	stop()
	if err == nil {
		return
	}
	code, reported := errors.AsType[exitCode](err)
	if !reported {
		fmt.Fprintln(os.Stderr, "tested:", err)
		code = exitCannotJudge
	}
	os.Exit(int(code))
}
