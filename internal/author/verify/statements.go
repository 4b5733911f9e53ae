package verify

import (
	"context"

	"tested/feedback"
	"tested/internal/author/exercise"
	"tested/internal/author/statement"
	"tested/internal/report/phrase"
	"tested/internal/suite"
)

// checkStatements renders the templates for a model solution's language, and holds it to their "dsl" blocks.
func (v *verifier) checkStatements(ctx context.Context, t task, whole *suite.Suite, row *Row) {
	request := statement.Request{Engine: v.Engine, Exercise: t.exercise, Language: row.Language}
	// The translations of a statement tend to have the same blocks.
	tried := map[string]bool{}
	for _, source := range statement.Sources(t.exercise) {
		blocks, err := statement.Blocks(ctx, request, source)
		if err != nil {
			row.Outcome, row.Cause = Broken, firstProblem(err, row.Exercise)
			return
		}
		for _, block := range blocks {
			if tried[block.Text] {
				continue
			}
			s, err := block.Suite(suite.Languages{Natural: source.NaturalLanguage, Programming: row.Language})
			if err == nil {
				tried[block.Text] = !s.Varies()
				err = judgeBlock(ctx, t, whole, s, block.Pos)
			}
			if err != nil {
				row.Outcome, row.Cause = Failed, firstProblem(err, row.Exercise)
				return
			}
		}
	}
}

// judgeBlock gives the block the namespace with which the statement shows it.
func judgeBlock(ctx context.Context, t task, whole, block *suite.Suite, pos suite.Position) error {
	job := t.prepared.Job
	exercise.SetLinter(&job, false)
	block.Namespace = whole.Namespace
	block.Variants = suite.Variants{} // it was read for this judgement
	job.Suite, job.ProgrammingLanguage = block, t.handedIn.Language
	judgement := t.prepared.Vary(job).Judge(ctx, t.handedIn)
	if judgement.Status == feedback.Correct {
		return nil
	}
	return suite.Problemf(pos, "the solution disagrees with this block: %s", phrase.Cause(judgement))
}
