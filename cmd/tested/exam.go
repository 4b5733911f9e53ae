package main

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"tested/internal/author/batch"
	"tested/internal/author/exam"
	"tested/internal/author/handin"
	"tested/internal/author/roster"
	"tested/internal/judge/submission"
	"tested/internal/report/terminal"
	"tested/internal/text/files"
	"tested/internal/text/savefile"
)

// examFlags are the options of "tested batch" that are about students, and not files.
type examFlags struct {
	students                        bool
	roster, column, feedback, dolos string
}

func (f *examFlags) addTo(command *cobra.Command) {
	flags := command.Flags()
	flags.BoolVar(&f.students, "students", false, "take each entry of the given folders for one student")
	flags.StringVar(&f.roster, "roster", "", "write the gradebook as a filled-in copy of `FILE`, Moodle's grading worksheet or Canvas's gradebook export")
	flags.StringVar(&f.column, "column", "", "put the grades in the roster's column `NAME`")
	flags.StringVar(&f.feedback, "feedback", "", "write a page for each student to `FILE.zip`, named for the platform's upload")
	flags.StringVar(&f.dolos, "dolos", "", "write the answers to `FILE.zip`, for the Dolos plagiarism checker")
}

// folders is the value of a flag that may be given several times.
type folders []string

func (f *folders) String() string { return strings.Join(*f, ", ") }
func (*folders) Type() string     { return "DIR" }

func (f *folders) Set(dir string) error {
	*f = append(*f, dir)
	return nil
}

// isExam reports whether the gradebook has a row for each student, and not for each file.
func (b *batcher) isExam(paths []string) bool {
	return b.exam != examFlags{} || len(b.dirs) > 1 || b.Suite == "" && exam.Holds(b.dir) || handin.IsDownload(paths)
}

func (b *batcher) loadExercises(ctx context.Context, e *exam.Exam, stderr *terminal.Printer) (err error) {
	var batches []*batch.Batch
	defer func() { e.SetExercises(batches) }()
	if b.Suite != "" && len(b.dirs) <= 1 {
		found, err := b.open()
		if err != nil {
			return err
		}
		one, err := b.prepare(ctx, found)
		if err == nil {
			batches, e.Name = append(batches, one), found.Name()
		}
		return err
	}
	dirs := append(folders{}, b.dirs...)
	if len(dirs) == 0 {
		dirs = folders{"."}
	}
	list, leftOut, err := exam.Find(dirs)
	if err != nil {
		return err
	}
	for _, what := range leftOut {
		stderr.Print(0, terminal.Yellow, "passed over "+what)
	}
	if e.Name, _ = filepath.Abs(dirs[0]); len(dirs) > 1 {
		e.Name = filepath.Dir(e.Name)
	}
	e.Name = filepath.Base(e.Name)
	for _, found := range list {
		one, err := b.prepare(ctx, found)
		if err != nil {
			return err
		}
		batches = append(batches, one)
	}
	return nil
}

// checkTargets refuses, before any work is done, a zip that cannot be written or that would replace another file of this call.
func (b *batcher) checkTargets(inputs []string) error {
	if b.exam.column != "" && b.exam.roster == "" {
		return errors.New("--column needs --roster")
	}
	targets := []string{b.output.path}
	for _, target := range [][2]string{{"--feedback", b.exam.feedback}, {"--dolos", b.exam.dolos}} {
		flag, path := target[0], target[1]
		switch {
		case path == "":
			continue
		case !strings.EqualFold(filepath.Ext(path), ".zip"):
			return fmt.Errorf("%s: got %s, want a name that ends in .zip", flag, path)
		case slices.ContainsFunc(targets, func(other string) bool { return files.Within(other, path) && files.Within(path, other) }):
			return fmt.Errorf("%s: another option writes %s too", flag, path)
		}
		if err := checkWritable(flag, path, inputs); err != nil {
			return err
		}
		targets = append(targets, path)
	}
	return nil
}

// loadExam reads all that the exam is graded from, and returns where its report goes.
func (b *batcher) loadExam(ctx context.Context, e *exam.Exam, paths []string, stderr *terminal.Printer) (to destination, err error) {
	if err := b.loadExercises(ctx, e, stderr); err != nil {
		return to, err
	}
	inputs := append(slices.Clone(paths), b.exam.roster)
	for _, x := range e.Exercises {
		inputs = append(inputs, settingsOf(x.Batch)...)
	}
	if to, err = b.destination(inputs); err != nil {
		return to, err
	}
	if err := b.checkTargets(inputs); err != nil {
		return to, err
	}
	if b.exam.roster != "" {
		if e.Roster, err = roster.Read(b.exam.roster, roster.Choice{Column: b.exam.column, Exam: e.Name}); err != nil {
			return to, fmt.Errorf("--roster: %w", err)
		}
	}
	own := slices.DeleteFunc(append(to.outputs, b.exam.roster, b.exam.feedback, b.exam.dolos), func(path string) bool { return path == "" })
	leftOut := slices.Concat(own, b.dirs, []string{b.results})
	e.Class, err = handin.Open(paths, handin.Options{OneEach: b.exam.students, LeftOut: leftOut})
	if errors.Is(err, handin.ErrNoDownload) {
		return to, fmt.Errorf("%w; if it has an entry for each student, add --students", err)
	} else if err != nil {
		return to, err
	}
	for _, path := range paths {
		// Hiding a student's link would hide what it points at, which could be the toolchain.
		if len(paths) == 1 || !submission.IsLink(path) {
			own = append(own, path)
		}
	}
	return to, e.Open(b.results, own)
}

func (b *batcher) runExam(ctx context.Context, paths []string, stderr *terminal.Printer) error {
	e := &exam.Exam{}
	defer e.Close()
	to, err := b.loadExam(ctx, e, paths, stderr)
	if err != nil {
		return err
	}
	taken, err := e.Collect(ctx, b.pool, b.fresh)
	if ctx.Err() != nil {
		err = errInterrupted
	}
	if err != nil {
		return err // an earlier gradebook is better than an empty one
	}
	b.announce(taken, stderr)
	write := b.writer(to, func(target batch.Target) error { return exam.Writers[to.format.Name](e, target) })
	err = e.Run(ctx, b.pool, to.keepCurrent(write))
	if ctx.Err() != nil {
		err = fmt.Errorf("%w with %s left; the same command takes those up", errInterrupted, terminal.Count(e.Left(), "student"))
	}
	if err := errors.Join(err, write()); err != nil {
		return err
	}
	if to.lacksSummary() {
		e.PrintSummary(stderr)
	}
	return cmp.Or(errors.Join(writeZip(b.exam.feedback, e.WriteFeedback, "page", stderr), writeZip(b.exam.dolos, e.WriteDolos, "answer", stderr)), e.Failure())
}

func writeZip(path string, write func(io.Writer) (int, error), noun string, stderr *terminal.Printer) error {
	if path == "" {
		return nil
	}
	var whole bytes.Buffer
	count, err := write(&whole)
	if err == nil {
		err = savefile.Write(path, whole.Bytes())
	}
	if err == nil {
		stderr.Print(0, terminal.Dim, fmt.Sprintf("wrote %s to %s", terminal.Count(count, noun), path))
	}
	return err
}
