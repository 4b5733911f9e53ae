package kattis

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"tested/internal/suite"
	"tested/internal/text/spell"
	"tested/internal/text/textio"
)

const (
	modernValidatorDir  = "output_validator"
	legacyValidatorsDir = "output_validators"
	gradersDir          = "graders"
	includeDir          = "include"
)

// programs lists the files and folders in a folder, each of which is a program. Notes and headers are none.
func (r *reader) programs(dir string) (list []string) {
	for _, name := range r.entries(dir) {
		at := path.Join(dir, name)
		if r.isDir(at) || !slices.Contains(languages().NoPrograms, path.Ext(name)) && !strings.EqualFold(stemOf(name), "readme") {
			list = append(list, r.resolve(at))
		}
	}
	return list
}

func (r *reader) findValidators() {
	const modern, legacy = modernValidatorDir, legacyValidatorsDir
	switch inside := r.programs(modern); {
	case len(inside) == 1 && (r.isDir(inside[0]) || len(r.entries(modern)) == 1):
		r.validators = inside
	case len(inside) > 0:
		r.validators = []string{r.resolve(modern)}
	default:
		r.validators = r.programs(legacy)
	}
	if len(r.programs(modern)) > 0 && len(r.programs(legacy)) > 0 {
		r.Warnf(suite.Position{File: legacy}, "it is not used, as there is an %s/", modern)
	}
	switch {
	case r.custom != nil && len(r.validators) == 0:
		r.Errorf(*r.custom, "the problem needs a validator of its own, in %s/", map[bool]string{true: legacy, false: modern}[r.Legacy])
	case r.custom == nil && r.Legacy && len(r.validators) > 0:
		r.Warnf(suite.Position{File: FileName}, `%s is not used without "validation: custom"`, r.validators[0])
		r.validators = nil
	case len(r.validators) > 1 && (r.interactive || r.passes > 1):
		r.Errorf(suite.Position{File: legacy}, "got %d validators, want one to talk to the submission", len(r.validators))
	}
	r.Suite.Tools = slices.Clone(r.validators)
}

func (r *reader) grader(pos suite.Position, flags []string) suite.Grader {
	programs := r.programs(gradersDir)
	r.usesGrader = true
	if len(programs) != 1 {
		r.Errorf(pos, `"grading: custom" needs one program in graders/, got %d`, len(programs))
		return nil
	}
	if !slices.Contains(r.Suite.Tools, programs[0]) {
		r.Suite.Tools = append(r.Suite.Tools, programs[0])
	}
	return customGrader{suite.Command{Program: programs[0], Args: flags}}
}

// included returns the files that are laid over a submission, by pack.
func (r *reader) included() map[string][]suite.File {
	placed := map[string][]suite.File{}
	for _, code := range r.entries(includeDir) {
		name, dir := Pack(code), path.Join(includeDir, code)
		switch codes := languages().Codes; {
		case code == "default":
			name = suite.AnyFile
		case !r.isDir(dir):
			r.Warnf(suite.Position{File: dir}, "the file is not used; included files go in include/default or in a folder for their language")
		case !slices.Contains(codes, code):
			r.Warnf(suite.Position{File: dir}, "the format has no language %q%s", code, spell.Hint(code, codes))
		}
		// Of two codes for one pack, the plain one comes first.
		if placed[name] != nil {
			r.Warnf(suite.Position{File: dir}, "it is not used, as another folder already serves %s", name)
			continue
		}
		placed[name] = r.filesBelow(dir)
		for i, file := range placed[name] {
			if r.Constants == nil {
				break
			}
			if data, err := os.ReadFile(filepath.Join(r.root, file.Source)); err == nil {
				placed[name][i].Content = suite.Content{Text: r.Constants.Replace(textio.File(data))}
			}
		}
	}
	return placed
}
