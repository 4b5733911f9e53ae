package kattis

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"tested/feedback"
	"tested/internal/suite"
	"tested/internal/text/compare"
)

// customGrader is the package's program in graders/.
type customGrader struct{ command suite.Command }

var (
	// A grader knows of no memory limit, whose breach is a crash to it.
	toGrader = map[feedback.Verdict]string{
		feedback.OK: "AC", feedback.WA: "WA", feedback.PE: "WA", feedback.TL: "TLE", feedback.RE: "RTE", feedback.ML: "RTE", feedback.OL: "OLE",
	}
	fromGrader = map[string]feedback.Verdict{
		"AC": feedback.OK, "WA": feedback.WA, "PE": feedback.PE, "TLE": feedback.TL, "RTE": feedback.RE, "MLE": feedback.ML, "OLE": feedback.OL,
	}
)

func (g customGrader) Grade(ctx context.Context, children []suite.Grade, run suite.RunFunc) (suite.Grade, error) {
	var lines strings.Builder
	for _, child := range children {
		fmt.Fprintln(&lines, toGrader[feedback.Verdict(child.Verdict)], strconv.FormatFloat(child.Score, 'f', -1, 64))
	}
	g.command.StdinText = lines.String()
	finished, err := run(ctx, g.command)
	if err != nil {
		return suite.Grade{}, err
	}
	if finished.Code != 0 {
		return suite.Grade{}, fmt.Errorf("%s exited with %d, want 0\n%s", g.command.Program, finished.Code, finished.Stderr)
	}
	if words := strings.Fields(finished.Stdout); len(words) == 2 && fromGrader[words[0]] != "" {
		if score, ok := compare.Number(words[1]); ok {
			return suite.Grade{Verdict: string(fromGrader[words[0]]), Score: score}, nil
		}
	}
	return suite.Grade{}, fmt.Errorf(`%s printed %.60q, want a verdict and a score, such as "AC 10"`, g.command.Program, finished.Stdout)
}
