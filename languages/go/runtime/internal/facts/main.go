// Facts reports the functions, calls, loops and imports of some files. The type checker says where each call goes.
//
// Usage: facts GOROOT GIVEN_FOLDER MAIN_FILE FILE...
package main

import (
	"encoding/json"
	"fmt"
	"os"
)

// fact is a line of the output.
type fact struct {
	Kind   string   `json:"fact"`
	File   string   `json:"file"`
	Line   int      `json:"line"`
	ID     string   `json:"id,omitempty"`
	In     string   `json:"in,omitempty"`
	Names  []string `json:"names,omitempty"`
	To     []string `json:"to,omitempty"`
	Unsure bool     `json:"unsure,omitempty"`
}

func main() {
	out := json.NewEncoder(os.Stdout)
	for _, found := range gather(os.Args[1], os.Args[2], os.Args[3:]) {
		if err := out.Encode(found); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
	}
}

func gather(goRoot, given string, names []string) []fact {
	p, readable := load(goRoot, given, names)
	if !readable {
		return []fact{{Kind: "unreadable", File: names[0], Line: 1}}
	}
	r := newReader(p)
	for _, file := range p.own {
		r.walk(file, function{})
	}
	return r.facts
}
