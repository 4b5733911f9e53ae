package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"time"

	"tested/internal/author/exercise"
	"tested/internal/report/terminal"
	"tested/internal/text/files"
)

// Looking works on every file system, and with editors that replace a file to save it.
const lookEvery = 200 * time.Millisecond

// watch judges again after each change, until it is interrupted. A change ends a judgement that is under way.
func (r *runner) watch(ctx context.Context) error {
	if _, err := r.output.choose(); err != nil {
		return err
	}
	if _, err := os.Stat(cmp.Or(r.dir, ".")); err != nil {
		return err
	}
	r.global.judgesMany = true
	stderr := r.global.printer(os.Stderr)
	packs := stampsOf(r.global.packs...)
	for ctx.Err() == nil {
		if now := stampsOf(r.global.packs...); !maps.Equal(packs, now) {
			// An engine reads a pack once.
			packs = now
			r.global.closeEngine(ctx)
		}
		if isTerminal(os.Stdout) {
			fmt.Print("\x1b[H\x1b[2J")
		}
		round, changed := context.WithCancel(ctx)
		before := r.stamps()
		go func() {
			defer changed()
			for ctx.Err() == nil && maps.Equal(before, r.stamps()) {
				time.Sleep(lookEvery)
			}
		}()
		err := r.once(round)
		if _, reported := errors.AsType[exitCode](err); err != nil && !reported && round.Err() == nil {
			stderr.Print(0, terminal.Red, "tested: "+err.Error())
		}
		stderr.Print(0, terminal.Dim, "watching for changes; Ctrl-C stops")
		<-round.Done()
	}
	return nil
}

// stamps gives the size and time of every file that the judgement depends on.
func (r *runner) stamps() map[string][2]int64 {
	dir := cmp.Or(r.dir, ".")
	paths, _ := exercise.ConfigFiles(dir)
	all := stampsOf(append(append(paths, dir, r.Submission, r.Suite), r.global.packs...)...)
	// The report must not set it off again.
	report, _ := filepath.Abs(r.output.path)
	delete(all, report)
	return all
}

// stampsOf leaves out the files that this command prints to.
func stampsOf(paths ...string) map[string][2]int64 {
	stdout, _ := os.Stdout.Stat()
	stderr, _ := os.Stderr.Stat()
	stamps := map[string][2]int64{}
	for path, info := range exercise.Files(files.FollowLinks, paths...) {
		if !os.SameFile(info, stdout) && !os.SameFile(info, stderr) {
			stamps[path] = [2]int64{info.Size(), info.ModTime().UnixNano()}
		}
	}
	return stamps
}
