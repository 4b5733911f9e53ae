// Package handin finds the students in a learning platform's download, and the files that each handed in.
//
// A download is a tree of entries, on disk or in a zip. The names at its top say whose they are.
// What is wrong with one student's files becomes a note on that student, and never stops the others.
package handin

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"tested/internal/judge/submission"
	"tested/internal/text/files"
	"tested/internal/text/names"
)

const (
	// maxClassDirectory bounds the list of entries of a whole class's zip.
	maxClassDirectory = 32 << 20
	// maxWrappers is how many folders may lie around a download, as unpacking and packing it again leaves them.
	maxWrappers = 3
)

// ErrNoDownload says that the names in a folder or zip are not those of a platform.
var ErrNoDownload = errors.New("found no names as Moodle or Canvas gives them")

// Student is whoever handed something in, which may be a group.
type Student struct {
	// ID is the platform's. Without a platform it is the entry's name.
	Name, ID string
	Platform Platform
	// Key is the same in every run, and no other student has it.
	Key  string
	Late bool
	// Attachment is Canvas's number for one of the student's files.
	Attachment string

	entries []entry
}

// Class is the students of some downloads, by name.
type Class struct {
	Students []*Student
	// Strays are the names in a download that belong to nobody.
	Strays []string

	byKey    map[string]*Student
	archives []*os.File
}

// Options say how to read a class.
type Options struct {
	// OneEach takes every entry of a folder or zip for a student, unless Moodle named them.
	OneEach bool
	// LeftOut are the teacher's own paths, which may lie among the students'.
	LeftOut []string
}

// Open reads folders and zips, of which later ones hold later uploads. The caller closes the class.
func Open(paths []string, options Options) (*Class, error) {
	c := &Class{byKey: map[string]*Student{}}
	var loose []entry
	for i, at := range paths {
		entries, zipped, err := c.list(at, options.LeftOut)
		switch {
		case err != nil:
		case entries == nil:
			loose = append(loose, diskEntry(at))
		default:
			err = c.add(at, i, entries, zipped, options.OneEach)
		}
		if err != nil {
			c.Close()
			return nil, err
		}
	}
	if len(loose) > 0 {
		if err := c.add(filepath.Dir(loose[0].path), len(paths), loose, false, options.OneEach); err != nil {
			c.Close()
			return nil, err
		}
	}
	slices.SortFunc(c.Students, func(a, b *Student) int {
		return cmp.Or(names.Compare(a.Name, b.Name), names.Compare(a.Key, b.Key))
	})
	return c, nil
}

// IsDownload reports whether one of some paths is a whole download of Moodle or Canvas.
func IsDownload(paths []string) bool {
	c := &Class{}
	defer c.Close()
	return slices.ContainsFunc(paths, func(at string) bool {
		entries, _, _ := c.list(at, nil) // what cannot be read is no download
		_, platform := recognise(entries)
		return platform != ""
	})
}

// Close releases the zips.
func (c *Class) Close() {
	for _, archive := range c.archives {
		archive.Close()
	}
}

// list returns the entries in a folder or zip, or nil if the path is itself one student's.
func (c *Class) list(at string, leftOut []string) (entries []entry, zipped bool, err error) {
	info, err := os.Stat(at)
	if err != nil {
		return nil, false, err
	}
	if _, isOwned := moodleOwner(filepath.Base(at)); isOwned || !info.IsDir() && !info.Mode().IsRegular() {
		return nil, false, nil
	}
	if info.IsDir() {
		entries, err = diskEntries(at)
		entries = slices.DeleteFunc(entries, func(e entry) bool {
			return slices.ContainsFunc(leftOut, func(own string) bool { return files.Within(own, e.path) && files.Within(e.path, own) })
		})
		return append([]entry{}, entries...), false, err
	}
	file, err := os.Open(at)
	if err != nil {
		return nil, false, err
	}
	archive, err := submission.ReadZip(file, info.Size(), maxClassDirectory)
	if err != nil {
		if file.Close(); errors.Is(err, submission.ErrNoZip) && !isZip(at) {
			return nil, false, nil
		}
		return nil, false, fmt.Errorf("%s: %s", at, zipProblem(err))
	}
	entries = append([]entry{}, zipEntries(archive)...)
	// Canvas's name for a student's own zip may also be one that a teacher gave the download.
	if _, isOwned := canvasOwner(filepath.Base(at)); isOwned {
		if _, platform := recognise(entries); platform == "" {
			return nil, false, file.Close()
		}
	}
	c.archives = append(c.archives, file)
	return entries, true, nil
}

// recognise looks for a platform's names, also below folders that hold nothing else.
func recognise(entries []entry) ([]entry, Platform) {
	for range maxWrappers + 1 {
		if platform := platformOf(entries); platform != "" {
			return entries, platform
		}
		entries = unwrapped(entries)
	}
	return nil, ""
}

// unwrapped returns what is in the only entry, if that is a folder.
func unwrapped(entries []entry) []entry {
	if len(entries) != 1 || entries[0].children == nil {
		return nil
	}
	inside, _ := entries[0].children() // a folder that cannot be read is no wrapper
	return inside
}

func (c *Class) add(at string, download int, entries []entry, zipped, oneEach bool) error {
	owned, platform := recognise(entries)
	switch {
	case platform == Moodle || platform == Canvas && !oneEach:
		c.addOwned(download, owned, platform)
	case !oneEach:
		return fmt.Errorf("%s: %w", at, ErrNoDownload)
	case len(entries) == 0:
		return fmt.Errorf("found no students in %s", at)
	case zipped && len(unwrapped(entries)) > 0:
		c.addEach(at, unwrapped(entries))
	default:
		c.addEach(at, entries)
	}
	return nil
}

func (c *Class) addOwned(download int, entries []entry, platform Platform) {
	for _, e := range entries {
		o, isOwned := platform.owner(e.Name)
		if !isOwned {
			c.Strays = append(c.Strays, e.Name)
			continue
		}
		// Moodle numbers groups apart from students, so a number alone could join two strangers.
		key := fmt.Sprint(platform, " ", o.id)
		if platform == Moodle {
			key += " " + names.Key(o.name)
		}
		s := c.byKey[key]
		if s == nil {
			s = &Student{Name: o.name, ID: o.id, Platform: platform, Key: key}
			c.byKey[key], c.Students = s, append(c.Students, s)
		}
		s.Late, s.Attachment = s.Late || o.late, cmp.Or(o.attachment, s.Attachment)
		e.Name, e.Upload = o.file, Upload{download, o.attachment}
		s.entries = append(s.entries, e)
	}
}

func (c *Class) addEach(at string, entries []entry) {
	for _, e := range entries {
		s := &Student{Name: e.Name, ID: e.Name, Key: e.Name}
		for c.byKey[s.Key] != nil {
			s.Key = path.Join(filepath.Base(at), s.Key)
			s.ID = s.Key
		}
		if e.children != nil {
			e.Name = "" // the folder is named after the student, and says nothing of what is in it
		} else {
			s.Name = cmp.Or(strings.TrimSuffix(strings.TrimSuffix(e.Name, path.Ext(e.Name)), ".tar"), e.Name)
		}
		s.entries = []entry{e}
		c.byKey[s.Key], c.Students = s, append(c.Students, s)
	}
}

// text gives a name one spelling, whichever system stored it.
func text(name string) string { return norm.NFC.String(strings.ToValidUTF8(name, "\uFFFD")) }
