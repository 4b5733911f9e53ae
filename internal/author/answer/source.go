package answer

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"tested/internal/author/handin"
	"tested/internal/lang/pack"
	"tested/internal/text/files"
	"tested/internal/text/textio"
)

// The limits on what is read of one student's files.
const (
	maxSources  = 500
	maxSource   = 1 << 20
	maxCode     = 4 << 20
	maxOutput   = 16 << 20
	maxNotebook = 32 << 20
	// maxRead counts notebooks whole, and files that turn out to be no code.
	maxRead = 128 << 20
	// maxPlain is the most that is read of a file whose name does not say that it is code.
	maxPlain = 256 << 10
)

// source is a file that may hold code.
type source struct {
	handin.File
	// path is its name without what was added to it, such as ".txt". It has no extension if the language is not known.
	path, text string
	// plain is set if nothing but its content says that it is code.
	plain bool
	// cells is set if it is the code cells of a notebook.
	cells bool
}

// reader picks the sources out of a student's files.
type reader struct {
	packs      []*pack.Pack
	sources    []*source
	notes      []string
	read, code int64
}

func (r *reader) isCode(name string) bool {
	return slices.ContainsFunc(r.packs, func(p *pack.Pack) bool { return p.Owns(name) || pack.Joins(p.Sources, path.Base(name)) })
}

// readSources takes small files of code near the top first, so that the limits fall on what is least likely an answer.
func readSources(questions []*Question, sent []handin.File) ([]*source, []string) {
	r := &reader{}
	for _, q := range questions {
		r.packs = append(r.packs, q.packs...)
	}
	sent = slices.Clone(sent)
	slices.Reverse(sent) // of two entries with one name in a zip, the last counts
	slices.SortStableFunc(sent, func(a, b handin.File) int {
		return cmp.Or(rank(mayBeText(a.Name))-rank(mayBeText(b.Name)), depth(a.Name)-depth(b.Name), cmp.Compare(a.Size/maxPlain, b.Size/maxPlain))
	})
	for _, file := range sent {
		if len(r.sources) >= maxSources {
			r.notes = append(r.notes, fmt.Sprintf("only %d files of code were read", maxSources))
			break
		}
		if problem := r.take(file); problem != "" {
			r.notes = append(r.notes, file.Name+" "+problem)
		}
	}
	return r.sources, handin.Few(r.notes)
}

func mayBeText(name string) bool {
	return path.Ext(name) == "" || strings.EqualFold(path.Ext(name), ".txt")
}

func depth(name string) int { return strings.Count(name, "/") }

func (r *reader) take(file handin.File) (problem string) {
	name, extension := file.Name, strings.ToLower(path.Ext(file.Name))
	bare := name[:len(name)-len(extension)]
	// An editor adds ".txt" to a name, or the extension that it had already, perhaps after a browser has added a number.
	if inner := copyMark().ReplaceAllString(bare, ""); r.isCode(inner) && (extension == ".txt" || strings.EqualFold(path.Ext(inner), extension)) {
		name = inner
	}
	switch {
	case extension == ".ipynb":
		text, problem := r.text(file, maxNotebook)
		if problem != "" {
			return problem
		}
		sources, err := notebookSources(file, bare, text)
		if err != nil {
			return "is damaged, or is no notebook"
		}
		return r.keep(sources...)
	case r.isCode(name):
		text, problem := r.text(file, maxSource)
		if problem != "" {
			return problem
		}
		return r.keep(&source{File: file, path: name, text: text})
	case mayBeText(name):
		if text, problem := r.text(file, maxPlain); problem == "" && len(r.sources) < maxSources/2 {
			r.keep(&source{File: file, path: bare, text: text, plain: true})
		}
	}
	return ""
}

const tooLarge = "is too large"

func (r *reader) keep(sources ...*source) (problem string) {
	for _, s := range sources {
		size := int64(len(s.text))
		if size > maxSource || r.code+size > maxCode {
			return tooLarge
		}
		r.code, r.sources = r.code+size, append(r.sources, s)
	}
	return ""
}

func (r *reader) bytes(file handin.File, most int64) (data []byte, problem string) {
	if most = min(most, maxRead-r.read); file.Size > most {
		return nil, tooLarge
	}
	opened, err := file.Open()
	if err == nil {
		data, err = files.ReadFrom(opened, most)
		err = errors.Join(err, opened.Close())
	}
	if r.read += max(file.Size, int64(len(data))); files.IsTooLarge(err) {
		return nil, tooLarge
	} else if err != nil {
		return nil, handin.Problem(err)
	}
	return data, ""
}

func (r *reader) text(file handin.File, most int64) (text, problem string) {
	data, problem := r.bytes(file, most)
	if text = textio.File(data); strings.Contains(text, "\x00") {
		return "", "is not text"
	}
	return text, problem
}
