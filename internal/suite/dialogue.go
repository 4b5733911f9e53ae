package suite

import "slices"

// Dialogue is a session at a terminal: turns that each end in an input, and what follows the last.
type Dialogue struct {
	Turns []Turn
	End   []TextChannel
}

// Turn is what a program writes before it waits for an input, and that input.
type Turn struct {
	Output []TextChannel
	// Prompt follows the output. If it is nil, any text of at most one line will do.
	Prompt *TextChannel
	// Input ends in a line end.
	Input string
}

// Inputs returns what is typed. A nil dialogue has none.
func (d *Dialogue) Inputs() (inputs []string) {
	if d == nil {
		return nil
	}
	for _, turn := range d.Turns {
		inputs = append(inputs, turn.Input)
	}
	return inputs
}

// Texts returns every output and prompt that is expected. A nil dialogue has none.
func (d *Dialogue) Texts() (texts []TextChannel) {
	if d == nil {
		return nil
	}
	for _, turn := range d.Turns {
		if texts = append(texts, turn.Output...); turn.Prompt != nil {
			texts = append(texts, *turn.Prompt)
		}
	}
	return append(texts, d.End...)
}

// HasDialogue reports whether any of the context's testcases is one.
func (c *Context) HasDialogue() bool {
	return slices.ContainsFunc(c.Testcases, func(t *Testcase) bool { return t.Dialogue != nil })
}
