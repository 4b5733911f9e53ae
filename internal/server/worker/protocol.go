package worker

import (
	"time"

	"tested/internal/server/queue"
)

// A worker and its judging process exchange JSON values over the latter's stdin and stdout.
// The worker sends Rules, and then orders. The process answers each order with events, and then an outcome.

// Rules hold for every judgement, whatever an exercise says.
type Rules struct {
	// Packs are folders with packs that go before the built-in ones.
	Packs []string
	// Private lists the paths that no submission and no author's code may read.
	Private []string
	// WeakSandbox accepts a machine that lacks a part of the sandbox.
	WeakSandbox bool
	MostTime    time.Duration
	// MostMemory is in bytes.
	MostMemory int64
}

// order asks for a judgement or, if Stop is set, for the end of the one that is under way.
type order struct {
	Stop                      bool
	Dir                       string
	Language, NaturalLanguage string
	HandedIn                  queue.HandedIn
}

// answer holds one of the two.
type answer struct {
	Event   *queue.Event   `json:",omitempty"`
	Outcome *queue.Outcome `json:",omitempty"`
}
