package main

import "runtime/debug"

// tuneForAudit suits the garbage collector to a command that evaluates every path
// and exits. Most of what it allocates stays in use, so collecting early is
// wasted time, and letting a large heap double is wasted memory.
func tuneForAudit() {
	debug.SetGCPercent(800)
	debug.SetMemoryLimit(400 << 20)
}
