package sandbox

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"

	"tested/internal/text/files"
)

// A view is the file tree that a slot shows to the commands of one policy. It
// is put together once, from mounts, and a command makes it its root.
type view struct {
	root string
	// private is the folder, among the slot's files, that holds its /tmp and /dev/shm.
	private string
	ruleset int // -1 without Landlock
	users   atomic.Int32
	used    time.Time
}

// temporaryFolders are the places where every program expects to write.
var temporaryFolders = []string{"/tmp", "/dev/shm"}

// A part is one mount or link of a view.
type part struct {
	path string
	kind partKind
	// source is what is mounted, or the target of a link.
	source string
	folder bool
}

// partKind is in order of precedence, for parts with one path.
type partKind int

const (
	temporaryPart partKind = iota
	coverPart              // empty, and holds the mount points of what is granted below it
	writablePart
	readablePart
	linkPart
)

func (s *Slot) makeView(k kernel, p Policy) (*view, error) {
	name := strconv.Itoa(s.made)
	v := &view{root: filepath.Join(s.dir, "view-"+name), private: filepath.Join(s.Dir(), ".view-"+name), ruleset: -1}
	proc := filepath.Join(s.dir, "proc")
	parts := append(slices.Clone(systemParts()), part{"/proc", readablePart, proc, true})
	grants := append(slices.Clone(systemGrants()), grant{s.keeper.reach(proc), rightsRead}, grant{s.keeper.reach(v.root), rightsList})
	for _, path := range temporaryFolders {
		own := filepath.Join(v.private, filepath.Base(path))
		if err := os.MkdirAll(own, 0o755); err != nil {
			return nil, err
		}
		parts, grants = append(parts, part{path, temporaryPart, own, true}), append(grants, grant{own, rightsWrite})
	}
	hidden := p.Hidden
	if k.landlock < abiFiles {
		hidden = slices.Concat(hidden, readableSecrets())
	}
	for _, granted := range slices.Concat(partsFor(readablePart, s.Dir(), p.Read), partsFor(writablePart, s.Dir(), p.Write), partsFor(coverPart, s.Dir(), hidden)) {
		parts = append(parts, granted)
		if rights := map[partKind]uint64{readablePart: rightsRead, writablePart: rightsWrite}[granted.kind]; rights != 0 {
			grants = append(grants, grant{granted.path, rights})
		}
	}

	err := s.changeMounts(func(builder *script) {
		for _, root := range s.retired {
			builder.try(unix.SYS_UMOUNT2, builder.text(root), unix.MNT_DETACH)
		}
		s.retired = nil
		builder.layOut(v.root, parts)
	})
	if err == nil && k.landlock >= abiFiles {
		v.ruleset, err = buildRuleset(k.handled(p), grants)
	}
	return v, err
}

func (v *view) discard() error {
	closeDescriptors(v.ruleset)
	return files.Remove(v.private)
}

// adopt makes the view the root of the script's child.
func (s *script) adopt(v *view) {
	s.must("enter the slot's files", unix.SYS_CHROOT, s.text(v.root))
	s.must("enter the slot's files", unix.SYS_CHDIR, s.text("/"))
	for _, path := range temporaryFolders { // an earlier command may have locked it
		s.try(unix.SYS_FCHMODAT, 0, s.text(path), 0o1777)
	}
}

// partsFor returns a part for each path that exists, and one for each link on the way to it.
// The paths below own are the slot's, and have no links inside it.
func partsFor(kind partKind, own string, paths []string) (parts []part) {
	for _, path := range paths {
		absolute, err := filepath.Abs(path)
		if path == "" || err != nil {
			continue
		}
		var links []part
		if own == "" || !below(absolute, own) {
			absolute, links = followLinks(absolute)
		}
		if info, err := os.Stat(absolute); err == nil {
			parts = append(parts, part{absolute, kind, absolute, info.IsDir()})
			if kind != coverPart {
				parts = append(parts, links...)
			}
		}
	}
	return parts
}

// followLinks resolves a path, and returns the links that it came by.
func followLinks(path string) (resolved string, links []part) {
	const mostLinks = 40
	resolved = "/"
	for rest := strings.Split(path, "/"); len(rest) > 0 && len(links) < mostLinks; {
		next := filepath.Join(resolved, rest[0])
		rest = rest[1:]
		target, err := os.Readlink(next)
		if err != nil {
			resolved = next
			continue
		}
		links = append(links, part{path: next, kind: linkPart, source: target})
		if rest = append(strings.Split(target, "/"), rest...); filepath.IsAbs(target) {
			resolved = "/"
		}
	}
	return resolved, links
}

// layOut mounts the parts below root, parents first. Nothing has run in the
// folders in which it makes mount points, so no link can lead it astray.
func (s *script) layOut(root string, parts []part) {
	order := func(p part) string { return strings.ReplaceAll(p.path, "/", "\x00") }
	slices.SortStableFunc(parts, func(a, b part) int { return cmp.Or(cmp.Compare(order(a), order(b)), cmp.Compare(a.kind, b.kind)) })
	parts = slices.CompactFunc(parts, func(a, b part) bool { return a.path == b.path })

	l := layout{script: s, root: root, made: map[string]bool{"/": true}}
	s.makeFolder(root)
	l.mount(part{path: "/", kind: coverPart, folder: true})
	for _, p := range parts {
		for len(l.above) > 1 && !below(p.path, l.parent().path) {
			l.above = l.above[:len(l.above)-1]
		}
		l.add(p)
	}
	for _, path := range l.covers {
		s.restrict(path, unix.MOUNT_ATTR_RDONLY, 0)
	}
}

// layout is the state of [script.layOut].
type layout struct {
	script *script
	root   string
	// above lists the mounts that lead to the current part.
	above  []part
	made   map[string]bool
	covers []string
}

func (l *layout) parent() part { return l.above[len(l.above)-1] }

func (l *layout) add(p part) {
	parent := l.parent()
	shown := parent.kind == readablePart || parent.kind == writablePart
	switch {
	case p.kind == coverPart && !shown:
	case shown && (p.kind == linkPart || p.kind == readablePart || p.kind == parent.kind):
	case shown:
		l.mount(p)
	case parent.kind == temporaryPart && filepath.Dir(p.path) != parent.path:
		// The way to a grant must be a mount, or a command could rename it.
		first, _, _ := strings.Cut(p.path[len(parent.path)+1:], "/")
		way := part{path: filepath.Join(parent.path, first), kind: coverPart, folder: true}
		l.makeFolders(way.path)
		l.mount(way)
		l.add(p)
	case p.kind == linkPart:
		l.makeFolders(filepath.Dir(p.path))
		l.script.must("link "+p.path, unix.SYS_SYMLINKAT, l.script.text(p.source), 0, l.script.text(l.root+p.path))
	case p.folder:
		l.makeFolders(p.path)
		l.mount(p)
	default:
		l.makeFolders(filepath.Dir(p.path))
		l.script.must("create "+p.path, unix.SYS_MKNODAT, 0, l.script.text(l.root+p.path), unix.S_IFREG|0o644)
		l.mount(p)
	}
}

func (l *layout) makeFolders(path string) {
	if !l.made[path] && path != l.parent().path {
		l.made[path] = true
		l.makeFolders(filepath.Dir(path))
		l.script.makeFolder(l.root + path)
	}
}

func (l *layout) mount(p part) {
	s, target := l.script, l.root+p.path
	l.above = append(l.above, p)
	switch {
	case p.kind == coverPart && p.folder:
		s.mount("tmpfs", target, "tmpfs", plain, "mode=755")
		l.covers = append(l.covers, target)
	case p.kind == coverPart: // a device that cannot be opened
		s.mount(os.DevNull, target, "", unix.MS_BIND, "")
		s.restrict(target, unix.MOUNT_ATTR_RDONLY|unix.MOUNT_ATTR_NODEV, 0)
	default:
		s.mount(p.source, target, "", unix.MS_BIND|unix.MS_REC, "")
		if p.kind == readablePart {
			s.restrict(target, unix.MOUNT_ATTR_RDONLY, unix.AT_RECURSIVE)
		}
	}
}

// makeFolder takes an absolute path, as do mount and restrict.
func (s *script) makeFolder(path string) {
	s.must("create "+path, unix.SYS_MKDIRAT, 0, s.text(path), 0o755)
}

func (s *script) mount(source, target, kind string, flags uintptr, options string) {
	s.must("mount "+cmp.Or(source, target), unix.SYS_MOUNT, s.text(source), s.text(target), s.text(kind), flags, s.text(options))
}

func (s *script) restrict(path string, attributes uint64, flags uintptr) {
	s.must("make "+path+" read-only", unix.SYS_MOUNT_SETATTR, 0, s.text(path), flags, address(s, &unix.MountAttr{Attr_set: attributes}), unix.MOUNT_ATTR_SIZE_VER0)
}
