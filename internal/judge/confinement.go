package judge

import (
	"context"
	"os"
	"slices"
	"strings"

	"tested/internal/lang/build"
	"tested/internal/lang/pack"
	"tested/internal/lang/toolchain"
	"tested/internal/sandbox"
)

// confinement is what an author's code may touch, in an engine that confines such code.
type confinement struct {
	engine  *Engine
	network bool
	// temporary is its HOME and TMPDIR.
	temporary           string
	read, write, hidden []string
}

// with returns a confinement that also opens these folders to writing. That of trusted code stays nil.
func (c *confinement) with(folders ...string) *confinement {
	if c == nil {
		return nil
	}
	wider := *c
	wider.write = slices.Concat(c.write, folders)
	return &wider
}

// start returns the policy and the environment that an author's command starts from, given what else it must read.
// Trusted code runs outside the sandbox, with our own environment.
func (c *confinement) start(ctx context.Context, read ...string) (sandbox.Policy, []string, error) {
	if c == nil {
		return sandbox.Policy{Off: true}, os.Environ(), nil
	}
	system, err := c.engine.Toolchain(ctx, withoutTools)
	if err != nil {
		return sandbox.Policy{}, nil, err
	}
	policy := sandbox.Policy{
		Read: slices.Concat(c.read, read), Write: slices.Concat(c.write, []string{c.temporary}),
		Hidden: c.hidden, Network: c.network,
		// We read and write in its folders afterwards, and must not be led out of them.
		PlainFiles: true,
	}
	env := build.WithVariables(system.Env, map[string]string{"HOME": c.temporary, "TMPDIR": c.temporary})
	return system.Grant(policy), env, os.MkdirAll(c.temporary, 0o700)
}

// installationOf returns what a program on PATH needs, since it may be a link to a folder that is not on PATH.
func (c *confinement) installationOf(ctx context.Context, program string) []string {
	if c == nil || strings.Contains(program, "/") {
		return nil
	}
	tool, err := toolchain.Locate(ctx, program, pack.Tool{}, "")
	if err != nil {
		return nil // starting it says why
	}
	return tool.Needs()
}

// withoutTools has the toolchain that every script gets: the programs on PATH.
var withoutTools = pack.None()
