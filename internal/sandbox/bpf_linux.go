package sandbox

import (
	"slices"

	"golang.org/x/sys/unix"
)

// code is a piece of a seccomp filter. The pieces that branch take a body,
// and skip it when their condition does not hold.
type code = []unix.SockFilter

// Offsets in struct seccomp_data.
const (
	offsetNumber = 0
	offsetArch   = 4
	offsetArgs   = 16
)

var allow = verdict(unix.SECCOMP_RET_ALLOW)

func verdict(action uint32) code { return code{{Code: unix.BPF_RET | unix.BPF_K, K: action}} }

func refuse(errno unix.Errno) code { return verdict(unix.SECCOMP_RET_ERRNO | uint32(errno)) }

func load(offset uint32) code {
	return code{{Code: unix.BPF_LD | unix.BPF_W | unix.BPF_ABS, K: offset}}
}

// argument loads the low half of an argument, which is all that the kernel reads of an int.
func argument(index uint32) code { return load(offsetArgs + 8*index) }

func argumentHigh(index uint32) code { return load(offsetArgs + 8*index + 4) }

func mask(bits uint32) code { return code{{Code: unix.BPF_ALU | unix.BPF_AND | unix.BPF_K, K: bits}} }

// among runs body if the loaded value is one of values.
func among(values []uint32, body ...code) (c code) {
	then := slices.Concat(body...)
	for i, value := range values {
		c = append(c, unix.SockFilter{Code: unix.BPF_JMP | unix.BPF_JEQ | unix.BPF_K, K: value, Jt: uint8(len(values) - 1 - i)})
	}
	c[len(c)-1].Jf = uint8(len(then))
	return append(c, then...)
}

// is runs body if the loaded value equals value.
func is(value uint32, body ...code) code { return among([]uint32{value}, body...) }

// has runs body if the loaded value has any of bits.
func has(bits uint32, body code) code {
	return append(code{{Code: unix.BPF_JMP | unix.BPF_JSET | unix.BPF_K, K: bits, Jf: uint8(len(body))}}, body...)
}

// program turns a filter into an argument for seccomp(2).
func (s *script) program(filter code) uintptr {
	return address(s, &unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]})
}
