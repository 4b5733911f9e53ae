// Package kattis reads a Kattis problem package, of the legacy or the 2025-09
// format, as a suite of whole programs.
//
// The package's root is the suite's resources. Each folder below data/ is a
// group and each NAME.in a context, named by its path. A scheme says how one
// version of the format grades that tree. Output validators and graders
// implement the model's interfaces, so their protocol stays in this package.
package kattis

import (
	"os"
	"path/filepath"

	"tested/internal/format/yamlfile"
	"tested/internal/suite"
	"tested/internal/text/lazy"
)

// FileName is the file that makes a folder a package.
const FileName = "problem.yaml"

// SubmissionsDir holds a folder of example submissions for each category, such as AcceptedDir.
const (
	SubmissionsDir = "submissions"
	AcceptedDir    = SubmissionsDir + "/accepted"
)

var tabs = lazy.Regexp(`(?m)^(- +)?(tab|unit)s?:`)

// Recognises tells a package's file from a YAML suite that happens to have its name.
func Recognises(name, source string) bool { return name == FileName && !tabs().MatchString(source) }

// IsPackage wants more of a folder than that file, which may be a YAML suite or another program's.
func IsPackage(dir string) bool {
	has := func(name string) bool {
		_, err := os.Stat(filepath.Join(dir, name))
		return err == nil
	}
	return has(FileName) && (has("data") || has(SubmissionsDir))
}

// JudgedParts are the files and folders on which the results of a package's own submissions depend.
var JudgedParts = []string{FileName, "data", SubmissionsDir, includeDir, modernValidatorDir, legacyValidatorsDir, gradersDir}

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
	root       string
	validators []string
	// gradedAsLegacy is also set for a later package that still has the old settings.
	gradedAsLegacy, usesGrader bool
	// onlySamples is set for a hand-out, which passes or fails whatever the secret cases would score.
	onlySamples bool
	// rootSettings are those that every case starts from, and cases are those that are judged.
	rootSettings caseSettings
	cases        []settledCase
	// told holds what has had its warning.
	told map[string]bool
}

// Read reads the package in dir. Positions name files from there, and the error joins every *suite.Problem found.
func Read(dir string) (*Package, error) {
	r, err := readPackage(dir)
	if err != nil {
		return nil, err
	}
	return &r.Package, nil
}

func readPackage(dir string) (*reader, error) {
	r := &reader{Folder: yamlfile.Folder{Dir: dir}, told: map[string]bool{}}
	r.Suite = &suite.Suite{Programs: true, FileStreams: true, Optimize: true, Parallel: true}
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
	r.readStatedLimit()
	r.Suite.Edits, r.Suite.Placed = suite.Edits{Constants: r.Constants, Ignores: ignores}, r.included()
	r.findValidators()
	data := r.readData()
	if r.gradedAsLegacy = r.Legacy || r.hasLegacySettings(); r.gradedAsLegacy {
		r.gradeLegacy(data)
	} else {
		r.gradeModern(data)
	}
	if r.warnOfUnused(); r.Timing.Limit > 0 {
		r.Suite.LimitTime(r.Timing.Limit)
	}
	r.Suite.Warnings = r.Warnings
	return r, r.Err()
}

// Suite is Read for a caller that needs only the suite.
func Suite(dir string) (*suite.Suite, error) {
	p, err := Read(dir)
	if err != nil {
		return nil, err
	}
	return p.Suite, nil
}
