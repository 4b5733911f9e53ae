package judge

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"strings"
	"time"

	"tested/feedback"
	"tested/internal/suite"
	"tested/internal/text/excerpt"
)

// variables returns what authors' commands learn of the judgement.
func (j *judgement) variables() map[string]string {
	all := j.fixedVariables()
	all["STATUS"] = j.record.statusSoFar().String()
	return all
}

func (j *judgement) fixedVariables() map[string]string {
	all := map[string]string{}
	for _, variable := range j.Variables {
		name, value, _ := strings.Cut(variable, "=")
		all[name] = value
	}
	maps.Copy(all, map[string]string{
		"PDIR": j.Resources, "TDIR": j.Results, "BOXDIR": j.harnessDir(1), "SOURCE": j.Source, "WORKDIR": j.Workdir,
		"LANGUAGE": j.ProgrammingLanguage, "NATURAL_LANGUAGE": j.NaturalLanguage,
	})
	if j.Suite != nil {
		maps.Copy(all, j.Suite.Variables)
	}
	return all
}

func (j *judgement) runHook(ctx context.Context, hook suite.Hook) error {
	if hook.OnSuccess && j.record.statusSoFar() >= feedback.CompilationError {
		return nil
	}
	said, err := j.callHook(ctx, hook, j.variables())
	j.record.note(feedback.Correct, said, nil)
	return err
}

// callHook returns what the hook has to say, also if it failed.
func (j *judgement) callHook(ctx context.Context, hook suite.Hook, variables map[string]string) ([]feedback.Message, error) {
	if hook.Time >= recoveryTime && ctx.Err() != nil {
		// Recovery is also for a judgement that was cut short, in what little time is left.
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(context.WithoutCancel(ctx), j.closingTime()/2)
		defer cancel()
	}
	var finished suite.Finished
	var err error
	if hook.Func != nil {
		finished.Stdout, err = j.callFunc(ctx, hook, variables)
	} else if finished, err = j.runCommand(ctx, hook.Command, variables); err == nil && finished.Code != 0 {
		err = fmt.Errorf("it ended with exit code %d", finished.Code)
	}
	var said []feedback.Message
	forStudent, forStaffOnly := finished.Stdout, finished.Stderr
	if hook.Quiet {
		forStudent, forStaffOnly = "", forStudent+forStaffOnly
	}
	if text := strings.TrimSpace(forStudent); text != "" {
		said = append(said, feedback.Message{Text: excerpt.Head(text, keptText)})
	}
	if text := strings.TrimSpace(forStaffOnly); text != "" {
		said = append(said, forStaff(excerpt.Head(text, keptText)))
	}
	if err == nil {
		return said, nil
	}
	err = fmt.Errorf("the hook %q failed: %w", hook.Name, err)
	if hook.Pos.File != "" {
		err = suite.Problemf(hook.Pos, "%v", err)
	}
	if hook.Blames {
		err = &refusal{status: feedback.Wrong, messages: []feedback.Message{forStaff(err.Error())}}
	}
	return said, err
}

func (j *judgement) callFunc(ctx context.Context, hook suite.Hook, variables map[string]string) (string, error) {
	if err := os.MkdirAll(j.Results, 0o755); err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(hook.Command.Limit, suite.DefaultCommandLimit))
	defer cancel()
	return hook.Func(ctx, variables)
}

func (j *judgement) closingTime() time.Duration {
	return min(time.Duration(closingShare*float64(j.TimeLimit)), longestClose)
}
