package build

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"

	"tested/internal/lang/pack"
	"tested/internal/lang/render"
	"tested/internal/sandbox"
	"tested/internal/text/excerpt"
	"tested/internal/text/files"
	"tested/internal/text/textio"
)

const (
	// mostAnswer leaves room for the facts of a large project, whatever the limit on a submission's output.
	mostAnswer    = 64 << 20
	mostComplaint = 8 << 10
)

// WriteBare fills a unit's folder with some files and the pack's runtime, but no harness.
func (b Builder) WriteBare(u *render.Unit, texts map[string]string) error {
	for name, text := range texts {
		if err := files.Write(u.Dir, name, text); err != nil {
			return err
		}
	}
	return b.CopyFiles("runtime", u.Dir)
}

// Ask runs one of the pack's commands in dir, for what it prints. It is an error if it fails, but not if it passes a limit.
func (b Builder) Ask(ctx context.Context, line string, u *render.Unit, dir string) (sandbox.Result, error) {
	temporary, err := os.MkdirTemp(u.Dir, "tmp-")
	if err != nil {
		return sandbox.Result{}, err
	}
	command, err := b.RunCommand(line, u, Place{dir, temporary})
	if err != nil {
		return sandbox.Result{}, err
	}
	command.Limits.Output = mostAnswer
	result, err := sandbox.Run(ctx, command, nil)
	if err = cmp.Or(err, context.Cause(ctx)); err == nil && result.Exceeded == sandbox.None && result.Exit != (sandbox.Exit{}) {
		err = fmt.Errorf("a command of the pack %q failed:\n%s", b.Generator.Pack.Name, excerpt.Head(textio.Output(result.Stderr), mostComplaint))
	}
	return result, err
}

// Probe returns an error if this machine lacks the framework for a pack's unit tests.
func Probe(ctx context.Context, p *pack.Pack) error {
	g, err := render.New(p, "submission")
	if err != nil {
		return err
	}
	words, err := g.Command(p.UnitTests.Probe, &render.Unit{})
	if err != nil || len(words) == 0 {
		return err
	}
	if exec.CommandContext(ctx, words[0], words[1:]...).Run() != nil {
		return fmt.Errorf("%s is needed for unit tests in %s, but is not there; to install it: %s", p.UnitTests.Title, p.Title, p.UnitTests.Install)
	}
	return nil
}
