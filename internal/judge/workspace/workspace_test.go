package workspace

import (
	"os"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
	"time"

	"tested/internal/sandbox"
)

func TestAScriptCanRunWhileOtherJudgementsStartCommands(t *testing.T) {
	origin, below := t.TempDir(), t.TempDir()
	if err := os.WriteFile(filepath.Join(origin, "run"), []byte("#!/bin/sh\n"), 0o755); err != nil {
		t.Fatal(err)
	}
	seed, err := NewSeed(origin, nil)
	if err != nil {
		t.Fatal(err)
	}
	layOutAndRun := func(path string) error {
		dir, err := New(path, seed)
		if err != nil {
			return err
		}
		defer dir.Root.Close()
		_, err = sandbox.Run(t.Context(), sandbox.Command{
			Args: []string{filepath.Join(path, "run")}, Policy: sandbox.Policy{Off: true}, Limits: sandbox.Limits{Wall: time.Minute},
		}, nil)
		return err
	}
	var judgements sync.WaitGroup
	for judgement := range 8 {
		judgements.Go(func() {
			for round := range 100 {
				if err := layOutAndRun(filepath.Join(below, strconv.Itoa(judgement), strconv.Itoa(round))); err != nil {
					t.Error(err)
					return
				}
			}
		})
	}
	judgements.Wait()
}
