// Package sandbox runs a program, and everything that it starts, under limits
// and out of reach of the rest of the machine.
//
// A [Command] says what to run, its [Policy] what it may touch and its [Limits]
// what it may use. [Start] returns a [Process]: the first process together with
// all its descendants, called the tree. The kernel enforces the policy, while
// the caller holds the limits with a [Watch], and closes the tree when one is
// passed. [Run] does that for a program that needs no conversation. The commands
// of one judgement share a [Slot], which has namespaces if the machine allows them.
//
// Linux needs no privileges or cgroups for this: Landlock confines files and
// signals, seccomp closes what Landlock leaves open, and a tag that every
// descendant inherits tells the trees apart. What a system lacks is left out
// and reported by [Features]. docs/security.md has the whole picture.
package sandbox

import (
	"fmt"
	"path/filepath"
	"syscall"

	"golang.org/x/sys/unix"
)

// Policy says what a tree may touch.
type Policy struct {
	// Off lifts the confinement of files and network. Limits and clean-up still hold.
	Off bool
	// Read and Write are granted beyond the system's folders. Both include
	// reading and executing. Missing paths are skipped.
	Read, Write []string
	// Listed folders show at least the names of what is granted in them.
	Listed []string
	// Hidden paths stay closed even below a granted folder, which then cannot
	// be listed or get new entries. A path granted below a hidden one is open.
	Hidden []string
	// Network allows sockets of every kind.
	Network bool
	// Tmp lets it make entries in the machine's /tmp where it has no /tmp of its
	// own. It opens none but those, yet shares their names with other programs.
	Tmp bool
	// PlainFiles keeps it from making symbolic links and FIFOs, and from moving folders that may hold some.
	PlainFiles bool
}

// Command is a program to run.
type Command struct {
	Args   []string // Args[0] is the program's absolute path
	Dir    string
	Env    []string // the whole environment
	Policy Policy
	Limits Limits
	Slot   *Slot // nil runs it as in a plain one
	// Childless says that the program is ours, and starts no other. This process then need not adopt orphans,
	// which would bring it those of its other children too.
	Childless bool
}

func (c Command) validate() error {
	if len(c.Args) == 0 || !filepath.IsAbs(c.Args[0]) {
		return fmt.Errorf("got command %q, want one that starts with an absolute path", c.Args)
	}
	return nil
}

// Exit says how a process ended.
type Exit struct {
	Code   int            // -1 if a signal ended it
	Signal syscall.Signal // 0 if it exited
}

// Feature is a protection that a system may lack.
type Feature struct {
	Name      string
	Available bool
	Detail    string
}

// The names of the features, which are the same on every system.
const (
	featureFiles    = "file confinement"
	featureMetadata = "file metadata"
	featureSignals  = "signal scoping"
	featureNetwork  = "network isolation"
	featureFilter   = "syscall filter"
	featureMemory   = "memory accounting"
	featureCleanUp  = "process clean-up"
)

// SignalName returns a name such as "SIGSEGV".
func SignalName(s syscall.Signal) string {
	if name := unix.SignalName(s); name != "" {
		return name
	}
	return fmt.Sprintf("signal %d", int(s))
}
