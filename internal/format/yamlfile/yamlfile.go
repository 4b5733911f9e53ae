// Package yamlfile reads the small YAML files of settings that stand around a
// suite, and gathers the problems of them all.
package yamlfile

import (
	"errors"
	"io/fs"
	"math"
	"path/filepath"
	"strconv"
	"strings"

	"tested/internal/format/document"
	"tested/internal/format/yamlsuite"
	"tested/internal/suite"
	"tested/internal/text/files"
	"tested/internal/text/textio"
)

// Folder reads files below Dir. Its problems name them from there.
type Folder struct {
	Dir string
	// Constants, if set, are replaced in each file's text.
	Constants *strings.Replacer
	Warnings  []*suite.Problem
	errors    []error
}

// Errorf notes a problem that makes the folder unusable.
func (f *Folder) Errorf(pos suite.Position, format string, args ...any) {
	f.errors = append(f.errors, suite.Problemf(pos, format, args...))
}

// Warnf notes a slip that does not.
func (f *Folder) Warnf(pos suite.Position, format string, args ...any) {
	f.Warnings = append(f.Warnings, suite.Problemf(pos, format, args...))
}

// Err joins every *suite.Problem that was noted as an error.
func (f *Folder) Err() error { return errors.Join(f.errors...) }

// Read has walk go through the map in a file, unless that is empty, and reports whether the file exists.
func (f *Folder) Read(name string, walk func(r Reader, root *document.Node)) bool {
	data, err := files.Read(filepath.Join(f.Dir, name), files.MaxSettings)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return false
	case files.IsTooLarge(err):
		f.Errorf(suite.Position{File: name}, "%v", errors.Unwrap(err))
		return true
	case err != nil:
		f.Errorf(suite.Position{File: name}, "cannot read the file: %v", errors.Unwrap(err))
		return true
	}
	text := textio.File(data)
	if f.Constants != nil {
		text = f.Constants.Replace(text)
	}
	r := Reader{document.NewReader(name, text)}
	if root := r.Present(yamlsuite.Document(r.Reader, text)); root.Is(document.Map) {
		walk(r, root)
	} else if root != nil {
		r.Mismatch(root, "a map")
	}
	if read, err := r.Finish(&suite.Suite{}); err != nil {
		f.errors = append(f.errors, err)
	} else {
		f.Warnings = append(f.Warnings, read.Warnings...)
	}
	return true
}

// Reader adds the kinds of value that settings have.
type Reader struct{ *document.Reader }

// Present returns nil for a key without a value, as for an absent one.
func (Reader) Present(n *document.Node) *document.Node {
	if n.Is(document.Null) {
		return nil
	}
	return n
}

// Number reads a finite number, with or without quotes.
func (r Reader) Number(n *document.Node) float64 {
	number, err := strconv.ParseFloat(n.Text, 64)
	if err != nil || math.IsInf(number, 0) || math.IsNaN(number) {
		r.Mismatch(n, "a number")
		return 0
	}
	return number
}

// Words reads a list, or splits text at whitespace. Each word keeps a place in the file.
func (r Reader) Words(n *document.Node) (words []*document.Node) {
	if n.Is(document.List) {
		return n.Items
	}
	for word := range strings.FieldsSeq(r.Text(r.Present(n))) {
		words = append(words, &document.Node{Kind: document.Text, Line: n.Line, Column: n.Column, Text: word, Written: word})
	}
	return words
}

// Strings is Words as plain text.
func (r Reader) Strings(n *document.Node) (list []string) {
	for _, word := range r.Words(n) {
		list = append(list, r.Text(word))
	}
	return list
}

// Range reads the lowest and highest of some scores: "20 40", [20, 40], or one number for both.
func (r Reader) Range(n *document.Node) *[2]float64 {
	if words := r.Words(n); len(words) == 1 || len(words) == 2 {
		low, lowErr := strconv.ParseFloat(words[0].Text, 64)
		high, highErr := strconv.ParseFloat(words[len(words)-1].Text, 64)
		if lowErr == nil && highErr == nil && low <= high {
			return &[2]float64{low, high}
		}
	}
	r.Mismatch(n, "a number, or two with the lower first")
	return nil
}
