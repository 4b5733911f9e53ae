package sandbox

func olderWaitingCalls() map[uint64]waitingCall { return map[uint64]waitingCall{} }
