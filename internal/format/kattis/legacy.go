package kattis

import (
	"io/fs"
	"math"
	"os"
	"path"
	"slices"

	"tested/internal/format/document"
	"tested/internal/format/yamlfile"
	"tested/internal/suite"
	"tested/internal/text/spell"
)

const legacyFile = "testdata.yaml"

var (
	legacyGradingKeys = []string{"on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range"}
	legacyShape       = document.Shape{
		Name: "a map", Lenient: true, Keys: append([]string{"input_validator_flags", "output_validator_flags"}, legacyGradingKeys...),
	}
)

// legacySettings are a folder's. Each is inherited on its own.
type legacySettings struct {
	stop, customGrader bool
	graderFlags        flags
	worth              suite.Worth
	bounds             *[2]float64
	validatorFlags     flags
}

// hasLegacySettings recognises a package that names a newer version, and is still graded as of old.
func (r *reader) hasLegacySettings() (found bool) {
	probe := yamlfile.Folder{Dir: r.Dir}
	for _, pattern := range []string{"data/", "data/*/", "data/secret/*/"} {
		files, _ := fs.Glob(os.DirFS(r.root), pattern+legacyFile) // the pattern is well formed
		for _, file := range files {
			probe.Read(file, func(_ yamlfile.Reader, n *document.Node) { found = found || n.Get(legacyGradingKeys...) != nil })
		}
	}
	return found
}

func (r *reader) gradeLegacy(data *node) {
	root := r.legacyGroup(data, legacySettings{stop: true, worth: suite.Worth{Accepted: 1}})
	r.Suite.Groups, r.Suite.Grading = root.Groups, root.Grading
}

func (r *reader) legacyGroup(folder *node, s legacySettings) *suite.Group {
	group := newGroup(folder)
	r.Read(path.Join(folder.path(), legacyFile), func(y yamlfile.Reader, n *document.Node) {
		group.Pos = y.Pos(n)
		s.read(y, n)
	})
	group.Grading = r.legacyGrading(group.Pos, s, folder.name == "")
	own := caseSettings{worth: s.worth, flags: r.validatorFlags, shown: folder.isSample()}
	if len(s.validatorFlags.words) > 0 {
		own.flags = flags{s.validatorFlags.pos, slices.Concat(own.flags.words, s.validatorFlags.words)}
	}
	switch {
	case r.scores:
		own.scoring = scoreRequired
	case !r.Legacy && r.scoring:
		own.scoring = scoreOptional
	}
	for _, child := range folder.children {
		if child.isCase {
			addContext(group, r.context(child, own))
		} else {
			group.Groups = append(group.Groups, r.legacyGroup(child, s))
		}
	}
	if len(folder.children) == 0 && !folder.isSample() {
		r.Warnf(folder.pos(), "the group has no cases, so every submission passes it")
	}
	return group
}

func (s *legacySettings) read(y yamlfile.Reader, n *document.Node) {
	y.Map(n, legacyShape)
	for _, pair := range n.Pairs {
		switch value := pair.Value; pair.Key.Text {
		case "on_reject":
			s.stop = y.Choice(value, "break", "continue") == "break"
		case "grading":
			s.customGrader = y.Choice(value, "default", "custom") == "custom"
		case "grader_flags":
			s.graderFlags = readFlags(y, value)
		case "accept_score":
			s.worth.Accepted = y.Number(value)
		case "reject_score":
			s.worth.Rejected = y.Number(value)
		case "range":
			s.bounds = y.Range(value)
		case "output_validator_flags":
			s.validatorFlags = readFlags(y, value)
		}
	}
}

var (
	verdictFlags = map[string]suite.VerdictRule{
		"worst_error": suite.WorstError, "no_errors": suite.WorstError, "first_error": suite.FirstError, "always_accept": suite.AlwaysAccept,
	}
	scoreFlags  = map[string]suite.ScoreRule{"sum": suite.Sum, "avg": suite.Average, "min": suite.Minimum, "max": suite.Maximum}
	graderFlags = []string{"worst_error", "first_error", "always_accept", "sum", "avg", "min", "max", "accept_if_any_accepted", "ignore_sample"}
)

func (r *reader) legacyGrading(pos suite.Position, s legacySettings, isRoot bool) suite.Grading {
	rules := suite.Grading{Verdict: suite.WorstError, StopOnReject: s.stop}
	if r.scoring && s.bounds != nil {
		if rules.Range = s.bounds; !math.IsInf(s.bounds[1], 0) {
			rules.Best = &s.bounds[1]
		}
	}
	if s.customGrader {
		rules.Grader = r.grader(pos, s.graderFlags.words)
		return rules
	}
	for _, flag := range s.graderFlags.words {
		verdict, isVerdict := verdictFlags[flag]
		score, isScore := scoreFlags[flag]
		switch {
		case isVerdict:
			rules.Verdict = verdict
		case isScore:
			rules.Score = score
		case flag == "accept_if_any_accepted":
			rules.AcceptIfAny = true
		case flag == "ignore_sample":
			rules.LastOnly = isRoot
		default:
			r.Warnf(s.graderFlags.pos, "the default grader ignores the flag %q%s", flag, spell.Hint(flag, graderFlags))
		}
	}
	return rules
}
