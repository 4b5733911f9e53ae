package kattis

import (
	"errors"
	"io/fs"
	"math"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"tested/internal/suite"
	"tested/internal/text/files"
	"tested/internal/text/textio"
)

// DOMjudge and BAPCtools state a time limit in these files.
const (
	timeLimitFile = ".timelimit"
	domjudgeFile  = "domjudge-problem.ini"
)

// The bounds of a limit. The upper one keeps sums of limits from overflowing.
const (
	leastSeconds = 0.001
	mostLimit    = 100_000
)

// Timing is how a package comes by its time limit.
type Timing struct {
	// Limit is zero unless the package gives it, in the file Source.
	Limit, Resolution time.Duration
	Source            string
	// Multiplier is the room above the slowest run that must be in time, and Margin that below a run that must not.
	Multiplier, Margin float64
}

// Derive returns the time limit that goes with the slowest run that must be in time.
func (t Timing) Derive(slowest time.Duration) time.Duration {
	steps := math.Ceil(float64(slowest) * t.Multiplier / float64(t.Resolution))
	return time.Duration(max(steps, 1)) * t.Resolution
}

// readStatedLimit takes the limit from other tools' files, unless problem.yaml has given one.
func (r *reader) readStatedLimit() {
	if text, found := r.text(timeLimitFile); found {
		r.stateLimit(suite.Position{File: timeLimitFile, Line: 1}, text)
	}
	settings, _ := r.text(domjudgeFile)
	for i, line := range strings.Split(settings, "\n") {
		key, value, _ := strings.Cut(line, "=")
		value, _, _ = strings.Cut(value, ";")
		key, value = strings.TrimSpace(key), strings.Trim(value, " \t'\"")
		switch pos := (suite.Position{File: domjudgeFile, Line: i + 1}); {
		case value == "":
		case key == "timelimit":
			r.stateLimit(pos, value)
		case strings.HasPrefix(key, "special_"):
			r.Warnf(pos, "%q is not used; %s says how output is validated", key, FileName)
		}
	}
}

func (r *reader) stateLimit(pos suite.Position, text string) {
	text = strings.TrimSpace(text)
	seconds, err := strconv.ParseFloat(text, 64)
	limit, usable := time.Duration(seconds*float64(time.Second)), err == nil && seconds >= leastSeconds && seconds <= mostLimit
	switch given := r.Timing.Limit; {
	case given > 0 && limit != given:
		r.Warnf(pos, "the time limit %.40q is not used, as %s gives %g s", text, r.Timing.Source, given.Seconds())
	case given > 0:
	case !usable:
		r.Errorf(pos, "got the time limit %.40q, want seconds, from %v to %v", text, leastSeconds, mostLimit)
	default:
		r.Timing.Limit, r.Timing.Source = limit, pos.File
	}
}

// text returns a small file of the package, if there is one.
func (r *reader) text(name string) (text string, found bool) {
	data, err := files.Read(filepath.Join(r.root, name), files.MaxSettings)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		r.Warnf(suite.Position{File: name}, "the file is not used: %v", errors.Unwrap(err))
	}
	if err != nil {
		return "", false
	}
	return textio.File(data), true
}
