package expect

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"tested/internal/format/document"
	"tested/internal/format/yamlfile"
	"tested/internal/suite"
	"tested/internal/text/spell"
)

// FileName is that of the file with expected grades, among the submissions that it is about.
const FileName = "expected_grades.yaml"

// Submission is one of an author's own.
type Submission struct {
	// Name is its path from the exercise's folder.
	Name string
	// Expectation is nil if nothing is expected of it.
	*Expectation
}

// ForSolutions lists the submissions that solution/expected_grades.yaml names, if the exercise in dir has that file.
// Positions name files from dir.
func ForSolutions(dir string, s *suite.Suite) (list []Submission, warnings []*suite.Problem, err error) {
	folder := &yamlfile.Folder{Dir: dir}
	trees := ReadGrades(folder, "solution", s)
	for _, name := range slices.Sorted(maps.Keys(trees)) {
		trees[name].Imply(folder)
		list = append(list, Submission{Name: name, Expectation: trees[name]})
	}
	return list, folder.Warnings, folder.Err()
}

// ReadGrades returns an expectation for each submission that the file in a folder names.
func ReadGrades(folder *yamlfile.Folder, dir string, s *suite.Suite) map[string]*Expectation {
	trees := map[string]*Expectation{}
	folder.Read(path.Join(dir, FileName), func(y yamlfile.Reader, root *document.Node) {
		for _, pair := range root.Pairs {
			name := path.Join(dir, y.Path(pair.Key))
			if _, err := os.Stat(filepath.Join(folder.Dir, name)); err != nil {
				beside, _ := fs.Glob(os.DirFS(filepath.Join(folder.Dir, path.Dir(name))), "*")
				y.Errorf(pair.Key, "there is no %s%s", name, spell.Hint(path.Base(name), beside))
			}
			trees[name] = New(s)
			trees[name].Root.read(y, pair.Value)
		}
	})
	return trees
}

// Imply completes an expectation that has been read, and notes where it contradicts itself.
func (e *Expectation) Imply(folder *yamlfile.Folder) {
	for _, n := range e.Root.imply() {
		folder.Errorf(n.pos, "%s cannot be %s, since the group above it must be AC, which takes all of its children", n.Path, n.Verdicts)
	}
}

func (n *Node) read(y yamlfile.Reader, value *document.Node) {
	if !value.Is(document.Map) {
		n.Verdicts, n.pos = ReadVerdicts(y, value), y.Pos(value)
		return
	}
	if len(value.Pairs) == 0 {
		y.Errorf(value, "got an empty map, want a verdict, a score or the name of a group")
	}
	for _, pair := range value.Pairs {
		switch key := pair.Key.Written; {
		case key == "verdict":
			n.Verdicts, n.pos = ReadVerdicts(y, pair.Value), y.Pos(pair.Value)
		case key == "score":
			n.ReadScore(y, pair.Value)
		case key == "subgroups" && pair.Value.Is(document.Map):
			// Here a child may be called "score" too.
			for _, inner := range pair.Value.Pairs {
				n.readChild(y, inner)
			}
		default:
			n.readChild(y, pair)
		}
	}
}

func (n *Node) readChild(y yamlfile.Reader, pair document.Pair) {
	names, found := []string{"verdict", "score", "subgroups"}, false
	for _, child := range n.Children {
		// As written, since YAML takes the name 010 for the number 8.
		if names = append(names, child.Name); child.Name == pair.Key.Written {
			child.read(y, pair.Value)
			found = true
		}
	}
	if where := n.Path; !found {
		if where == "" {
			where = "the suite"
		}
		y.Errorf(pair.Key, "%s has no group or case %q%s", where, pair.Key.Written, spell.Hint(pair.Key.Written, names))
	}
}

// ReadScore adds a score, or a range of them, that the node should get.
func (n *Node) ReadScore(y yamlfile.Reader, value *document.Node) {
	want := y.Range(value)
	if want == nil {
		return
	}
	if bounds := n.grading.Range; bounds != nil && (want[0] < bounds[0] || want[1] > bounds[1]) {
		y.Errorf(value, "got the score %s, want one within the group's range, %s", showRange(*want), showRange(*bounds))
	}
	n.Scores = append(n.Scores, *want)
}

// ReadVerdicts reads one verdict or a list.
func ReadVerdicts(y yamlfile.Reader, value *document.Node) (list Verdicts) {
	items := []*document.Node{value}
	if value.Is(document.List) {
		items = value.Items
	}
	if len(items) == 0 {
		y.Errorf(value, "got an empty list, want at least one verdict")
	}
	for _, item := range items {
		list = append(list, y.Choice(item, slices.Sorted(maps.Keys(words))...))
	}
	return list
}
