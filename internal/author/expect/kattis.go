package expect

import (
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"tested/feedback"
	"tested/internal/format/kattis"
	"tested/internal/format/yamlfile"
	"tested/internal/judge/submission"
	"tested/internal/suite"
)

const (
	submissionsDir = "submissions"
	accepted       = "accepted"
	partial        = "partially_accepted"
)

// rootVerdicts is what each category of a legacy package wants of the whole.
var rootVerdicts = map[string]string{
	accepted: "AC", partial: "AC", "wrong_answer": "WA", "time_limit_exceeded": "TLE", "run_time_error": "RTE",
}

// usualRules is what each category of a later package wants of the cases.
var usualRules = map[string]rule{
	accepted:              {permitted: verdicts{"AC"}},
	"rejected":            {required: verdicts{"WA", "TLE", "RTE"}},
	"wrong_answer":        {permitted: verdicts{"AC", "WA"}, required: verdicts{"WA"}},
	"time_limit_exceeded": {permitted: verdicts{"AC", "TLE"}, required: verdicts{"TLE"}},
	"run_time_error":      {permitted: verdicts{"AC", "RTE"}, required: verdicts{"RTE"}},
	"brute_force":         {permitted: verdicts{"AC", "TLE", "RTE"}, required: verdicts{"TLE", "RTE"}},
}

// ForPackage lists the example submissions of the package in dir. Positions name files from there.
func ForPackage(dir string, p *kattis.Package) (list []Submission, warnings []*suite.Problem, err error) {
	folder := &yamlfile.Folder{Dir: dir}
	trees := readGrades(folder, submissionsDir, p.Suite)
	names := slices.Collect(maps.Keys(trees))
	for _, category := range kattis.Entries(filepath.Join(dir, submissionsDir)) {
		for _, name := range kattis.Entries(filepath.Join(dir, submissionsDir, category)) {
			names = append(names, path.Join(submissionsDir, category, name))
		}
	}
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		s := Submission{Name: name, Expectation: trees[name]}
		if s.Expectation == nil {
			s.Expectation = New(p.Suite)
		}
		s.categorise(dir, p)
		list = append(list, s)
	}
	readRules(folder, list)
	for i, s := range list {
		imply(folder, s.Expectation)
		if trees[s.Name] == nil && !s.demands() {
			list[i].Expectation = nil
		}
	}
	return list, folder.Warnings, folder.Err()
}

// shortName is the submission's path below submissions/.
func (s Submission) shortName() string { return strings.TrimPrefix(s.Name, submissionsDir+"/") }

func (s Submission) category() string { return path.Dir(s.shortName()) }

// categorise adds what the submission's folder stands for, unless it has a verdict of its own.
func (s Submission) categorise(dir string, p *kattis.Package) {
	root, category := s.Root, s.category()
	usual, hasRule := usualRules[category]
	switch {
	case len(root.verdicts) > 0:
	case hasRule && !p.Legacy:
		s.rules = []*rule{&usual}
	case rootVerdicts[category] != "":
		root.verdicts = verdicts{rootVerdicts[category]}
	default:
		root.verdicts = declaredVerdicts(filepath.Join(dir, s.Name))
	}
	s.setsLimit = category == accepted && !root.verdicts.allow(feedback.TL)
	s.partScore, s.fullScore = category == partial, category == accepted && len(root.scores) == 0
	s.inContest = true
	s.ranked = p.Suite.Scored && !p.Minimise && (p.Suite.Grading.Best != nil || !p.Legacy)
}

func (e *Expectation) demands() bool {
	return len(e.rules) > 0 || slices.ContainsFunc(e.Root.all(), func(n *Node) bool { return len(n.verdicts)+len(n.scores) > 0 })
}

var (
	declaration   = regexp.MustCompile(`@EXPECTED_RESULTS@: *([A-Za-z, -]+)`)
	declaredWords = map[string]string{"CORRECT": "AC", "WRONG-ANSWER": "WA", "TIMELIMIT": "TLE", "RUN-ERROR": "RTE", "COMPILER-ERROR": "CE"}
)

// declaredVerdicts finds those that a source names in a comment. The judgement complains of one that cannot be read.
func declaredVerdicts(source string) (list verdicts) {
	const mostRead = 1 << 20
	source, _ = filepath.EvalSymlinks(source) // the package's author made any link
	files, err := submission.Open(source)
	if err != nil {
		return nil
	}
	defer files.Close()
	contents, _ := files.ReadAll(mostRead)
	for _, name := range files.Names {
		if match := declaration.FindStringSubmatch(contents[name]); match != nil {
			for word := range strings.FieldsSeq(strings.ReplaceAll(strings.ToUpper(match[1]), ",", " ")) {
				if declaredWords[word] != "" {
					list = append(list, declaredWords[word])
				}
			}
		}
	}
	return list
}
