// Package kattis reads a Kattis problem package, of the legacy or the 2025-09
// format, as a suite of whole programs.
//
// The package's root is the suite's resources. Each folder below data/ is a
// group and each NAME.in a context, named by its path. A scheme says how one
// version of the format grades that tree. Output validators and graders
// implement the model's interfaces, so their protocol stays in this package.
package kattis

import (
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"tested/internal/format/yamlfile"
	"tested/internal/suite"
)

// FileName is the file that makes a folder a package.
const FileName = "problem.yaml"

var tabs = regexp.MustCompile(`(?m)^(- +)?(tab|unit)s?:`)

// Recognises tells a package's file from a YAML suite that happens to have its name.
func Recognises(name, source string) bool { return name == FileName && !tabs.MatchString(source) }

// Package is a problem package that has been read.
type Package struct {
	// Suite limits the time of its contexts only if the package gives a limit.
	Suite  *suite.Suite
	Timing Timing
	// Legacy is set for a package from before 2025-09 and its drafts.
	Legacy bool
	// Minimise is set if a lower score is better.
	Minimise bool
	// shortcuts are the rules that stop at a rejection only because the grade is then known.
	shortcuts []*suite.Grading
}

// Timing is how a package comes by its time limit.
type Timing struct {
	// Limit is zero unless the package gives it.
	Limit, Resolution time.Duration
	// Multiplier is the room above the slowest run that must be in time, and Margin that below a run that must not.
	Multiplier, Margin float64
}

// Derive returns the time limit that goes with the slowest run that must be in time.
func (t Timing) Derive(slowest time.Duration) time.Duration {
	steps := math.Ceil(float64(slowest) * t.Multiplier / float64(t.Resolution))
	return time.Duration(max(steps, 1)) * t.Resolution
}

// RunEveryCase gives up the shortcuts that cannot change a grade, for a caller that wants each case's verdict.
func (p *Package) RunEveryCase() {
	for _, rules := range p.shortcuts {
		rules.StopOnReject = false
	}
}

// reader is a package while it is being read.
type reader struct {
	Package
	metadata
	yamlfile.Folder
	// root is Dir without links.
	root           string
	validators     []string
	toldOfLineEnds bool
}

// Read reads the package in dir. Positions name files from there, and the error joins every *suite.Problem found.
func Read(dir string) (*Package, error) {
	r := &reader{Folder: yamlfile.Folder{Dir: dir}}
	root, err := filepath.Abs(dir)
	if err == nil {
		r.root, err = filepath.EvalSymlinks(root)
	}
	if err != nil {
		return nil, err
	}
	if r.readMetadata(); r.Err() != nil {
		return nil, r.Err()
	}
	r.Suite = &suite.Suite{
		Programs: true, Optimize: true, Parallel: true, Scored: r.scoring, OpenData: r.submitAnswer,
		CompileTime: r.compilationTime, Edits: suite.Edits{Constants: r.Constants}, FileStreams: true, Placed: r.included(),
	}
	r.findValidators()
	data := r.readData()
	if r.Legacy || r.hasLegacySettings() {
		r.gradeLegacy(data)
	} else {
		r.gradeModern(data)
	}
	if err := r.Err(); err != nil {
		return nil, err
	}
	if r.Timing.Limit > 0 {
		r.Suite.LimitTime(r.Timing.Limit)
	}
	r.Suite.Warnings = r.Warnings
	return &r.Package, nil
}

// Suite is Read for a caller that needs only the suite.
func Suite(dir string) (*suite.Suite, error) {
	p, err := Read(dir)
	if err != nil {
		return nil, err
	}
	return p.Suite, nil
}

// Entries lists the names in a folder that the format does not ignore, in order.
func Entries(dir string) (names []string) {
	entries, _ := os.ReadDir(dir) // most of a package's folders are optional
	for _, entry := range entries {
		if name := entry.Name(); !strings.ContainsAny(name[:1], ".-") && name != "__pycache__" {
			names = append(names, name)
		}
	}
	return names
}

func (r *reader) entries(dir string) []string { return Entries(filepath.Join(r.root, dir)) }

func (r *reader) isDir(name string) bool {
	info, err := os.Stat(filepath.Join(r.root, name))
	return err == nil && info.IsDir()
}

// resolve returns the path, without links, of a file in the package.
func (r *reader) resolve(name string) string {
	real, err := filepath.EvalSymlinks(filepath.Join(r.root, name))
	if err != nil {
		r.Errorf(suite.Position{File: name}, "the link leads to no file")
		return name
	}
	below, err := filepath.Rel(r.root, real)
	if err != nil || !filepath.IsLocal(below) {
		r.Errorf(suite.Position{File: name}, "the link leads out of the package, to %s", real)
	}
	return below
}
