package sandbox

// Wait says whether a tree waits for input.
type Wait int

// What [Process.WaitsFor] can find.
const (
	// NotWaiting means that no thread is held up by the pipe.
	NotWaiting Wait = iota
	// MayBeWaiting means that one is, but that the tree could also go on without input, because a timer
	// is set or another thread is at work. It is also the answer of a system that does not tell.
	MayBeWaiting
	// Waiting means that one is, with no time-out, and that every thread is asleep.
	Waiting
)
