package kattis

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"tested/internal/suite"
	"tested/internal/text/compare"
	"tested/internal/text/excerpt"
	"tested/internal/text/files"
	"tested/internal/text/textio"
)

// The exit codes of an output validator.
const (
	exitAccepted = 42
	exitRejected = 43
)

// scoreFiles says what a validator's score.txt and score_multiplier.txt mean for a case.
type scoreFiles int

const (
	scoreForbidden scoreFiles = iota
	scoreIgnored
	scoreOptional // either file
	scoreRequired // score.txt
)

// customValidator runs the package's own programs, all of which must accept.
type customValidator struct {
	programs, flags []string
	interactive     bool
	passes          int
	scoring         scoreFiles
	// anySign allows a score below 0.
	anySign bool
	// mostFeedback, if set, bounds the feedback files in bytes.
	mostFeedback int64
}

func (r *reader) validator(s caseSettings) suite.Validator {
	if len(r.validators) > 0 {
		v := customValidator{r.validators, s.flags.words, r.interactive, r.passes, s.scoring, r.gradedAsLegacy, r.mostFeedback}
		if s.onlyValidator != "" {
			v.programs = []string{s.onlyValidator}
		}
		return v
	}
	v, err := newDefaultValidator(s.flags.words)
	if err != nil {
		r.Errorf(s.flags.pos, "%v", err)
	}
	v.DecimalOnly = !r.Legacy
	return v
}

func (v customValidator) Validate(ctx context.Context, x suite.Exchange) (ruling suite.Ruling, err error) {
	if err := layOutSources(x); err != nil {
		return ruling, err
	}
	for _, program := range v.programs {
		if ruling, err = v.consult(ctx, x, program); err != nil || !ruling.Accepted {
			break
		}
	}
	return ruling, err
}

// workingDir is where a validator runs. It holds the submitted and the included files, and nothing else.
func workingDir(x suite.Exchange) string { return filepath.Join(x.Scratch, "submission") }

func layOutSources(x suite.Exchange) error {
	err := os.Mkdir(workingDir(x), 0o700)
	for name, text := range x.Sources {
		at := filepath.Join(workingDir(x), name)
		err = errors.Join(err, os.MkdirAll(filepath.Dir(at), 0o700), os.WriteFile(at, []byte(text), 0o600))
	}
	return err
}

// consult takes one program through all the passes that it asks for.
func (v customValidator) consult(ctx context.Context, x suite.Exchange, program string) (suite.Ruling, error) {
	dir, err := os.MkdirTemp(x.Scratch, "feedback")
	if err != nil {
		return suite.Ruling{}, err
	}
	for input, pass := x.Input, 1; ; pass++ {
		finished, err := v.run(ctx, x, program, input, dir)
		if err != nil {
			return suite.Ruling{}, err
		}
		next := filepath.Join(dir, "nextpass.in")
		_, again := readFeedback(dir, "nextpass.in")
		ruling, err := v.ruling(finished, dir, again)
		switch {
		case err != nil:
			return ruling, fmt.Errorf("%s %w", program, err)
		case !again || finished.SubmissionFailed:
			return ruling, nil
		case pass == v.passes:
			return ruling, fmt.Errorf("%s asks for pass %d with nextpass.in, but the problem allows %d", program, pass+1, v.passes)
		}
		input = filepath.Join(x.Scratch, "pass.in")
		if err := os.Rename(next, input); err != nil {
			return ruling, err
		}
		if v.interactive {
			continue
		}
		if ok, err := x.Rerun(ctx, input); !ok {
			return suite.Ruling{}, err
		}
	}
}

func (v customValidator) run(ctx context.Context, x suite.Exchange, program, input, dir string) (suite.Finished, error) {
	command := suite.Command{Program: program, Args: append([]string{input, x.Answer, dir + "/"}, v.flags...), Dir: workingDir(x)}
	if v.interactive {
		command.Decides = func(code int) bool { return code != exitAccepted }
		return x.Interact(ctx, command)
	}
	command.Stdin = x.Output
	return x.Run(ctx, command)
}

// ruling reads what a validator has left. Its error is a sentence without the subject.
func (v customValidator) ruling(finished suite.Finished, dir string, again bool) (ruling suite.Ruling, err error) {
	ruling = suite.Ruling{Accepted: finished.Code == exitAccepted, Overrides: finished.First}
	ruling.Message, _ = readFeedback(dir, "teammessage.txt")
	ruling.StaffMessage, _ = readFeedback(dir, "judgemessage.txt")
	switch {
	case !ruling.Accepted && finished.Code != exitRejected:
		details := strings.TrimSpace(excerpt.Head(finished.Stderr, 2<<10) + "\n" + ruling.StaffMessage)
		return ruling, errors.New(strings.TrimSpace(fmt.Sprintf("exited with %d, want %d or %d\n%s", finished.Code, exitAccepted, exitRejected, details)))
	case v.mostFeedback > 0 && sizeOf(dir)+int64(len(finished.Stdout)+len(finished.Stderr)) > v.mostFeedback:
		return ruling, fmt.Errorf("wrote more than the %d MiB of validation_output", v.mostFeedback>>20)
	case again && !ruling.Accepted:
		return ruling, errors.New("rejected the output, and yet wrote nextpass.in")
	case again || finished.SubmissionFailed || v.scoring == scoreIgnored:
		return ruling, nil
	}
	return ruling, v.readScore(dir, &ruling)
}

func (v customValidator) readScore(dir string, ruling *suite.Ruling) error {
	name := "score.txt"
	text, found := readFeedback(dir, name)
	if share, isShare := readFeedback(dir, "score_multiplier.txt"); isShare && found {
		return errors.New("wrote both score.txt and score_multiplier.txt")
	} else if isShare {
		name, text, found, ruling.Share = "score_multiplier.txt", share, true, true
	}
	score, isNumber := compare.Number(text)
	switch {
	case ruling.Accepted && v.scoring == scoreRequired && (!found || ruling.Share):
		return errors.New("accepted the output, and wrote no score.txt")
	case !found:
		return nil
	case !ruling.Accepted:
		return fmt.Errorf("rejected the output, and yet wrote %s", name)
	case v.scoring == scoreForbidden:
		return fmt.Errorf("wrote %s, but the problem takes no score from it for this case", name)
	case !isNumber:
		return fmt.Errorf("wrote %s: got %.40q, want a number", name, text)
	case ruling.Share && (score < 0 || score > 1):
		return fmt.Errorf("wrote %s: got %v, want a number from 0 to 1", name, score)
	case score < 0 && !v.anySign:
		return fmt.Errorf("wrote %s: got %v, want a score of 0 or more", name, score)
	}
	ruling.Score = &score
	return nil
}

func readFeedback(dir, name string) (text string, found bool) {
	const mostRead = 64 << 10
	data, err := files.Read(filepath.Join(dir, name), mostRead) // what is not a file counts as an empty one
	return strings.TrimSpace(textio.Output(data)), !errors.Is(err, fs.ErrNotExist)
}

func sizeOf(dir string) (size int64) {
	_ = files.Walk(dir, files.KeepLinks, func(_ string, info fs.FileInfo) error {
		if info.Mode().IsRegular() {
			size += info.Size()
		}
		return nil
	})
	return size
}
