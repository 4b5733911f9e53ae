package main

import (
	"maps"
	"os"
	"path/filepath"
	"testing"
)

func TestWatchNoticesEveryFileButItsOwnReport(t *testing.T) {
	r := &runner{global: &globalFlags{}}
	r.dir = t.TempDir()
	r.output = &output{path: filepath.Join(r.dir, "report.txt")}
	for name, noticed := range map[string]bool{"report.txt": false, "suite.yaml": true} {
		before := r.stamps()
		if err := os.WriteFile(filepath.Join(r.dir, name), []byte("text"), 0o644); err != nil {
			t.Fatal(err)
		}
		if changed := !maps.Equal(before, r.stamps()); changed != noticed {
			t.Errorf("%s: got a change: %v, want %v", name, changed, noticed)
		}
	}
}
