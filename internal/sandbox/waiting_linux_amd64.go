package sandbox

import "golang.org/x/sys/unix"

// olderWaitingCalls are those that newer architectures do without.
func olderWaitingCalls() map[uint64]waitingCall {
	return map[uint64]waitingCall{
		unix.SYS_POLL:       {sleeper.polls, 2, false},
		unix.SYS_SELECT:     {sleeper.selects, 4, true},
		unix.SYS_EPOLL_WAIT: {sleeper.epolls, 3, false},
	}
}
