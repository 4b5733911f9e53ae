// Package rules holds a submission to rules about its code. It knows no
// language: it works on the facts that a pack's command or outline gives, which docs/packs.md describes.
package rules

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
)

// Fact is one thing that a parser found.
type Fact struct {
	Kind string `json:"fact"`
	File string `json:"file"`
	Line int    `json:"line"`
	// ID identifies a function. In is that of the function around any other fact, or "" outside all functions.
	ID string `json:"id"`
	In string `json:"in"`
	// Names are what a function, a callee or a module may be called, each as fully qualified as is known.
	Names []string `json:"names"`
	// To holds the submission's own functions of which a call reaches one. Without any, it goes to a library.
	To []string `json:"to"`
	// Unsure is set if the call may go to a library all the same.
	Unsure bool `json:"unsure"`
}

// Facts are those of a whole submission, each kind in the order of the source.
type Facts struct {
	functions, calls, loops, imports, unreadable []Fact
}

// Read takes the output of a pack's command.
func Read(output []byte) (*Facts, error) {
	f := &Facts{}
	kinds := map[string]*[]Fact{"function": &f.functions, "call": &f.calls, "loop": &f.loops, "import": &f.imports, "unreadable": &f.unreadable}
	for decoder := json.NewDecoder(bytes.NewReader(output)); ; {
		var fact Fact
		if err := decoder.Decode(&fact); errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, fmt.Errorf("a fact is not a JSON object: %w", err)
		}
		list := kinds[fact.Kind]
		if list == nil {
			return nil, fmt.Errorf("there is no kind of fact %q", fact.Kind)
		}
		*list = append(*list, fact)
	}
	for _, list := range kinds {
		slices.SortStableFunc(*list, func(a, b Fact) int { return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line) })
	}
	return f, nil
}
