package tests

import (
	"fmt"
	"regexp"
	"slices"

	"github.com/rogpeppe/go-internal/diff"
	"github.com/rogpeppe/go-internal/testscript"
)

// measurement matches what differs between any two runs. A fingerprint covers the times.
var measurement = regexp.MustCompile(`(?m)^ *"(?:wall_seconds|cpu_seconds|memory_bytes|fingerprint)":.*\n|pylint-crash-[\d-]+`)

// warmAndColdCommand is `warm-and-cold LANGUAGE [--lint]`: it grades the folder class against the folder exercise,
// one by one, with residents and without, and wants the same results. stdout gets those, and stderr the residents' log.
func warmAndColdCommand(ts *testscript.TestScript, negated bool, arguments []string) {
	if negated || len(arguments) == 0 {
		ts.Fatalf("usage: warm-and-cold LANGUAGE [--lint]")
	}
	if needCommand(ts, false, arguments[:1]); slices.Contains(arguments, "--lint") {
		needLinter(ts, arguments[0], []byte("{}"))
	}
	// Some residents are built in the cache.
	ts.Check(ts.Exec("tested", "warm", arguments[0]))
	grade := func(residents string) string {
		ts.Setenv("TESTED_RESIDENTS", residents)
		ts.Check(ts.Exec("tested", append([]string{"batch", "-v", "-e", "exercise", "class", "--fresh", "--jobs", "1", "--format", "json", "-p"}, arguments...)...))
		return measurement.ReplaceAllString(ts.ReadFile("stdout"), "")
	}
	residentLine := regexp.MustCompile(`msg=.*resident.*\n`)
	cold := grade("off")
	if line := residentLine.FindString(ts.ReadFile("stderr")); line != "" {
		ts.Fatalf("residents were off, but the log has %s", line)
	}
	warm := grade("on")
	log := residentLine.FindAllString(ts.ReadFile("stderr"), -1)
	if warm != cold {
		ts.Fatalf("the results differ:\n%s", diff.Diff("cold", []byte(cold), "warm", []byte(warm)))
	}
	fmt.Fprint(ts.Stdout(), warm)
	for _, line := range log {
		fmt.Fprint(ts.Stderr(), line)
	}
}
