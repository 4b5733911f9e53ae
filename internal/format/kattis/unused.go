package kattis

import (
	"path"
	"slices"

	"tested/internal/suite"
)

// warnOfUnused names the parts of a package that other tools would run, and we do not.
func (r *reader) warnOfUnused() {
	for _, part := range []struct{ dir, why string }{
		{"output_visualizer", "visualizers are not run"},
		{"static_validator", "static validators are not run"},
		{"answer_validators", "answer validators are not run"},
	} {
		if len(r.entries(part.dir)) > 0 {
			r.Warnf(suite.Position{File: part.dir}, "%s", part.why)
		}
	}
	if len(r.entries(gradersDir)) > 0 && !r.usesGrader {
		r.Warnf(suite.Position{File: gradersDir}, `the grader is not used, as no %s says "grading: custom"`, legacyFile)
	}
	for _, name := range r.entries("data") {
		at := path.Join("data", name)
		if (r.isDir(at) || path.Ext(name) == ".in") && !slices.Contains(judgedFolders, name) && !slices.Contains(checkedFolders, name) {
			r.Warnf(suite.Position{File: at}, "it is not used; test data goes in data/sample or data/secret")
		}
	}
	for _, category := range r.entries(SubmissionsDir) {
		r.entries(path.Join(SubmissionsDir, category))
	}
}

// warnIfThere is for a file of settings that does not count.
func (r *reader) warnIfThere(file, why string) {
	if r.exists(file) {
		r.warnOnce(file, "the file is not used, as "+why)
	}
}
