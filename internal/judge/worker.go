package judge

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"

	"tested/internal/judge/harness"
	"tested/internal/judge/workspace"
	"tested/internal/lang/build"
	"tested/internal/sandbox"
	"tested/internal/suite"
	"tested/internal/text/files"
)

// worker runs an entrant's contexts one after another, in a working directory of its own.
type worker struct {
	*entrant
	dir *workspace.Dir
	// temporary is the submission's, and exchange the validators'.
	temporary, exchange string

	unit   *unit
	env    map[string]string
	runner *harness.Runner
	// fresh is set until a context has run; mustRenew after one whose files may not carry over.
	fresh, mustRenew bool
}

// newWorker returns one that the entrant closes, if nobody has by then.
func (en *entrant) newWorker() (_ *worker, err error) {
	en.hiring.Lock()
	defer en.hiring.Unlock()
	own := func(dir, name string) string {
		return filepath.Join(dir, fmt.Sprintf("%s-%d", name, len(en.workers)+1))
	}
	w := &worker{entrant: en, temporary: own(en.box, "tmp"), exchange: own(en.scratch, "exchange"), fresh: true}
	if w.dir, err = workspace.New(own(en.box, "work"), en.seed); w.dir != nil {
		en.workers = append(en.workers, w)
	}
	if err != nil {
		return nil, err
	}
	return w, os.Mkdir(w.temporary, 0o700)
}

func (w *worker) close() {
	w.stopRunner()
	_ = w.dir.Root.Close()
	_, _ = files.Remove(w.temporary), files.Remove(w.dir.Path)
}

func (w *worker) stopRunner() {
	if w.runner != nil {
		w.runner.Close()
	}
}

// runnerFor returns the runner of a harness, for contexts with these variables of their own.
func (w *worker) runnerFor(u *unit, env map[string]string) *harness.Runner {
	if w.unit != u || !maps.Equal(w.env, env) {
		w.stopRunner()
		w.unit, w.env = u, env
		w.runner = &harness.Runner{Reused: u.reused, PipedStdin: w.generator.Pack.PipedStdin, Command: w.commandOf(u.run, u, env)}
	}
	return w.runner
}

// runnerOf returns the runner for one context: the harness's, unless the pack runs it alone.
func (w *worker) runnerOf(u *unit, c *suite.Context) (*harness.Runner, error) {
	if line := u.runAlone; line != "" {
		if arguments, err := w.generator.Command(line, u.At(u.index[c])); err != nil || len(arguments) > 0 {
			return &harness.Runner{Command: w.commandOf(line, u, c.Env)}, err
		}
	}
	return w.runnerFor(u, c.Env), nil
}

// commandOf returns what starts the context with an index or, given -1, a reused runtime.
func (w *worker) commandOf(line string, u *unit, env map[string]string) func(int) (sandbox.Command, error) {
	return func(index int) (sandbox.Command, error) {
		data := u.Unit
		if index >= 0 {
			data = u.At(index)
			data.MemoryLimit = int64(w.plan.limits.memoryOf(u.contexts[index]))
		}
		command, err := w.builder.RunCommand(line, data, build.Place{Dir: w.dir.Path, Temporary: w.temporary})
		command.Policy.Tmp = w.sharesTmp
		if command.Env = build.WithVariables(command.Env, env); index >= 0 {
			w.plan.strategy.adapt(&command, u.contexts[index])
		}
		if w.plan.suite.ReadOnly {
			command.Policy.Read, command.Policy.Write = append(command.Policy.Read, w.dir.Path), []string{w.temporary}
		}
		return command, err
	}
}

// readyDirectory makes the working directory clean, if that is wanted or the context before has made it necessary.
func (w *worker) readyDirectory(renew bool) error {
	fresh := w.fresh
	w.fresh = false
	switch {
	case !w.dir.Intact():
		return w.replaceDirectory()
	case (renew || w.mustRenew) && !fresh:
		return w.dir.Renew()
	}
	return nil
}

// replaceDirectory is for a submission that, without a sandbox, has removed its own.
func (w *worker) replaceDirectory() error {
	w.stopRunner()
	if err := errors.Join(files.Remove(w.dir.Path), os.MkdirAll(w.temporary, 0o700)); err != nil {
		return err
	}
	replacement, err := workspace.New(w.dir.Path, w.seed)
	if err != nil {
		return err
	}
	_ = w.dir.Root.Close()
	w.dir = replacement
	return nil
}

// place lays out one of a context's input files.
func (w *worker) place(file suite.File) error {
	if file.InPlace() {
		// The exercise's workdir has it, or else its resources do; naming one that is nowhere tests its absence.
		if _, err := w.dir.Root.Stat(file.Path); err == nil {
			return nil
		}
		if _, err := w.resources.Path(file.Source); errors.Is(err, os.ErrNotExist) {
			return nil
		}
	}
	content, err := w.resources.Open(file.Content)
	if err != nil {
		return err
	}
	defer content.Close()
	return w.dir.Write(file.Path, content)
}
