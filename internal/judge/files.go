package judge

import (
	"context"
	"errors"
	"os"
	"slices"

	"tested/internal/judge/workspace"
	"tested/internal/suite"
)

// layOut readies the working directory. Existing suites rely on files carrying
// over, so it is renewed only for a context that brings or expects its own.
func (t *trial) layOut(context.Context) (err error) {
	testcases := t.context.Testcases
	renew := t.mustRenew || t.Options.IsolateFiles ||
		!t.Suite.SharedDirectory && (t.Options.Parallel || t.Suite.Programs || slices.ContainsFunc(testcases, usesFiles))
	switch {
	case !t.dir.Intact():
		err = t.replaceDirectory()
	case renew && !t.fresh:
		err = t.dir.Renew()
	}
	t.fresh, t.mustRenew = false, testcases[len(testcases)-1].ExitCode != nil
	for _, testcase := range testcases {
		files := testcase.InputFiles
		if stdin := testcase.Stdin; stdin != nil && stdin.Path != "" && !stdin.InPlace() {
			files = append(slices.Clone(files), *stdin)
		}
		for _, file := range files {
			if err == nil {
				err = atTestcase(testcase, t.place(file))
			}
		}
	}
	return err
}

func usesFiles(t *suite.Testcase) bool {
	return t.Stdin != nil || len(t.InputFiles) > 0 || len(t.Files.Expected) > 0
}

// replaceDirectory is for a submission that, without a sandbox, has removed its own.
func (w *worker) replaceDirectory() error {
	w.stopRunner()
	if err := errors.Join(workspace.RemoveAll(w.dir.Path), os.MkdirAll(w.temporary, 0o700)); err != nil {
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

// cleanUp takes a context's own files out of a directory that is not renewed.
func (t *trial) cleanUp(context.Context) error {
	if t.first().Validator != nil {
		_ = workspace.RemoveAll(t.exchange)
	}
	if !t.Suite.SharedDirectory {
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

// stdin returns a context's input as text, given its first testcase. Of a whole program's it returns the start.
func (j *judgement) stdin(first *suite.Testcase) (text string, err error) {
	switch {
	case first.Stdin == nil:
	case j.Suite.Programs:
		text, err = j.resources.Head(first.Stdin.Content, shownData)
	default:
		text, err = j.resources.Text(first.Stdin.Content)
	}
	return text, atTestcase(first, err)
}

func atTestcase(testcase *suite.Testcase, err error) error {
	if err == nil {
		return nil
	}
	return suite.Problemf(testcase.Pos, "%v", err)
}
