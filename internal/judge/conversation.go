package judge

import (
	"context"
	"strings"

	"tested/internal/judge/oracle"
	"tested/internal/suite"
)

// conversation examines a context with dialogues, whose inputs are typed as the submission asks for them.
type conversation struct{ channels }

func (t conversation) run(ctx context.Context) error {
	var dialogues [][]string
	for i, testcase := range t.context.Testcases {
		if testcase.Dialogue != nil {
			dialogues = append(dialogues, make([][]string, i+1-len(dialogues))...)
			dialogues[i] = testcase.Dialogue.Inputs()
		}
	}
	return t.execute(ctx, streams{dialogues: dialogues})
}

// typedInputs shows what a dialogue types, after the command that it is typed into.
func (n narrator) typedInputs(d *suite.Dialogue) string {
	inputs := d.Inputs()
	if len(inputs) == 0 {
		return ""
	}
	for i, input := range inputs {
		inputs[i] = strings.TrimSuffix(oracle.Typed(input), "\n")
	}
	return "  # " + n.say.Text("dialogue.typed", "inputs", strings.Join(inputs, " "))
}
