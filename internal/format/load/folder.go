package load

import (
	"os"
	"path/filepath"

	"tested/internal/format/kattis"
	"tested/internal/format/moe"
)

// Format is a kind of exercise folder other than Dodona's. The folder itself is the resources.
type Format struct {
	// Suite is the name by which the suite is loaded.
	Suite string
	// Programs, if set, is the folder with the author's submissions, and Solutions that with the right ones.
	Programs, Solutions string
	// Entries lists the submissions in such a folder.
	Entries func(dir string) []string

	recognises func(dir string) bool
}

var formats = []Format{
	{Suite: kattis.FileName, Programs: kattis.SubmissionsDir, Solutions: kattis.AcceptedDir, Entries: kattis.Entries, recognises: kattis.IsPackage},
	{Suite: moe.FileName, recognises: moe.IsTask},
}

// FormatOf returns nil for a folder of Dodona's, which a config.json always makes it.
func FormatOf(dir string) *Format {
	if _, err := os.Stat(filepath.Join(dir, "config.json")); err == nil {
		return nil
	}
	for i, format := range formats {
		if format.recognises(dir) {
			return &formats[i]
		}
	}
	return nil
}
