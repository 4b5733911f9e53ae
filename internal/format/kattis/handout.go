package kattis

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"tested/internal/text/files"
)

// handoutMark tells a hand-out from a package that has lost its secret cases, which must not be graded on its samples.
const handoutMark = "data/secret/.withheld"

// openParts are what students may have of a package, beside its output validators.
var openParts = []string{
	FileName, "problem_statement", "statement", "attachments", includeDir, "data/sample", "data/" + legacyFile, "data/" + modernFile,
}

// Handout is a package that judges only on its samples.
type Handout struct {
	// Copied holds paths in the whole package, and Made the text of further files.
	Copied []string
	Made   map[string]string
	// Validators are among those copied.
	Validators []string
}

// ErrNoSamples says that nothing would be left to judge on.
var ErrNoSamples = errors.New("without a sample to judge on")

// HandOut picks what students may have of the package in dir. They get no submissions to derive
// a time limit from, so it asks for one.
func HandOut(dir string, timeLimit func() (time.Duration, error)) (Handout, error) {
	r, err := readPackage(dir)
	if err != nil {
		return Handout{}, err
	}
	if !slices.ContainsFunc(r.cases, func(c settledCase) bool { return c.isSample() }) {
		return Handout{}, ErrNoSamples
	}
	h := Handout{Made: map[string]string{handoutMark: ""}, Validators: r.validators}
	if r.Timing.Limit == 0 || r.Timing.Source != FileName {
		limit, err := timeLimit()
		if err != nil {
			return h, err
		}
		h.Made[timeLimitFile] = fmt.Sprintln(limit.Seconds())
	}
	parts := slices.Clone(openParts)
	if len(r.validators) > 0 {
		parts = append(parts, modernValidatorDir, legacyValidatorsDir)
	}
	for _, part := range slices.DeleteFunc(parts, func(part string) bool { return !r.exists(part) }) {
		err = errors.Join(err, files.Walk(filepath.Join(dir, part), files.FollowLinks, func(below string, info fs.FileInfo) error {
			name := path.Join(part, filepath.ToSlash(below))
			if ignores(path.Base(name)) || isForStaff(name) {
				return fs.SkipDir
			} else if !info.IsDir() {
				h.Copied = append(h.Copied, name)
			}
			return nil
		}))
	}
	return h, err
}

// isForStaff recognises a case's description, and the slides with the solution that BAPCtools keeps beside a statement.
func isForStaff(name string) bool {
	top, _, _ := strings.Cut(name, "/")
	return path.Ext(name) == ".desc" || strings.HasSuffix(top, "statement") && strings.HasPrefix(strings.ToLower(path.Base(name)), "solution")
}
