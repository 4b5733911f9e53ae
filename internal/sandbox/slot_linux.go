package sandbox

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"golang.org/x/sys/unix"
)

// platformSlot has a keeper and views with namespaces, and loans without.
type platformSlot struct {
	keeper *keeper
	loans  loans
	// running holds each *Process that is not closed yet.
	running sync.Map

	mu    sync.Mutex
	views map[string]*view
	// made counts the views so far, and retired lists the roots of those that are still to be unmounted.
	made    int
	retired []string
}

// namespacesVariable, when "off", makes every slot a plain one.
const namespacesVariable = "TESTED_NAMESPACES"

// machine remembers whether namespaces work here. Once they have, a failure is an error, and no reason to protect less.
var machine struct {
	sync.Mutex
	works   bool
	refusal error
}

func namespacesRefused() error {
	if os.Getenv(namespacesVariable) == "off" {
		return errors.New(namespacesVariable + " is off")
	}
	machine.Lock()
	defer machine.Unlock()
	return machine.refusal
}

// isolate gives the slot namespaces, if the machine allows them.
func (s *Slot) isolate(room Size) error {
	if namespacesRefused() != nil {
		return nil
	}
	k, err := startKeeper(s.dir, room)
	machine.Lock()
	defer machine.Unlock()
	passing := slices.ContainsFunc([]error{unix.EAGAIN, unix.ENOMEM, unix.EMFILE, unix.ENFILE}, func(e error) bool { return errors.Is(err, e) })
	switch {
	case err != nil && (machine.works || passing):
		return err
	case err != nil:
		machine.refusal = err
		return nil
	}
	machine.works = true
	s.keeper, s.room, s.views = k, room, map[string]*view{}
	// The mounts hide this link from the slot's commands, which find the folder itself there.
	return os.Symlink(k.reach(s.Dir()), s.Dir())
}

// Namespaces returns nil if slots get namespaces on this machine, or else why they do not.
func Namespaces() error {
	dir, err := os.MkdirTemp("", "tested-slot-")
	if err != nil {
		return err
	}
	defer os.Remove(dir)
	slot, err := NewSlot(filepath.Join(dir, "slot"), SlotOptions{})
	if err != nil {
		return err
	}
	return errors.Join(slot.Close(), namespacesRefused())
}

func (s *Slot) isolated() bool { return s != nil && s.keeper != nil }

func (s *Slot) forget() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return errors.Join(s.loans.recall(), s.retire(0))
}

// mostIdleViews bounds the mounts of a judgement whose commands keep getting new folders.
const mostIdleViews = 8

// retire discards the views that no tree uses, except for some of the latest.
func (s *Slot) retire(kept int) (err error) {
	idle := slices.DeleteFunc(slices.Collect(maps.Keys(s.views)), func(key string) bool { return s.views[key].users.Load() > 0 })
	slices.SortFunc(idle, func(a, b string) int { return s.views[b].used.Compare(s.views[a].used) })
	for _, key := range idle[min(kept, len(idle)):] {
		s.retired, err = append(s.retired, s.views[key].root), errors.Join(err, s.views[key].discard())
		delete(s.views, key)
	}
	return err
}

// changeMounts runs a script among the slot's mounts.
func (s *Slot) changeMounts(write func(*script)) error {
	builder := &script{}
	defer builder.release()
	builder.enter(s, Policy{Off: true})
	write(builder)
	builder.exit()
	pid, err := builder.run()
	if err == nil {
		reap(pid, 0)
	}
	return err
}

func (s *Slot) resize() error {
	return s.changeMounts(func(builder *script) { builder.mount("", s.Dir(), "", plain|unix.MS_REMOUNT, boundTo(s.room)) })
}

func (s *Slot) usage() (total Usage) {
	for p := range s.running.Range {
		for _, pid := range p.(*Process).members() {
			if stat, ok := readStat(pid); ok {
				total.Memory, total.Processes = total.Memory+stat.anonymous(), total.Processes+stat.threads
			}
		}
	}
	return total
}

func (s *Slot) release() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, v := range s.views {
		closeDescriptors(v.ruleset)
	}
	if s.views = nil; s.keeper != nil {
		s.keeper.stop()
	}
	return s.loans.recall()
}

// viewFor returns the view of a policy, which counts the caller among its users.
func (s *Slot) viewFor(k kernel, p Policy) (*view, error) {
	key := rulesetKey(k, p)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.views == nil {
		return nil, errors.New("the slot is closed")
	}
	if s.views[key] == nil {
		s.made++
		if err := s.retire(mostIdleViews); err != nil {
			return nil, err
		}
		v, err := s.makeView(k, p)
		if err != nil {
			return nil, fmt.Errorf("lay out the slot: %w", err)
		}
		s.views[key] = v
	}
	s.views[key].users.Add(1)
	s.views[key].used = time.Now()
	return s.views[key], nil
}

// enter moves the script's child into the slot. An unconfined command only gets the slot's
// folder added to the machine's files. Any other goes on in a further child, born among the slot's processes.
func (s *script) enter(slot *Slot, p Policy) {
	spaces := uintptr(unix.CLONE_NEWUSER | unix.CLONE_NEWNS)
	if !p.Off {
		spaces |= unix.CLONE_NEWPID | unix.CLONE_NEWIPC
	}
	if !p.Off && !p.Network {
		spaces |= unix.CLONE_NEWNET
	}
	s.must("enter the slot", unix.SYS_SETNS, slot.keeper.handle.Fd(), spaces)
	if !p.Off {
		s.handOver()
	}
}
