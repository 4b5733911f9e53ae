// Package program holds what the two commands, tested and tested-server, have in common.
package program

import "runtime/debug"

// release is set by a release's build, with -ldflags "-X tested/cmd/internal/program.release=…".
var release string

// Version is the release, or else what Go recorded of the source that it built.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && release == "" {
		return info.Main.Version
	}
	return release
}
