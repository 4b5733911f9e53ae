package validate

import (
	"context"

	"tested/internal/author/exercise"
	"tested/internal/author/statement"
)

// statements renders an exercise's templates for its own language.
func (c *checker) statements(e *exercise.Exercise) {
	if c.languages[e.Config.ProgrammingLanguage] == nil {
		return
	}
	for _, source := range statement.Sources(e) {
		_, err := statement.Blocks(context.Background(), statement.Request{Engine: c.engine, Exercise: e}, source)
		c.add(Error, exercise.Problems(err, source.Path)...)
	}
}
