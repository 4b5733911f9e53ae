package toolchain

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func absolutePaths(list string) []string {
	return slices.DeleteFunc(filepath.SplitList(list), func(path string) bool { return !filepath.IsAbs(path) })
}

// installation returns the folders of the toolchain whose program lies in dir.
func installation(dir string) []string {
	if prefix := filepath.Dir(dir); filepath.Base(dir) == "bin" && !holdsPrivateFiles(prefix) {
		return []string{prefix}
	}
	return programsIn(dir)
}

// programsIn returns what the programs in a folder of PATH need. A script may call any of them.
func programsIn(dir string) []string {
	switch prefix := filepath.Dir(dir); filepath.Base(dir) {
	case "shims":
		return []string{prefix}
	case "bin":
		return []string{dir, filepath.Join(prefix, "lib"), filepath.Join(prefix, "libexec")}
	}
	return []string{dir}
}

// holdsPrivateFiles reports whether dir is too wide to show to a submission:
// the home or temporary folder, one above those, ~/.local or /etc.
func holdsPrivateFiles(dir string) bool {
	home, _ := os.UserHomeDir()
	inside := strings.TrimSuffix(filepath.Clean(dir), "/") + "/"
	return inside == "/etc/" || strings.HasPrefix(filepath.Join(home, ".local")+"/", inside) || strings.HasPrefix(filepath.Clean(os.TempDir())+"/", inside)
}
