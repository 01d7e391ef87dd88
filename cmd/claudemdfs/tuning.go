package main

import (
	"runtime"
	"runtime/debug"
)

// tuneForOneRun tunes the runtime for a command that answers and exits. Most of
// what it allocates stays in use, so collecting early is wasted time, and letting
// a large heap double is wasted memory.
func tuneForOneRun() {
	debug.SetGCPercent(800)
	debug.SetMemoryLimit(400 << 20)
}

// tuneForServing tunes it for a mount, which stays for weeks. A request passes
// between goroutines several times; on one core that wakes no other thread,
// which takes a third off a warm read.
func tuneForServing() {
	debug.SetGCPercent(50)
	runtime.GOMAXPROCS(1)
}

// tuneForHistory tunes it for a walk through many commits, of which little stays in use.
func tuneForHistory() { debug.SetGCPercent(200) }
