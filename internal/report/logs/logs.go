// Package logs keeps the records of one judgement on disk: a log for staff, one
// for the contestant and, in the folder that hooks know as TDIR, one for each test and the points.
package logs

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"tested/feedback"
	"tested/internal/report/metafile"
	"tested/internal/report/phrase"
	"tested/internal/text/files"
)

// marker tells a folder that we may empty from one with somebody's files.
const marker = ".tested-tdir"

// Places are the paths of TDIR, LOG and USER_LOG. Each may be empty; the logs are then in Dir, if that is set.
type Places struct{ Dir, Staff, Contestant string }

// Keeper gathers the records. It is the slog.Handler that hears of each step.
type Keeper struct {
	Places
	mu sync.Mutex
	// staff is written as things happen, for a judgement that never ends.
	staff *os.File
	steps map[string][]string
}

// Open empties the folder and the logs.
func Open(places Places) (_ *Keeper, err error) {
	if places.Dir != "" {
		if err := empty(places.Dir); err != nil {
			return nil, fmt.Errorf("TDIR: %w", err)
		}
		places.Staff = cmp.Or(places.Staff, filepath.Join(places.Dir, "log"))
		places.Contestant = cmp.Or(places.Contestant, filepath.Join(places.Dir, "user-log"))
	}
	k := &Keeper{Places: places, steps: map[string][]string{}}
	if err := os.WriteFile(cmp.Or(k.Contestant, os.DevNull), nil, 0o644); err != nil {
		return nil, fmt.Errorf("USER_LOG: %w", err)
	}
	if k.staff, err = os.Create(cmp.Or(k.Staff, os.DevNull)); err != nil {
		return nil, fmt.Errorf("LOG: %w", err)
	}
	return k, nil
}

func empty(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	entries, err := os.ReadDir(dir)
	if len(entries) > 0 && !slices.ContainsFunc(entries, func(entry os.DirEntry) bool { return entry.Name() == marker }) {
		return fmt.Errorf("%s: got a folder with other files, want a new one, an empty one or an earlier TDIR", dir)
	}
	for _, entry := range entries {
		err = errors.Join(err, files.Remove(filepath.Join(dir, entry.Name())))
	}
	return errors.Join(err, os.WriteFile(filepath.Join(dir, marker), nil, 0o644))
}

func (*Keeper) Enabled(context.Context, slog.Level) bool { return true }
func (k *Keeper) WithAttrs([]slog.Attr) slog.Handler     { return k }
func (k *Keeper) WithGroup(string) slog.Handler          { return k }

// Handle writes a line to the staff's log, and keeps it for the test that it names.
func (k *Keeper) Handle(_ context.Context, record slog.Record) error {
	line, test := record.Time.Format("15:04:05.000 ")+record.Message, ""
	record.Attrs(func(attribute slog.Attr) bool {
		if line += " " + attribute.String(); attribute.Key == "test" {
			test = attribute.Value.String()
		}
		return true
	})
	k.mu.Lock()
	defer k.mu.Unlock()
	k.steps[test] = append(k.steps[test], line+"\n")
	_, err := fmt.Fprintln(k.staff, line)
	return err
}

// Close writes the result, if there is one.
func (k *Keeper) Close(j *feedback.Judgement) (err error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if j == nil {
		return k.staff.Close()
	}
	var staff, contestant, points strings.Builder
	staff.WriteString(notes(j.Messages, true))
	contestant.WriteString(notes(j.Messages, false))
	for _, t := range metafile.Tests(j) {
		if staff.WriteString(account(t, true)); t.Shown {
			contestant.WriteString(account(t, false))
		}
		fmt.Fprintln(&points, t.Name, phrase.Number(t.Score), t.Message)
		if k.Dir != "" {
			err = errors.Join(err, files.Write(k.Dir, filepath.Join("/", t.Name+".log"), strings.Join(k.steps[t.Name], "")+account(t, true)))
		}
	}
	if k.Dir != "" {
		err = errors.Join(err, files.Write(k.Dir, "points", points.String()))
	}
	total := fmt.Sprintf("Total: %s of %s (%s)\n", phrase.Number(j.Score), phrase.Number(j.MaxScore), j.Status)
	_, staffErr := k.staff.WriteString(staff.String() + total)
	return errors.Join(err, staffErr, k.staff.Close(), os.WriteFile(cmp.Or(k.Contestant, os.DevNull), []byte(contestant.String()+total), 0o644))
}

func account(t metafile.Test, forStaff bool) string {
	var said []feedback.Message
	for _, testcase := range t.Testcases {
		said = append(said, testcase.Messages...)
		for _, test := range testcase.Tests {
			if test.Status != feedback.Correct && !testcase.NotRun {
				said = append(said, feedback.Message{Text: fmt.Sprintf("%s: got %.200q, want %.200q", test.Channel, test.Generated, test.Expected)})
			}
			said = append(said, test.Messages...)
		}
	}
	said = slices.DeleteFunc(append(said, t.Messages...), func(m feedback.Message) bool { return m.Text == t.Message })
	var text strings.Builder
	fmt.Fprintf(&text, "Test %s: %s (%s of %s)\n", t.Name, t.Message, phrase.Number(t.Score), phrase.Number(t.MaxScore))
	for line := range strings.Lines(notes(said, forStaff)) {
		text.WriteString("  " + line)
	}
	return text.String()
}

func notes(messages []feedback.Message, forStaff bool) string {
	var text strings.Builder
	for _, m := range messages {
		if forStaff || feedback.ForStudent(m.Permission) {
			text.WriteString(strings.TrimRight(m.Plain(), "\n") + "\n")
		}
	}
	return text.String()
}
