package sandbox

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sys/unix"
)

// Sets of Landlock rights.
const (
	rightsList   = unix.LANDLOCK_ACCESS_FS_READ_DIR
	rightsRead   = rightsList | unix.LANDLOCK_ACCESS_FS_READ_FILE | unix.LANDLOCK_ACCESS_FS_EXECUTE
	rightsDevice = unix.LANDLOCK_ACCESS_FS_READ_FILE | unix.LANDLOCK_ACCESS_FS_WRITE_FILE | unix.LANDLOCK_ACCESS_FS_TRUNCATE
	rightsOfFile = rightsDevice | unix.LANDLOCK_ACCESS_FS_EXECUTE // all that apply to what is not a folder
	rightsShared = rightsDevice | unix.LANDLOCK_ACCESS_FS_MAKE_REG | unix.LANDLOCK_ACCESS_FS_REMOVE_FILE
	rightsWrite  = rightsRead | rightsShared | unix.LANDLOCK_ACCESS_FS_MAKE_DIR | unix.LANDLOCK_ACCESS_FS_REMOVE_DIR |
		unix.LANDLOCK_ACCESS_FS_MAKE_SYM | unix.LANDLOCK_ACCESS_FS_MAKE_FIFO | unix.LANDLOCK_ACCESS_FS_MAKE_SOCK |
		unix.LANDLOCK_ACCESS_FS_REFER
)

// A grant gives rights on a path, free of symbolic links, and on all below it.
type grant struct {
	path   string
	rights uint64
}

// What every tree may read, and the devices that it may use.
var (
	systemFolders = []string{"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/libx32", "/nix/store", "/gnu/store",
		"/etc/resolv.conf", // often a link into /run
		"/sys/devices/system/cpu", "/sys/devices/system/node", "/sys/fs/cgroup", "/sys/kernel/mm"}
	systemDevices = []string{"/dev/null", "/dev/zero", "/dev/full", "/dev/random", "/dev/urandom"}
)

// systemParts are in every view.
var systemParts = sync.OnceValue(func() []part {
	parts := partsFor(readablePart, "", slices.Concat(systemFolders, systemDevices, []string{"/etc"}))
	for name, target := range map[string]string{"fd": "", "stdin": "/0", "stdout": "/1", "stderr": "/2"} {
		parts = append(parts, part{path: "/dev/" + name, kind: linkPart, source: "/proc/self/fd" + target})
	}
	return parts
})

var systemGrants = sync.OnceValue(func() []grant {
	grants := slices.Concat(grantAll(rightsRead, systemFolders...), grantAll(rightsDevice, systemDevices...), grantAll(rightsList, "/etc"))
	secrets := readableSecrets()
	for _, etc := range grantAll(rightsRead, "/etc") {
		grants = append(grants, etc.without(secrets)...)
	}
	return grants
})

// LookAhead finds what every policy shows of this machine, which the first command would otherwise wait for.
func LookAhead() { _, _ = systemParts(), systemGrants() }

// readableSecrets returns the secrets in /etc that file modes do not keep from this user.
func readableSecrets() []string {
	secrets := []string{"/etc/ssl/private", "/etc/pki/tls/private", "/etc/letsencrypt", "/etc/security/opasswd",
		"/etc/NetworkManager/system-connections", "/etc/apt/auth.conf.d"}
	keys, _ := filepath.Glob("/etc/ssh/*_key")
	secrets = append(secrets, keys...)
	entries, _ := os.ReadDir("/etc")
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && info.Mode()&0o004 == 0 { // shadow, sudoers and the like
			secrets = append(secrets, "/etc/"+entry.Name())
		}
	}
	return resolveAll(slices.DeleteFunc(secrets, func(path string) bool { return unix.Access(path, unix.R_OK) != nil }))
}

// grants returns all that a policy allows. It is not lasting if one of the
// writable folders was split, since their entries come and go.
func (p Policy) grants(k kernel) (grants []grant, lasting bool) {
	hidden := resolveAll(p.Hidden)
	if !k.refereesFiles() { // nobody can lend it out, and POSIX semaphores need it
		grants = grantAll(rightsShared, "/dev/shm")
	}
	writable := grantAll(p.writeRights(), p.Write...)
	for _, g := range slices.Concat(grantAll(rightsRead, "/proc"), systemGrants(), grantAll(rightsRead, p.Read...), writable, grantAll(rightsList, p.Listed...)) {
		grants = append(grants, g.without(hidden)...)
	}
	return grants, !slices.ContainsFunc(writable, func(g grant) bool { return slices.ContainsFunc(hidden, g.holds) })
}

func (p Policy) writeRights() uint64 {
	if p.PlainFiles {
		return rightsWrite &^ unix.LANDLOCK_ACCESS_FS_REFER
	}
	return rightsWrite
}

func grantAll(rights uint64, paths ...string) (grants []grant) {
	for _, path := range resolveAll(paths) {
		grants = append(grants, grant{path, rights})
	}
	return grants
}

// resolveAll returns the real paths of those that exist.
func resolveAll(paths []string) (resolved []string) {
	for _, path := range paths {
		if path == "" {
			continue // Abs would make it the working directory
		}
		path, err := filepath.Abs(path)
		if err == nil {
			path, err = filepath.EvalSymlinks(path)
		}
		if err == nil {
			resolved = append(resolved, path)
		}
	}
	return resolved
}

// holds reports whether path lies below the grant.
func (g grant) holds(path string) bool { return below(path, g.path) }

func below(path, folder string) bool {
	rest, ok := strings.CutPrefix(path, folder)
	return ok && rest != "" && (rest[0] == '/' || folder == "/")
}

// without takes paths out of a grant. Landlock can only allow, so a folder that
// holds a hidden path is replaced by its other entries.
func (g grant) without(hidden []string) (grants []grant) {
	if slices.Contains(hidden, g.path) {
		return nil
	}
	if !slices.ContainsFunc(hidden, g.holds) {
		return []grant{g}
	}
	entries, _ := os.ReadDir(g.path)
	for _, entry := range entries {
		if entry.Type() != fs.ModeSymlink { // a link is as open as its target
			grants = append(grants, grant{filepath.Join(g.path, entry.Name()), g.rights}.without(hidden)...)
		}
	}
	return grants
}

// HiddenInGrants returns those of the hidden paths that would be open if they were not hidden.
func (p Policy) HiddenInGrants() []string {
	granted := grantAll(rightsRead, slices.Concat(systemFolders, []string{"/etc"}, p.Read, p.Write)...)
	return slices.DeleteFunc(resolveAll(p.Hidden), func(path string) bool {
		return !slices.ContainsFunc(granted, func(g grant) bool { return g.path == path || g.holds(path) })
	})
}
