package sandbox

// WaitsFor says whether the tree waits for data from a pipe, which macOS does not tell.
func (*Process) WaitsFor(int) Wait { return MayBeWaiting }
