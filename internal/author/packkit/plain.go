package packkit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"tested/internal/lang/render"
	"tested/internal/lang/toolchain"
	"tested/internal/sandbox"
	"tested/internal/suite"
	"tested/internal/text/files"
)

const (
	// runLimit is the wall time of one run, plain or judged. A compiler has timeLimit.
	runLimit         = 30 * time.Second
	plainOutputLimit = 8 << 20
)

// plainRunner builds and runs programs as a person does: outside the sandbox, and without a harness.
type plainRunner struct {
	recipe    recipe
	generator *render.Generator
	tools     *toolchain.Toolchain
}

// plainResult is what a plain run brought about.
type plainResult struct {
	stdout, stderr string
	// exit is minus the signal's number if one ended the program.
	exit int
}

func (r plainResult) agrees(other plainResult) bool {
	return r.stdout == other.stdout && r.exit == other.exit && (r.stderr == "") == (other.stderr == "")
}

// compileError holds the words of a compiler that refused a program.
type compileError string

func (e compileError) Error() string { return "it does not compile by hand:\n" + string(e) }

// plainFiles is what the recipe's templates get.
type plainFiles struct {
	Submission string
	Sources    []string
}

// results runs one source of a program, in dir. It returns a result for each run, and then one for the calls.
func (r plainRunner) results(ctx context.Context, dir string, p *program, source string) ([]plainResult, error) {
	results, err := r.buildAndRun(ctx, filepath.Join(dir, "runs"), p, source, p.runs)
	if err != nil || p.calls == nil {
		return results, err
	}
	driven := strings.TrimSuffix(source, "\n") + "\n" + p.driver
	called, err := r.buildAndRun(ctx, filepath.Join(dir, "calls"), p, driven, []*suite.Testcase{{Stdin: &suite.File{}}})
	return append(results, called...), err
}

func (r plainRunner) buildAndRun(ctx context.Context, dir string, p *program, source string, runs []*suite.Testcase) ([]plainResult, error) {
	if len(runs) == 0 {
		return nil, nil
	}
	built := filepath.Join(dir, "built")
	texts := plainFiles{Submission: cmp.Or(p.file, r.generator.Submission), Sources: r.sources(p)}
	if err := errors.Join(writeFiles(built, p.files), files.Write(built, texts.Submission, source)); err != nil {
		return nil, err
	}
	for _, step := range r.recipe.compile {
		result, err := r.command(ctx, built, step, texts, &suite.Testcase{Stdin: &suite.File{}}, timeLimit)
		if err != nil {
			return nil, err
		}
		if result.exit != 0 {
			return nil, compileError(result.stdout + result.stderr)
		}
	}
	var results []plainResult
	for i, run := range runs {
		// Like a context, a run does not see the files that an earlier one wrote.
		fresh := filepath.Join(dir, strconv.Itoa(i+1))
		if err := os.CopyFS(fresh, os.DirFS(built)); err != nil {
			return nil, err
		}
		result, err := r.command(ctx, fresh, r.recipe.run, texts, run, runLimit)
		if err != nil {
			return nil, err
		}
		results = append(results, result)
	}
	return results, nil
}

func writeFiles(dir string, texts map[string]string) error {
	problems := []error{os.MkdirAll(dir, 0o755)}
	for name, text := range texts {
		problems = append(problems, files.Write(dir, name, text))
	}
	return errors.Join(problems...)
}

// sources names the program's files that the pack compiles with a submission.
func (r plainRunner) sources(p *program) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(p.files)), func(name string) bool {
		return !slices.ContainsFunc(r.generator.Pack.Sources, func(pattern string) bool {
			subject := name
			if rest, anywhere := strings.CutPrefix(pattern, "**/"); anywhere {
				pattern, subject = rest, path.Base(name)
			}
			matches, _ := path.Match(pattern, subject)
			return matches
		})
	})
}

// command runs a line of the recipe with the arguments and stdin of input.
func (r plainRunner) command(ctx context.Context, dir, line string, files plainFiles, input *suite.Testcase, limit time.Duration) (plainResult, error) {
	words, err := r.generator.Command(line, files)
	if err == nil && len(words) > 0 {
		words[0], err = r.locate(dir, words[0])
	}
	if err != nil {
		return plainResult{}, suite.Problemf(r.recipe.pos, "%v", err)
	}
	if len(words) == 0 {
		return plainResult{}, nil
	}
	stdin, feed, err := os.Pipe()
	if err != nil {
		return plainResult{}, err
	}
	defer stdin.Close()
	go func() {
		defer feed.Close()
		// A program need not read all of its input.
		_, _ = io.WriteString(feed, input.Stdin.Text)
	}()
	result, err := sandbox.Run(ctx, sandbox.Command{
		Args: append(words, input.Arguments...), Dir: dir, Env: r.environment(), Policy: sandbox.Policy{Off: true},
		Limits: sandbox.Limits{Wall: limit, Output: plainOutputLimit},
	}, stdin)
	switch {
	case err != nil:
		return plainResult{}, err
	case result.Exceeded == sandbox.OutputLimit:
		return plainResult{}, fmt.Errorf("%q printed more than %d MiB", line, plainOutputLimit>>20)
	case result.Exceeded != sandbox.None:
		return plainResult{}, fmt.Errorf("%q did not end within %v", line, limit)
	}
	return plainResult{string(result.Stdout), string(result.Stderr), cmp.Or(-int(result.Exit.Signal), result.Exit.Code)}, nil
}

// locate finds a command's program as a shell would, but takes the pack's tools first.
func (r plainRunner) locate(dir, name string) (string, error) {
	if tool, ok := r.tools.Tools[name]; ok {
		return tool.Path, nil
	}
	if strings.Contains(name, "/") && !filepath.IsAbs(name) {
		name = filepath.Join(dir, name)
	}
	return exec.LookPath(name)
}

// environment is the user's, which holds their compilers' caches, but with the locale that a submission gets.
func (r plainRunner) environment() []string {
	own := slices.DeleteFunc(os.Environ(), func(entry string) bool { return strings.HasPrefix(entry, "LC_") })
	return (&exec.Cmd{Env: append(own, r.tools.Env...)}).Environ()
}
