package judge

import (
	"errors"
	"os"
	"sync/atomic"
	"syscall"
	"time"

	"tested/feedback"
	"tested/internal/judge/workspace"
	"tested/internal/sandbox"
	"tested/internal/suite"
	"tested/internal/text/files"
)

// negligibleRoom is too little to enlarge a slot for.
const negligibleRoom = 8 << 20

// roomFor returns what the exercise's own files take of a slot, so that it comes on top of the submission's room.
func roomFor(s *suite.Suite, resources workspace.Resources, seed *workspace.Seed, workers int) sandbox.Size {
	var largest int64
	for context := range s.Contexts() {
		var inputs int64
		for _, testcase := range context.Testcases {
			for _, file := range filesOf(testcase) {
				inputs += resources.Size(file.Content)
			}
		}
		largest = max(largest, inputs)
	}
	// A random test adds two working directories to each worker's, and a slot is wiped when it is half full.
	room := sandbox.Size(2 * 3 * int64(workers) * (seed.Size() + largest))
	return room - room%negligibleRoom
}

// wipe takes away all that the submission has left in a worker's folders.
func (w *worker) wipe() error {
	w.stopRunner()
	if err := errors.Join(files.Remove(w.temporary), w.slot.Forget()); err != nil {
		return err
	}
	return errors.Join(w.readyDirectory(true), os.MkdirAll(w.temporary, 0o700))
}

// ownFault makes a lack of room the submission's, if its own files have filled the slot.
func (w *worker) ownFault(err error) error {
	if errors.Is(err, syscall.ENOSPC) && w.slot.Crowded() {
		status, key := limitOutcome(sandbox.OutputLimit)
		return refuse(status, w.say.Text(key))
	}
	return err
}

// diskAlarm remembers when one of an engine's judgements last found the disk full.
// The others may have suffered from that, even if there is room again when they look.
type diskAlarm struct{ at atomic.Pointer[time.Time] }

var errDiskWasFull = errors.New("the disk was full while the submission ran")

// checkDisk returns an error if a context that did not pass may have failed on a full disk.
// A slot with a room of its own does not share one.
func (t *trial) checkDisk(result *feedback.Context) error {
	if t.slot.Room() > 0 || result.Status == feedback.Correct {
		return nil
	}
	alarm := &t.engine.disk.at
	full := files.CheckRoom(t.box)
	if full == nil {
		if at := alarm.Load(); at != nil && at.After(t.began) {
			return errDiskWasFull
		}
		return nil
	}
	alarm.Store(new(time.Now()))
	// Files that would not have fitted in any slot are the submission's own fault.
	if err := t.wipe(); err != nil || files.Room(t.box) < int64(sandbox.DefaultRoom) {
		return full
	}
	return nil
}
