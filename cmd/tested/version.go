package main

import "runtime/debug"

// release is set by a release's build, with -ldflags "-X main.release=…".
var release string

// version is the release, or else what Go recorded of the source that it built.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && release == "" {
		return info.Main.Version
	}
	return release
}
