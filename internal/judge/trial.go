package judge

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"tested/feedback"
	"tested/internal/judge/harness"
	"tested/internal/judge/workspace"
	"tested/internal/sandbox"
	"tested/internal/suite"
	"tested/internal/text/textio"
)

// The wait for children that a program leaves behind is as long as the time left allows, within these.
const (
	shortestGrace = 250 * time.Millisecond
	longestGrace  = 2 * time.Second
)

// trial is one context on its way through the test pipeline.
type trial struct {
	*worker
	hookQueue
	context *suite.Context
	built   *unit
	left    int

	limits  sandbox.Limits
	outcome harness.Outcome
	// unsent is set if open data holds no file for the context.
	unsent bool
	result *feedback.Context
	// failure and said come from hooks, and from steps that went wrong.
	failure     feedback.Status
	said        []feedback.Message
	interrupted bool
}

func (t *trial) first() *suite.Testcase { return t.context.Testcases[0] }

func (t *trial) ended(ctx context.Context, at int, name string, took time.Duration, err error) {
	if err == nil {
		t.Log.Debug(name, "test", t.names[t.context], "at", at, "took", took)
	} else {
		t.Log.Debug(name, "test", t.names[t.context], "at", at, "took", took, "failed", err)
	}
	switch {
	case err == nil:
	case ctx.Err() != nil && at < recoveryTime:
		t.stopRunner()
		t.interrupted = true
	default:
		t.stopRunner()
		status, list := t.explain(err)
		t.failure, t.said = max(t.failure, status), append(t.said, list...)
	}
}

// conclusion returns nil if the judgement, or the need for this context, ended first.
func (t *trial) conclusion() *feedback.Context {
	result := t.result
	if result == nil && t.interrupted {
		return nil
	} else if result == nil {
		result = t.notRun(t.context, feedback.Wrong, "")
	}
	result.Messages = append(result.Messages, t.said...)
	if t.failure != feedback.Correct {
		result.Status = max(result.Status, t.failure)
		result.Verdict, result.Score = result.Status.Verdict(), worthOf(t.context).Rejected
		last := &result.Testcases[len(result.Testcases)-1]
		last.Status = max(last.Status, t.failure)
	}
	t.Log.Debug("context", "at", t.context.Pos, "status", result.Status, "time", result.WallTime, "memory", result.PeakMemory)
	return result
}

func (t *trial) variables() map[string]string {
	all := t.judgement.variables()
	all["TEST"], all["BOXDIR"], all["STATUS"] = t.names[t.context], t.dir.Path, t.failure.String()
	if t.result != nil {
		all["STATUS"] = max(t.result.Status, t.failure).String()
	}
	return all
}

func (t *trial) runHook(ctx context.Context, hook suite.Hook) error {
	env, listed := hook.Only[t.names[t.context]]
	if hook.OnSuccess && t.endedBadly() || hook.Only != nil && !listed {
		return nil
	}
	hook.Command.Env = slices.Concat(hook.Command.Env, env)
	said, err := t.callHook(ctx, hook, t.variables())
	t.said = append(t.said, said...)
	return err
}

func (t *trial) endedBadly() bool {
	o := t.outcome
	return t.unsent || o.Exceeded != sandbox.None || o.Garbled != nil || o.Exit.Signal != 0 ||
		t.Suite.Programs && o.Exit.Code != 0 && t.first().ExitCode == nil
}

// run is put off for an interactive testcase, whose validator starts the submission.
func (t *trial) run(ctx context.Context) error {
	t.limits = t.contextLimits(t.context)
	first := t.first()
	if first.Validator != nil {
		if err := errors.Join(workspace.RemoveAll(t.exchange), os.MkdirAll(t.scratchDir(), 0o700), os.WriteFile(t.outputFile(), nil, 0o600)); err != nil {
			return err
		}
	}
	switch {
	case t.Options.OpenData:
		return t.takeOutput()
	case first.Interactive:
		return nil
	case first.Stdin == nil:
		return t.execute(ctx, strings.NewReader(""), nil)
	case !t.Suite.Programs:
		text, err := t.stdin(first)
		if err != nil {
			return err
		}
		return t.execute(ctx, strings.NewReader(text), nil)
	}
	stdin, err := t.resources.Open(first.Stdin.Content)
	if err != nil {
		return atTestcase(first, err)
	}
	defer stdin.Close()
	return t.execute(ctx, stdin, nil)
}

func (t *trial) outputFile() string { return filepath.Join(t.exchange, "output") }
func (t *trial) scratchDir() string { return filepath.Join(t.exchange, "scratch") }

// execute runs the submission, with stdin or else on wires.
func (t *trial) execute(ctx context.Context, stdin io.Reader, wires []*os.File) (err error) {
	runner, err := t.runnerOf(t.built, t.context)
	if err != nil {
		return err
	}
	if err := runner.Prepare(ctx, t.baseLimits()); err != nil {
		return err
	}
	deadline, _ := ctx.Deadline()
	request := harness.Request{
		Index: t.built.index[t.context], Testcases: len(t.context.Testcases), Stdin: stdin, Wires: wires, Limits: t.limits,
		Grace: min(max(time.Until(deadline)/time.Duration(4*t.left), shortestGrace), longestGrace),
	}
	if t.first().Validator != nil {
		spool, err := os.Create(t.outputFile())
		if err != nil {
			return err
		}
		defer spool.Close()
		request.Spool, request.OutputLast = spool, t.context.Limits.OutputLast
	}
	if t.outcome, err = runner.Run(ctx, request); err != nil {
		return err
	}
	t.dir.Intact() // undoes a chmod that would keep the oracles out
	if cause := context.Cause(ctx); !errors.Is(cause, errOutOfTime) {
		return cause
	}
	return nil
}

// takeOutput stands in for a run, with the file that was handed in.
func (t *trial) takeOutput() error {
	t.outcome = harness.Outcome{Steps: make([]harness.Step, 1)}
	name := t.handedIn.Output(t.names[t.context])
	if t.handedIn.Single && len(t.names) == 1 {
		name = t.handedIn.Names[0]
	}
	if t.unsent = name == ""; t.unsent {
		return nil
	}
	file, err := t.handedIn.Open(name)
	if err != nil {
		return err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, int64(t.limits.Output)+1))
	if err != nil {
		t.outcome.Garbled = err
		return nil
	}
	if len(data) > int(t.limits.Output) {
		t.outcome.Exceeded, data = sandbox.OutputLimit, data[:shownData]
	}
	// The file was saved by a person, and may come with a byte-order mark and CRLF.
	text := textio.File(data)
	t.outcome.Steps[0].Stdout = text
	if t.first().Validator == nil {
		return nil
	}
	return os.WriteFile(t.outputFile(), []byte(text), 0o600)
}

func (t *trial) judge(ctx context.Context) error {
	result, err := t.describe(t.context)
	if err != nil {
		return err
	}
	if t.first().Validator != nil {
		err = t.validate(ctx, result)
	} else {
		err = t.assess(ctx, result)
	}
	if err != nil {
		return err
	}
	o := t.outcome
	result.WallTime, result.CPUTime, result.PeakMemory = o.Wall, o.Usage.CPU, int64(o.Usage.Memory)
	result.ExitCode, result.Killed = exitCode(o.Exit), o.Exceeded != sandbox.None
	for _, testcase := range result.Testcases {
		result.Status = max(result.Status, testcase.Status)
	}
	if t.result = result; t.unsent {
		result.Summary = t.say.Text("output.none")
	}
	return nil
}

// keepOutput puts stdout among the results, for a hook or a caller that looks there. A validator may have done so.
func (t *trial) keepOutput(context.Context) error {
	path := filepath.Join(t.Results, filepath.Join("/", t.names[t.context]+".out"))
	if !t.keepsResults && len(t.Hooks)+len(t.Suite.Hooks) == 0 {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	kept, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer kept.Close()
	if t.first().Validator == nil {
		for _, step := range t.outcome.Steps {
			if _, err := kept.WriteString(step.Stdout); err != nil {
				return err
			}
		}
		return nil
	}
	output, err := os.Open(t.outputFile())
	if err != nil {
		return err
	}
	defer output.Close()
	_, err = io.Copy(kept, output)
	return err
}
