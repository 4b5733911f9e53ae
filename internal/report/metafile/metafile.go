// Package metafile writes a judgement as the metafile of the Moe contest environment.
package metafile

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"unicode"

	"golang.org/x/sys/unix"

	"tested/feedback"
	"tested/internal/report/phrase"
)

// Test is a context in Moe's terms.
type Test struct {
	*feedback.Context
	// Code is one of Moe's statuses, and Message one line for people.
	Code, Message string
	// Shown is set if students see the context.
	Shown bool
}

// Tests lists the contexts of a judgement.
func Tests(j *feedback.Judgement) (tests []Test) {
	var add func(groups []*feedback.Group, shown bool)
	add = func(groups []*feedback.Group, shown bool) {
		for _, g := range groups {
			shown := shown && feedback.ForStudent(g.Permission) && (!g.Hidden || g.Status != feedback.Correct)
			for _, c := range g.Contexts {
				code, message := describe(c, j.Verdict)
				tests = append(tests, Test{c, code, oneLine(cmp.Or(c.Summary, message)), shown})
			}
			add(g.Groups, shown)
		}
	}
	add(j.Groups, true)
	return tests
}

func describe(c *feedback.Context, whole feedback.Verdict) (code, message string) {
	verdict := c.Verdict
	// What kept the whole judgement from going on is why a test did not run.
	if verdict == feedback.NC && slices.Contains([]feedback.Verdict{feedback.CE, feedback.PCF, feedback.TSF}, whole) {
		verdict = whole
	}
	switch verdict {
	case feedback.OK, feedback.WA, feedback.PE:
		// Moe's own PE is not a presentation error.
		switch {
		case c.Score > 0 && c.Score < c.MaxScore:
			return "PA", "Partial answer"
		case verdict == feedback.OK:
			return "OK", "OK"
		}
		return "WA", "Wrong answer"
	case feedback.NC:
		return "WA", "Not run"
	case feedback.CE:
		return "CE", "Compile error"
	case feedback.PCF:
		return "CE", "Source check failed"
	case feedback.TL:
		return "TO", "Time limit exceeded"
	case feedback.ML:
		return crash(c), "Memory limit exceeded"
	case feedback.OL:
		return crash(c), "Output limit exceeded"
	case feedback.RE:
		if c.ExitCode < 0 {
			return "SG", fmt.Sprintf("Caught fatal signal %d (%s)", -c.ExitCode, unix.SignalName(syscall.Signal(-c.ExitCode)))
		} else if c.ExitCode > 0 {
			return "RE", fmt.Sprint("Exited with error status ", c.ExitCode)
		}
		return "RE", "Runtime error"
	default:
		return "XX", "Internal error"
	}
}

// crash is the status for a limit that Moe has none for.
func crash(c *feedback.Context) string {
	if c.ExitCode > 0 {
		return "RE"
	}
	return "SG"
}

// oneLine keeps a text from starting an item of its own, as a metafile has no escapes.
func oneLine(text string) string {
	return strings.Map(func(c rune) rune {
		if c != '\t' && !unicode.IsGraphic(c) {
			return ' '
		}
		return c
	}, strings.TrimSpace(text))
}

// Write writes a block for each context. A judgement that ended before it knew of any has a status of its own.
func Write(out io.Writer, j *feedback.Judgement, task, source string) error {
	var text strings.Builder
	fmt.Fprintf(&text, "task:%s\nsource:%s\n", oneLine(task), oneLine(filepath.Base(source)))
	tests := Tests(j)
	for _, t := range tests {
		fmt.Fprintf(&text, "test(\n\tid:%s\n\tpoints:%s\n\tstatus:%s\n\tmessage:%s\n", oneLine(t.Name), phrase.Number(t.Score), t.Code, t.Message)
		if t.WallTime > 0 {
			fmt.Fprintf(&text, "\ttime:%.3f\n\ttime-wall:%.3f\n\tmem:%d\n", t.CPUTime.Seconds(), t.WallTime.Seconds(), t.PeakMemory)
		}
		if t.Code == "SG" {
			fmt.Fprintf(&text, "\texitsig:%d\n", cmp.Or(-t.ExitCode, int(syscall.SIGKILL)))
		} else if t.ExitCode > 0 || t.Code == "RE" {
			fmt.Fprintf(&text, "\texitcode:%d\n", t.ExitCode)
		}
		if t.Killed {
			text.WriteString("\tkilled:1\n")
		}
		text.WriteString(")\n")
	}
	failed := func(t Test) bool { return t.Code == "XX" }
	if len(tests) == 0 && j.Status != feedback.Correct || j.Status == feedback.InternalError && !slices.ContainsFunc(tests, failed) {
		code, _ := describe(&feedback.Context{Grade: feedback.Grade{Verdict: j.Status.Verdict()}}, j.Verdict)
		fmt.Fprintf(&text, "status:%s\nmessage:%s\n", code, oneLine(phrase.Cause(j)))
	}
	_, err := io.WriteString(out, text.String())
	return err
}
