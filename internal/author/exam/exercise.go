package exam

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"tested/feedback"
	"tested/internal/author/answer"
	"tested/internal/author/batch"
	"tested/internal/author/exercise"
	"tested/internal/judge/grade"
	"tested/internal/suite"
	"tested/internal/text/names"
)

// Exercise is one part of an exam.
type Exercise struct {
	// Name heads its column, and differs from the others'.
	Name string
	*batch.Batch
	question *answer.Question
}

// Holds reports whether a folder is no exercise, but has some below it.
func Holds(dir string) bool {
	dir = cmp.Or(dir, ".")
	if own, err := exercise.Load(dir); err != nil || own.Format != nil {
		return false
	} else if _, _, err := own.FindSuite(""); err == nil {
		return false
	}
	return len(below(dir)) > 0
}

// below lists the exercises in a folder, which may have a config.json of its own.
func below(dir string) (found []exercise.Found) {
	found, _ = exercise.Find([]string{dir}, nil) // loading the folder has said what is wrong with it
	found = slices.DeleteFunc(found, func(f exercise.Found) bool { return filepath.Clean(f.Dir) == filepath.Clean(dir) })
	slices.SortFunc(found, func(a, b exercise.Found) int { return names.Compare(a.Dir, b.Dir) })
	return found
}

// Find lists the exercises of some folders, each once, and says which it left out.
func Find(dirs []string) (list []*exercise.Exercise, leftOut []string, err error) {
	seen := map[string]bool{}
	for _, dir := range dirs {
		var found []exercise.Found
		if dir = cmp.Or(dir, "."); Holds(dir) {
			found = below(dir)
		} else {
			own, err := exercise.Load(dir)
			found = []exercise.Found{{Dir: dir, Exercise: own, Err: err}}
		}
		for _, f := range found {
			absolute, _ := filepath.Abs(f.Dir)
			switch {
			case seen[absolute]:
			case f.Skip != "":
				leftOut = append(leftOut, fmt.Sprintf("%s, which is %s", f.Dir, f.Skip))
			case f.Err != nil:
				return nil, nil, f.Err
			default:
				list = append(list, f.Exercise)
			}
			seen[absolute] = true
		}
	}
	if len(list) == 0 {
		return nil, nil, fmt.Errorf("found no exercise to judge in %s", strings.Join(dirs, ", "))
	}
	return list, leftOut, nil
}

// fixedColumns are those of the gradebook that are no exercise.
var fixedColumns = []string{"student", "id", "total", "max", "note"}

// SetExercises names each exercise after its folder, and after the folders above it where two would be alike.
func (e *Exam) SetExercises(batches []*batch.Batch) {
	tail := func(b *batch.Batch, count int) string {
		absolute, _ := filepath.Abs(b.Exercise.Dir)
		parts := strings.Split(absolute, string(filepath.Separator))
		return strings.Join(parts[max(len(parts)-count, 0):], "/")
	}
	for _, b := range batches {
		count := 1
		for slices.Contains(fixedColumns, tail(b, count)) ||
			slices.ContainsFunc(batches, func(other *batch.Batch) bool { return other != b && tail(other, count) == tail(b, count) }) {
			count++
		}
		e.Exercises = append(e.Exercises, &Exercise{Name: tail(b, count), Batch: b, question: b.Job.Question(b.Suite)})
		if count > 1 && !slices.Contains(fixedColumns, b.Exercise.Name()) {
			e.Exercises[len(e.Exercises)-1].question.Name = tail(b, count)
		}
	}
}

// maxScores gives what each exercise is worth. The results know best, since a grader may have a say.
func (e *Exam) maxScores() (each []float64, sum float64) {
	for i, x := range e.Exercises {
		most := 0.0
		for _, p := range e.papers {
			if p.marks != nil && p.marks[i].graded() {
				most = max(most, p.marks[i].MaxScore)
			}
		}
		if most == 0 {
			most = worth(x.Suite.Root())
		}
		each, sum = append(each, most), sum+most
	}
	return each, suite.RoundScore(sum)
}

func worth(group *suite.Group) float64 {
	var children []grade.Child
	for context, inner := range group.Children() {
		most := 1.0
		if inner != nil {
			most = worth(inner)
		} else if context.Worth != nil {
			most = context.Worth.Accepted
		}
		children = append(children, grade.Child{Grade: feedback.Grade{Verdict: feedback.OK, Score: most, MaxScore: most}})
	}
	return grade.Aggregate(group.Grading, children).MaxScore
}
