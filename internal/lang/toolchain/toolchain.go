// Package toolchain finds the programs that a pack needs, and works out what
// a sandbox must show of the machine for them to run.
package toolchain

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/google/shlex"

	"tested/internal/lang/pack"
	"tested/internal/sandbox"
)

// Tool is a program that was found.
type Tool struct {
	// Path starts it. Real is that with symbolic links resolved.
	Path, Real string
	// Home is the installation that Real belongs to: the folder above its "bin".
	Home string
}

// Needs returns the paths that the tool reads to run.
func (t Tool) Needs() []string {
	paths := slices.Concat(programsIn(filepath.Dir(t.Path)), []string{t.Path}, installation(filepath.Dir(t.Real)))
	return slices.DeleteFunc(paths, holdsPrivateFiles)
}

// Toolchain is the programs of one pack on this machine.
type Toolchain struct {
	Tools map[string]Tool
	// Read lists the paths that they need, and Hidden what they do not need of those.
	Read, Hidden []string
	// Searched lists the folders in which they look for libraries.
	Searched []string
	// Env holds the variables of our own environment that they get.
	Env []string
}

// Grant returns a policy under which the programs can run too.
func (t *Toolchain) Grant(p sandbox.Policy) sandbox.Policy {
	p.Read, p.Listed, p.Hidden = slices.Concat(p.Read, t.Read), slices.Concat(p.Listed, t.Searched), slices.Concat(p.Hidden, t.Hidden)
	return p
}

// MissingError says that a program is not installed.
type MissingError struct{ Name, Language, Install string }

func (e *MissingError) Error() string {
	return fmt.Sprintf("%s is needed for %s, but is not on PATH; to install it: %s", e.Name, e.Language, e.Install)
}

// Find locates the pack's tools. An optional one that is missing is left out.
func Find(ctx context.Context, p *pack.Pack) (*Toolchain, error) {
	t := &Toolchain{Tools: map[string]Tool{}}
	var missing []error
	var searchPath []string
	for _, name := range slices.Sorted(maps.Keys(p.Tools)) {
		wanted := p.Tools[name]
		if wanted.Optional && !onPath(name) {
			continue
		}
		tool, err := Locate(ctx, name, wanted, p.Title)
		if err != nil {
			missing = append(missing, err)
			continue
		}
		t.Tools[name] = tool
		t.Read = append(t.Read, tool.Needs()...)
	}
	for _, dir := range absolutePaths(os.Getenv("PATH")) {
		searchPath = append(searchPath, dir)
		t.Read = append(t.Read, programsIn(dir)...)
	}
	t.Env = []string{"PATH=" + strings.Join(searchPath, string(os.PathListSeparator)), "LANG=C.UTF-8"}
	for _, name := range append([]string{"TZ", "LD_LIBRARY_PATH"}, p.PassEnv...) {
		if value, ok := os.LookupEnv(name); ok {
			t.Env = append(t.Env, name+"="+value)
			for _, dir := range slices.DeleteFunc(absolutePaths(value), holdsPrivateFiles) {
				t.Searched = append(t.Searched, dir)
				t.Read = append(t.Read, librariesIn(dir, slices.Concat(p.Extensions, []string{"so"}))...)
			}
		}
	}
	slices.Sort(t.Read)
	t.Read = slices.DeleteFunc(slices.Compact(t.Read), holdsPrivateFiles)
	for _, path := range t.Read {
		// A checkout's history holds all that was ever in it.
		if history := filepath.Join(path, ".git"); exists(history) {
			t.Hidden = append(t.Hidden, history)
		}
	}
	return t, errors.Join(missing...)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func onPath(name string) bool {
	_, err := exec.LookPath(name)
	return err == nil
}

// Locate finds one tool of a language.
func Locate(ctx context.Context, name string, wanted pack.Tool, language string) (Tool, error) {
	path, err := exec.LookPath(name)
	if err != nil {
		return Tool{}, &MissingError{name, language, wanted.Install}
	}
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		return Tool{}, err
	}
	if wanted.Locate != "" && isStandIn(path, resolved, wanted.Manager) {
		if path, err = ask(ctx, path, wanted.Locate); err != nil {
			return Tool{}, fmt.Errorf("%s does not start: %w; to install it: %s", name, err, wanted.Install)
		}
		if resolved, err = filepath.EvalSymlinks(path); err != nil {
			return Tool{}, err
		}
	}
	home := filepath.Dir(resolved)
	if filepath.Base(home) == "bin" {
		home = filepath.Dir(home)
	}
	return Tool{Path: path, Real: resolved, Home: home}, nil
}

// isStandIn recognises a version manager's shim or proxy, which needs the
// user's home folder and would cost its own start-up on every run.
func isStandIn(path, resolved, manager string) bool {
	if managing, err := os.Stat(filepath.Join(filepath.Dir(path), manager)); manager != "" && err == nil {
		if tool, err := os.Stat(path); err == nil && tool.Size() == managing.Size() {
			return true
		}
	}
	return filepath.Base(filepath.Dir(path)) == "shims" || !strings.HasPrefix(filepath.Base(resolved), filepath.Base(path))
}

func ask(ctx context.Context, program, arguments string) (string, error) {
	words, err := shlex.Split(arguments)
	if err != nil {
		return "", err
	}
	output, err := exec.CommandContext(ctx, program, words...).Output()
	if err != nil {
		return "", err
	}
	answer := strings.TrimSpace(string(output))
	if info, err := os.Stat(answer); err == nil && info.IsDir() {
		answer = filepath.Join(answer, "bin", filepath.Base(program))
	}
	return answer, nil
}

// Resolve puts a tool's path in place of its name at the start of a command.
func (t *Toolchain) Resolve(command []string) ([]string, error) {
	if tool, ok := t.Tools[command[0]]; ok {
		return append([]string{tool.Path}, command[1:]...), nil
	}
	if !filepath.IsAbs(command[0]) {
		return nil, fmt.Errorf("the command %q is neither one of the pack's tools nor an absolute path", command[0])
	}
	return command, nil
}
