package lazy

import (
	"runtime"
	"sync"
	"sync/atomic"
)

const (
	// maxWorkers bounds the memory that several large values take at once.
	maxWorkers = 4
	// minShare is the fewest values that are worth waking a thread for.
	minShare = 8
)

// Prefetch calls compute for each item, on several cores, to fill in values that
// are about to be asked for one by one. compute can ignore an error: the caller
// that asks for the value hits it again.
func Prefetch[T any](items []T, compute func(T)) {
	var next atomic.Int64
	work := func() {
		for i := next.Add(1) - 1; i < int64(len(items)); i = next.Add(1) - 1 {
			compute(items[i])
		}
	}
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), maxWorkers, len(items)/minShare) - 1 {
		workers.Go(work)
	}
	work()
	workers.Wait()
}
