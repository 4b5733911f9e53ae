package handin

import (
	"cmp"
	"slices"
	"strings"

	"tested/internal/text/lazy"
)

// Platform is the learning platform that a download is from, or empty for any other folder.
type Platform string

// The platforms.
const (
	Moodle Platform = "Moodle"
	Canvas Platform = "Canvas"
)

// nameless stands in for a name of which nothing is left.
const nameless = "student"

// owner is what a platform's name for a file or folder says.
type owner struct {
	name, id   string
	late       bool
	attachment string
	// file is what the student called it. It is empty for the student's folder.
	file string
}

var (
	// Moodle's default group has no number. The name ends with the plugin for a folder, and goes on for a file.
	moodleName = lazy.Regexp(`(?s)^(.*?)(?:_(\d+))?_assignsubmission_[a-z0-9]+(?:_(.*))?$`)
	// Canvas gives a typed text or a link no attachment, and an anonymous student no name. It may drop all letters of a name.
	canvasName = lazy.Regexp(`(?s)^(?:(LATE_)?(anon_[[:alnum:]]+)|(\S*?)_((?i:late)_)?([1-9]\d*))_(?:([1-9]\d*)_(.+)|((?:text|link)\.html))$`)
	// canvasQuizName is that of a file that was uploaded to a question of a quiz.
	canvasQuizName = lazy.Regexp(`(?s)^([\w-]*?)([1-9]\d*)_question_\d+_([1-9]\d*)_(.+)$`)
)

func moodleOwner(name string) (owner, bool) {
	parts := moodleName().FindStringSubmatch(name)
	if parts == nil {
		return owner{}, false
	}
	return owner{name: parts[1], id: parts[2], file: parts[3]}, true
}

func canvasOwner(name string) (owner, bool) {
	if parts := canvasQuizName().FindStringSubmatch(name); parts != nil {
		return owner{name: cmp.Or(strings.Trim(parts[1], "_"), nameless), id: parts[2], attachment: parts[3], file: parts[4]}, true
	}
	parts := canvasName().FindStringSubmatch(name)
	if parts == nil {
		return owner{}, false
	}
	return owner{
		name: cmp.Or(parts[3], parts[2], nameless), id: cmp.Or(parts[5], parts[2]), late: parts[1]+parts[4] != "",
		attachment: parts[6], file: parts[7] + parts[8],
	}, true
}

func (p Platform) owner(name string) (owner, bool) {
	if p == Moodle {
		return moodleOwner(name)
	}
	return canvasOwner(name)
}

// platformOf wants a platform to have named at least half of the entries.
func platformOf(entries []entry) Platform {
	if others := slices.DeleteFunc(slices.Clone(entries), func(e entry) bool { return moodleName().MatchString(e.Name) }); len(entries) > 0 && 2*len(others) <= len(entries) {
		return Moodle
	}
	// Other names have numbers in them too. Canvas's give each number one name, and most students their own.
	nameOf, distinct, owned := map[string]string{}, map[string]bool{}, 0
	for _, e := range entries {
		o, isOwned := canvasOwner(e.Name)
		if !isOwned {
			continue
		}
		if known, seen := nameOf[o.id]; seen && known != o.name {
			return ""
		}
		nameOf[o.id], distinct[o.name] = o.name, true
		owned++
	}
	if owned == 0 || 2*owned < len(entries) || len(distinct) == 1 && len(nameOf) > 2 {
		return ""
	}
	return Canvas
}

// ReturnName names a file so that the platform's upload of many files gives it to a student.
func (s Student) ReturnName(file string) string {
	const longest = 50
	// Both platforms split the name at underscores, and pass over one that starts with a dot or a tilde.
	name := []rune(strings.Trim(unsafeInName().ReplaceAllString(s.Name, " "), " .~"))
	plain := cmp.Or(string(name[:min(len(name), longest)]), nameless)
	switch {
	case s.Platform == Moodle && s.ID != "":
		return plain + "_" + s.ID + "_assignsubmission_file_" + file
	case s.Platform == Canvas && s.Attachment != "" && s.Name == s.ID:
		return s.ID + "_" + s.Attachment + "_" + file
	case s.Platform == Canvas && s.Attachment != "":
		// Canvas takes the first two numbers for the student and the attachment.
		if strings.Trim(plain, "0123456789 ") == "" {
			plain = nameless
		}
		return strings.ReplaceAll(plain, " ", "") + "_" + s.ID + "_" + s.Attachment + "_" + file
	}
	return plain + "_" + file
}

var unsafeInName = lazy.Regexp(`[_/\\:*?"<>|\pC]+`)
