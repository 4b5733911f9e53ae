package moe

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"tested/internal/suite"
	"tested/internal/text/compare"
	"tested/internal/text/excerpt"
	"tested/internal/text/files"
	"tested/internal/text/textio"
)

const wrongAnswer = "Wrong answer"

// validator takes one test's output through its stages, up to the first that fails.
type validator struct {
	test      string
	hasOutput bool
	// outputFile is where the submission writes, if not to stdout.
	outputFile string
	stages     []stage
}

// stage is the command in a variable, and the message for when it fails without one.
type stage struct {
	variable, failure string
	command
}

func (v validator) Validate(ctx context.Context, x suite.Exchange) (suite.Ruling, error) {
	ruling, err := v.rule(ctx, x)
	points, pointsErr := v.takePoints(x)
	ruling.Score = points
	return ruling, cmp.Or(err, pointsErr)
}

func (v validator) file(x suite.Exchange, extension string) string {
	return filepath.Join(x.Results, v.test+extension)
}

func (v validator) rule(ctx context.Context, x suite.Exchange) (ruling suite.Ruling, err error) {
	stages := v.stages
	if ruling.Accepted = true; len(stages) > 0 && stages[0].variable == "IA_CHECK" {
		if ruling, err = v.interact(ctx, x, stages[0]); err != nil || !ruling.Accepted {
			return ruling, err
		}
		stages = stages[1:]
	}
	if v.hasOutput {
		if complaint, err := v.takeOutput(x); complaint != "" || err != nil {
			return suite.Ruling{Malformed: true, Message: complaint, Comparisons: []suite.Comparison{}}, err
		}
	}
	for _, s := range stages {
		if s.variable == "OUTPUT_FILTER" {
			if err := os.Rename(v.file(x, ".out"), v.file(x, ".raw")); err != nil {
				return ruling, err
			}
		}
		finished, err := v.run(ctx, x, s)
		if err != nil {
			return ruling, fmt.Errorf("%s: %w", s.variable, err)
		}
		// The shell has 126 and up for a command that it cannot start or that a signal ends.
		if finished.Code == exitFault || finished.Code < 0 || finished.Code >= 126 {
			return ruling, s.fault(finished)
		}
		ruling.StaffMessage = strings.TrimSpace(ruling.StaffMessage + "\n" + finished.Stdout + finished.Stderr)
		said := strings.TrimRight(finished.Stderr, "\n")
		said = said[strings.LastIndexByte(said, '\n')+1:]
		if finished.Code != 0 {
			ruling.Accepted, ruling.Malformed, ruling.Message = false, s.failure != wrongAnswer, cmp.Or(said, s.failure)
			break
		}
		if s.variable == "OUTPUT_CHECK" {
			ruling.Message = cmp.Or(said, ruling.Message)
		}
	}
	ruling.Comparisons = v.shown(x, ruling.Accepted)
	return ruling, nil
}

func (v validator) interact(ctx context.Context, x suite.Exchange, s stage) (suite.Ruling, error) {
	const leastFault = 100
	finished, err := x.Interact(ctx, s.in(x))
	if err == nil && (finished.Code < 0 || finished.Code >= leastFault) {
		err = s.fault(finished)
	}
	ruling := suite.Ruling{Accepted: finished.Code == 0 && !finished.SubmissionFailed, StaffMessage: strings.TrimSpace(finished.Stderr)}
	if ruling.Message, _, _ = strings.Cut(finished.Stderr, "\n"); !ruling.Accepted {
		ruling.Message = cmp.Or(ruling.Message, s.failure)
	}
	return ruling, err
}

func (v validator) run(ctx context.Context, x suite.Exchange, s stage) (suite.Finished, error) {
	if s.builtIn == nil {
		return x.Run(ctx, s.in(x))
	}
	words, late := slices.Clone(s.builtIn), strings.NewReplacer("${TDIR}", x.Results, "${TEST}", v.test)
	for i := range words {
		words[i] = late.Replace(words[i])
	}
	return Judge(words[0], words[1:]), nil
}

func (s stage) in(x suite.Exchange) suite.Command {
	c := s.Command
	c.Env = append(slices.Clone(c.Env), "TMPDIR="+x.Scratch)
	return c
}

func (s stage) fault(finished suite.Finished) error {
	how := fmt.Sprint("exited with ", finished.Code)
	if finished.Code < 0 {
		how = fmt.Sprint("was ended by signal ", -finished.Code)
	}
	return errors.New(strings.TrimSpace(fmt.Sprintf("%s %s\n%s", s.variable, how, excerpt.Head(finished.Stderr, shownBytes))))
}

// takeOutput copies the output to TDIR, so that no judge opens a link, a pipe or an endless file of the submission's.
func (v validator) takeOutput(x suite.Exchange) (complaint string, err error) {
	var output *os.File
	if v.outputFile == "" {
		if output, err = os.Open(x.Output); err != nil {
			return "", err
		}
	} else if output, _ = files.OpenRegular(x.Dir, v.outputFile); output == nil {
		return "No output file", nil
	}
	defer output.Close()
	kept, err := os.Create(v.file(x, ".out"))
	if err != nil {
		return "", err
	}
	size, err := io.Copy(kept, io.LimitReader(output, x.MaxFile+1))
	if size > x.MaxFile {
		complaint = "Output file too large"
	}
	return complaint, errors.Join(err, kept.Close())
}

// takePoints reads and removes the points that a judge has left.
func (v validator) takePoints(x suite.Exchange) (*float64, error) {
	path := v.file(x, ".pts")
	text, err := readText(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err = errors.Join(err, os.Remove(path)); err != nil || strings.TrimSpace(text) == "" {
		return nil, err
	}
	points, ok := compare.Number(strings.TrimSpace(text))
	if !ok {
		return nil, fmt.Errorf("%s: got %.40q, want a number", filepath.Base(path), text)
	}
	return &points, nil
}

const shownBytes = 2 << 10

// shown compares what the judge saw, which a file or a filter makes something other than stdout.
func (v validator) shown(x suite.Exchange, same bool) []suite.Comparison {
	if !v.hasOutput {
		return []suite.Comparison{}
	}
	return []suite.Comparison{{Channel: cmp.Or(v.outputFile, "stdout"), Expected: head(v.file(x, ".ok")), Generated: head(v.file(x, ".out")), Same: same}}
}

// head returns the start of a file, or nothing for one that a task does without.
func head(path string) string {
	data, _ := files.Read(path, 2*shownBytes)
	return excerpt.Head(textio.Output(data), shownBytes)
}
