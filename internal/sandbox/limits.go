package sandbox

import (
	"fmt"
	"strings"
	"time"
)

// Size is a number of bytes.
type Size int64

// String returns the size in binary units, such as "1.5 MiB".
func (s Size) String() string {
	value, units := float64(s), []string{"B", "KiB", "MiB", "GiB", "TiB"}
	for value >= 1024 && len(units) > 1 {
		value, units = value/1024, units[1:]
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", value), ".0") + " " + units[0]
}

// Limits says what a tree may use. Zero means no limit.
type Limits struct {
	Wall, CPU time.Duration
	Memory    Size // resident, of the whole tree
	Output    Size // stdout and stderr together
	FileSize  Size // of each file
	Processes int  // threads count too
	// DeepStack lifts the limit on the stack, which then counts as memory only.
	DeepStack bool
}

// Usage is what a whole tree uses.
type Usage struct {
	CPU       time.Duration // since the start, ended processes included
	Memory    Size
	Processes int // threads count too
	// Waited is how long its threads have been ready to run without having a processor.
	Waited time.Duration
}

// Limit names one of the [Limits].
type Limit int

// The limits that a tree can pass.
const (
	None Limit = iota
	WallLimit
	CPULimit
	MemoryLimit
	OutputLimit
	ProcessLimit
)

// String names what a limit is on.
func (l Limit) String() string {
	return [...]string{"nothing", "time", "CPU time", "memory", "output", "processes"}[l]
}

// Exceeded returns the limit that was passed, if any. Of several it returns the
// likeliest cause: a fork storm also takes memory, and both take time.
func (l Limits) Exceeded(elapsed time.Duration, u Usage) Limit {
	switch {
	case l.Processes > 0 && u.Processes > l.Processes:
		return ProcessLimit
	case l.Memory > 0 && u.Memory > l.Memory:
		return MemoryLimit
	case l.CPU > 0 && u.CPU > l.CPU:
		return CPULimit
	case l.Wall > 0 && elapsed > l.Wall:
		return WallLimit
	}
	return None
}

// killPatience bounds the wait for killed processes, since one that is stuck in
// the kernel must not hold up the caller.
const killPatience = 3 * time.Second
