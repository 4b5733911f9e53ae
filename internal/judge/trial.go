package judge

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"tested/feedback"
	"tested/internal/judge/harness"
	"tested/internal/sandbox"
	"tested/internal/suite"
)

// The wait for children that a program leaves behind is as long as the time left allows, within these.
const (
	shortestGrace = 250 * time.Millisecond
	longestGrace  = 2 * time.Second
)

// trial is one context on its way through the test timeline.
type trial struct {
	*worker
	overseer
	context  *suite.Context
	built    *unit
	examiner examiner
	// left counts the contexts that are still to do, this one included.
	left int

	began   time.Time
	limits  sandbox.Limits
	outcome harness.Outcome
	// unsent is set if no output file was handed in for the context.
	unsent bool
	result *feedback.Context
	// annotations are its remarks on the submission's lines.
	annotations []feedback.Annotation
	// failure and said come from hooks, and from steps that went wrong.
	failure     feedback.Status
	said        []feedback.Message
	interrupted bool
}

// examiner is what decides a context: the oracles of its channels, a conversation, a validator,
// a rule about the code, a unit test, or a search among random inputs.
type examiner interface {
	// run has the submission run, unless that is a part of judging it.
	run(ctx context.Context) error
	// judge completes a result that shows the input.
	judge(ctx context.Context, result *feedback.Context) error
	// output returns all that the submission wrote to stdout.
	output() (io.ReadCloser, error)
	close()
}

func (w *worker) newTrial(c *suite.Context, built *unit, left int) *trial {
	t := &trial{worker: w, overseer: w.overseer, context: c, built: built, left: left, began: time.Now()}
	t.authors = t.authors.opening(w.dir.Path, w.exchange)
	switch first := t.first(); {
	case first.Random != nil:
		t.examiner = &search{channels: channels{t}}
	case first.Rule != nil:
		t.examiner = inspection{t}
	case first.UnitTest != nil:
		t.examiner = unitTest{channels{t}}
	case first.Validator != nil:
		t.examiner = validation{t}
	case c.HasDialogue() && !t.plan.strategy.standsAlone():
		t.examiner = conversation{channels{t}}
	default:
		t.examiner = channels{t}
	}
	return t
}

func (t *trial) first() *suite.Testcase { return t.context.Testcases[0] }
func (t *trial) name() string           { return t.plan.names[t.context] }

// follow returns nil if the judgement, or the need for this context, ended first.
func (t *trial) follow(ctx context.Context) *feedback.Context {
	follow(ctx, t, testTimeline)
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
	t.log.Debug("context", "at", t.context.Pos, "status", result.Status, "time", result.WallTime, "memory", result.PeakMemory)
	return result
}

func (t *trial) needs(stepKind) bool                    { return true }
func (t *trial) nextHook(before int) (suite.Hook, bool) { return t.hooks.nextHook(before) }

func (t *trial) ended(ctx context.Context, at int, name string, took time.Duration, err error) {
	if err == nil {
		t.log.Debug(name, "test", t.name(), "at", at, "took", took)
		return
	}
	t.log.Debug(name, "test", t.name(), "at", at, "took", took, "failed", err)
	t.stopRunner()
	if ctx.Err() != nil && at < recoveryTime {
		t.interrupted = true
		return
	}
	status, list := explain(t.say, err)
	t.failure, t.said = max(t.failure, status), append(t.said, list...)
}

// variables returns what authors' commands learn of this trial.
func (t *trial) variables() map[string]string {
	status := t.failure
	if t.result != nil {
		status = max(status, t.result.Status)
	}
	return map[string]string{"TEST": t.name(), "BOXDIR": t.dir.Path, "STATUS": status.String()}
}

func (t *trial) runHook(ctx context.Context, hook suite.Hook) error {
	env, listed := hook.Only[t.name()]
	if hook.OnSuccess && t.endedBadly() || hook.Only != nil && !listed {
		return nil
	}
	hook.Command.Env = slices.Concat(hook.Command.Env, env)
	said, err := t.authors.callHook(ctx, hook, t.variables())
	t.said = append(t.said, said...)
	return err
}

func (t *trial) endedBadly() bool {
	o := t.outcome
	return t.unsent || o.Exceeded != sandbox.None || o.Garbled != nil || o.Exit.Signal != 0 ||
		t.plan.strategy.standsAlone() && o.Exit.Code != 0 && t.first().ExitCode == nil
}

// layOut readies the working directory. Existing suites rely on files carrying
// over, so it is renewed only for a context that brings or expects its own.
func (t *trial) layOut(context.Context) error {
	testcases := t.context.Testcases
	err := t.readyDirectory(t.plan.renews || !t.plan.suite.SharedDirectory && slices.ContainsFunc(testcases, usesFiles))
	t.mustRenew = testcases[len(testcases)-1].ExitCode != nil
	if err != nil || t.slot.Crowded() || t.placeFiles() != nil {
		return t.startOver()
	}
	return nil
}

// startOver lays out the files in clean folders. What then still fails is not the doing of an earlier context.
func (t *trial) startOver() error {
	if err := t.wipe(); err != nil {
		return t.ownFault(err)
	}
	return t.placeFiles()
}

func (t *trial) placeFiles() error {
	for _, testcase := range t.context.Testcases {
		for _, file := range filesOf(testcase) {
			if err := t.place(file); errors.Is(err, syscall.ENOSPC) {
				return t.ownFault(err)
			} else if err != nil {
				return atTestcase(testcase, err)
			}
		}
	}
	return nil
}

// filesOf lists what a testcase puts in the working directory.
func filesOf(testcase *suite.Testcase) []suite.File {
	if stdin := testcase.Stdin; stdin != nil && stdin.Path != "" && !stdin.InPlace() {
		return append(slices.Clone(testcase.InputFiles), *stdin)
	}
	return testcase.InputFiles
}

func usesFiles(t *suite.Testcase) bool {
	return t.Stdin != nil || t.Dialogue != nil || len(t.InputFiles) > 0 || len(t.Files.Expected) > 0
}

func (t *trial) run(ctx context.Context) error {
	t.limits = t.plan.limits.of(t.context, t.resources)
	return t.examiner.run(ctx)
}

// streams says where a run's input comes from, and where its output goes.
type streams struct {
	stdin io.Reader
	// dialogues, if set, hold what is typed in place of that, by testcase.
	dialogues [][]string
	// spool, if set, is the file that takes stdout, of which the outcome then has only the start.
	spool string
	// wires, if set, are both stdin and stdout.
	wires []*os.File
	// peer is the program at their other end.
	peer *sandbox.Process
}

// execute runs the submission once.
func (t *trial) execute(ctx context.Context, s streams) (err error) {
	runner, err := t.runnerOf(t.built, t.context)
	if err != nil {
		return err
	}
	if runner.Prepare(ctx, t.builder.Limits) != nil {
		// An earlier context may have left something that the runtime reads as it starts.
		if err := cmp.Or(context.Cause(ctx), t.startOver()); err != nil {
			return err
		}
		if err := runner.Prepare(ctx, t.builder.Limits); err != nil {
			return t.ownFault(err)
		}
	}
	request := harness.Request{
		Index: t.built.index[t.context], Testcases: len(t.context.Testcases), Stdin: s.stdin, Wires: s.wires, Peer: s.peer, Limits: t.limits,
		Files: t.plan.suite.FileStreams, Dialogues: s.dialogues,
		Grace: min(max(t.clock.left()/time.Duration(4*t.left), shortestGrace), longestGrace),
	}
	if s.spool != "" {
		spool, err := os.Create(s.spool)
		if err != nil {
			return err
		}
		defer spool.Close()
		request.Spool, request.OutputLast = spool, t.context.Limits.OutputLast
	}
	if t.outcome, err = runner.Run(ctx, request); err != nil {
		return t.ownFault(err)
	}
	t.dir.Intact() // undoes a chmod that would keep the oracles out
	if cause := context.Cause(ctx); !errors.Is(cause, errOutOfTime) {
		return cause
	}
	return nil
}

func (t *trial) judge(ctx context.Context) error {
	result, err := t.describe(t.context)
	if err != nil {
		return err
	}
	if err := t.examiner.judge(ctx, result); err != nil {
		return err
	}
	o := t.outcome
	result.WallTime, result.CPUTime, result.PeakMemory = o.Wall, o.Usage.CPU, int64(o.Usage.Memory)
	result.ExitCode, result.Killed = exitCode(o.Exit), o.Exceeded != sandbox.None
	for _, testcase := range result.Testcases {
		result.Status = max(result.Status, testcase.Status)
	}
	if err := t.checkDisk(result); err != nil {
		return err
	}
	if t.result = result; t.unsent {
		result.Summary = t.say.Text("output.none")
	}
	return nil
}

// keepOutput puts stdout among the results, unless a validator has put a file there.
func (t *trial) keepOutput(context.Context) error {
	if !t.keepsOutput {
		return nil
	}
	path := filepath.Join(t.authors.results, filepath.Join("/", t.name()+".out"))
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
	output, err := t.examiner.output()
	if err != nil {
		return err
	}
	defer output.Close()
	_, err = io.Copy(kept, output)
	return err
}

// cleanUp takes a context's own files out of a directory that is not renewed.
func (t *trial) cleanUp(context.Context) error {
	t.examiner.close()
	if !t.plan.suite.SharedDirectory {
		return nil
	}
	own := slices.Clone(t.first().Outputs)
	for _, file := range t.first().InputFiles {
		own = append(own, file.Path)
	}
	for _, path := range own {
		// What the submission has made impossible to remove goes with everything else.
		t.mustRenew = t.dir.Root.RemoveAll(path) != nil || t.mustRenew
	}
	return nil
}

// exitCode is minus the signal's number if one ended the process.
func exitCode(exit sandbox.Exit) int {
	if exit.Signal != 0 {
		return -int(exit.Signal)
	}
	return exit.Code
}
