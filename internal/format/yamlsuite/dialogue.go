package yamlsuite

import (
	"cmp"

	"tested/internal/format/document"
	"tested/internal/suite"
)

// dialogue reads that of the testcase n, if it has one. Its texts take the options of stdout.
func (r reader) dialogue(n *document.Node, options document.Options) *suite.Dialogue {
	if n.Get("dialogue") == nil {
		return nil
	}
	for _, other := range []string{"stdin", "stdout", "random"} {
		r.Exclude(n, "dialogue", other)
	}
	ofPrompts := options
	ofPrompts.EndWithNewline = false
	d := &suite.Dialogue{}
	for _, step := range document.Some(r.Reader, n.Get("dialogue"), "step", func(step *document.Node) *document.Node { return step }) {
		if !r.Map(step, stepShape) {
			continue
		}
		r.Exclude(step, "output", "input")
		if output := step.Get("output"); output != nil && step.Get("prompt") == nil {
			d.End = append(d.End, r.dialogueText(output, options))
			continue
		}
		if step.Get("prompt") == nil {
			r.Need(step, stepShape, "input", "output")
		} else {
			r.Need(step, stepShape, "input")
		}
		turn := suite.Turn{Output: d.End, Input: cmp.Or(endLine(r.Text(step.Get("input"))), "\n")}
		if prompt := step.Get("prompt"); prompt != nil {
			turn.Prompt = new(r.dialogueText(prompt, ofPrompts))
		}
		d.Turns, d.End = append(d.Turns, turn), nil
	}
	return d
}

func (r reader) dialogueText(n *document.Node, options document.Options) suite.TextChannel {
	text := r.textChannel(n, options)
	if text.Custom != nil {
		r.Errorf(n.Key("oracle"), `a dialogue takes no custom check; use "match", or "stdin" and "stdout"`)
	}
	return text
}
