package kattis

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tested/internal/suite"
)

// judgedFolders are those in data/ that a submission is run on.
var judgedFolders = []string{"sample", "secret"}

// node is a folder or a case below data/.
type node struct {
	// name is its path from there, without an extension.
	name     string
	isCase   bool
	children []*node
	// beside holds, for a case, the names in its folder, in order.
	beside []string
}

// has reports whether a case has a file with this ending.
func (n *node) has(ending string) bool {
	_, found := slices.BinarySearch(n.beside, path.Base(n.name)+ending)
	return found
}

func (n *node) path() string        { return path.Join("data", n.name) }
func (n *node) pos() suite.Position { return suite.Position{File: n.path()} }
func (n *node) isSample() bool      { return n.name == "sample" || strings.HasPrefix(n.name, "sample/") }

// cases lists those in and below a folder.
func (n *node) cases() (all []*node) {
	if n.isCase {
		return []*node{n}
	}
	for _, child := range n.children {
		all = append(all, child.cases()...)
	}
	return all
}

func (r *reader) readData() *node {
	data := &node{}
	for _, name := range judgedFolders {
		if r.isDir(path.Join("data", name)) {
			data.children = append(data.children, r.readFolder(name, nil))
		}
	}
	if !r.isDir("data/secret") || len(data.cases()) == 0 {
		r.Errorf(suite.Position{File: "data/secret"}, "the package has no test data; a case is NAME.in and NAME.ans in this folder")
	} else if secret := data.children[len(data.children)-1]; len(secret.children) == 0 && r.exists(handoutMark) {
		r.Warnf(secret.pos(), "this is a hand-out, so a submission is judged only on the samples")
		r.onlySamples, data.children = true, data.children[:1]
	}
	return data
}

// readFolder follows links. above holds the real paths of the folders that it is in.
func (r *reader) readFolder(name string, above []string) *node {
	folder := &node{name: name}
	real := r.resolve(folder.path())
	if slices.Contains(above, real) {
		r.Errorf(folder.pos(), "the link leads back to %s, which holds it", real)
		return folder
	}
	if !filepath.IsLocal(real) {
		return folder
	}
	entries := r.entries(folder.path())
	has := func(entry string) bool { _, found := slices.BinarySearch(entries, entry); return found }
	for _, entry := range entries {
		extension := path.Ext(entry)
		stem, at := strings.TrimSuffix(entry, extension), suite.Position{File: path.Join(folder.path(), entry)}
		switch {
		case extension == ".files" && has(stem+".in"):
		case extension == ".files" && r.isDir(at.File) && !r.Legacy:
			r.Warnf(at, "the folder is ignored, as there is no %s.in", stem)
		case r.isDir(at.File):
			folder.children = append(folder.children, r.readFolder(path.Join(name, entry), append(above, real)))
		case extension == ".in" && !has(stem+".ans") && !strings.HasPrefix(name, invalidInput):
			r.Errorf(at, "the case has no answer; add %s.ans", stem)
		case r.Suite.OpenData && folder.isSample():
			// Nobody hands in the answers that the statement shows.
		case extension == ".in":
			folder.children = append(folder.children, &node{name: path.Join(name, stem), isCase: true, beside: entries})
		case extension == ".ans" && !has(stem+".in"):
			r.Warnf(at, "the answer is ignored, as there is no %s.in", stem)
		}
	}
	slices.SortStableFunc(folder.children, func(a, b *node) int { return strings.Compare(a.name, b.name) })
	return folder
}

func newGroup(n *node) *suite.Group { return &suite.Group{Pos: n.pos(), Name: path.Base(n.name)} }

// addContext puts a context after all that a group holds so far.
func addContext(group *suite.Group, context *suite.Context) {
	group.Contexts = append(group.Contexts, context)
	for _, earlier := range group.Groups {
		earlier.Ahead++
	}
}
