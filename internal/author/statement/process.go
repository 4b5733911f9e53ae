package statement

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"runtime/debug"
	"time"

	"tested/internal/sandbox"
	"tested/internal/suite"
	"tested/internal/text/excerpt"
)

// A template is a program, and Go can stop neither a goroutine that loops nor one that takes all
// memory. So this program starts itself again, with childArgument, to render one under limits.
const childArgument = "--render-a-statement"

var limits = sandbox.Limits{CPU: 5 * time.Second, Wall: 30 * time.Second, Memory: 512 << 20, Output: 16 * MaxFile}

// The child is caught here, so that it works in any program that imports this package.
func init() {
	if len(os.Args) != 2 || os.Args[1] != childArgument {
		return
	}
	debug.SetMaxStack(32 << 20)
	var t template
	err := json.NewDecoder(os.Stdin).Decode(&t)
	if err == nil {
		err = json.NewEncoder(os.Stdout).Encode(t.render())
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	os.Exit(0)
}

// renderApart renders a template in a process of its own.
func (t template) renderApart(ctx context.Context) (r rendered, err error) {
	result, err := t.runChild(ctx)
	whole := suite.Position{File: t.Path}
	switch {
	case ctx.Err() != nil:
		return r, ctx.Err()
	case err != nil:
		return r, fmt.Errorf("%s: cannot start the process that renders it: %w", t.Path, err)
	case bytes.Contains(result.Stderr, []byte("stack overflow")):
		return r, suite.Problemf(whole, "the template nests too deeply; does it include or call itself without end?")
	case result.Exceeded == sandbox.MemoryLimit || bytes.Contains(result.Stderr, []byte("out of memory")):
		return r, suite.Problemf(whole, "the template takes more than %s of memory", limits.Memory)
	case result.Exceeded == sandbox.OutputLimit:
		return r, suite.Problemf(whole, "%v", errTooLong)
	case result.Exceeded != sandbox.None:
		return r, suite.Problemf(whole, "the template takes more than %v seconds", limits.CPU.Seconds())
	case json.Unmarshal(result.Stdout, &r) != nil:
		return r, suite.Problemf(whole, "the template cannot be rendered: %s", excerpt.Head(string(result.Stderr), 200))
	}
	return r, r.err()
}

func (t template) runChild(ctx context.Context) (result sandbox.Result, err error) {
	self, err := os.Executable()
	if err != nil {
		return result, err
	}
	request, err := json.Marshal(t)
	if err != nil {
		return result, err
	}
	stdin, err := sandbox.InputFile(bytes.NewReader(request))
	if err != nil {
		return result, err
	}
	defer stdin.Close()
	return sandbox.Run(ctx, sandbox.Command{Args: []string{self, childArgument}, Policy: sandbox.Policy{Off: true}, Limits: limits, Childless: true}, stdin)
}
