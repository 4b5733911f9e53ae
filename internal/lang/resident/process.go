package resident

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/sys/unix"

	"tested/internal/sandbox"
	"tested/internal/text/files"
)

var errDeclined = errors.New("it declined")

// process is one resident, with its slot.
type process struct {
	kind  kind
	stall time.Duration
	// jobs counts those that it has answered.
	jobs   int
	expiry *time.Timer

	home string
	slot *sandbox.Slot
	// folders are those that it may write to. The first is its working directory.
	folders           []string
	tree              *sandbox.Process
	requests, answers *os.File
	// streams are the files that take its stdout and stderr.
	streams [2]*os.File
}

// answer is what a job has brought about.
type answer struct {
	result  sandbox.Result
	written snapshot
}

// start runs the resident among the pack's files, and waits until it is ready. It has seen no submission by then.
func (r *process) start(ctx context.Context, job Job) (err error) {
	if r.home, err = os.MkdirTemp("", "tested-resident-"); err != nil {
		return err
	}
	if r.slot, err = sandbox.NewSlot(filepath.Join(r.home, "slot"), sandbox.SlotOptions{Room: 2 * mostCopied}); err != nil {
		return err
	}
	command := job.startIn(r.slot.Dir())
	command.Slot, r.folders = r.slot, command.Policy.Write
	if err := r.layOut(job); err != nil {
		return err
	}
	if err := r.launch(command); err != nil {
		return err
	}
	if line, err := r.await(ctx, r.tree.Watch(ctx, command.Limits)); err != nil {
		return err
	} else if line != "ready" {
		return fmt.Errorf("it began with %q, want \"ready\"", line)
	}
	return r.forget()
}

func (r *process) layOut(job Job) error {
	for _, folder := range r.folders {
		if err := os.Mkdir(folder, 0o755); err != nil {
			return err
		}
	}
	for _, from := range []string{"runtime", "resident"} {
		own, err := job.Pack.Files(from)
		for _, file := range own {
			err = errors.Join(err, files.Write(r.folders[0], file.Name, file.Text))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (r *process) launch(command sandbox.Command) (err error) {
	for i := range r.streams {
		if r.streams[i], err = sandbox.NamelessFile(); err != nil {
			return err
		}
	}
	var answering, listening *os.File
	if r.answers, answering, err = os.Pipe(); err != nil {
		return err
	}
	defer answering.Close()
	if listening, r.requests, err = os.Pipe(); err != nil {
		return err
	}
	defer listening.Close()
	r.tree, err = sandbox.Start(command, []*os.File{nil, r.streams[0], r.streams[1], answering, listening})
	return err
}

// do gives the resident a job's files and words, and collects what it makes of them.
func (r *process) do(ctx context.Context, job Job, given snapshot) (done answer, err error) {
	words := append([]string{job.Command.Dir}, job.movedTo(r.slot.Dir(), job.Command.Args)...)
	if slices.Contains(words, "") { // an empty word ends a request
		return done, errDeclined
	}
	if err := given.writeTo(r.folders[0]); err != nil {
		return done, err
	}
	watch := r.tree.WatchFromNow(ctx, job.Command.Limits)
	// A resident that does not read must not hold us up. If the write fails, no answer comes.
	go func() { _, _ = r.requests.WriteString(strings.Join(words, "\x00") + "\x00\x00") }()
	line, err := r.await(ctx, watch)
	if err != nil {
		return done, err
	}
	if r.jobs++; line == "decline" {
		return done, errDeclined
	}
	if _, err := fmt.Sscanf(line, "exit %d", &done.result.Exit.Code); err != nil {
		return done, fmt.Errorf("it answered %q: %w", line, err)
	}
	for i, text := range []*[]byte{&done.result.Stdout, &done.result.Stderr} {
		if *text, err = r.printed(i); err != nil {
			return done, err
		}
		*text = bytes.ReplaceAll(*text, []byte(r.folders[0]), []byte(job.Command.Dir))
	}
	after, err := readFolder(r.folders[0])
	done.written = after.without(given)
	return done, err
}

func (r *process) printed(stream int) ([]byte, error) {
	return files.ReadFrom(io.NewSectionReader(r.streams[stream], 0, math.MaxInt64), mostCopied)
}

// await returns the resident's next line, and holds it to its limits until then.
func (r *process) await(ctx context.Context, watch *sandbox.Watch) (string, error) {
	// A runtime's housekeeping takes less CPU time than this while it hangs.
	const progress = 50 * time.Millisecond
	var heard []byte
	var workedAt, worked time.Duration
	ready := []unix.PollFd{{Fd: int32(r.answers.Fd()), Events: unix.POLLIN}}
	for excused := time.Now(); !bytes.HasSuffix(heard, []byte("\n")); {
		if err := watch.Poll(ready, sandbox.SampleInterval); err != nil {
			return "", err
		}
		sandbox.Excuse(ctx, time.Since(excused))
		excused = time.Now()
		if ready[0].Revents != 0 {
			var piece [longestLine]byte
			n, err := r.answers.Read(piece[:])
			if heard = append(heard, piece[:n]...); err != nil {
				return "", r.ended()
			}
			watch.Sample()
		}
		if watch.Peak.CPU >= worked+progress {
			workedAt, worked = watch.Wall, watch.Peak.CPU
		}
		if len(heard) > longestLine || watch.Limits.Output > 0 && r.outputSize() > watch.Limits.Output {
			watch.Exceed(sandbox.OutputLimit)
		}
		switch {
		case watch.Exceeded != sandbox.None:
			return "", fmt.Errorf("it needed more %s than it may have", watch.Exceeded)
		case watch.Exited:
			return "", r.ended()
		case watch.Wall-workedAt > r.stall:
			return "", errors.New("it hung")
		}
	}
	return strings.TrimSpace(string(heard)), nil
}

// longestLine is more than any line of the protocol.
const longestLine = 64

func (r *process) outputSize() (size sandbox.Size) {
	for _, stream := range r.streams {
		if info, err := stream.Stat(); err == nil {
			size += sandbox.Size(info.Size())
		}
	}
	return size
}

func (r *process) ended() error {
	complaint, _ := r.printed(1)
	return fmt.Errorf("it ended: %.500s", complaint)
}

// forget removes all that the last job has left. An error says that the next one might still notice it.
func (r *process) forget() error {
	if r.tree.Strays() > 0 {
		return errors.New("it has left a process")
	}
	err := errors.Join(sandbox.Refill(r.streams[0], nil), sandbox.Refill(r.streams[1], nil), r.slot.Forget())
	for _, folder := range r.folders {
		err = errors.Join(err, empty(folder))
	}
	// With namespaces, the slot's folder also holds its /tmp and /dev/shm.
	return errors.Join(err, files.Walk(r.slot.Dir(), files.KeepLinks, func(path string, info fs.FileInfo) error {
		if !info.IsDir() {
			return fmt.Errorf("it has left the file %s", path)
		}
		return nil
	}))
}

// stop ends a resident, however far it has come, and removes its files.
func (r *process) stop() {
	if r.tree != nil {
		r.tree.Close()
	}
	for _, file := range []*os.File{r.requests, r.answers, r.streams[0], r.streams[1]} {
		_ = file.Close()
	}
	if r.slot != nil {
		_ = r.slot.Close()
	}
	if r.home != "" {
		_ = files.Remove(r.home)
	}
}
