package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// tuneForOneRun tunes the runtime for a command that answers and exits. Most of
// what it allocates stays in use, so collecting early is wasted time, and letting
// a large heap double is wasted memory.
func tuneForOneRun() {
	debug.SetGCPercent(800)
	limitMemory(0)
}

// limitMemory has the runtime collect at 400 MiB, or at twice what is in use if that is
// more. Close to a fixed limit, it would do little else. Each collection sets the limit anew.
func limitMemory(inUse uint64) {
	debug.SetMemoryLimit(int64(max(400<<20, 2*inUse)))
	runtime.AddCleanup(new(*byte), func(metric string) {
		live := []metrics.Sample{{Name: metric}}
		metrics.Read(live)
		limitMemory(live[0].Value.Uint64())
	}, "/gc/heap/live:bytes")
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
