package sandbox

import "errors"

// platformSlot is empty, as every slot on macOS is a plain folder.
type platformSlot struct{}

// Namespaces returns nil if slots get namespaces on this machine, or else why they do not.
func Namespaces() error { return errors.New("they need Linux") }

func (*Slot) isolate(Size) error { return nil }
func (*Slot) forget() error      { return nil }
func (*Slot) release() error     { return nil }
func (*Slot) resize() error      { return nil }
func (*Slot) usage() Usage       { return Usage{} }

// HiddenInGrants returns nothing, as no path can be hidden here.
func (Policy) HiddenInGrants() []string { return nil }

// LookAhead has nothing to find here.
func LookAhead() {}
