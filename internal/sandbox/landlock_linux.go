package sandbox

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

// rulesetCache keeps the latest Landlock rulesets, since building one takes
// longer than starting a process.
type rulesetCache struct {
	mu      sync.Mutex
	entries []cachedRuleset
}

type cachedRuleset struct {
	key string
	fd  int
}

const cachedRulesets = 4

var rulesets rulesetCache

// open returns a descriptor, for the caller to close, of the policy's ruleset, or -1 if it needs none.
func (c *rulesetCache) open(k kernel, p Policy) (int, error) {
	if p.Off {
		if k.landlock < abiScopes {
			return -1, nil
		}
		return createRuleset(unix.LandlockRulesetAttr{Scoped: unix.LANDLOCK_SCOPE_SIGNAL})
	}
	key := rulesetKey(k, p)
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, entry := range c.entries {
		if entry.key == key {
			return duplicate(entry.fd)
		}
	}
	grants, lasting := p.grants(k)
	fd, err := buildRuleset(k.handled(p), grants)
	if err != nil || !lasting {
		return fd, err
	}
	if len(c.entries) == cachedRulesets {
		closeDescriptors(c.entries[0].fd)
		c.entries = slices.Delete(c.entries, 0, 1)
	}
	c.entries = append(c.entries, cachedRuleset{key, fd})
	return duplicate(fd)
}

func duplicate(fd int) (int, error) { return unix.FcntlInt(uintptr(fd), unix.F_DUPFD_CLOEXEC, 3) }

// rulesetKey includes inodes, because a rule does not follow a folder that is
// made anew. A ruleset holds on to its inodes, so their numbers are not reused.
func rulesetKey(k kernel, p Policy) string {
	key := fmt.Appendln(nil, k.landlock, k.refereesFiles(), p.Network, p.PlainFiles, len(p.Read), len(p.Write), len(p.Listed))
	for _, path := range slices.Concat(p.Read, p.Write, p.Listed, p.Hidden) {
		var stat unix.Stat_t
		_ = unix.Stat(path, &stat)
		key = fmt.Appendf(key, "%s\x00%d %d\x00", path, stat.Dev, stat.Ino)
	}
	return string(key)
}

// handled returns what Landlock denies unless a rule allows it.
func (k kernel) handled(p Policy) unix.LandlockRulesetAttr {
	attr := unix.LandlockRulesetAttr{Handled_access_fs: unix.LANDLOCK_ACCESS_FS_REFER - 1}
	if k.landlock >= abiRefer {
		attr.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_REFER
	}
	if k.landlock >= abiTruncate {
		attr.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_TRUNCATE
	}
	if k.landlock >= abiScopes {
		attr.Scoped = unix.LANDLOCK_SCOPE_SIGNAL
	}
	if k.landlock >= abiUnixSockets && !p.Network {
		attr.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_RESOLVE_UNIX
		attr.Scoped |= unix.LANDLOCK_SCOPE_ABSTRACT_UNIX_SOCKET
	}
	return attr
}

func createRuleset(attr unix.LandlockRulesetAttr) (int, error) {
	fd, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(unsafe.Pointer(&attr)), unsafe.Sizeof(attr), 0)
	if errno != 0 {
		return -1, fmt.Errorf("create a Landlock ruleset: %w", errno)
	}
	return int(fd), nil
}

func buildRuleset(attr unix.LandlockRulesetAttr, grants []grant) (int, error) {
	ruleset, err := createRuleset(attr)
	if err != nil {
		return -1, err
	}
	for _, g := range grants {
		if err := addRule(ruleset, g.path, g.rights&attr.Handled_access_fs); err != nil {
			closeDescriptors(ruleset)
			return -1, fmt.Errorf("grant access to %s: %w", g.path, err)
		}
	}
	return ruleset, nil
}

func addRule(ruleset int, path string, rights uint64) error {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_NOFOLLOW|unix.O_CLOEXEC, 0)
	if errors.Is(err, unix.ENOENT) || errors.Is(err, unix.EACCES) {
		return nil
	} else if err != nil {
		return err
	}
	defer closeDescriptors(fd)
	var stat unix.Stat_t
	if err := unix.Fstat(fd, &stat); err != nil {
		return err
	}
	if stat.Mode&unix.S_IFMT != unix.S_IFDIR {
		rights &= rightsOfFile
	}
	rule := unix.LandlockPathBeneathAttr{Allowed_access: rights, Parent_fd: int32(fd)}
	_, _, errno := unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE, uintptr(ruleset), unix.LANDLOCK_RULE_PATH_BENEATH, uintptr(unsafe.Pointer(&rule)), 0, 0, 0)
	if errno != 0 && errno != unix.ENOMSG && errno != unix.EBADFD { // no rights left, or a pipe: nothing to grant
		return errno
	}
	return nil
}
