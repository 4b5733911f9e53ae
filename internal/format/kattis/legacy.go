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

const (
	legacyFile   = "testdata.yaml"
	legacyReason = "the package is graded by the legacy rules"
)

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
	validatorName      string
	inputArguments     inputArguments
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
		if !r.Suite.Scored {
			y.Unused(n, `unless the problem's type is "scoring"`, "range")
		}
	})
	if r.onlySamples {
		s.customGrader, s.graderFlags, s.bounds = false, flags{}, nil
	}
	r.warnIfThere(path.Join(folder.path(), modernFile), legacyReason)
	group.Grading = r.legacyGrading(group.Pos, s, folder.name == "")
	own := caseSettings{worth: s.worth, flags: r.rootSettings.flags, inputArguments: s.inputArguments, shown: folder.isSample()}
	own.onlyValidator = r.validatorCalled(s.validatorFlags.pos, s.validatorName)
	if len(s.validatorFlags.words) > 0 {
		own.flags = flags{s.validatorFlags.pos, slices.Concat(own.flags.words, s.validatorFlags.words)}
	}
	switch {
	case r.scores:
		own.scoring = scoreRequired
	case !r.Legacy && r.Suite.Scored:
		own.scoring = scoreOptional
	}
	for _, child := range folder.children {
		if child.isCase {
			if child.has(".yaml") && path.Base(child.name)+".yaml" != legacyFile {
				r.warnIfThere(child.path()+".yaml", legacyReason)
			}
			addContext(group, r.context(settledCase{child, own}))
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
			s.readValidatorFlags(y, value)
		case "input_validator_flags":
			s.inputArguments = readInputArguments(y, value)
		}
	}
}

// readValidatorFlags takes words, or a map that also names the one validator to run.
func (s *legacySettings) readValidatorFlags(y yamlfile.Reader, n *document.Node) {
	if !n.Is(document.Map) {
		s.validatorFlags, s.validatorName = readFlags(y, n), ""
		return
	}
	y.Map(n, document.Shape{Name: "a map", Keys: []string{"name", "flags"}})
	s.validatorFlags, s.validatorName = flags{y.Pos(n), y.Strings(n.Get("flags"))}, y.Text(n.Get("name"))
}

// validatorCalled returns the output validator with a name, if one is given.
func (r *reader) validatorCalled(pos suite.Position, name string) string {
	at := slices.IndexFunc(r.validators, func(program string) bool { return isCalled(program, name) })
	if at >= 0 {
		return r.validators[at]
	}
	if key := pos.String() + name; name != "" && !r.told[key] {
		r.told[key] = true
		r.Errorf(pos, "the package uses no output validator %q", name)
	}
	return ""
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
	if r.Suite.Scored && s.bounds != nil {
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
			if rules.LastOnly = isRoot; !isRoot && s.graderFlags.pos.File == pos.File {
				r.Warnf(s.graderFlags.pos, "ignore_sample counts only in data/%s", legacyFile)
			}
		default:
			r.Warnf(s.graderFlags.pos, "the default grader ignores the flag %q%s", flag, spell.Hint(flag, graderFlags))
		}
	}
	return rules
}
