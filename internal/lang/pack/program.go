package pack

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
)

const programManifestName = "program.yaml"

// AsProgram returns the pack for whole programs, which are started as such and
// have no harness: its program.yaml laid over its manifest.
func (p *Pack) AsProgram() (*Pack, error) { return p.program() }

func (p *Pack) readProgram() (*Pack, error) {
	program := *p
	program.Harness, program.Compile, program.Run, program.RunAlone, program.Cache = nil, nil, "", "", nil
	program.Reused, program.StartEarly, program.Debugger = false, false, false
	program.Tools, program.Env, program.Data, program.Quoting = maps.Clone(p.Tools), maps.Clone(p.Env), maps.Clone(p.Data), maps.Clone(p.Quoting)
	for _, layer := range p.layers {
		if _, err := fs.Stat(layer.files, programManifestName); err != nil {
			continue
		}
		manifest, err := layer.manifestIn(programManifestName)
		if err != nil {
			return nil, err
		}
		program.override(manifest)
	}
	if program.Run == "" {
		return nil, fmt.Errorf("the pack %q cannot run whole programs: it has no %s with a run command", p.Name, programManifestName)
	}
	return &program, nil
}

// None is the pack for a submission that is no code.
func None() *Pack { return none }

var none = &Pack{Manifest: Manifest{Title: "output files"}}

// Variables names those of the judge's environment that the pack passes on, to any of its commands.
func (p *Pack) Variables() []string {
	names := slices.Clone(p.PassEnv)
	if program, err := p.AsProgram(); err == nil {
		names = append(names, program.PassEnv...)
	}
	linters, _ := p.Linters()
	for _, linter := range linters {
		names = append(names, linter.PassEnv...)
	}
	return names
}
